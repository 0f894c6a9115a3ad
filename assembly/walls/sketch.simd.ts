import type { I32 } from "../primitives/memory.ts";
import { UNSKETCHED } from "./layout.ts";

/** Two steps of a sketch, for a normal whose parts add up to 2¹⁴: more than all the rounding and padding. */
const TOLERANCE: i32 = 1 << 15;

// @inline
export function sketchesOnLine(sketches: I32, first: i32, normal: i32, offset: i32): i32 {
  const bytes = sketches.vector(first);
  const sideA = i32x4.dot_i16x8_s(i16x8.shr_s(i16x8.shl(bytes, 8), 8), i32x4.splat(normal));
  const sideB = i32x4.dot_i16x8_s(i16x8.shr_s(bytes, 8), i32x4.splat(normal));
  const below = i32x4.lt_s(i32x4.min_s(sideA, sideB), i32x4.splat(TOLERANCE - offset));
  const above = i32x4.gt_s(i32x4.max_s(sideA, sideB), i32x4.splat(-TOLERANCE - offset));
  return i32x4.bitmask(v128.or(v128.and(below, above), i32x4.eq(bytes, i32x4.splat(UNSKETCHED))));
}
