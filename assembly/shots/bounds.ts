import { SLACK } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import { Muzzle } from "./muzzle.ts";
import { Bullet } from "./shot.ts";
import { TARGET_SIZE, TARGET_VX } from "./slots.ts";

/** Widens the least record at `at`, and the greatest that follows it, to take in those at `low` and `high` in `from`. */
export function widen(bounds: F64, at: i32, from: F64, low: i32, high: i32): void {
  for (let field = 0; field < TARGET_SIZE; field++) {
    bounds[at + field] = minOf(bounds[at + field], from[low + field]);
    bounds[at + TARGET_SIZE + field] = maxOf(bounds[at + TARGET_SIZE + field], from[high + field]);
  }
}

/** Whether the `Bullet` comes within `reach` of the box at `at`, whose sides move at its least and greatest velocities. */
export function flightMeets(bounds: F64, at: i32, reach: f64): bool {
  let from: f64 = 0;
  let to = Bullet.time;
  for (let side = 0; side < 4; side++) {
    const field = at + (side & 1) + (side >> 1) * TARGET_SIZE;
    const sign = 1 - (side & 2);
    const gap = sign * (bounds[field] - (side & 1 ? Muzzle.y : Muzzle.x));
    const rate = sign * (bounds[field + TARGET_VX] - (side & 1 ? Bullet.vy : Bullet.vx));
    const room = reach + SLACK * (Math.abs(gap) + reach) - gap;
    if (rate > 0) to = minOf(to, room / rate);
    else if (room < 0) from = maxOf(from, -room / Math.abs(rate));
  }
  return from <= to;
}
