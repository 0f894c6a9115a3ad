import { maxOf, minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import { TARGET_SIZE } from "./slots.ts";

/** Widens the least record at `at`, and the greatest that follows it, to take in those at `low` and `high` in `from`. */
export function widen(bounds: F64, at: i32, from: F64, low: i32, high: i32): void {
  for (let field = 0; field < TARGET_SIZE; field++) {
    bounds[at + field] = minOf(bounds[at + field], from[low + field]);
    bounds[at + TARGET_SIZE + field] = maxOf(bounds[at + TARGET_SIZE + field], from[high + field]);
  }
}
