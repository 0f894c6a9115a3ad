import { SLACK } from "../geometry/tolerances.ts";
import type { F64 } from "../primitives/memory.ts";
import { Muzzle } from "./muzzle.ts";
import { Bullet } from "./shot.ts";
import { TARGET_SIZE, TARGET_VX } from "./slots.ts";

// @inline
export function widen(bounds: F64, at: i32, from: F64, low: i32, high: i32): void {
  for (let field = 0; field < TARGET_SIZE; field += 2) {
    const top = at + TARGET_SIZE + field;
    bounds.putVector(at + field, f64x2.pmin(bounds.vector(at + field), from.vector(low + field)));
    bounds.putVector(top, f64x2.pmax(bounds.vector(top), from.vector(high + field)));
  }
}

/** When a gap that grows at `rate` is just `reach`. */
// @inline
function crossing(gap: v128, rate: v128, reach: v128): v128 {
  const slack = f64x2.mul(f64x2.splat(SLACK), f64x2.add(f64x2.abs(gap), reach));
  return f64x2.div(f64x2.sub(f64x2.add(reach, slack), gap), rate);
}

// A rate of 0 goes by its sign bit, which gives the right infinity either way.
// @inline
export function flightMeets(bounds: F64, at: i32, reach: f64): bool {
  const gun = f64x2(Muzzle.x, Muzzle.y);
  const shot = f64x2(Bullet.vx, Bullet.vy);
  const lowRate = f64x2.sub(bounds.vector(at + TARGET_VX), shot);
  const highRate = f64x2.sub(shot, bounds.vector(at + TARGET_SIZE + TARGET_VX));
  const low = crossing(f64x2.sub(bounds.vector(at), gun), lowRate, f64x2.splat(reach));
  const high = crossing(f64x2.sub(gun, bounds.vector(at + TARGET_SIZE)), highRate, f64x2.splat(reach));
  const lowCloses = i64x2.lt_s(lowRate, i64x2.splat(0));
  const highCloses = i64x2.lt_s(highRate, i64x2.splat(0));
  const from = f64x2.pmax(f64x2.pmax(f64x2.splat(0), v128.and(low, lowCloses)), v128.and(high, highCloses));
  // All ones is a NaN, which pmin passes over.
  const to = f64x2.pmin(f64x2.pmin(f64x2.splat(Bullet.time), v128.or(low, lowCloses)), v128.or(high, highCloses));
  return i64x2.all_true(v128.and(f64x2.le(from, to), f64x2.le(from, f64x2.shuffle(to, to, 1, 0))));
}
