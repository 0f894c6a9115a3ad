// The threats of the call in hand, as every feature sees them: within the horizon, within reach, and ended at walls.

import { minOf } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import { THREAT_END, THREAT_START, THREAT_VX, THREAT_VY, THREAT_X, THREAT_Y } from "../fields.ts";
import { FROM, MOVER_SIZE, TO } from "../records.ts";
import { STOPS_SHOTS } from "../walls/kinds.ts";
import { timeToWall, wallCount } from "../walls/query.ts";
import { packThreats } from "./pack.ts";

export class Movers {
  /** The threats, and after them any spare records. */
  static records: F64 = NO_F64;
  static threatCount: i32 = 0;
  /** The table row of each threat. */
  static rows: I32 = NO_I32;
}

/** When a threat ends, by its own clock or on the first wall that its centre meets; `horizon` if that comes first. */
// @inline
function threatEnd(threats: Table, row: i32, horizon: f64): f64 {
  const start = threats.at(THREAT_START, row);
  const end = minOf(horizon, threats.at(THREAT_END, row));
  const x = threats.at(THREAT_X, row);
  const y = threats.at(THREAT_Y, row);
  const vx = threats.at(THREAT_VX, row);
  const vy = threats.at(THREAT_VY, row);
  return minOf(end, start + timeToWall(x, y, vx, vy, end - start, 0, STOPS_SHOTS));
}

/** Ends each threat at its first wall, and drops those that are spent before now. */
function stopAtWalls(threats: Table, horizon: f64): void {
  const movers = Movers.records;
  const rows = Movers.rows;
  let kept = 0;
  for (let k = 0; k < Movers.threatCount; k++) {
    const end = threatEnd(threats, rows[k], horizon);
    if (end < movers[MOVER_SIZE * k + FROM]) continue;
    if (kept < k) {
      for (let field = 0; field < TO; field++) movers[MOVER_SIZE * kept + field] = movers[MOVER_SIZE * k + field];
      rows[kept] = rows[k];
    }
    movers[MOVER_SIZE * kept++ + TO] = end;
  }
  Movers.threatCount = kept;
}

/** Makes movers of the threats that may come within reach of the `Extent`, and leaves room for `spare` more. */
export function loadThreats(threats: Table, horizon: f64, spare: i32): void {
  // Packing writes one mover past those that it keeps.
  Movers.records = allocF64(MOVER_SIZE * (threats.count + 1 + spare));
  Movers.rows = allocI32(threats.count + 1);
  Movers.threatCount = packThreats(threats, horizon, Movers.records, Movers.rows);
  if (wallCount() > 0) stopAtWalls(threats, horizon);
}
