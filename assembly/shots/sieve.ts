// The tree again, wide and in f32, for finding what a long flight may touch. A sieve is a list of moving discs: the
// targets of a small node, or up to 32 descendants of a large one, each in a disc that grows as its targets scatter.
// A node's sieve is made when it is first needed.

import { lengthOf } from "../geometry/segment.ts";
import { ROUNDING } from "../geometry/tolerances.ts";
import { maxOf, minInt } from "../primitives/math.ts";
import { allocF32, allocI32, type F32, type F64, type I32, NO_F32, NO_I32 } from "../primitives/memory.ts";
import { Muzzle } from "./muzzle.ts";
import { Bullet } from "./shot.ts";
import { leastRemoteness, narrow, siftNodes, siftTargets } from "./sieve-loops.ts";
import { TARGET_RADIUS, TARGET_SIZE, TARGET_VX, TARGET_VY, TARGET_X, TARGET_Y } from "./slots.ts";
import { Targets } from "./targets.ts";
import { countIn, firstOf, greatest, highChild, least, NODE_SIZE, Tree } from "./tree.ts";
import { NO_KEY } from "./vicinity.ts";

/** The most discs in a sieve: one for each bit of an integer. */
export const MESH: i32 = 32;
/** Nodes with more targets than this have descendants of about this size in their sieves. */
const MIDDLING: i32 = 512;

// Discs come in fours: four of each of these fields in turn. Places are from the middle of the sieve's node.
export const DISC_X: i32 = 0;
export const DISC_Y: i32 = 4;
export const DISC_VX: i32 = 8;
export const DISC_VY: i32 = 12;
export const DISC_RADIUS: i32 = 16;
export const DISC_GROWTH: i32 = 20;
/** The numbers of a disc. */
export const DISC_SIZE: i32 = 6;

/** A hundred roundings of f32. Discs are widened by this share of the lengths and speeds that go into a test. */
const MARGIN: f64 = 1e-5;
/** Products of lengths and speeds stay well within f32's range from this one's inverse up to it. */
const LARGEST: f64 = 1e9;

export class Sieves {
  static discs: F32 = NO_F32;
  /** What each disc stands for: a target or a node. */
  static items: I32 = NO_I32;
  /**
   * A key for each node's disc that was kept when it was last sifted, with its place in the low bits; else NO_KEY.
   * Discs far from the focus and wide, sparse ones have high keys, since they are less likely to hold a stop.
   */
  static remoteness: I32 = NO_I32;
  /** The discs that the tree's sieves take up. */
  static start: i32 = 0;
  static end: i32 = 0;
  /** For each node, its first disc and how many it has: 0 until its sieve is made. */
  static spans: I32 = NO_I32;
}

/** The `Bullet`'s flight, in seconds from now. */
export class Sifting {
  static from: f64 = NaN;
  static to: f64 = NaN;
  /** The moment of it near which a stop is looked for first. */
  static focus: f64 = NaN;
  /** Added to each disc's. */
  static growth: f64 = NaN;
  static inScale: bool = false;
}

/** Makes room for the sieves of one tree at a time, after some discs that are `kept` for other uses. */
export function reserveSieves(kept: i32): void {
  Sieves.start = kept;
  const room = kept + 3 * Targets.count + MESH;
  Sieves.discs = allocF32(DISC_SIZE * room);
  Sieves.items = allocI32(room);
  Sieves.remoteness = allocI32(room);
  Sieves.spans = allocI32(2 * Targets.count + 4);
  clearSieves();
}

/** Drops all sieves, and readies those of the tree that was planted last. */
export function clearSieves(): void {
  Sieves.spans.fill(0, 0, Tree.end >> 3);
  Sieves.end = Sieves.start;
}

// @inline
export function middleOf(node: i32, field: i32): f64 {
  return 0.5 * (least(node, field) + greatest(node, field));
}

// @inline
function widthOf(node: i32, field: i32): f64 {
  return greatest(node, field) - least(node, field);
}

/** Lists a large node's descendants from `first` on, by parting the largest again and again. Returns their end. */
function listDescendants(node: i32, first: i32): i32 {
  const items = Sieves.items;
  const small = countIn(node) > MIDDLING ? MIDDLING : MESH;
  items[first] = node;
  let end = first + 1;
  for (let largest = first; end < first + MESH && countIn(items[largest]) > small; ) {
    items[end++] = highChild(items[largest]);
    items[largest] += NODE_SIZE;
    for (let k = first; k < end; k++) if (countIn(items[k]) > countIn(items[largest])) largest = k;
  }
  return end;
}

