// What a disc must keep clear of. An obstacle is a number: a wall's index, a side of the bounds, or one of some discs.
import { lengthOf } from "../../geometry/segment.ts";
import { ROUNDING } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocI32, type F64, mark, release } from "../../primitives/memory.ts";
import { Bounds } from "../bounds.ts";
import { STOPS_AGENTS } from "./kinds.ts";
import { gatherWallsAlong, wallCount } from "./query.ts";
import { blurOfWall, distanceFromWall } from "./touch.ts";

export const NO_OBSTACLE: i32 = -1;
/** Sides count down from here in the order of the bounds' numbers, and then discs do. */
export const FIRST_SIDE: i32 = -2;
export const FIRST_DISC: i32 = -6;

/** The coordinate of a side of the bounds. */
export function boundOf(side: i32): f64 {
  return side === 0 ? Bounds.minX : side === 1 ? Bounds.minY : side === 2 ? Bounds.maxX : Bounds.maxY;
}

/** The gap between a disc and an obstacle: negative for an overlap, and 0 for what may be rounding. */
export function gapTo(obstacle: i32, x: f64, y: f64, radius: f64, discs: F64): f64 {
  let gap = -radius;
  let blur = ROUNDING * (Math.abs(x) + Math.abs(y) + radius);
  if (obstacle >= 0) {
    gap += distanceFromWall(obstacle, x, y);
    blur = blurOfWall(obstacle, x, y) + ROUNDING * radius;
  } else if (obstacle > FIRST_DISC) {
    const side = FIRST_SIDE - obstacle;
    const past = ((side & 1) === 0 ? x : y) - boundOf(side);
    gap += side < 2 ? past : -past;
  } else {
    const at = 3 * (FIRST_DISC - obstacle);
    gap += lengthOf(x - discs[at], y - discs[at + 1]) - discs[at + 2];
    blur += ROUNDING * discs[at + 2];
  }
  return gap > 0 ? maxOf(gap - blur, 0) : minOf(gap + blur, 0);
}

/** The obstacle that a disc overlaps most, if that is by more than `grace`; else `NO_OBSTACLE`. */
export function deepestOverlap(x: f64, y: f64, radius: f64, grace: f64, discs: F64, discCount: i32): i32 {
  const top = mark();
  const walls = allocI32(wallCount());
  const count = gatherWallsAlong(x, y, x, y, radius, STOPS_AGENTS, walls);
  let deepest = NO_OBSTACLE;
  let least = -grace;
  for (let k = -4 - discCount; k < count; k++) {
    const obstacle = k < 0 ? FIRST_SIDE + 1 + k : walls[k];
    const gap = gapTo(obstacle, x, y, radius, discs);
    if (gap < least) deepest = obstacle;
    least = minOf(least, gap);
  }
  release(top);
  return deepest;
}
