// Sorts walls into the tree, halving them across the longer side at each node.

import { BLUR } from "../../../geometry/tolerances.ts";
import { maxOf, minOf, toFloat } from "../../../primitives/math.ts";
import { allocF64, type F64, type I32, mark, release } from "../../../primitives/memory.ts";
import { Walls } from "../state.ts";
import { endOfLeaf, firstOfLeaf, WallTree } from "./layout.ts";

/** Reorders `walls[from..to]`, with their keys, so that no key before `middle` exceeds any from there on. */
export function partition(walls: I32, keys: F64, from: i32, to: i32, middle: i32): void {
  while (from < to) {
    const pivot = keys[middle];
    let low = from;
    let high = to;
    while (low <= high) {
      while (keys[low] < pivot) low++;
      while (keys[high] > pivot) high--;
      if (low > high) break;
      const wall = walls[low];
      const key = keys[low];
      walls[low] = walls[high];
      keys[low++] = keys[high];
      walls[high] = wall;
      keys[high--] = key;
    }
    if (high < middle) from = low;
    if (middle < low) to = high;
  }
}

/** Where a node parts its children: the axis, and the sum of a wall's two coordinates on it. */
export const SPLIT_AXIS: i32 = 0;
export const SPLIT_KEY: i32 = 1;
export const SPLIT_SIZE: i32 = 2;

/** Fits a node's box to its walls, with room for their rounding, or to its children's boxes. Says whether it changed. */
export function fitNode(node: i32): bool {
  const boxes = WallTree.boxes;
  let hasChanged = false;
  for (let axis = 0; axis < 2; axis++) {
    let low: f64 = Infinity;
    let high: f64 = -Infinity;
    if (node < WallTree.leaves) {
      low = minOf(boxes[8 * node + axis], boxes[8 * node + 4 + axis]);
      high = maxOf(boxes[8 * node + 2 + axis], boxes[8 * node + 6 + axis]);
    } else {
      const ends = Walls.segments;
      for (let k = firstOfLeaf(node); k < endOfLeaf(node); k++) {
        const at = 4 * WallTree.items[k];
        const blur =
          BLUR * (Math.abs(ends[at]) + Math.abs(ends[at + 1]) + Math.abs(ends[at + 2]) + Math.abs(ends[at + 3]));
        low = minOf(low, minOf(ends[at + axis], ends[at + axis + 2]) - blur);
        high = maxOf(high, maxOf(ends[at + axis], ends[at + axis + 2]) + blur);
      }
    }
    hasChanged = hasChanged || boxes[4 * node + axis] !== low || boxes[4 * node + axis + 2] !== high;
    boxes[4 * node + axis] = low;
    boxes[4 * node + axis + 2] = high;
  }
  return hasChanged;
}

/** The axis along which the middles of some walls lie furthest apart. */
function widestAxis(walls: I32, from: i32, to: i32): i32 {
  const ends = Walls.segments;
  let left: f64 = Infinity;
  let bottom: f64 = Infinity;
  let right: f64 = -Infinity;
  let top: f64 = -Infinity;
  for (let k = from; k < to; k++) {
    const x = ends[4 * walls[k]] + ends[4 * walls[k] + 2];
    const y = ends[4 * walls[k] + 1] + ends[4 * walls[k] + 3];
    left = minOf(left, x);
    right = maxOf(right, x);
    bottom = minOf(bottom, y);
    top = maxOf(top, y);
  }
  return top - bottom > right - left ? 1 : 0;
}

function split(node: i32, splits: F64, walls: I32, keys: F64, from: i32, to: i32): void {
  if (node >= WallTree.leaves) {
    const first = firstOfLeaf(node);
    for (let k = from; k < to; k++) WallTree.items[first + k - from] = walls[k];
    WallTree.items[first - 1] = first + to - from;
  } else {
    const axis = widestAxis(walls, from, to);
    for (let k = from; k < to; k++)
      keys[k] = Walls.segments[4 * walls[k] + axis] + Walls.segments[4 * walls[k] + axis + 2];
    const middle = (from + to) >> 1;
    partition(walls, keys, from, to - 1, middle);
    splits[SPLIT_SIZE * node + SPLIT_AXIS] = toFloat(axis);
    splits[SPLIT_SIZE * node + SPLIT_KEY] = from < to ? keys[middle] : 0.0;
    split(2 * node, splits, walls, keys, from, middle);
    split(2 * node + 1, splits, walls, keys, middle, to);
  }
  fitNode(node);
}

/** Fills `node` and all below it, and their `splits`, with the first `count` of `walls`, which it reorders. */
export function buildWallTree(node: i32, splits: F64, walls: I32, count: i32): void {
  const top = mark();
  split(node, splits, walls, allocF64(count), 0, count);
  release(top);
}
