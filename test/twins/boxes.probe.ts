import { allocBoxes, boxDisc, boxSegment, listMeeting } from "../../assembly/dodge/boxes.ts";
import type { F64, I32 } from "../../assembly/primitives/memory.ts";
import { countUp } from "../../assembly/world/pairs/broad-phase.ts";

export { extendRound } from "../../assembly/world/pairs/extent.ts";

/** A shape is four numbers: a segment, or at odd places a disc. `line` is two ends and a pad. */
export function meeting(shapes: F64, count: i32, reach: f64, spared: i32, line: F64, found: I32): i32 {
  const boxes = allocBoxes(count, reach);
  for (let k = 0; k < count; k++) {
    if ((k & 1) === 0) boxSegment(boxes, k, shapes, 4 * k);
    else boxDisc(boxes, k, shapes, 4 * k, shapes[4 * k + 2]);
  }
  return listMeeting(boxes, countUp(count), count, spared, line[0], line[1], line[2], line[3], line[4], found);
}
