// A group's short lists, of walls and of neighbours, as boxes that its members test theirs against. Like any filter it
// may keep too much, so the twins need not agree.
import { maxOf, minOf } from "../primitives/math.ts";
import { allocF64, type F64, type I32 } from "../primitives/memory.ts";

/** Room for `count` boxes. They are told apart best within `reach` of the `Extent`. */
export function allocBoxes(count: i32, _reach: f64): F64 {
  return allocF64(4 * count);
}

/** Makes box `k` that of the segment at `ends[at]`. */
export function boxSegment(boxes: F64, k: i32, ends: F64, at: i32): void {
  boxes[4 * k] = minOf(ends[at], ends[at + 2]);
  boxes[4 * k + 1] = minOf(ends[at + 1], ends[at + 3]);
  boxes[4 * k + 2] = maxOf(ends[at], ends[at + 2]);
  boxes[4 * k + 3] = maxOf(ends[at + 1], ends[at + 3]);
}

/** Makes box `k` that of a disc whose centre is at `centres[at]`. */
export function boxDisc(boxes: F64, k: i32, centres: F64, at: i32, radius: f64): void {
  boxes[4 * k] = centres[at] - radius;
  boxes[4 * k + 1] = centres[at + 1] - radius;
  boxes[4 * k + 2] = centres[at] + radius;
  boxes[4 * k + 3] = centres[at + 1] + radius;
}

/**
 * Lists in `found`, in order, the `names` of those of the first `count` boxes that meet that of a line widened by `pad`,
 * but for the name `spared`. Returns how many.
 */
export function listMeeting(
  boxes: F64,
  names: I32,
  count: i32,
  spared: i32,
  x: f64,
  y: f64,
  toX: f64,
  toY: f64,
  pad: f64,
  found: I32,
): i32 {
  const minX = minOf(x, toX) - pad;
  const minY = minOf(y, toY) - pad;
  const maxX = maxOf(x, toX) + pad;
  const maxY = maxOf(y, toY) + pad;
  let listed = 0;
  for (let k = 0; k < count; k++) {
    const meetsX = Number(boxes[4 * k] <= maxX) & Number(boxes[4 * k + 2] >= minX);
    found[listed] = names[k];
    listed +=
      meetsX & Number(boxes[4 * k + 1] <= maxY) & Number(boxes[4 * k + 3] >= minY) & Number(names[k] !== spared);
  }
  return listed;
}
