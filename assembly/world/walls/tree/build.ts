// Sorts walls into the tree, halving them across the longer side at each node.

import { maxOf, minOf } from "../../../primitives/math.ts";
import { allocF64, type F64, type I32 } from "../../../primitives/memory.ts";
import { Walls } from "../state.ts";
import { firstOfLeaf, WallTree } from "./layout.ts";

/** Reorders `walls[from..to]`, with their keys, so that no key before `middle` exceeds any from there on. */
function partition(walls: I32, keys: F64, from: i32, to: i32, middle: i32): void {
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

/** Fills the box of `node`, and shares `walls[from..to]` between its children. */
function split(node: i32, walls: I32, keys: F64, from: i32, to: i32): void {
  const segments = Walls.segments;
  let widest: f64 = -1;
  let axis = 0;
  for (let side = 0; side < 2; side++) {
    let low: f64 = Infinity;
    let high: f64 = -Infinity;
    let lowMiddle: f64 = Infinity;
    let highMiddle: f64 = -Infinity;
    for (let k = from; k < to; k++) {
      const a = segments[4 * walls[k] + side];
      const b = segments[4 * walls[k] + side + 2];
      low = minOf(low, minOf(a, b));
      high = maxOf(high, maxOf(a, b));
      lowMiddle = minOf(lowMiddle, a + b);
      highMiddle = maxOf(highMiddle, a + b);
    }
    WallTree.boxes[4 * node + side] = low;
    WallTree.boxes[4 * node + side + 2] = high;
    if (highMiddle - lowMiddle > widest) axis = side;
    widest = highMiddle - lowMiddle;
  }
  if (node >= WallTree.leaves) {
    const first = firstOfLeaf(node);
    for (let k = from; k < to; k++) WallTree.items[first + k - from] = walls[k];
    WallTree.items[first - 1] = first + to - from;
    return;
  }
  for (let k = from; k < to; k++) keys[k] = segments[4 * walls[k] + axis] + segments[4 * walls[k] + axis + 2];
  const middle = (from + to) >> 1;
  partition(walls, keys, from, to - 1, middle);
  split(2 * node, walls, keys, from, middle);
  split(2 * node + 1, walls, keys, middle, to);
}

/** Fills `node` and all below it with the first `count` of `walls`, which it reorders. */
export function buildWallTree(node: i32, walls: I32, count: i32): void {
  split(node, walls, allocF64(count), 0, count);
}