/** Writes the disc that holds all between a least record and a greatest, which for one target are the same. */
export function putDisc(disc: i32, node: i32, records: F64, low: i32, high: i32): void {
  const at = DISC_SIZE * (disc & -4) + (disc & 3);
  for (let field = TARGET_X; field <= TARGET_VY; field++) {
    const middle = 0.5 * (records[low + field] + records[high + field]);
    Sieves.discs[at + 4 * field] = narrow(field < TARGET_VX ? middle - middleOf(node, field) : middle);
  }
  const width = lengthOf(
    records[high + TARGET_X] - records[low + TARGET_X],
    records[high + TARGET_Y] - records[low + TARGET_Y],
  );
  const scatter = lengthOf(
    records[high + TARGET_VX] - records[low + TARGET_VX],
    records[high + TARGET_VY] - records[low + TARGET_VY],
  );
  const blur = ROUNDING * (Math.abs(records[low + TARGET_X]) + Math.abs(records[low + TARGET_Y]));
  Sieves.discs[at + DISC_RADIUS] = narrow(0.5 * width + records[high + TARGET_RADIUS] + blur);
  Sieves.discs[at + DISC_GROWTH] = narrow(0.5 * scatter);
}

function makeSieve(node: i32): void {
  const first = Sieves.end;
  const small = countIn(node) <= MESH;
  const end = small ? first + countIn(node) : listDescendants(node, first);
  Sieves.spans[node >> 3] = first;
  Sieves.spans[(node >> 3) + 1] = end - first;
  Sieves.end = (end + 3) & -4;
  for (let disc = first; disc < Sieves.end; disc++) {
    const listed = minInt(disc, end - 1);
    const item = small ? Tree.order[firstOf(node) + listed - first] : Sieves.items[listed];
    Sieves.items[disc] = item;
    putDisc(disc, node, small ? Targets.records : Tree.bounds, item, small ? item : item + TARGET_SIZE);
  }
}

// @inline
export function firstDiscOf(node: i32): i32 {
  return Sieves.spans[node >> 3];
}

/** Readies the sieves for the `Bullet`. The focus is a `share` of the way to its touch. */
export function beginSifting(share: f64): void {
  const speed = Muzzle.speed + Tree.topSpeed;
  Sifting.from = Bullet.delay;
  Sifting.to = Bullet.delay + Bullet.time;
  Sifting.focus = share * Sifting.to;
  Sifting.growth = MARGIN * speed;
  Sifting.inScale = speed * LARGEST > 1 && speed * maxOf(1, Sifting.to) < LARGEST;
}

// @inline
function discCountOf(node: i32): i32 {
  return Sieves.spans[(node >> 3) + 1];
}

/**
 * A bit for each disc of a node's sieve that the `Bullet` may touch. The node is not empty, and is `small` if it has no
 * more targets than a sieve has discs.
 */
// @inline
export function sift(node: i32, small: bool): i32 {
  if (discCountOf(node) === 0) makeSieve(node);
  const first = firstDiscOf(node);
  const count = discCountOf(node);
  const all = ~(-2 << (count - 1));
  const x = middleOf(node, TARGET_X) - Muzzle.x + Bullet.vx * Bullet.delay;
  const y = middleOf(node, TARGET_Y) - Muzzle.y + Bullet.vy * Bullet.delay;
  const width = widthOf(node, TARGET_X) + widthOf(node, TARGET_Y) + greatest(node, TARGET_RADIUS) + Muzzle.radius;
  const size = Math.abs(x) + Math.abs(y) + width;
  const girth = Muzzle.radius + MARGIN * size;
  if (!(Sifting.inScale && size * LARGEST > 1 && size < LARGEST)) {
    const padded = (count + 3) & -4;
    for (let k = 0; k < padded; k++) Sieves.remoteness[first + k] = k < count ? k : NO_KEY;
    return all;
  }
  return (
    all &
    (small
      ? siftTargets(first, count, x, y, girth + Sifting.growth * Sifting.to)
      : siftNodes(first, count, x, y, girth))
  );
}

/** Of the discs that were kept when a large node was last sifted, takes the least remote. Returns its place. */
// @inline
export function takeLikeliest(node: i32): i32 {
  const place = leastRemoteness(firstDiscOf(node), discCountOf(node)) & (MESH - 1);
  Sieves.remoteness[firstDiscOf(node) + place] = NO_KEY;
  return place;
}
