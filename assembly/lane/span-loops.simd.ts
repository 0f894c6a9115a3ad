import type { F64, I32 } from "../primitives/memory.ts";

// @inline
export function copySpan(source: F64, from: i32, target: F64, to: i32): void {
  target.putVector(2 * to, source.vector(2 * from));
}

// @inline
function twoKeys(spans: F64, at: i32, least: v128, scale: v128): v128 {
  const lefts = v128.shuffle<f64>(spans.vector(2 * at), spans.vector(2 * at + 2), 0, 2);
  // Adding 2^52 leaves a whole number in the low word, at a fraction of the cost of a saturating conversion.
  return f64x2.add(f64x2.floor(f64x2.mul(f64x2.sub(lefts, least), scale)), f64x2.splat(4503599627370496));
}

export function quantize(spans: F64, first: i32, count: i32, least: f64, scale: f64, keys: I32): void {
  for (let k = 0; k < count; k += 4) {
    const low = twoKeys(spans, first + k, f64x2.splat(least), f64x2.splat(scale));
    const high = twoKeys(spans, first + k + 2, f64x2.splat(least), f64x2.splat(scale));
    keys.putVector(k, v128.shuffle<i32>(low, high, 0, 2, 4, 6));
  }
}
