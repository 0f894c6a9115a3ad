// What kernels may ask of the walls in use. A query meets those that stop any of its `kinds`, and allocates nothing.

import { leanOf, lengthOf } from "../../geometry/segment.ts";
import { GRID_ROUNDING } from "../../geometry/tolerances.ts";
import { maxOf } from "../../primitives/math.ts";
import type { I32 } from "../../primitives/memory.ts";
import { collectCells } from "./grid/box.ts";
import { nextLayer, sweepBox } from "./grid/sweep.ts";
import { walkRay } from "./grid/walk-ray.ts";
import { LISTED, STOPS_ALL, STOPS_SIGHT } from "./kinds.ts";
import { meetDisc } from "./meet-disc.ts";
import { Hit, Probe, Walls } from "./state.ts";

export { distanceFromWall } from "./touch.ts";

/** Directions shorter than this are scaled up by its inverse, which is exact, before they are squared: 2⁻²⁰⁰. */
export const TINY: f64 = 6.223015277861142e-61;

/** Above the index of every wall, and 0 if there are none. Disabled walls count too. */
// @inline
export function wallCount(): i32 {
  return Walls.count;
}

// @inline
export function wallX1(wall: i32): f64 {
  return Walls.segments[4 * wall];
}

// @inline
export function wallY1(wall: i32): f64 {
  return Walls.segments[4 * wall + 1];
}

// @inline
export function wallX2(wall: i32): f64 {
  return Walls.segments[4 * wall + 2];
}

// @inline
export function wallY2(wall: i32): f64 {
  return Walls.segments[4 * wall + 3];
}

// @inline
export function aimProbe(x: f64, y: f64, dx: f64, dy: f64, limit: f64, kinds: i32): void {
  Probe.x = x;
  Probe.y = y;
  Probe.dx = dx;
  Probe.dy = dy;
  Probe.limit = limit;
  Probe.kinds = kinds;
}

/** Scales a tiny direction up, and returns by how much. With no direction, the probe tests only where it stands. */
function magnify(): f64 {
  let scale: f64 = 1;
  if (Probe.dx === 0 && Probe.dy === 0) {
    Probe.dx = 1;
    Probe.limit = 0;
  }
  while (maxOf(Math.abs(Probe.dx), Math.abs(Probe.dy)) < TINY) {
    Probe.dx /= TINY;
    Probe.dy /= TINY;
    scale *= TINY;
  }
  return scale;
}

// @inline
export function shapeProbe(radius: f64): void {
  Probe.gathering = false;
  Probe.radius = radius;
  Probe.halfWidth = radius;
  Probe.halfHeight = radius;
}

function cast(): void {
  Hit.wall = -1;
  if (Walls.count === 0) return;
  let layer = 0;
  do {
    if (Probe.radius === 0) walkRay(layer);
    else sweepBox(layer);
    layer = nextLayer(layer);
  } while (layer > 0);
}

// These two leave their answers in `Probe.limit`. They take and return no doubles, which JS would box.

function castForTime(): void {
  if (maxOf(Math.abs(Probe.dx), Math.abs(Probe.dy)) >= TINY) {
    cast();
    return;
  }
  const scale = magnify();
  if (Probe.limit < Infinity) Probe.limit *= scale;
  cast();
  Probe.limit /= scale;
}

function castForDistance(): void {
  const range = Probe.limit;
  if (maxOf(Math.abs(Probe.dx), Math.abs(Probe.dy)) < TINY) magnify();
  const length = lengthOf(Probe.dx, Probe.dy);
  // A little further, so that it is the distance as returned which is held against the range.
  Probe.limit *= (1 + GRID_ROUNDING) / length;
  cast();
  Probe.limit *= length;
  if (Probe.limit > range) Hit.wall = -1;
}

/**
 * When a disc that is at (x, y) + (vx, vy) t first touches a wall, from t = 0 to `limit`, or Infinity. The radius may
 * be 0. `Hit.wall` says which wall.
 */
export function timeToWall(x: f64, y: f64, vx: f64, vy: f64, limit: f64, radius: f64, kinds: i32): f64 {
  aimProbe(x, y, vx, vy, limit, kinds);
  shapeProbe(radius);
  castForTime();
  return Hit.wall < 0 ? Infinity : Probe.limit;
}

/** How far a disc travels along (dx, dy), of any length, until it touches a wall; Infinity if none within `range`. */
// @inline
export function castDisc(x: f64, y: f64, dx: f64, dy: f64, range: f64, radius: f64, kinds: i32): f64 {
  aimProbe(x, y, dx, dy, range, kinds);
  shapeProbe(radius);
  castForDistance();
  return Hit.wall < 0 ? Infinity : Probe.limit;
}

