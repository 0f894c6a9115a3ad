// The tree again, wide and in f32, for finding what a long flight may touch. A sieve is a list of moving discs: the
// targets of a block, or some descendants of a larger node, each in a disc that grows as its targets scatter.
// A node's sieve is made when it is first needed.

import { lengthOf } from "../geometry/segment.ts";
import { ROUNDING } from "../geometry/tolerances.ts";
import { maxOf, minInt, minOf } from "../primitives/math.ts";
import { allocF32, allocI32, type F32, type I32, NO_F32, NO_I32 } from "../primitives/memory.ts";
import { Muzzle } from "./muzzle.ts";
import { Bullet } from "./shot.ts";
import { narrow } from "./sieve-loops.ts";
import { TARGET_RADIUS, TARGET_VX, TARGET_VY, TARGET_X, TARGET_Y } from "./slots.ts";
import { Targets } from "./targets.ts";
import { countIn, firstOf, greatest, highChild, least, NODE_SIZE, Tree } from "./tree.ts";

/** The most discs in a sieve. A block is a node with no more targets than this, whose parent has more. */
export const MESH: i32 = 64;

// Discs come in fours: four of each of these fields in turn. Places are from the middle of the sieve's node.
export const DISC_X: i32 = 0;
export const DISC_Y: i32 = 4;
export const DISC_VX: i32 = 8;
export const DISC_VY: i32 = 12;
export const DISC_RADIUS: i32 = 16;
export const DISC_GROWTH: i32 = 20;
/** The numbers of a disc. */
export const DISC_SIZE: i32 = 6;

/** A hundred roundings of f32. Discs are widened by this share of the lengths that go into a test. */
export const MARGIN: f64 = 1e-5;
/** Products of lengths and speeds stay well within f32's range from this one's inverse up to it, or for speeds its square. */
const LARGEST: f64 = 1e9;

export class Sieves {
  static discs: F32 = NO_F32;
  /** What each disc stands for: a target or a node. */
  static items: I32 = NO_I32;
  static end: i32 = 0;
  /** Lengths and speeds in a sieve are multiplied by this, so that f32 holds them in any units. */
  static scale: f64 = NaN;
  /** For each node, its first disc and how many it has: 0 until its sieve is made. */
  static spans: I32 = NO_I32;
}

/** The sieve in hand. */
export class Sieve {
  static first: i32 = 0;
  static count: i32 = 0;
  /** Its middle, from the gun. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  /** None of its discs reaches further from the gun. */
  static size: f64 = NaN;
}

/** The width of a block in the thick of the targets, which stragglers do not change. */
function usualWidth(): f64 {
  let node = 0;
  while (!isBlock(node)) node = 2 * countIn(node + NODE_SIZE) > countIn(node) ? node + NODE_SIZE : highChild(node);
  const width = widthOf(node, TARGET_X) + widthOf(node, TARGET_Y) + greatest(node, TARGET_RADIUS);
  return width > 0 ? width : 1;
}

/** Drops all sieves, and makes room for those of some `trees` that have been planted, after `spare` discs for other uses. */
export function reserveSieves(trees: i32, spare: i32): void {
  const room = spare + trees * (3 * Targets.count + 4);
  Sieves.discs = allocF32(DISC_SIZE * room);
  Sieves.items = allocI32(room);
  Sieves.spans = allocI32(Tree.end >> 3);
  Sieves.spans.fill(0, 0, Tree.end >> 3);
  Sieves.end = spare;
  Sieves.scale = 1 / usualWidth();
}

// @inline
export function scaled(value: f64): f64 {
  return value * Sieves.scale;
}

// @inline
export function isBlock(node: i32): bool {
  return countIn(node) <= MESH;
}

// @inline
function middleOf(node: i32, field: i32): f64 {
  return 0.5 * (least(node, field) + greatest(node, field));
}

// @inline
function widthOf(node: i32, field: i32): f64 {
  return greatest(node, field) - least(node, field);
}

/** Lists a large node's descendants from `first` on, by parting the largest again and again. Returns their end. */
function listDescendants(node: i32, first: i32): i32 {
  const items = Sieves.items;
  items[first] = node;
  let end = first + 1;
  for (let largest = first; end < first + MESH && !isBlock(items[largest]); ) {
    items[end++] = highChild(items[largest]);
    items[largest] += NODE_SIZE;
    for (let k = first; k < end; k++) if (countIn(items[k]) > countIn(items[largest])) largest = k;
  }
  return end;
}

