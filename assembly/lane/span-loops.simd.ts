import { add, lows, mul, splat, sub } from "../primitives/f64x2.simd.ts";
import type { F64, I32 } from "../primitives/memory.ts";

// @inline
export function copySpan(source: F64, from: i32, target: F64, to: i32): void {
  target.putVector(2 * to, source.vector(2 * from));
}

// @inline
function twoKeys(spans: F64, at: i32, least: v128, scale: v128): v128 {
  const lefts = lows(spans.vector(2 * at), spans.vector(2 * at + 2));
  // Adding 2^52 leaves a whole number in the low word, at a fraction of the cost of a saturating conversion.
  return add(f64x2.floor(mul(sub(lefts, least), scale)), splat(4503599627370496));
}

export function quantize(spans: F64, first: i32, count: i32, least: f64, scale: f64, keys: I32): void {
  for (let k = 0; k < count; k += 4) {
    const low = twoKeys(spans, first + k, splat(least), splat(scale));
    const high = twoKeys(spans, first + k + 2, splat(least), splat(scale));
    keys.putVector(k, v128.shuffle<i32>(low, high, 0, 2, 4, 6));
  }
}
