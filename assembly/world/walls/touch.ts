// Things on or against one wall, where rounding would otherwise decide which side they are on.
import { Away, blurOfSegment, distanceFromSegment, lengthOf, singleBlur } from "../../geometry/segment.ts";
import { ROUNDING, SINGLE_ROUNDING, SLACK, VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import type { I32 } from "../../primitives/memory.ts";
import { Walls } from "./state.ts";

/** Far from the origin a round f64 looks like an f32, so its blur counts for at most this share of a wall's length. */
const THICKEST: f64 = 0.0009765625;
/** A step aside goes this many times as far along the wall as off it, so as to stay inside a sharp joint. */
const SIDLE: f64 = 256;

/** Each side of a wall, in each direction along it. */
export const STEPS_ASIDE: i32 = 4;

/** Where the last step aside led. */
export class Aside {
  static x: f64 = NaN;
  static y: f64 = NaN;
}

/** The distance from a wall to a point. It sets `Away`. */
// @inline
export function distanceFromWall(wall: i32, x: f64, y: f64): f64 {
  return distanceFromSegment(Walls.segments, 4 * wall, x, y);
}

/** Bounds the f64 rounding in that distance. */
// @inline
export function blurOfWall(wall: i32, x: f64, y: f64): f64 {
  return blurOfSegment(Walls.segments, 4 * wall, x, y);
}

/** Whether a point is on a wall, but for rounding, which may be that of f32. It sets `Away`. */
export function liesOnWall(wall: i32, x: f64, y: f64): bool {
  const ends = Walls.segments;
  const length = Math.abs(ends[4 * wall + 2] - ends[4 * wall]) + Math.abs(ends[4 * wall + 3] - ends[4 * wall + 1]);
  const distance = distanceFromWall(wall, x, y);
  const single = minOf(Math.abs(Away.x) * singleBlur(x) + Math.abs(Away.y) * singleBlur(y), THICKEST * length);
  // What has landed at the origin carries the rounding of its flight, for which only the wall gives a scale.
  return distance <= blurOfWall(wall, x, y) + single + minOf(ROUNDING * length, SLACK);
}

/** False only where `liesOnWall` would be, and far quicker. */
// @inline
export function mayLieOnWall(wall: i32, x: f64, y: f64): bool {
  const ends = Walls.segments;
  const edgeX = ends[4 * wall + 2] - ends[4 * wall];
  const edgeY = ends[4 * wall + 3] - ends[4 * wall + 1];
  const length = Math.abs(edgeX) + Math.abs(edgeY);
  const size = Math.abs(x) + Math.abs(y) + Math.abs(ends[4 * wall]) + Math.abs(ends[4 * wall + 1]) + length;
  return (
    Math.abs(edgeX * (y - ends[4 * wall + 1]) - edgeY * (x - ends[4 * wall])) <= 4 * SINGLE_ROUNDING * size * length
  );
}

/** Whether a cast that is `LEAVING` passes over a wall. A disc that does not approach one at first never does. */
export function leavesWall(wall: i32, x: f64, y: f64, dx: f64, dy: f64, radius: f64): bool {
  if (liesOnWall(wall, x, y)) return true;
  return radius > 0 && Away.x * dx + Away.y * dy >= -ROUNDING * (Math.abs(dx) + Math.abs(dy));
}

/** The greatest blur of some walls, at a point that lies on them. */
export function blurAmong(walls: I32, count: i32, x: f64, y: f64): f64 {
  let blur = VANISHING;
  for (let k = 0; k < count; k++) blur = maxOf(blur, blurOfWall(walls[k], x, y));
  return blur;
}

/** From a point that lies on a wall, takes one of the `STEPS_ASIDE`: past `blur`, to be surely on one side. */
export function stepAside(wall: i32, x: f64, y: f64, blur: f64, step: i32): void {
  const ends = Walls.segments;
  const edgeX = ends[4 * wall + 2] - ends[4 * wall];
  const edgeY = ends[4 * wall + 3] - ends[4 * wall + 1];
  const length = lengthOf(edgeX, edgeY);
  const size = 2 * blur;
  const unitX = length > 0 ? edgeX / length : 1.0;
  const unitY = length > 0 ? edgeY / length : 0.0;
  const along = step < 2 ? SIDLE * size : -SIDLE * size;
  const aside = (step & 1) === 0 ? size : -size;
  const distance = distanceFromWall(wall, x, y);
  Aside.x = x - distance * Away.x + (along * unitX - aside * unitY);
  Aside.y = y - distance * Away.y + (along * unitY + aside * unitX);
}
