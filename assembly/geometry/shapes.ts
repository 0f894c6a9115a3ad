// When gaps close that do not shrink evenly.
import { maxOf } from "../primitives/math.ts";

/** The first time at which `gap - closing t - swerve t² / 2` falls to 0, or Infinity. The gap is not negative. */
// @inline
export function timeToClose(gap: f64, closing: f64, swerve: f64): f64 {
  const square = closing * closing + 2 * swerve * gap;
  if (square < 0) return Infinity;
  const root = Math.sqrt(square);
  return closing > 0 ? (2 * gap) / (closing + root) : swerve > 0 ? (root - closing) / swerve : Infinity;
}

/** The same for a `value` that has the sign of `side`, or would but for rounding, and changes at `rate`. */
// @inline
export function timeToVanish(value: f64, rate: f64, side: f64, swerve: f64): f64 {
  return timeToClose(maxOf(0, side * value), -side * rate, swerve);
}

/**
 * When the offset (x, y) + (vx, vy) t crosses the circle of `reach + growth t` round the origin, inwards for a `way` of
 * -1 and outwards for 1; negative or NaN if it does not from now on. The circle's radius may have the wrong sign then.
 */
export function timeToCircle(x: f64, y: f64, vx: f64, vy: f64, reach: f64, growth: f64, way: f64): f64 {
  const allowedX = vx * reach - x * growth;
  const allowedY = vy * reach - y * growth;
  const miss = x * vy - y * vx;
  const root = way * Math.sqrt(allowedX * allowedX + allowedY * allowedY - miss * miss);
  const parting = x * vx + y * vy - reach * growth;
  if (way * parting > 0) return (reach * reach - (x * x + y * y)) / (parting + root);
  return (root - parting) / (vx * vx + vy * vy - growth * growth);
}
