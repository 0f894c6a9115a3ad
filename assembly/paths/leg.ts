// The straight move in hand, and the walls along it.
import { lengthOf } from "../geometry/segment.ts";
import { ROUNDING } from "../geometry/tolerances.ts";
import { lowestBit, maxOf, minOf } from "../primitives/math.ts";
import { firstOfLeaf, Terrain } from "./terrain.ts";

export class Leg {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static toX: f64 = NaN;
  static toY: f64 = NaN;
  /** The unit heading, which a leg of no length has too. */
  static ux: f64 = NaN;
  static uy: f64 = NaN;
  static length: f64 = NaN;
}

/**
 * The leg that leaves one circle and meets another, at a tangent to both. A radius is positive where the centre is
 * passed on the left, negative on the right, and 0 for a point.
 */
export function setTangent(x: f64, y: f64, radius: f64, toX: f64, toY: f64, toRadius: f64): void {
  const dx = toX - x;
  const dy = toY - y;
  const apart = dx * dx + dy * dy;
  const shift = toRadius - radius;
  const length = Math.sqrt(maxOf(apart - shift * shift, 0));
  const scale = length > 0 ? apart : Math.sqrt(apart) * Math.abs(shift);
  const ux = scale > 0 ? (length * dx + shift * dy) / scale : 1.0;
  const uy = scale > 0 ? (length * dy - shift * dx) / scale : 0.0;
  Leg.x = x + radius * uy;
  Leg.y = y - radius * ux;
  Leg.toX = toX + toRadius * uy;
  Leg.toY = toY - toRadius * ux;
  Leg.ux = ux;
  Leg.uy = uy;
  Leg.length = length;
}

export function setLeg(x: f64, y: f64, toX: f64, toY: f64): void {
  setTangent(x, y, 0, toX, toY, 0);
}

/** A leg that may be endless. Its far end is only good for finding walls: it lies past the last of them. */
export function setRay(x: f64, y: f64, ux: f64, uy: f64, length: f64): void {
  const boxes = Terrain.boxes;
  const beyond = Math.abs(x - boxes[4]) + Math.abs(x - boxes[6]) + Math.abs(y - boxes[5]) + Math.abs(y - boxes[7]);
  const reach = Terrain.count > 0 ? minOf(length, beyond + 4 * Terrain.radius) : 0.0;
  Leg.x = x;
  Leg.y = y;
  Leg.toX = x + reach * ux;
  Leg.toY = y + reach * uy;
  Leg.ux = ux;
  Leg.uy = uy;
  Leg.length = length;
}

/** A walk through the tree, to the leaves that meet both a box and a band about a line. */
export class TreeWalk {
  static minX: f64 = NaN;
  static minY: f64 = NaN;
  static maxX: f64 = NaN;
  static maxY: f64 = NaN;
  /** Half the width of the band, whose heading is the leg's. */
  static reach: f64 = NaN;
  /** A point on the line. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  static node: i32 = 0;
  static wall: i32 = 0;
  static end: i32 = 0;
}

/** The node after `node` and all below it, or 0. */
// @inline
function after(node: i32): i32 {
  const next = (node + 1) >> lowestBit(node + 1);
  return next === 1 ? 0 : next;
}

function nextLeaf(): i32 {
  const boxes = Terrain.boxes;
  const reach = TreeWalk.reach;
  const x = TreeWalk.x;
  const y = TreeWalk.y;
  const ux = Leg.ux;
  const uy = Leg.uy;
  // The corners of a box that lie furthest to the left and to the right of the leg.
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
    else if (node >= Terrain.leaves) break;
    else node *= 2;
  }
  return node;
}

/** The next enabled wall that may be within reach of the leg, or -1. */
export function nextWall(): i32 {
  while (TreeWalk.wall < TreeWalk.end || TreeWalk.node !== 0) {
    if (TreeWalk.wall < TreeWalk.end) {
      const wall = TreeWalk.wall++;
      if (Terrain.enabled[wall] !== 0) return wall;
    } else {
      const leaf = nextLeaf();
      if (leaf === 0) break;
      TreeWalk.node = after(leaf);
      TreeWalk.wall = firstOfLeaf(leaf);
      TreeWalk.end = firstOfLeaf(leaf + 1);
    }
  }
  return -1;
}

/** Sets the box of the walk, which may shrink on the way. */
export function confineWalk(x: f64, y: f64, toX: f64, toY: f64): void {
  TreeWalk.minX = minOf(x, toX) - TreeWalk.reach;
  TreeWalk.minY = minOf(y, toY) - TreeWalk.reach;
  TreeWalk.maxX = maxOf(x, toX) + TreeWalk.reach;
  TreeWalk.maxY = maxOf(y, toY) + TreeWalk.reach;
}

function startWalk(x: f64, y: f64, toX: f64, toY: f64, reach: f64): i32 {
  TreeWalk.x = x;
  TreeWalk.y = y;
  TreeWalk.reach = reach + 2 * Terrain.slack + ROUNDING * (Math.abs(x) + Math.abs(y));
  confineWalk(x, y, toX, toY);
  TreeWalk.node = Terrain.count > 0 ? 1 : 0;
  TreeWalk.wall = 0;
  TreeWalk.end = 0;
  return nextWall();
}

export function firstWall(reach: f64): i32 {
  return startWalk(Leg.x, Leg.y, Leg.toX, Leg.toY, reach);
}

/** Leaves the leg as it is: a band of any heading holds the disc. */
export function firstWallNear(x: f64, y: f64, reach: f64): i32 {
  return startWalk(x, y, x, y, reach);
}

/** The unit direction away from whatever was last measured, and the end of the wall that was nearest, or -1. */
export class Away {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static end: i32 = 0;
}

/** Distance from a wall to a point, exactly 0 only on it. The walls -1 to -4 are the bounds, with negative distances outside. */
export function distanceFrom(wall: i32, x: f64, y: f64): f64 {
  Away.end = -1;
  if (wall < 0) {
    const side = -1 - wall;
    const inward: f64 = side < 2 ? 1 : -1;
    Away.x = (side & 1) === 0 ? inward : 0.0;
    Away.y = inward - Away.x;
    return inward * (((side & 1) === 0 ? x : y) - Terrain.boxes[side]);
  }
  const walls = Terrain.walls;
  const ex = walls[4 * wall + 2] - walls[4 * wall];
  const ey = walls[4 * wall + 3] - walls[4 * wall + 1];
  let dx = x - walls[4 * wall];
  let dy = y - walls[4 * wall + 1];
  const along = dx * ex + dy * ey;
  if (along > 0 && along < ex * ex + ey * ey) {
    const aside = ex * dy - ey * dx;
    const scale = (aside < 0 ? -1.0 : 1.0) / lengthOf(ex, ey);
    Away.x = -ey * scale;
    Away.y = ex * scale;
    return aside * scale;
  }
  Away.end = 2 * wall + (along > 0 ? 1 : 0);
  dx = x - walls[2 * Away.end];
  dy = y - walls[2 * Away.end + 1];
  const distance = lengthOf(dx, dy);
  Away.x = dx / distance;
  Away.y = dy / distance;
  return distance;
}