/** Makes a disc stand for a target, which lies in a `node`. */
// @inline
export function putTarget(disc: i32, node: i32, target: i32): void {
  const targets = Targets.records;
  const at = DISC_SIZE * (disc & -4) + (disc & 3);
  Sieves.items[disc] = target;
  Sieves.discs[at + DISC_X] = narrow(scaled(targets[target + TARGET_X] - middleOf(node, TARGET_X)));
  Sieves.discs[at + DISC_Y] = narrow(scaled(targets[target + TARGET_Y] - middleOf(node, TARGET_Y)));
  Sieves.discs[at + DISC_VX] = narrow(scaled(targets[target + TARGET_VX]));
  Sieves.discs[at + DISC_VY] = narrow(scaled(targets[target + TARGET_VY]));
  Sieves.discs[at + DISC_RADIUS] = narrow(scaled(targets[target + TARGET_RADIUS]));
}

/** The same for a descendant of the `node`. */
function putDescendant(disc: i32, node: i32, item: i32): void {
  const at = DISC_SIZE * (disc & -4) + (disc & 3);
  const blur = ROUNDING * (Math.abs(least(item, TARGET_X)) + Math.abs(least(item, TARGET_Y)));
  const diagonal = lengthOf(widthOf(item, TARGET_X), widthOf(item, TARGET_Y));
  Sieves.items[disc] = item;
  Sieves.discs[at + DISC_X] = narrow(scaled(middleOf(item, TARGET_X) - middleOf(node, TARGET_X)));
  Sieves.discs[at + DISC_Y] = narrow(scaled(middleOf(item, TARGET_Y) - middleOf(node, TARGET_Y)));
  Sieves.discs[at + DISC_VX] = narrow(scaled(middleOf(item, TARGET_VX)));
  Sieves.discs[at + DISC_VY] = narrow(scaled(middleOf(item, TARGET_VY)));
  Sieves.discs[at + DISC_RADIUS] = narrow(scaled(0.5 * diagonal + greatest(item, TARGET_RADIUS) + blur));
  Sieves.discs[at + DISC_GROWTH] = narrow(scaled(0.5 * lengthOf(widthOf(item, TARGET_VX), widthOf(item, TARGET_VY))));
}

function makeSieve(node: i32): void {
  const first = Sieves.end;
  const small = isBlock(node);
  const end = small ? first + countIn(node) : listDescendants(node, first);
  Sieves.spans[node >> 3] = first;
  Sieves.spans[(node >> 3) + 1] = end - first;
  Sieves.end = (end + 3) & -4;
  for (let disc = first; disc < Sieves.end; disc++) {
    const listed = minInt(disc, end - 1);
    if (small) putTarget(disc, node, Tree.order[firstOf(node) + listed - first]);
    else putDescendant(disc, node, Sieves.items[listed]);
  }
}

/** Makes the `Sieve` some discs that lie in a node. False if f32 cannot hold their numbers. */
// @inline
export function takeDiscs(node: i32, first: i32, count: i32): bool {
  Sieve.first = first;
  Sieve.count = count;
  Sieve.x = scaled(middleOf(node, TARGET_X) - Muzzle.x);
  Sieve.y = scaled(middleOf(node, TARGET_Y) - Muzzle.y);
  const width = 0.5 * (widthOf(node, TARGET_X) + widthOf(node, TARGET_Y)) + greatest(node, TARGET_RADIUS);
  Sieve.size = Math.abs(Sieve.x) + Math.abs(Sieve.y) + scaled(width + Muzzle.radius);
  const speed = scaled(Muzzle.speed);
  return (
    minOf(Sieve.size, speed) * LARGEST > 1 &&
    maxOf(Sieve.size, (speed + scaled(Tree.topSpeed)) * (1 / LARGEST)) < LARGEST
  );
}

/** The same for a node's own sieve. The node is not empty. */
export function takeSieve(node: i32): bool {
  if (Sieves.spans[(node >> 3) + 1] === 0) makeSieve(node);
  return takeDiscs(node, Sieves.spans[node >> 3], Sieves.spans[(node >> 3) + 1]);
}

/** By how much to widen the `Sieve`'s discs for the `Bullet`, or Infinity unless they and its flight are `inScale`. */
// @inline
export function girthFor(inScale: bool): f64 {
  const travel = scaled(Muzzle.speed + Tree.topSpeed) * (Bullet.delay + Bullet.time);
  return inScale && travel < LARGEST ? scaled(Muzzle.radius) + MARGIN * (Sieve.size + travel) : Infinity;
}
