import type { F64 } from "../primitives/memory.ts";

/** What confines agents' discs. A side that is open is infinite. */
export class Bounds {
  static minX: f64 = NaN;
  static minY: f64 = NaN;
  static maxX: f64 = NaN;
  static maxY: f64 = NaN;
}

export function useBounds(box: F64): void {
  Bounds.minX = box[0];
  Bounds.minY = box[1];
  Bounds.maxX = box[2];
  Bounds.maxY = box[3];
}
