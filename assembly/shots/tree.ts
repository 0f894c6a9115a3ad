// Targets in a k-d tree. Each node holds the least and the greatest of every field among its targets.

import { SLACK } from "../geometry/tolerances.ts";
import { newList, pop, push } from "../primitives/list.ts";
import { maxInt, maxOf, minInt, minOf, toFloat } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, mark, NO_F64, NO_I32, release } from "../primitives/memory.ts";
import { measure } from "./bounds.ts";
import { TARGET_PRIORITY, TARGET_SIZE, TARGET_TEAM, TARGET_VX, TARGET_VY } from "./slots.ts";
import { isStruckOff, rowOf, Targets } from "./targets.ts";

// A node is known by its offset in `Tree.bounds`, and its links are at a quarter of that.
const LEAST: i32 = 0;
const GREATEST: i32 = 8;
export const NODE_SIZE: i32 = 16;
/** The field that parts its children, or in a leaf -1 less the number of its reserves. */
const AXIS: i32 = 0;
/** The node that follows all its descendants. Its low child follows the node itself. */
const AFTER: i32 = 1;
/** Its targets' stretch of `Tree.order`. */
const FIRST: i32 = 2;
const LAST: i32 = 3;

/** Fewer targets than this are not parted by priority. */
const SMALLEST_TIERED: i32 = 64;
/** No more than the bits of an integer. */
const LARGEST_LEAF: i32 = 26;
/** Keeps the nodes fewer than half the targets. */
const SMALLEST_LEAF: i32 = 4;

export class Tree {
  static bounds: F64 = NO_F64;
  static links: I32 = NO_I32;
  /** Offsets of targets' records. */
  static order: I32 = NO_I32;
  static end: i32 = 0;
  static planted: i32 = 0;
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
export function countIn(node: i32): i32 {
  return lastOf(node) - firstOf(node);
}

// @inline
function copyBounds(node: i32, from: i32): void {
  for (let k = 0; k < NODE_SIZE; k++) Tree.bounds[node + k] = Tree.bounds[from + k];
}

// @inline
function measureNode(node: i32, first: i32, last: i32): void {
  measure(Tree.bounds, node, Targets.records, Tree.order, first, last);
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

/** A priority that about one in nine of a stretch reaches: the greatest of eight. */
function topTier(first: i32, last: i32): f64 {
  let tier: f64 = -Infinity;
  for (let k = 0; k < 8; k++) {
    tier = maxOf(tier, Targets.records[Tree.order[first + k * ((last - first) >> 3)] + TARGET_PRIORITY]);
  }
  return tier;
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

/**
 * Of targets that are all alike only the lowest can win, or the next if that is the shooter. Moves those to the front.
 * The rest follow as reserves, the lowest last.
 */
function keepTwo(first: i32, last: i32): void {
  const top = mark();
  const heap = newList(2 * (last - first) + 4);
  for (let k = first; k < last; k++) push(heap, toFloat(rowOf(Tree.order[k])), Tree.order[k]);
  for (let k = 0; k < last - first; k++) Tree.order[k < 2 ? first + k : last + 1 - k] = pop(heap);
  release(top);
}

/** Replaces those of a leaf's targets that have been struck off by its reserves, if it has any. */
export function callReserves(leaf: i32): void {
  const order = Tree.order;
  for (let k = firstOf(leaf); k < lastOf(leaf); k++) {
    while (axisOf(leaf) < -1 && isStruckOff(order[k])) {
      const reserve = lastOf(leaf) - 2 - axisOf(leaf);
      const spent = order[k];
      order[k] = order[reserve];
      order[reserve] = spent;
      Tree.links[(leaf >> 2) + AXIS]++;
    }
  }
}

// @inline
export function lowerPriority(node: i32, priority: f64): void {
  Tree.bounds[node + GREATEST + TARGET_PRIORITY] = priority;
}

/**
 * Makes `Tree.end` the node for a stretch of `Tree.order`. Its bounds begin as a guess, which spares measuring.
 * With `tiering`, its most wanted targets may be parted from the rest, so that they are found without those.
 */
function grow(first: i32, last: i32, tiering: bool): void {
  const bounds = Tree.bounds;
  const node = Tree.end;
  const links = node >> 2;
  Tree.end += NODE_SIZE;
  let axis = -1;
  let pivot: f64 = 0;
  let cut = first;
  for (let attempt = 0; last - first > LARGEST_LEAF && attempt < 2 && (cut === first || cut === last); attempt++) {
    if (attempt > 0) measureNode(node, first, last);
    const byTeam = last - first > Tree.mostMingled && least(node, TARGET_TEAM) < greatest(node, TARGET_TEAM);
    const tier = tiering && last - first > SMALLEST_TIERED ? topTier(first, last) : -Infinity;
    axis = byTeam ? TARGET_TEAM : tier > least(node, TARGET_PRIORITY) ? TARGET_PRIORITY : widestAxis(node);
    if (axis < 0) continue;
    pivot =
      axis === TARGET_PRIORITY && tier > least(node, axis)
        ? tier
        : 0.5 * (bounds[node + LEAST + axis] + bounds[node + GREATEST + axis]);
    if (pivot === bounds[node + LEAST + axis]) pivot = bounds[node + GREATEST + axis];
    cut = partition(first, last, axis, pivot);
  }
  const heaped = axis < 0 && last - first > LARGEST_LEAF;
  if (heaped) keepTwo(first, last);
  Tree.links[links + AXIS] = heaped ? first + 1 - last : axis;
  Tree.links[links + FIRST] = first;
  Tree.links[links + LAST] = heaped ? first + 2 : last;
  if (axis < 0) {
    Tree.links[links + AFTER] = Tree.end;
    measureNode(node, first, last);
    return;
  }
  cut = minInt(maxInt(cut, first + SMALLEST_LEAF), last - SMALLEST_LEAF);
  copyBounds(node + NODE_SIZE, node);
  bounds[node + NODE_SIZE + GREATEST + axis] = pivot;
  grow(first, cut, tiering && axis === TARGET_TEAM);
  const high = Tree.end;
  copyBounds(high, node);
  bounds[high + LEAST + axis] = pivot;
  grow(cut, last, tiering && (axis === TARGET_TEAM || axis === TARGET_PRIORITY));
  Tree.links[links + AFTER] = Tree.end;
  for (let field = 0; field < TARGET_SIZE; field++) {
    bounds[node + LEAST + field] = minOf(least(node + NODE_SIZE, field), least(high, field));
    bounds[node + GREATEST + field] = maxOf(greatest(node + NODE_SIZE, field), greatest(high, field));
  }
}

/** In all three trees. */
export function mostNodes(): i32 {
  return 3 * ((Targets.count >> 1) + 1);
}

/** Makes room for three trees. */
export function reserveTrees(): void {
  Tree.bounds = allocF64(NODE_SIZE * mostNodes());
  Tree.links = allocI32(4 * mostNodes());
  Tree.order = allocI32(3 * Targets.count);
  Tree.end = 0;
  Tree.planted = 0;
}

/** Adds a tree of all targets, and returns its root. The first, at 0, is parted by place alone. */
export function plantTree(lead: f64, tiering: bool): i32 {
  const count = Targets.count;
  const root = Tree.end;
  const first = count * Tree.planted++;
  for (let k = 0; k < count; k++) Tree.order[first + k] = TARGET_SIZE * k;
  Tree.lead = lead;
  Tree.mostMingled = root === 0 ? count : count >> 2;
  measureNode(root, first, first + count);
  grow(first, first + count, tiering);
  Tree.topSpeed = topSpeed(root);
  return root;
}
