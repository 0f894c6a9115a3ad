import type { F64 } from "../primitives/memory.ts";
import { TARGET_SIZE } from "./slots.ts";

// @inline
export function widen(bounds: F64, at: i32, from: F64, low: i32, high: i32): void {
  for (let field = 0; field < TARGET_SIZE; field += 2) {
    const top = at + TARGET_SIZE + field;
    bounds.putVector(at + field, f64x2.pmin(bounds.vector(at + field), from.vector(low + field)));
    bounds.putVector(top, f64x2.pmax(bounds.vector(top), from.vector(high + field)));
  }
}
