// Spans are intervals, stored as left, right, left, right...
import { toInt } from "../primitives/math.ts";
import type { F64, I32 } from "../primitives/memory.ts";

export function copySpan(source: F64, from: i32, target: F64, to: i32): void {
  target[2 * to] = source[2 * from];
  target[2 * to + 1] = source[2 * from + 1];
}

/** The whole part of `(left - least) * scale` for `count` spans from `first`. `spans` has room for three more. */
export function quantize(spans: F64, first: i32, count: i32, least: f64, scale: f64, keys: I32): void {
  for (let k = 0; k < count; k++) keys[k] = toInt((spans[2 * (first + k)] - least) * scale);
}
