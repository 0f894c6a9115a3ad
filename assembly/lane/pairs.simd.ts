import { add, cross, div, dot, mul, slacksOf, splat, sub } from "../primitives/f64x2.simd.ts";

/** `firstContact` from time 0 and with no end, for two threats at once. */
// @inline
export function untilContact(x: v128, y: v128, vx: v128, vy: v128, reach: v128): v128 {
  const zero = splat(0);
  const reach2 = mul(reach, reach);
  const excess = sub(dot(x, y, x, y), reach2);
  const miss = cross(x, y, vx, vy);
  const slack = slacksOf(vx, vy, reach, miss);
  const closing = f64x2.neg(dot(x, y, vx, vy));
  const wait = div(excess, add(closing, f64x2.sqrt(f64x2.abs(slack))));
  const meets = v128.and(f64x2.ge(slack, zero), f64x2.gt(closing, zero));
  return v128.and(orNever(wait, meets), f64x2.gt(excess, zero));
}

// @inline
export function orNever(value: v128, holds: v128): v128 {
  return v128.bitselect(value, splat(Infinity), holds);
}

// @inline
export function advance(place: v128, velocity: v128, time: v128): v128 {
  return add(place, mul(velocity, time));
}
