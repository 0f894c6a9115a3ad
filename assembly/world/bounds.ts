import { minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";

/** What confines agents' discs. A side that is open is infinite. */
export class Bounds {
  static minX: f64 = NaN;
  static minY: f64 = NaN;
  static maxX: f64 = NaN;
  static maxY: f64 = NaN;
}

/** How far a point is from the nearest side, and negative beyond it. */
// @inline
export function depthInBounds(x: f64, y: f64): f64 {
  return minOf(minOf(x - Bounds.minX, Bounds.maxX - x), minOf(y - Bounds.minY, Bounds.maxY - y));
}

export function useBounds(box: F64): void {
  Bounds.minX = box[0];
  Bounds.minY = box[1];
  Bounds.maxX = box[2];
  Bounds.maxY = box[3];
}
