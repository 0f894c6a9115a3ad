import { UNSKETCHED } from "./layout.ts";

/** A cell's width in the integers that steer a ray. */
export const UNIT: i32 = 1 << 29;
/** Takes shares of `UNIT` to a normal by which twice a sketch's distance from the ray comes out in those integers. */
export const NORMAL_SHIFT: i32 = 17;
/** Twice two steps of a sketch: more than all the rounding and padding. */
const TOLERANCE: i32 = UNIT >> 7;

/** Which of four sketches may touch a ray that has the cell's centre `side` to its left. */
// @inline
export function sketchesOnLine(bytes: v128, normal: v128, side: v128): v128 {
  const sideA = i32x4.dot_i16x8_s(i16x8.shl(bytes, 8), normal);
  // The first end's byte stays below the second's, where it counts for less than a step.
  const sideB = i32x4.dot_i16x8_s(bytes, normal);
  // Twice the distance of its middle from the line, less its span across the line.
  const gap = i32x4.sub(i32x4.abs(i32x4.add(i32x4.add(sideA, sideB), side)), i32x4.abs(i32x4.sub(sideA, sideB)));
  return v128.or(i32x4.lt_s(gap, i32x4.splat(TOLERANCE)), i32x4.eq(bytes, i32x4.splat(UNSKETCHED)));
}
