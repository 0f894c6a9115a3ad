// Distances from the bounds.

import { minOf } from "../primitives/math.ts";
import { Bounds } from "../world/bounds.ts";
import { boundOf } from "../world/walls/room.ts";

/** The x of the unit direction that leads in from a side of the bounds, numbered as their coordinates are. */
export function inwardX(side: i32): f64 {
  return side === 0 ? 1.0 : side === 2 ? -1.0 : 0.0;
}

export function inwardY(side: i32): f64 {
  return inwardX(side - 1);
}

/** Distance from a side of the bounds, negative outside. */
export function depthFrom(side: i32, x: f64, y: f64): f64 {
  const past = ((side & 1) === 0 ? x : y) - boundOf(side);
  return side < 2 ? past : -past;
}

export function depthInBounds(x: f64, y: f64): f64 {
  return minOf(minOf(x - Bounds.minX, Bounds.maxX - x), minOf(y - Bounds.minY, Bounds.maxY - y));
}
