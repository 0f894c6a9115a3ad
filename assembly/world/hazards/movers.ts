// The threats of the call in hand, as every feature sees them: within the horizon, within reach, and ended at walls.

import { minOf } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, mark, NO_F64, NO_I32, release } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import { THREAT_START, THREAT_X, THREAT_Y } from "../fields.ts";
import { FROM, MOVER_SIZE, TO, VX, VY } from "../records.ts";
import { LEAVING, STOPS_SHOTS } from "../walls/kinds.ts";
import { wallCount } from "../walls/query.ts";
import { timesToWalls } from "../walls/wave.ts";
import { packThreats } from "./pack.ts";

export class Movers {
  /** The threats, and after them any spare records. */
  static records: F64 = NO_F64;
  static threatCount: i32 = 0;
  /** The table row of each threat. */
  static rows: I32 = NO_I32;
}

/** Ends each threat on the first wall that its centre meets, and drops those that are spent before now. */
function stopAtWalls(threats: Table): void {
  const movers = Movers.records;
  const rows = Movers.rows;
  const count = Movers.threatCount;
  const top = mark();
  const x = allocF64(count);
  const y = allocF64(count);
  const vx = allocF64(count);
  const vy = allocF64(count);
  const flights = allocF64(count);
  for (let k = 0; k < count; k++) {
    x[k] = threats.at(THREAT_X, rows[k]);
    y[k] = threats.at(THREAT_Y, rows[k]);
    vx[k] = movers[MOVER_SIZE * k + VX];
    vy[k] = movers[MOVER_SIZE * k + VY];
    flights[k] = movers[MOVER_SIZE * k + TO] - threats.at(THREAT_START, rows[k]);
  }
  timesToWalls(x, y, vx, vy, flights, allocI32(count), count, STOPS_SHOTS | LEAVING);
  let kept = 0;
  for (let k = 0; k < count; k++) {
    const end = minOf(movers[MOVER_SIZE * k + TO], threats.at(THREAT_START, rows[k]) + flights[k]);
    if (end < movers[MOVER_SIZE * k + FROM]) continue;
    if (kept < k) {
      for (let field = 0; field < TO; field++) movers[MOVER_SIZE * kept + field] = movers[MOVER_SIZE * k + field];
      rows[kept] = rows[k];
    }
    movers[MOVER_SIZE * kept++ + TO] = end;
  }
  Movers.threatCount = kept;
  release(top);
}

/** Makes movers of the threats that may come within reach of the `Extent`, and leaves room for `spare` more. */
export function loadThreats(threats: Table, horizon: f64, spare: i32): void {
  // Packing writes one mover past those that it keeps.
  Movers.records = allocF64(MOVER_SIZE * (threats.count + 1 + spare));
  Movers.rows = allocI32(threats.count + 1);
  Movers.threatCount = packThreats(threats, horizon, Movers.records, Movers.rows);
  if (wallCount() > 0) stopAtWalls(threats);
}
