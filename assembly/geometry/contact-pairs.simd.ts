// contact.ts for two at once, with the same operations in the same order.
import { add, cross, div, dot, mul, splat, sub } from "../primitives/f64x2.simd.ts";

/** Two of `slackOf`. */
// @inline
export function slacksOf(vx: v128, vy: v128, reach: v128, miss: v128): v128 {
  const allowedX = mul(vx, reach);
  const allowedY = mul(vy, reach);
  return sub(dot(allowedX, allowedY, allowedX, allowedY), mul(miss, miss));
}

/** Two of `firstContact` from time 0 and with no end, but NaN where there is none, which `pmin` passes over. */
// @inline
export function waitsForContact(x: v128, y: v128, vx: v128, vy: v128, reach: v128): v128 {
  const zero = splat(0);
  const excess = sub(dot(x, y, x, y), mul(reach, reach));
  const slack = slacksOf(vx, vy, reach, cross(x, y, vx, vy));
  const receding = dot(x, y, vx, vy);
  const wait = v128.or(div(excess, sub(f64x2.sqrt(slack), receding)), f64x2.le(zero, receding));
  return v128.andnot(wait, f64x2.le(excess, zero));
}

/** Two of `firstContact`, likewise. */
// @inline
export function firstContacts(x: v128, y: v128, vx: v128, vy: v128, reach: v128, from: v128, to: v128): v128 {
  const time = add(from, waitsForContact(add(x, mul(vx, from)), add(y, mul(vy, from)), vx, vy, reach));
  return v128.or(time, f64x2.gt(time, to));
}
