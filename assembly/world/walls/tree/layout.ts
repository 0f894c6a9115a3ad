// The walls as a balanced tree of boxes, which can be searched outwards from a point as a grid cannot at every density.
// Node 1 is the root, and the children of n are 2n and 2n + 1. It holds the walls that stop something.

import { type F64, type I32, NO_F64, NO_I32 } from "../../../primitives/memory.ts";

/** A leaf is where its walls end in `items`, then their indices in the store. It fills one cache line. */
export const LEAF_SIZE: i32 = 16;

export class WallTree {
  /** minX, minY, maxX, maxY per node: inside out for one that is empty. */
  static boxes: F64 = NO_F64;
  static items: I32 = NO_I32;
  /** A power of two, and so the first node that is a leaf. */
  static leaves: i32 = 0;
}

/** The tree is a view of the walls of `useWorld`. */
export function useWallTree(boxes: F64, items: I32, leaves: i32): void {
  WallTree.boxes = boxes;
  WallTree.items = items;
  WallTree.leaves = leaves;
}

/** Where a leaf's walls begin in `items`. */
// @inline
export function firstOfLeaf(leaf: i32): i32 {
  return LEAF_SIZE * (leaf - WallTree.leaves) + 1;
}

// @inline
export function endOfLeaf(leaf: i32): i32 {
  return WallTree.items[firstOfLeaf(leaf) - 1];
}
