// The threats of the call in hand, as every feature sees them: within the horizon, within reach, and ended at walls.

import { countIf, maxOf, minInt, minOf } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, mark, NO_F64, NO_I32, release } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import {
  THREAT_END,
  THREAT_RADIUS,
  THREAT_START,
  THREAT_TEAM,
  THREAT_VX,
  THREAT_VY,
  THREAT_X,
  THREAT_Y,
} from "../fields.ts";
import { FROM, MOVER_SIZE, RADIUS, TEAM, TO, VX, VY, X, Y } from "../records.ts";
import { LEAVING, STOPS_SHOTS } from "../walls/kinds.ts";
import { wallCount } from "../walls/query.ts";
import { warmUpWalls } from "../walls/warm-up.ts";
import { timesToWalls } from "../walls/wave.ts";
import { packThreats } from "./pack.ts";
import { settled } from "./vanishing.ts";

/** So many threats are cast at the walls together, and stay in the cache meanwhile. */
const VOLLEY: i32 = 256;

export class Movers {
  static records: F64 = NO_F64;
  static threatCount: i32 = 0;
  /** The first so many threats are straight shots. The others are discs round the shapes of shapes.ts. */
  static straightCount: i32 = 0;
  /** The table row of each threat. With `Hazards`, rows count on from the shots through the beams and the blasts. */
  static rows: I32 = NO_I32;
  static room: i32 = 0;
}

/** Makes room for so many movers in all, and keeps the threats. */
function reserveMovers(room: i32): void {
  if (room <= Movers.room) return;
  const records = Movers.records;
  const rows = Movers.rows;
  Movers.records = allocF64(MOVER_SIZE * room);
  Movers.rows = allocI32(room);
  Movers.room = room;
  for (let k = 0; k < MOVER_SIZE * Movers.threatCount; k++) Movers.records[k] = records[k];
  for (let k = 0; k < Movers.threatCount; k++) Movers.rows[k] = rows[k];
}

/** Adds a threat for a `row`, and gives where its record, which is yet to be filled, starts. */
export function addMover(row: i32, straight: bool): i32 {
  if (Movers.threatCount === Movers.room) reserveMovers(2 * Movers.room);
  Movers.rows[Movers.threatCount] = row;
  if (straight) Movers.straightCount++;
  return MOVER_SIZE * Movers.threatCount++;
}

/** Of straight shots, drops those that end before they begin. */
export function dropSpent(): void {
  const movers = Movers.records;
  const rows = Movers.rows;
  let kept = 0;
  for (let k = 0; k < Movers.threatCount; k++) {
    if (movers[MOVER_SIZE * k + TO] < movers[MOVER_SIZE * k + FROM]) continue;
    if (kept < k) {
      for (let field = 0; field <= TO; field++) movers[MOVER_SIZE * kept + field] = movers[MOVER_SIZE * k + field];
      rows[kept] = rows[k];
    }
    kept++;
  }
  Movers.threatCount = Movers.straightCount = kept;
}

/** Ends each threat on the first wall that its centre meets, and drops those that are spent before now. */
function stopAtWalls(threats: Table): void {
  const movers = Movers.records;
  const top = mark();
  const room = minInt(Movers.threatCount, VOLLEY);
  const x = allocF64(room);
  const y = allocF64(room);
  const vx = allocF64(room);
  const vy = allocF64(room);
  const starts = allocF64(room);
  const flights = allocF64(room);
  const walls = allocI32(room);
  let spent = 0;
  warmUpWalls(Movers.threatCount);
  for (let first = 0; first < Movers.threatCount; first += VOLLEY) {
    const count = minInt(Movers.threatCount - first, VOLLEY);
    for (let k = 0; k < count; k++) {
      const row = Movers.rows[first + k];
      const at = MOVER_SIZE * (first + k);
      x[k] = threats.at(THREAT_X, row);
      y[k] = threats.at(THREAT_Y, row);
      vx[k] = movers[at + VX];
      vy[k] = movers[at + VY];
      starts[k] = threats.at(THREAT_START, row);
      flights[k] = movers[at + TO] - starts[k];
    }
    timesToWalls(x, y, vx, vy, flights, walls, count, STOPS_SHOTS | LEAVING);
    for (let k = 0; k < count; k++) {
      const at = MOVER_SIZE * (first + k);
      movers[at + TO] = minOf(movers[at + TO], starts[k] + flights[k]);
      spent += countIf(movers[at + TO] < movers[at + FROM]);
    }
  }
  release(top);
  if (spent > 0) dropSpent();
}

/** Makes movers of the threats that may come within reach of the `Extent`. */
export function loadThreats(threats: Table, horizon: f64): void {
  Movers.room = Movers.threatCount = 0;
  // Packing writes one mover past those that it keeps.
  reserveMovers(threats.count + 1);
  Movers.threatCount = Movers.straightCount = packThreats(threats, horizon, Movers.records, Movers.rows);
  if (wallCount() > 0) stopAtWalls(threats);
}

/** The same where there are no walls, for the first `count` of `rows`, which are live within the horizon. */
export function loadChosen(threats: Table, rows: I32, count: i32, horizon: f64): void {
  Movers.room = Movers.threatCount = 0;
  reserveMovers(count);
  Movers.threatCount = Movers.straightCount = count;
  const movers = Movers.records;
  for (let k = 0; k < count; k++) {
    const row = rows[k];
    const at = MOVER_SIZE * k;
    const start = threats.at(THREAT_START, row);
    const vx = settled(threats.at(THREAT_VX, row));
    const vy = settled(threats.at(THREAT_VY, row));
    movers[at + X] = threats.at(THREAT_X, row) - vx * start;
    movers[at + Y] = threats.at(THREAT_Y, row) - vy * start;
    movers[at + VX] = vx;
    movers[at + VY] = vy;
    movers[at + RADIUS] = threats.at(THREAT_RADIUS, row);
    movers[at + TEAM] = threats.at(THREAT_TEAM, row);
    movers[at + FROM] = maxOf(0, start);
    movers[at + TO] = minOf(horizon, threats.at(THREAT_END, row));
    Movers.rows[k] = row;
  }
}
