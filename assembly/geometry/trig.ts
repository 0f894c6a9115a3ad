// Sine and cosine by arithmetic alone, since those of engines differ in their last bits.
import { maxOf, minOf } from "../primitives/math.ts";

/** A quarter turn in two parts. The first has 33 bits, so that its multiples are exact. */
const QUARTER_HIGH: f64 = 1.5707963267341256;
const QUARTER_LOW: f64 = 6.077100506506192e-11;
const QUARTERS_PER_RADIAN: f64 = 0.6366197723675814;
/** Of a turn, and a little more. */
const EIGHTH: f64 = 0.786;

/** Those of the angle last given to `turnBy`. */
export class Turn {
  static cos: f64 = NaN;
  static sin: f64 = NaN;
}

/** Sums both series, to a rounding or two, for an angle within an eighth of a turn. */
// @inline
function turnByLittle(x: f64): void {
  const s = x * x;
  // In powers of s², so that the two halves of each sum do not wait for one another.
  const q = s * s;
  const sinEven = 1.0 / 120 + q * (1.0 / 362880 + q * (1.0 / 6227020800));
  const sinOdd = 1.0 / 6 + q * (1.0 / 5040 + q * (1.0 / 39916800 + q * (1.0 / 1307674368000)));
  const cosEven = 1.0 / 24 + q * (1.0 / 40320 + q * (1.0 / 479001600 + q * (1.0 / 20922789888000)));
  const cosOdd = 0.5 + q * (1.0 / 720 + q * (1.0 / 3628800 + q * (1.0 / 87178291200)));
  Turn.sin = x + x * (q * sinEven - s * sinOdd);
  Turn.cos = 1 + (q * cosEven - s * cosOdd);
}

function turnByMuch(angle: f64): void {
  const quarters = Math.floor(angle * QUARTERS_PER_RADIAN + 0.5);
  // Of an angle too large to have a fraction, what is left may be anything.
  turnByLittle(minOf(maxOf(angle - quarters * QUARTER_HIGH - quarters * QUARTER_LOW, -EIGHTH), EIGHTH));
  const cos = Turn.cos;
  const sin = Turn.sin;
  const quadrant = quarters - 4 * Math.floor(quarters / 4);
  Turn.cos = quadrant === 0 ? cos : quadrant === 1 ? -sin : quadrant === 2 ? -cos : sin;
  Turn.sin = quadrant === 0 ? sin : quadrant === 1 ? cos : quadrant === 2 ? -sin : -cos;
}

// @inline
export function turnBy(angle: f64): void {
  if (Math.abs(angle) <= EIGHTH) turnByLittle(angle);
  else turnByMuch(angle);
}
