// Records of uneven size lie end to end in a list, and are known by where they start.
import { endOf, regrown, setEnd } from "../primitives/list.ts";
import { toFloat } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";

/** The list, or a larger copy of it, made longer by `count` values that are yet to be written. */
// @inline
export function extended(list: F64, count: i32): F64 {
  while (list[0] + toFloat(count) > list[1]) list = regrown(list);
  setEnd(list, endOf(list) + count);
  return list;
}

// @inline
export function copyValues(source: F64, from: i32, target: F64, to: i32, count: i32): void {
  for (let k = 0; k < count; k++) target[to + k] = source[from + k];
}
