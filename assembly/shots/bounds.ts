import { maxOf, minOf } from "../primitives/math.ts";
import type { F64, I32 } from "../primitives/memory.ts";
import { TARGET_SIZE } from "./slots.ts";

/** Writes at `at` the least of each field among the `records` that a stretch of `order` lists, and then the greatest. */
export function measure(bounds: F64, at: i32, records: F64, order: I32, first: i32, last: i32): void {
  for (let field = 0; field < TARGET_SIZE; field++) {
    let least: f64 = Infinity;
    let greatest: f64 = -Infinity;
    for (let k = first; k < last; k++) {
      least = minOf(least, records[order[k] + field]);
      greatest = maxOf(greatest, records[order[k] + field]);
    }
    bounds[at + field] = least;
    bounds[at + TARGET_SIZE + field] = greatest;
  }
}
