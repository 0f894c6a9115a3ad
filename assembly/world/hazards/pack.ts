import { BLUR } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import type { F64, I32 } from "../../primitives/memory.ts";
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
import { Extent } from "../pairs/extent.ts";
import { FROM, MOVER_SIZE, RADIUS, TEAM, TO, VX, VY, X, Y } from "../records.ts";
import { settled } from "./vanishing.ts";

/** Packs, and counts, the threats that are live within the horizon and may come within reach of the `Extent`. */
export function packThreats(threats: Table, horizon: f64, movers: F64, rows: I32): i32 {
  const width = Extent.maxX - Extent.minX;
  const height = Extent.maxY - Extent.minY;
  let count = 0;
  for (let row = 0; row < threats.count; row++) {
    const start = threats.at(THREAT_START, row);
    const from = maxOf(0, start);
    const to = minOf(horizon, threats.at(THREAT_END, row));
    if (from > to) continue;
    const vx = settled(threats.at(THREAT_VX, row));
    const vy = settled(threats.at(THREAT_VY, row));
    const radius = threats.at(THREAT_RADIUS, row);
    const x = threats.at(THREAT_X, row) - vx * start;
    const y = threats.at(THREAT_Y, row) - vy * start;
    const reach = radius + Extent.radius + Extent.speed * to;
    const middle = (from + to) / 2;
    const slack = (to - from) / 2 + BLUR * to;
    const asideX = Math.abs(x - Extent.minX + vx * middle - width / 2);
    if (asideX > (reach + width / 2 + Math.abs(vx) * slack) * (1 + BLUR)) continue;
    const asideY = Math.abs(y - Extent.minY + vy * middle - height / 2);
    if (asideY > (reach + height / 2 + Math.abs(vy) * slack) * (1 + BLUR)) continue;
    const at = MOVER_SIZE * count;
    movers[at + X] = x;
    movers[at + Y] = y;
    movers[at + VX] = vx;
    movers[at + VY] = vy;
    movers[at + RADIUS] = radius;
    movers[at + TEAM] = threats.at(THREAT_TEAM, row);
    movers[at + FROM] = from;
    movers[at + TO] = to;
    rows[count++] = row;
  }
  return count;
}
