// Lists of rays, which may be points or endless.

import { lengthOf } from "../geometry/segment.ts";
import { append } from "../primitives/list.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";

/** A ray is x, y and these: a unit heading, a length that may be 0 or Infinity, and a tag of the list's own. */
export const RAY_UX: i32 = 2;
export const RAY_UY: i32 = 3;
export const RAY_LENGTH: i32 = 4;
export const RAY_TAG: i32 = 5;
export const RAY_SIZE: i32 = 6;

export function appendRay(rays: F64, x: f64, y: f64, ux: f64, uy: f64, length: f64, tag: f64): F64 {
  return append(append(append(rays, x, y), ux, uy), length, tag);
}

/** Adds a ray of no length. */
export function appendPlace(rays: F64, x: f64, y: f64): F64 {
  return appendRay(rays, x, y, 1, 0, 0, 0);
}

/** A ray has no far end to give `distanceFromSegment`. */
export function distanceToRay(rays: F64, at: i32, x: f64, y: f64): f64 {
  const dx = x - rays[at];
  const dy = y - rays[at + 1];
  const along = minOf(maxOf(dx * rays[at + RAY_UX] + dy * rays[at + RAY_UY], 0), rays[at + RAY_LENGTH]);
  return lengthOf(dx - along * rays[at + RAY_UX], dy - along * rays[at + RAY_UY]);
}
