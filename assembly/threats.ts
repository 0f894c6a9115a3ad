import { THREAT_END } from "./fields.ts";
import { minOf } from "./primitives/math.ts";
import type { Table } from "./primitives/table.ts";

/** When a threat stops being dangerous, or `horizon` if that comes first. */
export function threatEnd(threats: Table, row: i32, horizon: f64): f64 {
  return minOf(horizon, threats.at(THREAT_END, row));
}
