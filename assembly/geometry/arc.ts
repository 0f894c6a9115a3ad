// A flight in the x, y plane against one segment, which the shot's radius widens to two faces and two round ends.
import { minOf } from "../primitives/math.ts";
import { allocF64, type F64, mark, release } from "../primitives/memory.ts";
import { progressAt } from "./drag.ts";
import { DRAG, FLIGHT_SIZE, GRAVITY, ORIGIN, placeAlong, sizeOf, VELOCITY } from "./flight.ts";
import { measure, pursue, pursueHeadway, Rung } from "./pursuit.ts";
import { findRoots, ROOTS_SIZE } from "./roots.ts";
import { lengthOf } from "./segment.ts";
import { LAST_PLACES } from "./tolerances.ts";

/**
 * More than rounding can move the shot by `until`, where its coordinates are up to `size`. Segments are taken to be
 * this thick, so that no shot slips between two that share an end.
 */
export function blurOfArc(flight: F64, size: f64, until: f64): f64 {
  const rising = -(flight[VELOCITY] * flight[GRAVITY] + flight[VELOCITY + 1] * flight[GRAVITY + 1]);
  const gravity = sizeOf(flight, GRAVITY);
  const undone = rising > 0 ? minOf(until, (2 * rising) / (gravity * gravity)) : 0;
  return 4 * LAST_PLACES * (size + sizeOf(flight, ORIGIN) + sizeOf(flight, VELOCITY) * undone);
}

function timeToPoint(flight: F64, x: f64, y: f64, radius: f64, from: f64, to: f64, roots: F64): f64 {
  const point = allocF64(FLIGHT_SIZE);
  point.fill(0, 0, FLIGHT_SIZE);
  point[ORIGIN] = x;
  point[ORIGIN + 1] = y;
  pursue(flight, point, 0, radius);
  measure(0, from);
  if (Rung.value <= 0) return from;
  return findRoots(from, to, 1, roots) > 0 ? roots[0] : Infinity;
}

/** Whether at `time` the flight is beside the segment, and not past an end. */
function isAbreast(flight: F64, ends: F64, at: i32, time: f64): bool {
  progressAt(flight[DRAG], time);
  const edgeX = ends[at + 2] - ends[at];
  const edgeY = ends[at + 3] - ends[at + 1];
  const along = (placeAlong(flight, 0) - ends[at]) * edgeX + (placeAlong(flight, 1) - ends[at + 1]) * edgeY;
  return along >= 0 && along <= edgeX * edgeX + edgeY * edgeY;
}

/**
 * The first time in [from, to] at which a shot of `shotRadius`, which may be 0, touches the segment x1, y1, x2, y2 that
 * starts at `ends[at]`, or Infinity. The flight's z components are 0.
 */
export function timeArcToSegment(flight: F64, ends: F64, at: i32, shotRadius: f64, from: f64, to: f64): f64 {
  const size = lengthOf(ends[at], ends[at + 1]) + lengthOf(ends[at + 2], ends[at + 3]) + shotRadius;
  const radius = shotRadius + blurOfArc(flight, size, to);
  const length = lengthOf(ends[at + 2] - ends[at], ends[at + 3] - ends[at + 1]);
  const normalX = length > 0 ? (ends[at + 3] - ends[at + 1]) / length : 1;
  const normalY = length > 0 ? (ends[at] - ends[at + 2]) / length : 0;
  const away = (ends[at] - flight[ORIGIN]) * normalX + (ends[at + 1] - flight[ORIGIN + 1]) * normalY;
  const top = mark();
  const roots = allocF64(ROOTS_SIZE);
  pursueHeadway(flight, normalX, normalY, away);
  measure(0, from);
  let meetsLine = Math.abs(Rung.value) <= radius;
  let first = meetsLine && length > 0 && isAbreast(flight, ends, at, from) ? from : Infinity;
  for (let side: f64 = -1; side <= 1; side += 2) {
    pursueHeadway(flight, normalX, normalY, away + side * radius);
    for (let k = findRoots(from, to, 2, roots) - 1; k >= 0; k--) {
      meetsLine = true;
      if (length > 0 && isAbreast(flight, ends, at, roots[k])) first = minOf(first, roots[k]);
    }
  }
  for (let end = at; meetsLine && end < at + 4; end += 2) {
    first = minOf(first, timeToPoint(flight, ends[end], ends[end + 1], radius, from, minOf(first, to), roots));
  }
  release(top);
  return first;
}
