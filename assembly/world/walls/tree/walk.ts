import { lowestBit, maxOf, minOf } from "../../../primitives/math.ts";
import { Walls } from "../state.ts";
import { endOfLeaf, firstOfLeaf, WallTree } from "./layout.ts";

/** A walk through the tree, to the leaves that meet both a box and a band about a line. */
class TreeWalk {
  static minX: f64 = NaN;
  static minY: f64 = NaN;
  static maxX: f64 = NaN;
  static maxY: f64 = NaN;
  /** Half the width of the band. */
  static reach: f64 = NaN;
  /** A point on the line, and its unit heading. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  static ux: f64 = NaN;
  static uy: f64 = NaN;
  static kinds: i32 = 0;
  /** The node to go on from, and what is left of the leaf in hand. */
  static node: i32 = 0;
  static at: i32 = 0;
  static end: i32 = 0;
}

/** The node after `node` and all below it, or 0. */
// @inline
function after(node: i32): i32 {
  const next = (node + 1) >> lowestBit(node + 1);
  return next === 1 ? 0 : next;
}

function nextLeaf(): i32 {
  const boxes = WallTree.boxes;
  const reach = TreeWalk.reach;
  const x = TreeWalk.x;
  const y = TreeWalk.y;
  const ux = TreeWalk.ux;
  const uy = TreeWalk.uy;
  // The corners of a box that lie furthest to the left and to the right of the line.
  const leftX = uy < 0 ? 2 : 0;
  const leftY = ux < 0 ? 1 : 3;
  let node = TreeWalk.node;
  while (node !== 0) {
    const box = 4 * node;
    const beside = maxOf(boxes[box] - TreeWalk.maxX, TreeWalk.minX - boxes[box + 2]);
    const above = maxOf(boxes[box + 1] - TreeWalk.maxY, TreeWalk.minY - boxes[box + 3]);
    const leftmost = ux * (boxes[box + leftY] - y) - uy * (boxes[box + leftX] - x);
    const rightmost = ux * (boxes[box + 4 - leftY] - y) - uy * (boxes[box + 2 - leftX] - x);
    if (maxOf(maxOf(beside, above), maxOf(rightmost, -leftmost) - reach) > 0) node = after(node);
    else if (node >= WallTree.leaves) break;
    else node *= 2;
  }
  return node;
}

/** The next wall of the walk, or -1. Their order follows the history of edits, so no answer may depend on it. */
export function nextWall(): i32 {
  while (TreeWalk.at < TreeWalk.end || TreeWalk.node !== 0) {
    if (TreeWalk.at < TreeWalk.end) {
      const wall = WallTree.items[TreeWalk.at++];
      if ((Walls.stops[wall] & TreeWalk.kinds) !== 0) return wall;
    } else {
      const leaf = nextLeaf();
      if (leaf === 0) break;
      TreeWalk.node = after(leaf);
      TreeWalk.at = firstOfLeaf(leaf);
      TreeWalk.end = endOfLeaf(leaf);
    }
  }
  return -1;
}

/** Starts a walk to the walls that stop any of `kinds` and may be within `reach` of a line, whose unit heading is (ux, uy). */
// @inline
export function startWalk(x: f64, y: f64, toX: f64, toY: f64, ux: f64, uy: f64, reach: f64, kinds: i32): void {
  TreeWalk.x = x;
  TreeWalk.y = y;
  TreeWalk.ux = ux;
  TreeWalk.uy = uy;
  TreeWalk.reach = reach;
  TreeWalk.kinds = kinds;
  TreeWalk.minX = minOf(x, toX) - reach;
  TreeWalk.minY = minOf(y, toY) - reach;
  TreeWalk.maxX = maxOf(x, toX) + reach;
  TreeWalk.maxY = maxOf(y, toY) + reach;
  TreeWalk.node = 1;
  TreeWalk.at = 0;
  TreeWalk.end = 0;
}
