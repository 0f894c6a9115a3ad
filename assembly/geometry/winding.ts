// How a winding number changes along a line, by the segment x1, y1, x2, y2 that starts at `ends[at]`. Every point counts
// as lying a hair further along +x, and far less along +y, so that none is on a segment or level with an end.
import type { F64 } from "../primitives/memory.ts";

/** 1 on the side of the segment's line that its direction turns to, else 0. */
// @inline
export function innerSide(ends: F64, at: i32, x: f64, y: f64): i32 {
  const edgeX = ends[at + 2] - ends[at];
  const edgeY = ends[at + 3] - ends[at + 1];
  const turn = edgeX * (y - ends[at + 1]) - edgeY * (x - ends[at]);
  return (turn !== 0 ? turn : edgeY !== 0 ? -edgeY : edgeX) > 0 ? 1 : 0;
}

/** Whether the ends lie on either side of `value`, on the axis of `ends[at]`. */
// @inline
export function straddles(ends: F64, at: i32, value: f64): bool {
  return ends[at] > value !== ends[at + 2] > value;
}

/** What the segment adds on the way from (x, y) to (toX, toY), first along x and then along y. */
// @inline
export function windingGain(ends: F64, at: i32, x: f64, y: f64, toX: f64, toY: f64): i32 {
  const corner = innerSide(ends, at, toX, y);
  const alongX = straddles(ends, at + 1, y) ? corner - innerSide(ends, at, x, y) : 0;
  return alongX + (straddles(ends, at, toX) ? innerSide(ends, at, toX, toY) - corner : 0);
}
