import { minOf } from "../../primitives/math.ts";
import type { Table } from "../../primitives/table.ts";
import { THREAT_END, THREAT_START, THREAT_VX, THREAT_VY, THREAT_X, THREAT_Y } from "../fields.ts";
import { STOPS_SHOTS } from "../walls/kinds.ts";
import { timeToWall, wallCount } from "../walls/query.ts";

/** When a threat ends, by its own clock or on the first wall that its centre meets; `horizon` if that comes first. */
// @inline
export function threatEnd(threats: Table, row: i32, horizon: f64): f64 {
  const start = threats.at(THREAT_START, row);
  const end = minOf(horizon, threats.at(THREAT_END, row));
  if (wallCount() === 0 || end < start) return end;
  const x = threats.at(THREAT_X, row);
  const y = threats.at(THREAT_Y, row);
  return minOf(
    end,
    start + timeToWall(x, y, threats.at(THREAT_VX, row), threats.at(THREAT_VY, row), end - start, 0, STOPS_SHOTS),
  );
}
