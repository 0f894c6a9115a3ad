import { waitsForContact } from "../geometry/contact-pairs.simd.ts";
import { add, mul, splat } from "../primitives/f64x2.simd.ts";

/** `firstContact` from time 0 and with no end, for two threats at once. */
// @inline
export function untilContact(x: v128, y: v128, vx: v128, vy: v128, reach: v128): v128 {
  return f64x2.pmin(splat(Infinity), waitsForContact(x, y, vx, vy, reach));
}

// @inline
export function orNever(value: v128, holds: v128): v128 {
  return v128.bitselect(value, splat(Infinity), holds);
}

// @inline
export function advance(place: v128, velocity: v128, time: v128): v128 {
  return add(place, mul(velocity, time));
}
