// Targets in a k-d tree. Each node holds the least and the greatest of every field among its targets.

import { SLACK } from "../geometry/tolerances.ts";
import { maxInt, maxOf, minInt } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { widen } from "./bounds.ts";
import { TARGET_SIZE, TARGET_TEAM, TARGET_VX, TARGET_VY } from "./slots.ts";
import { Targets } from "./targets.ts";

// A node is known by its offset in `Tree.bounds`, and its links are at a quarter of that.
const LEAST: i32 = 0;
const GREATEST: i32 = 8;
export const NODE_SIZE: i32 = 16;
/** The field that parts its children, or -1 in a leaf. */
const AXIS: i32 = 0;
/** The node that follows all its descendants. Its low child follows the node itself. */
const AFTER: i32 = 1;
/** Its targets' stretch of `Tree.order`. */
const FIRST: i32 = 2;
const LAST: i32 = 3;

const LARGEST_LEAF: i32 = 18;
/** Keeps the nodes fewer than half the targets. */
const SMALLEST_LEAF: i32 = 4;

export class Tree {
  static bounds: F64 = NO_F64;
  static links: I32 = NO_I32;
  /** Offsets of targets' records. */
  static order: I32 = NO_I32;
  static end: i32 = 0;
  /** No target is faster. */
  static topSpeed: f64 = NaN;
  /** How many seconds of velocity count as much as a distance, in choosing how to part targets. */
  static lead: f64 = NaN;
  /** Nodes with more targets than this are parted by team first. */
  static mostMingled: i32 = 0;
}

// @inline
export function least(node: i32, field: i32): f64 {
  return Tree.bounds[node + LEAST + field];
}

// @inline
export function greatest(node: i32, field: i32): f64 {
  return Tree.bounds[node + GREATEST + field];
}

// @inline
export function axisOf(node: i32): i32 {
  return Tree.links[(node >> 2) + AXIS];
}

// @inline
export function nodeAfter(node: i32): i32 {
  return Tree.links[(node >> 2) + AFTER];
}

// @inline
export function highChild(node: i32): i32 {
  return nodeAfter(node + NODE_SIZE);
}

// @inline
export function firstOf(node: i32): i32 {
  return Tree.links[(node >> 2) + FIRST];
}

// @inline
export function lastOf(node: i32): i32 {
  return Tree.links[(node >> 2) + LAST];
}

export function topSpeed(node: i32): f64 {
  const vx = maxOf(-least(node, TARGET_VX), greatest(node, TARGET_VX));
  const vy = maxOf(-least(node, TARGET_VY), greatest(node, TARGET_VY));
  return Math.sqrt(vx * vx + vy * vy) * (1 + SLACK);
}

// @inline
function copyBounds(node: i32, from: i32): void {
  for (let k = 0; k < NODE_SIZE; k++) Tree.bounds[node + k] = Tree.bounds[from + k];
}

function measure(node: i32, first: i32, last: i32): void {
  const bounds = Tree.bounds;
  for (let field = 0; field < TARGET_SIZE; field++) {
    bounds[node + LEAST + field] = Infinity;
    bounds[node + GREATEST + field] = -Infinity;
  }
  for (let k = first; k < last; k++) widen(bounds, node, Targets.records, Tree.order[k], Tree.order[k]);
}

/** The field in which a node is widest, or -1 if its targets are all alike. Past velocity, any difference will do. */
function widestAxis(node: i32): i32 {
  let axis = -1;
  let widest: f64 = -1;
  for (let field = 0; field < TARGET_SIZE && (field <= TARGET_VY || axis < 0); field++) {
    const extent = greatest(node, field) - least(node, field);
    const width = field < TARGET_VX ? extent : extent * Tree.lead;
    if (extent > 0 && width > widest) {
      axis = field;
      widest = width;
    }
  }
  return axis;
}

/** Moves the targets whose field is below `pivot` to the front, without a branch, and returns where they end. */
function partition(first: i32, last: i32, axis: i32, pivot: f64): i32 {
  const order = Tree.order;
  const targets = Targets.records;
  let cut = first;
  for (let k = first; k < last; k++) {
    const target = order[k];
    order[k] = order[cut];
    order[cut] = target;
    cut += targets[target + axis] < pivot ? 1 : 0;
  }
  return cut;
}

/** Of targets that are all alike only the lowest can win, or the next if that is the shooter. Moves those to the front. */
function keepTwo(first: i32, last: i32): i32 {
  const order = Tree.order;
  for (let place = first; place < first + 2; place++) {
    for (let k = place + 1; k < last; k++) {
      const lower = minInt(order[place], order[k]);
      order[k] = maxInt(order[place], order[k]);
      order[place] = lower;
    }
  }
  return first + 2;
}

/** Makes `Tree.end` the node for a stretch of `Tree.order`. Its bounds begin as a guess, which spares measuring. */
function grow(first: i32, last: i32): void {
  const bounds = Tree.bounds;
  const node = Tree.end;
  const links = node >> 2;
  Tree.end += NODE_SIZE;
  let axis = -1;
  let pivot: f64 = 0;
  let cut = first;
  for (let attempt = 0; last - first > LARGEST_LEAF && attempt < 2 && (cut === first || cut === last); attempt++) {
    if (attempt > 0) measure(node, first, last);
    const byTeam = last - first > Tree.mostMingled && least(node, TARGET_TEAM) < greatest(node, TARGET_TEAM);
    axis = byTeam ? TARGET_TEAM : widestAxis(node);
    if (axis < 0) continue;
    pivot = 0.5 * (bounds[node + LEAST + axis] + bounds[node + GREATEST + axis]);
    if (pivot === bounds[node + LEAST + axis]) pivot = bounds[node + GREATEST + axis];
    cut = partition(first, last, axis, pivot);
  }
  Tree.links[links + AXIS] = axis;
  Tree.links[links + FIRST] = first;
  Tree.links[links + LAST] = axis < 0 && last - first > LARGEST_LEAF ? keepTwo(first, last) : last;
  if (axis < 0) {
    Tree.links[links + AFTER] = Tree.end;
    measure(node, first, last);
    return;
  }
  cut = minInt(maxInt(cut, first + SMALLEST_LEAF), last - SMALLEST_LEAF);
  copyBounds(node + NODE_SIZE, node);
  bounds[node + NODE_SIZE + GREATEST + axis] = pivot;
  grow(first, cut);
  const high = Tree.end;
  copyBounds(high, node);
  bounds[high + LEAST + axis] = pivot;
  grow(cut, last);
  Tree.links[links + AFTER] = Tree.end;
  copyBounds(node, node + NODE_SIZE);
  widen(bounds, node, bounds, high + LEAST, high + GREATEST);
}

/** Makes room for two trees. */
export function reserveTrees(): void {
  const count = Targets.count;
  Tree.bounds = allocF64(NODE_SIZE * (count + 2));
  Tree.links = allocI32(4 * (count + 2));
  Tree.order = allocI32(2 * count);
  Tree.end = 0;
}

/** Adds a tree of all targets, and returns its root. The first, at 0, is parted by place alone. */
export function plantTree(lead: f64): i32 {
  const count = Targets.count;
  const root = Tree.end;
  const first = root === 0 ? 0 : count;
  for (let row = 0; row < count; row++) Tree.order[first + row] = TARGET_SIZE * row;
  Tree.lead = lead;
  Tree.mostMingled = root === 0 ? count : count >> 2;
  measure(root, first, first + count);
  grow(first, first + count);
  Tree.topSpeed = topSpeed(root);
  return root;
}
