// Where walls that stop agents have lately come or gone. What the cache holds is checked against these as it is used.

import { maxOf } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";

/** A power of two. Whatever was worked out before the oldest is worked out afresh. */
export const KEPT_EDITS: i32 = 1024;

export class Edits {
  /** A ring of boxes: minX, minY, maxX, maxY. */
  static boxes: F64 = NO_F64;
  /** How many there have ever been. */
  static count: i32 = 0;
}

export function useEdits(boxes: F64, count: i32): void {
  Edits.boxes = boxes;
  Edits.count = count;
}

/** Where the box of an edit is in the ring. */
// @inline
export function boxOfEdit(edit: i32): i32 {
  return 4 * (edit & (KEPT_EDITS - 1));
}

/** The first edit from `edit` on that comes within `reach` of a box, or `Edits.count`. */
export function nextEditNear(edit: i32, minX: f64, minY: f64, maxX: f64, maxY: f64, reach: f64): i32 {
  const boxes = Edits.boxes;
  for (; edit < Edits.count; edit++) {
    const at = boxOfEdit(edit);
    const beside = maxOf(boxes[at] - maxX, minX - boxes[at + 2]);
    if (maxOf(beside, maxOf(boxes[at + 1] - maxY, minY - boxes[at + 3])) <= reach) break;
  }
  return edit;
}
