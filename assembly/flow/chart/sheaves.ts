// The tree's boxes fit long slanting walls badly: a view between two of them lies in the boxes of all the rest. So a
// node also has a sheaf, a box that is turned to lie along one of its walls. It is measured when first asked for.
import { lengthOf } from "../../geometry/segment.ts";
import { BLUR, VANISHING } from "../../geometry/tolerances.ts";
import { FIRST } from "../../primitives/list.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../../primitives/memory.ts";
import { Walls } from "../../world/walls/state.ts";
import { endOfLeaf, firstOfLeaf, WallTree } from "../../world/walls/tree/layout.ts";
import { Canvas } from "./draw.ts";
import * as v from "./view.ts";

/** The unit direction of the sheaf's own x axis, and then minX, minY, maxX, maxY in its frame. */
const ALONG_X: i32 = 0;
const ALONG_Y: i32 = 1;
const BOX: i32 = 2;
/** Its area over that of the node's box, or -1 until it is measured. */
const SHARE: i32 = 6;
const SHEAF_SIZE: i32 = 7;
/** A sheaf that fills more of the box than this is not worth a test. */
const MOST_SHARE: f64 = 0.75;

class Sheaves {
  static list: F64 = NO_F64;
}

export function reserveSheaves(): void {
  Sheaves.list = allocF64(2 * SHEAF_SIZE * WallTree.leaves);
  Sheaves.list.fill(-1, 0, 2 * SHEAF_SIZE * WallTree.leaves);
}

/** Stretches a sheaf over the walls below a node. The first of them gives it its direction. */
function bundle(sheaf: i32, node: i32): void {
  if (node < WallTree.leaves) {
    bundle(sheaf, 2 * node);
    bundle(sheaf, 2 * node + 1);
    return;
  }
  const list = Sheaves.list;
  const ends = Walls.segments;
  for (let item = firstOfLeaf(node); item < endOfLeaf(node); item++) {
    const wall = 4 * WallTree.items[item];
    if (list[sheaf + BOX] === Infinity) {
      const length = lengthOf(ends[wall + 2] - ends[wall], ends[wall + 3] - ends[wall + 1]);
      list[sheaf + ALONG_X] = length > VANISHING ? (ends[wall + 2] - ends[wall]) / length : 1;
      list[sheaf + ALONG_Y] = length > VANISHING ? (ends[wall + 3] - ends[wall + 1]) / length : 0;
    }
    for (let at = wall; at < wall + 4; at += 2) {
      const x = ends[at] * list[sheaf + ALONG_X] + ends[at + 1] * list[sheaf + ALONG_Y];
      const y = ends[at + 1] * list[sheaf + ALONG_X] - ends[at] * list[sheaf + ALONG_Y];
      const blur = BLUR * (Math.abs(x) + Math.abs(y));
      list[sheaf + BOX] = minOf(list[sheaf + BOX], x - blur);
      list[sheaf + BOX + 1] = minOf(list[sheaf + BOX + 1], y - blur);
      list[sheaf + BOX + 2] = maxOf(list[sheaf + BOX + 2], x + blur);
      list[sheaf + BOX + 3] = maxOf(list[sheaf + BOX + 3], y + blur);
    }
  }
}

// @inline
function areaOf(boxes: F64, box: i32): f64 {
  return (boxes[box + 2] - boxes[box]) * (boxes[box + 3] - boxes[box + 1]);
}

/** Where a node's sheaf is in `Sheaves.list`. */
function sheafOf(node: i32): i32 {
  const list = Sheaves.list;
  const sheaf = SHEAF_SIZE * node;
  if (list[sheaf + SHARE] >= 0) return sheaf;
  list.fill(Infinity, sheaf + BOX, sheaf + BOX + 2);
  list.fill(-Infinity, sheaf + BOX + 2, sheaf + BOX + 4);
  bundle(sheaf, node);
  list[sheaf + SHARE] = areaOf(list, sheaf + BOX) / maxOf(areaOf(WallTree.boxes, 4 * node), VANISHING);
  return sheaf;
}

/** Whether the canvas may show anything within `reach` of the walls of a node that is not empty. */
export function mayShowSheaf(node: i32, reach: f64): bool {
  const sheaf = sheafOf(node);
  const list = Sheaves.list;
  if (list[sheaf + SHARE] > MOST_SHARE) return true;
  const view = Canvas.view;
  const alongX = list[sheaf + ALONG_X];
  const alongY = list[sheaf + ALONG_Y];
  const x = view[FIRST + v.X] * alongX + view[FIRST + v.Y] * alongY;
  const y = view[FIRST + v.Y] * alongX - view[FIRST + v.X] * alongY;
  const axisX = view[FIRST + v.AXIS_X] * alongX + view[FIRST + v.AXIS_Y] * alongY;
  const axisY = view[FIRST + v.AXIS_Y] * alongX - view[FIRST + v.AXIS_X] * alongY;
  const margin = reach + BLUR * (Math.abs(x) + Math.abs(y));
  const west = list[sheaf + BOX] - x - margin;
  const south = list[sheaf + BOX + 1] - y - margin;
  const east = list[sheaf + BOX + 2] - x + margin;
  const north = list[sheaf + BOX + 3] - y + margin;
  return v.viewOfOffsets(view, FIRST, axisX, axisY, west, south, east, north) !== v.HIDDEN;
}
