// The boxes of a short list of walls, and which of them meet a given box. It is a filter: it may keep a few more.
import { countIf, maxOf, minOf } from "../primitives/math.ts";
import { allocF64, type F64, type I32, NO_F64 } from "../primitives/memory.ts";
import { wallX1, wallX2, wallY1, wallY2 } from "../world/walls/query.ts";

/** minX, minY, maxX, maxY for each. */
class WallBoxes {
  static values: F64 = NO_F64;
}

export function reserveBoxes(most: i32): void {
  WallBoxes.values = allocF64(4 * most);
}

function boxWall(wall: i32, at: i32): void {
  const boxes = WallBoxes.values;
  boxes[at] = minOf(wallX1(wall), wallX2(wall));
  boxes[at + 1] = minOf(wallY1(wall), wallY2(wall));
  boxes[at + 2] = maxOf(wallX1(wall), wallX2(wall));
  boxes[at + 3] = maxOf(wallY1(wall), wallY2(wall));
}

/** Boxes the first `count` of `walls`, which lie near the `Extent`. */
export function boxWalls(walls: I32, count: i32): void {
  for (let k = 0; k < count; k++) boxWall(walls[k], 4 * k);
}

/** Lists those of the boxed `walls` that may meet a box, and returns how many. `found` has room for one more. */
export function listMeeting(walls: I32, count: i32, minX: f64, minY: f64, maxX: f64, maxY: f64, found: I32): i32 {
  const boxes = WallBoxes.values;
  let listed = 0;
  for (let k = 0; k < count; k++) {
    const inX = countIf(boxes[4 * k] <= maxX) & countIf(boxes[4 * k + 2] >= minX);
    found[listed] = walls[k];
    listed += inX & countIf(boxes[4 * k + 1] <= maxY) & countIf(boxes[4 * k + 3] >= minY);
  }
  return listed;
}
