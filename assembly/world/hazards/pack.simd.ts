import { BLUR, VANISHING } from "../../geometry/tolerances.ts";
import { add, highs, lows, mul, splat, sub } from "../../primitives/f64x2.simd.ts";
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
import { FROM, MOVER_SIZE, RADIUS, VX, X } from "../records.ts";

// @inline
function settled(speeds: v128): v128 {
  return v128.andnot(speeds, f64x2.lt(f64x2.abs(speeds), splat(VANISHING)));
}

/** Whether a path along one axis, measured from the near side of the box, comes within `reach` of the box. */
// @inline
function meets(offset: v128, velocity: v128, middle: v128, slack: v128, reach: v128, half: v128): v128 {
  const aside = f64x2.abs(sub(add(offset, mul(velocity, middle)), half));
  return f64x2.le(aside, mul(add(add(reach, half), mul(f64x2.abs(velocity), slack)), splat(1 + BLUR)));
}

export function packThreats(threats: Table, horizon: f64, movers: F64, rows: I32): i32 {
  const total = threats.count;
  if (total === 0) return 0;
  const minX = splat(Extent.minX);
  const minY = splat(Extent.minY);
  const halfWidth = splat((Extent.maxX - Extent.minX) / 2);
  const halfHeight = splat((Extent.maxY - Extent.minY) / 2);
  const latest = splat(horizon);
  const agentRadius = splat(Extent.radius);
  const agentSpeed = splat(Extent.speed);
  let count = 0;
  let next = 0;
  do {
    const row = next;
    next += 2;
    const start = threats.pair(THREAT_START, row);
    const from = f64x2.pmax(splat(0), start);
    const to = f64x2.pmin(latest, threats.pair(THREAT_END, row));
    const vx = settled(threats.pair(THREAT_VX, row));
    const vy = settled(threats.pair(THREAT_VY, row));
    const radius = threats.pair(THREAT_RADIUS, row);
    const x = sub(threats.pair(THREAT_X, row), mul(vx, start));
    const y = sub(threats.pair(THREAT_Y, row), mul(vy, start));
    const reach = add(add(radius, agentRadius), mul(agentSpeed, to));
    const middle = mul(add(from, to), splat(0.5));
    const slack = add(sub(to, middle), mul(splat(BLUR), to));
    const meetsX = meets(sub(x, minX), vx, middle, slack, reach, halfWidth);
    const meetsY = meets(sub(y, minY), vy, middle, slack, reach, halfHeight);
    const kept = i64x2.bitmask(v128.and(f64x2.le(from, to), v128.and(meetsX, meetsY)));
    if (kept === 0) continue;

    // Both are written, and the count moves past those that are kept: no branch to mispredict.
    const team = threats.pair(THREAT_TEAM, row);
    const first = MOVER_SIZE * count;
    movers.putVector(first, lows(x, y), X);
    movers.putVector(first, lows(vx, vy), VX);
    movers.putVector(first, lows(radius, team), RADIUS);
    movers.putVector(first, lows(from, to), FROM);
    rows[count] = row;
    count += kept & 1;
    const second = MOVER_SIZE * count;
    movers.putVector(second, highs(x, y), X);
    movers.putVector(second, highs(vx, vy), VX);
    movers.putVector(second, highs(radius, team), RADIUS);
    movers.putVector(second, highs(from, to), FROM);
    rows[count] = row + 1;
    count += (kept >> 1) & i32(row + 1 < total);
  } while (next < total);
  return count;
}
