import type { F64 } from "../primitives/memory.ts";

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
 * The distance to a point from the segment x1, y1, x2, y2 that starts at `ends[at]`, exactly 0 only on it. It sets
 * `Away`: from on the segment that is to its left, and from on an end along +x.
 */
// @inline
export function distanceFromSegment(ends: F64, at: i32, x: f64, y: f64): f64 {
  const edgeX = ends[at + 2] - ends[at];
  const edgeY = ends[at + 3] - ends[at + 1];
  let offsetX = x - ends[at];
  let offsetY = y - ends[at + 1];
  const along = offsetX * edgeX + offsetY * edgeY;
  const length2 = edgeX * edgeX + edgeY * edgeY;
  if (along > 0 && along < length2) {
    const aside = edgeX * offsetY - edgeY * offsetX;
    const perLength = (aside < 0 ? -1.0 : 1.0) / Math.sqrt(length2);
    Away.x = -edgeY * perLength;
    Away.y = edgeX * perLength;
    Away.end = -1;
    return aside * perLength;
  }
  Away.end = along > 0 ? 1 : 0;
  offsetX = x - ends[at + 2 * Away.end];
  offsetY = y - ends[at + 2 * Away.end + 1];
  const distance = lengthOf(offsetX, offsetY);
  Away.x = distance > 0 ? offsetX / distance : 1;
  Away.y = distance > 0 ? offsetY / distance : 0;
  return distance;
}
