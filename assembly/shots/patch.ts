import { bearing } from "../geometry/angles.ts";
import { lengthOf } from "../geometry/segment.ts";
import { SLACK } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { Muzzle } from "./muzzle.ts";
import { TARGET_VX, TARGET_VY, TARGET_X, TARGET_Y } from "./slots.ts";
import { greatest, least } from "./tree.ts";

/** What is tested against the shade and the screen, relative to the gun: a box of centres, and the radius of the discs in it. */
export class Patch {
  static minX: f64 = NaN;
  static minY: f64 = NaN;
  static maxX: f64 = NaN;
  static maxY: f64 = NaN;
  static radius: f64 = NaN;
  /** The bearings that it spans, anticlockwise. */
  static from: f64 = NaN;
  static to: f64 = NaN;
}

export function placePatch(x: f64, y: f64, radius: f64): void {
  Patch.minX = x;
  Patch.maxX = x;
  Patch.minY = y;
  Patch.maxY = y;
  Patch.radius = radius;
}

/** Sets the `Patch` to where a node's targets can be between two times. */
export function sweepPatch(node: i32, early: f64, late: f64, radius: f64): void {
  Patch.radius = radius;
  Patch.minX = least(node, TARGET_X) - Muzzle.x + minOf(least(node, TARGET_VX) * early, least(node, TARGET_VX) * late);
  Patch.minY = least(node, TARGET_Y) - Muzzle.y + minOf(least(node, TARGET_VY) * early, least(node, TARGET_VY) * late);
  const east = maxOf(greatest(node, TARGET_VX) * early, greatest(node, TARGET_VX) * late);
  const north = maxOf(greatest(node, TARGET_VY) * early, greatest(node, TARGET_VY) * late);
  Patch.maxX = greatest(node, TARGET_X) - Muzzle.x + east;
  Patch.maxY = greatest(node, TARGET_Y) - Muzzle.y + north;
}

export function farthestInPatch(): f64 {
  const x = maxOf(-Patch.minX, Patch.maxX);
  const y = maxOf(-Patch.minY, Patch.maxY);
  return Math.sqrt(x * x + y * y) * (1 + SLACK);
}

/** Finds the bearings of the patch. False if it surrounds the gun. */
export function spanPatch(): bool {
  const right = Patch.minX > 0;
  const left = Patch.maxX < 0;
  const above = Patch.minY > 0;
  const below = Patch.maxY < 0;
  if (!(right || left || above || below)) return false;
  // The corners that bound the patch, clockwise and anticlockwise.
  const nearX = right ? Patch.minX : Patch.maxX;
  const nearY = above ? Patch.minY : Patch.maxY;
  Patch.from = bearing(above ? Patch.maxX : below ? Patch.minX : nearX, right ? Patch.minY : left ? Patch.maxY : nearY);
  Patch.to = bearing(above ? Patch.minX : below ? Patch.maxX : nearX, right ? Patch.maxY : left ? Patch.minY : nearY);
  return true;
}

export function nearestInPatch(): f64 {
  return lengthOf(minOf(maxOf(0, Patch.minX), Patch.maxX), minOf(maxOf(0, Patch.minY), Patch.maxY)) * (1 - SLACK);
}
