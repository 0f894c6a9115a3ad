// A point, a ray or a disc against the segment x1, y1, x2, y2 that starts at `ends[at]`.
import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import { firstContact } from "./contact.ts";
import { LAST_PLACES, ROUNDING, SINGLE_ROUNDING, SQUEEZE, VANISHING } from "./tolerances.ts";

/** Below this slope between a ray and a segment, their crossing is ill-conditioned. */
export const GRAZING: f64 = 0.015625;

// @inline
export function lengthOf(x: f64, y: f64): f64 {
  return Math.sqrt(x * x + y * y);
}

/** The unit direction from the nearest point of the segment last measured, to the point. */
export class Away {
  static x: f64 = NaN;
  static y: f64 = NaN;
  /** 0 or 1 where that nearest point is an end, else -1. */
  static end: i32 = 0;
}

/**
 * The distance to a point, exactly 0 only on the segment. It sets `Away`: from on the segment that is to its left, and
 * from on an end along +x.
 */
// @inline
export function distanceFromSegment(ends: F64, at: i32, x: f64, y: f64): f64 {
  const edgeX = ends[at + 2] - ends[at];
  const edgeY = ends[at + 3] - ends[at + 1];
  const length2 = edgeX * edgeX + edgeY * edgeY;
  // From the nearer end, beside which the other's rounding may be large.
  const end = 2 * ((x - ends[at]) * edgeX + (y - ends[at + 1]) * edgeY) > length2 ? 1 : 0;
  const offsetX = x - ends[at + 2 * end];
  const offsetY = y - ends[at + 2 * end + 1];
  if ((offsetX * edgeX + offsetY * edgeY) * toFloat(1 - 2 * end) > 0 && length2 > 0) {
    const aside = edgeX * offsetY - edgeY * offsetX;
    const perLength = (aside < 0 ? -1.0 : 1.0) / Math.sqrt(length2);
    Away.x = -edgeY * perLength;
    Away.y = edgeX * perLength;
    Away.end = -1;
    return aside * perLength;
  }
  Away.end = end;
  const distance = lengthOf(offsetX, offsetY);
  Away.x = distance > 0 ? offsetX / distance : 1;
  Away.y = distance > 0 ? offsetY / distance : 0;
  return distance;
}

/** Bounds the rounding in a point's distance from the segment, or in its side. A long one along an axis adds none. */
// @inline
export function blurOfSegment(ends: F64, at: i32, x: f64, y: f64): f64 {
  const width = Math.abs(ends[at + 2] - ends[at]);
  const height = Math.abs(ends[at + 3] - ends[at + 1]);
  const sizeX = Math.abs(ends[at]) + Math.abs(ends[at + 2]);
  const sizeY = Math.abs(ends[at + 1]) + Math.abs(ends[at + 3]);
  const across = (height * sizeX + width * sizeY) / (width + height + VANISHING);
  return ROUNDING * (Math.abs(x) + Math.abs(y)) + LAST_PLACES * across;
}

/** How far a coordinate may have moved by being kept in f32. One that no f32 can hold was not. */
// @inline
export function singleBlur(value: f64): f64 {
  return Math.fround(value) === value ? SINGLE_ROUNDING * Math.abs(value) : 0;
}

/** How deep a squeeze and rounding, in f64 or f32, can sink a disc into what it leans on: never much of its radius. */
// @inline
export function leanOf(x: f64, y: f64, radius: f64): f64 {
  const placeBlur = 2 * (singleBlur(x) + singleBlur(y)) + ROUNDING * (Math.abs(x) + Math.abs(y));
  return minOf(placeBlur + 5 * SQUEEZE * radius, radius / 64);
}

/** Mends the `time` of a ray that meets an end or grazes. The ends lie at `a` and `b` from the ray's origin. */
function grazeTime(ax: f64, ay: f64, bx: f64, by: f64, dx: f64, dy: f64, closing: f64, time: f64): f64 {
  const sideA = dx * ay - dy * ax;
  const sideB = dx * by - dy * bx;
  // Their product may have underflowed.
  if (minOf(sideA, sideB) > 0 || maxOf(sideA, sideB) < 0) return -1;
  const timeA = (ax * dx + ay * dy) / (dx * dx + dy * dy);
  const timeB = (bx * dx + by * dy) / (dx * dx + dy * dy);
  // End on, the ray meets the segment's first point ahead.
  if (sideA === sideB || closing === 0) time = 0;
  else if (sideA === 0 || sideB === 0) time = sideA === 0 ? timeA : timeB;
  return minOf(maxOf(time, minOf(timeA, timeB)), maxOf(timeA, timeB));
}

/**
 * When (x, y) + (dx, dy) t first lies on the segment; negative or NaN if never. A ray crosses unless both ends lie on
 * one side of it. An end's side comes out the same for every segment that shares that end, so no ray passes between them.
 */
// @inline
export function rayToSegment(ends: F64, at: i32, x: f64, y: f64, dx: f64, dy: f64): f64 {
  const ax = ends[at] - x;
  const ay = ends[at + 1] - y;
  const bx = ends[at + 2] - x;
  const by = ends[at + 3] - y;
  const straddle = (dx * ay - dy * ax) * (dx * by - dy * bx);
  if (straddle > 0) return -1;
  const ex = ends[at + 2] - ends[at];
  const ey = ends[at + 3] - ends[at + 1];
  const closing = dx * ey - dy * ex;
  const time = (ax * ey - ay * ex) / closing;
  const grazes = straddle === 0 || Math.abs(closing) <= GRAZING * Math.abs(dx * ex + dy * ey);
  // Adding 0 turns -0 into 0.
  return (grazes ? grazeTime(ax, ay, bx, by, dx, dy, closing, time) : time) + 0;
}

/** As `discToSegment`, between the ends alone. The disc starts at (x, y) from the first, and (ex, ey) leads to the second. */
// @inline
function discToFace(x: f64, y: f64, ex: f64, ey: f64, dx: f64, dy: f64, radius: f64): f64 {
  const length2 = ex * ex + ey * ey;
  const offset = x * ey - y * ex;
  const gap = Math.abs(offset) - radius * Math.sqrt(length2);
  const closing = offset < 0 ? dx * ey - dy * ex : dy * ex - dx * ey;
  if (gap > 0 && closing <= 0) return Infinity;
  const time = gap <= 0 ? 0 : gap / closing;
  const along = (x + dx * time) * ex + (y + dy * time) * ey;
  return along > 0 && along < length2 ? time : Infinity;
}

/**
 * When a disc at (x, y) + (dx, dy) t first touches the segment, or Infinity. One too small to tell from rounding may
 * pass through, so ask `rayToSegment` as well.
 */
// @inline
export function discToSegment(ends: F64, at: i32, x: f64, y: f64, dx: f64, dy: f64, radius: f64): f64 {
  let time = discToFace(
    x - ends[at],
    y - ends[at + 1],
    ends[at + 2] - ends[at],
    ends[at + 3] - ends[at + 1],
    dx,
    dy,
    radius,
  );
  for (let end = at; end < at + 4; end += 2) {
    time = minOf(time, firstContact(x - ends[end], y - ends[end + 1], dx, dy, radius, 0, time));
  }
  return time;
}