/** Whether no wall lies on the line from (x, y) to the near rim of a disc at (toX, toY), which may lean on one. */
export function inSight(x: f64, y: f64, toX: f64, toY: f64, toRadius: f64): bool {
  const dx = toX - x;
  const dy = toY - y;
  if (toRadius > 0) {
    // A dodge leaves a lean alone, and the next step's rounding may add to it.
    const toRim = lengthOf(dx, dy) - (toRadius - 1.5 * leanOf(toX, toY, toRadius));
    return toRim < 0 || castDisc(x, y, dx, dy, toRim, 0, STOPS_SIGHT) === Infinity;
  }
  // Always from the lesser point, so that rounding cannot make sight one-sided.
  const forwards = dx > 0 || (dx === 0 && dy > 0);
  if (forwards) return timeToWall(x, y, dx, dy, 1, 0, STOPS_SIGHT) === Infinity;
  return timeToWall(toX, toY, -dx, -dy, 1, 0, STOPS_SIGHT) === Infinity;
}

/** As `timeToWall`, for one wall of any kind that is enabled. */
// @inline
export function timeToOneWall(wall: i32, x: f64, y: f64, vx: f64, vy: f64, limit: f64, radius: f64): f64 {
  aimProbe(x, y, vx, vy, limit, STOPS_ALL);
  Probe.radius = radius;
  Hit.wall = -1;
  meetDisc(wall);
  return Hit.wall < 0 ? Infinity : Probe.limit;
}

/** The same for the first `count` of `walls`, which may be in any order. */
// @inline
export function timeToWallsAmong(
  walls: I32,
  count: i32,
  x: f64,
  y: f64,
  vx: f64,
  vy: f64,
  limit: f64,
  radius: f64,
): f64 {
  aimProbe(x, y, vx, vy, limit, STOPS_ALL);
  Probe.radius = radius;
  Hit.wall = -1;
  for (let k = 0; k < count; k++) meetDisc(walls[k]);
  return Hit.wall < 0 ? Infinity : Probe.limit;
}

/** Shell's sort, which for the usual handful is a plain insertion sort. */
// @inline
export function sortAscending(values: I32, count: i32): void {
  for (let stride = count; stride > 1; ) {
    stride = stride < 12 ? 1 : ((3 * stride) >> 3) | 1;
    for (let k = stride; k < count; k++) {
      const value = values[k];
      let at = k;
      for (; at >= stride && values[at - stride] > value; at -= stride) values[at] = values[at - stride];
      values[at] = value;
    }
  }
}

function gather(halfWidth: f64, halfHeight: f64, exact: bool, into: I32): i32 {
  if (Walls.count === 0) return 0;
  const size = Math.abs(Probe.x) + Math.abs(Probe.y) + Math.abs(Probe.dx) + Math.abs(Probe.dy) + halfWidth + halfHeight;
  Probe.halfWidth = halfWidth + GRID_ROUNDING * size;
  Probe.halfHeight = halfHeight + GRID_ROUNDING * size;
  Probe.gathering = true;
  Probe.found = into;
  Probe.foundCount = 0;
  let layer = 0;
  do {
    if (exact) sweepBox(layer);
    else collectCells(layer);
    layer = nextLayer(layer);
  } while (layer > 0);
  if (exact) sortAscending(into, Probe.foundCount);
  for (let k = 0; k < Probe.foundCount; k++) Walls.stops[into[k]] ^= LISTED;
  return Probe.foundCount;
}

/**
 * Lists the walls that a square of half-width `radius` touches on its way from (x, y) to (toX, toY), and returns how
 * many. They come once each, in ascending order, so that no answer depends on the edits that led to these walls.
 * `into` has room for `wallCount()`. All arguments are finite.
 */
export function gatherWallsAlong(x: f64, y: f64, toX: f64, toY: f64, radius: f64, kinds: i32, into: I32): i32 {
  aimProbe(x, y, toX - x, toY - y, 1, kinds);
  return gather(radius, radius, true, into);
}

/** As `gatherWallsAlong`, for the walls that touch a box. */
export function gatherWallsInBox(minX: f64, minY: f64, maxX: f64, maxY: f64, kinds: i32, into: I32): i32 {
  aimProbe(0.5 * (minX + maxX), 0.5 * (minY + maxY), 0, 0, 1, kinds);
  return gather(0.5 * (maxX - minX), 0.5 * (maxY - minY), true, into);
}

/** As `gatherWallsInBox`, but quicker: with others that share their cells, in any order. `into` has room for one more. */
export function gatherWallsRoughly(minX: f64, minY: f64, maxX: f64, maxY: f64, kinds: i32, into: I32): i32 {
  aimProbe(0.5 * (minX + maxX), 0.5 * (minY + maxY), 0, 0, 1, kinds);
  return gather(0.5 * (maxX - minX), 0.5 * (maxY - minY), false, into);
}
