// Sine and cosine by arithmetic alone, since those of engines differ in their last bits.
import { maxOf, minOf } from "../primitives/math.ts";

/** A quarter turn in two parts. The first has 33 bits, so that its multiples are exact. */
const QUARTER_HIGH: f64 = 1.5707963267341256;
const QUARTER_LOW: f64 = 6.077100506506192e-11;
const QUARTERS_PER_RADIAN: f64 = 0.6366197723675814;

/** Those of the angle last given to `turnBy`. */
export class Turn {
  static cos: f64 = NaN;
  static sin: f64 = NaN;
}

/** Sums both series for what is left of the angle after whole quarter turns. They are good to a rounding or two. */
export function turnBy(angle: f64): void {
  const quarters = Math.floor(angle * QUARTERS_PER_RADIAN + 0.5);
  // Of an angle too large to have a fraction, what is left may be anything.
  const x = minOf(maxOf(angle - quarters * QUARTER_HIGH - quarters * QUARTER_LOW, -0.8), 0.8);
  const s = x * x;
  const sinTail = 1.0 / 362880 - s * (1.0 / 39916800 - s * (1.0 / 6227020800 - s * (1.0 / 1307674368000)));
  const cosTail = 1.0 / 3628800 - s * (1.0 / 479001600 - s * (1.0 / 87178291200 - s * (1.0 / 20922789888000)));
  const sin = x - x * s * (1.0 / 6 - s * (1.0 / 120 - s * (1.0 / 5040 - s * sinTail)));
  const cos = 1 - s * (0.5 - s * (1.0 / 24 - s * (1.0 / 720 - s * (1.0 / 40320 - s * cosTail))));
  const quadrant = quarters - 4 * Math.floor(quarters / 4);
  Turn.cos = quadrant === 0 ? cos : quadrant === 1 ? -sin : quadrant === 2 ? -cos : sin;
  Turn.sin = quadrant === 0 ? sin : quadrant === 1 ? cos : quadrant === 2 ? -sin : -cos;
}
