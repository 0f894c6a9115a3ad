// The walls as a balanced tree of boxes, which can be searched outwards from a point as a grid cannot at every density.
// Node 1 is the root, the children of n are 2n and 2n + 1, and walls are numbered in the order of the leaves.
import { ROUNDING } from "../geometry/tolerances.ts";
import { maxOf, minOf, toFloat, toInt } from "../primitives/math.ts";
import { allocF64, type F64, type I32, NO_F64, NO_U8, type U8 } from "../primitives/memory.ts";

export class Terrain {
  /** x1, y1, x2, y2 per wall. So wall w has the ends 2w and 2w + 1, and end e lies at 2e. */
  static walls: F64 = NO_F64;
  static enabled: U8 = NO_U8;
  /** minX, minY, maxX, maxY per node. The place of node 0 holds the arena's bounds. */
  static boxes: F64 = NO_F64;
  static count: i32 = 0;
  /** A power of two. */
  static leaves: i32 = 0;
  static wallsPerLeaf: f64 = NaN;
  /** More than rounding can add to a distance in this level. */
  static slack: f64 = NaN;
  /** What searches keep from walls: a little under `body`, so that an agent fits a gap of its own width. */
  static radius: f64 = NaN;
  /** The agent's own radius, or a tiny one where it has none to speak of. */
  static body: f64 = NaN;
  /** The agent is a point. It is planned for as a tiny disc, which cannot slip through a joint. */
  static isPoint: bool = false;
}

export function useTree(walls: F64, boxes: F64, count: i32, leaves: i32): void {
  Terrain.walls = walls;
  Terrain.boxes = boxes;
  Terrain.count = count;
  Terrain.leaves = leaves;
  Terrain.wallsPerLeaf = toFloat(count) / toFloat(leaves);
}

export function useRadius(radius: f64): void {
  // The floor keeps squared lengths above zero where there are no walls to give a scale.
  let magnitude = maxOf(radius, 1e-100);
  if (Terrain.count > 0) for (let k = 4; k < 8; k++) magnitude = maxOf(magnitude, Math.abs(Terrain.boxes[k]));
  const slack = magnitude * ROUNDING;
  Terrain.slack = slack;
  Terrain.body = maxOf(radius, 36 * slack);
  Terrain.radius = Terrain.body - 4 * slack;
  Terrain.isPoint = radius === 0;
}

/** The first wall of a leaf, and so one past the last of the leaf before. */
// @inline
export function firstOfLeaf(leaf: i32): i32 {
  return toInt(toFloat(leaf - Terrain.leaves) * Terrain.wallsPerLeaf);
}

/** Reorders `order[from..to]` so that no key before `middle` exceeds any from there on. */
function partition(order: I32, keys: F64, from: i32, to: i32, middle: i32): void {
  while (from < to) {
    const pivot = keys[order[middle]];
    let low = from;
    let high = to;
    while (low <= high) {
      while (keys[order[low]] < pivot) low++;
      while (keys[order[high]] > pivot) high--;
      if (low > high) break;
      const wall = order[low];
      order[low++] = order[high];
      order[high--] = wall;
    }
    if (high < middle) from = low;
    if (middle < low) to = high;
  }
}

/** Fills the box of `node`, which has the `span` leaves from `leaf` on, and shares its walls between its children. */
function split(segments: F64, order: I32, keys: F64, node: i32, leaf: i32, span: i32): void {
  const from = firstOfLeaf(leaf);
  const to = firstOfLeaf(leaf + span);
  let widest: f64 = -1;
  let axis = 0;
  for (let side = 0; side < 2; side++) {
    let low: f64 = Infinity;
    let high: f64 = -Infinity;
    let lowMiddle: f64 = Infinity;
    let highMiddle: f64 = -Infinity;
    for (let k = from; k < to; k++) {
      const a = segments[4 * order[k] + side];
      const b = segments[4 * order[k] + side + 2];
      low = minOf(low, minOf(a, b));
      high = maxOf(high, maxOf(a, b));
      lowMiddle = minOf(lowMiddle, a + b);
      highMiddle = maxOf(highMiddle, a + b);
    }
    Terrain.boxes[4 * node + side] = low;
    Terrain.boxes[4 * node + side + 2] = high;
    if (highMiddle - lowMiddle > widest) axis = side;
    widest = highMiddle - lowMiddle;
  }
  if (span === 1) return;
  for (let k = from; k < to; k++) keys[order[k]] = segments[4 * order[k] + axis] + segments[4 * order[k] + axis + 2];
  const half = span >> 1;
  partition(order, keys, from, to - 1, firstOfLeaf(leaf + half));
  split(segments, order, keys, 2 * node, leaf, half);
  split(segments, order, keys, 2 * node + 1, leaf + half, half);
}

/** Fills `boxes`, and `order` with the caller's number for each wall of the tree. */
export function buildPathTree(segments: F64, boxes: F64, order: I32, count: i32, leaves: i32): void {
  useTree(segments, boxes, count, leaves);
  for (let wall = 0; wall < count; wall++) order[wall] = wall;
  split(segments, order, allocF64(count), 1, leaves, leaves);
}
