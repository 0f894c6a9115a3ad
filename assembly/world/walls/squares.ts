// A search for free places goes through the plane in squares. A gap changes no faster than the place does, so the gaps
// at a square's centre may rule out all of it, and otherwise say whose rims can pass through it.
import { lengthOf } from "../../geometry/segment.ts";
import { GRID_ROUNDING, VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minOf, toFloat } from "../../primitives/math.ts";
import type { F64, I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { STOPS_AGENTS } from "./kinds.ts";
import { gatherWallsAlong, wallX1, wallX2, wallY1, wallY2 } from "./query.ts";
import { FIRST_SIDE, gapTo } from "./room.ts";
import { insideSolid } from "./solids.ts";

/** In place of a count: the square has too many rims, and its quarters are to be looked at. */
export const CROWDED: i32 = -1;
const MOST_RIMS_UNSPLIT: i32 = 8;
/** A square so much smaller than the radius, or than its walls, is not split: its rims lie on top of each other. */
const FINEST_BY_RADIUS: f64 = 256;
const FINEST_BY_WALL: f64 = 1024;
/** Of such rims, so many stand for the rest. */
const MOST_RIMS_KEPT: i32 = 32;
/** A little over √2. */
const DIAGONAL: f64 = 1.4143;

/** Keeps an even spread of a list, with its first and its last. */
function thinOut(list: I32, count: i32): i32 {
  if (count <= MOST_RIMS_KEPT) return count;
  const stride = toFloat(count - 1) / toFloat(MOST_RIMS_KEPT - 1);
  for (let k = 0; k < MOST_RIMS_KEPT; k++) list[k] = list[nearestInt(toFloat(k) * stride)];
  return MOST_RIMS_KEPT;
}

/**
 * Lists the obstacles that a free disc can touch with its centre in the square about (x, y), and returns how many, or
 * `CROWDED`. `into` has room for all obstacles.
 */
export function listRimsInSquare(
  x: f64,
  y: f64,
  half: f64,
  radius: f64,
  grace: f64,
  discs: F64,
  discCount: i32,
  into: I32,
): i32 {
  const reach = DIAGONAL * half + grace;
  let gathered = gatherWallsAlong(x, y, x, y, radius + reach, STOPS_AGENTS, into);
  for (let k = 0; k < 4 + discCount; k++) into[gathered++] = FIRST_SIDE - k;
  let count = 0;
  let wallGap = reach;
  let shortest: f64 = Infinity;
  for (let k = 0; k < gathered; k++) {
    const obstacle = into[k];
    const gap = gapTo(obstacle, x, y, radius, discs);
    if (gap < -reach) return 0;
    if (gap > reach) continue;
    into[count++] = obstacle;
    if (obstacle < 0) continue;
    wallGap = minOf(wallGap, gap);
    shortest = minOf(shortest, lengthOf(wallX2(obstacle) - wallX1(obstacle), wallY2(obstacle) - wallY1(obstacle)));
  }
  // From inside a solid, a free place is a radius beyond the outline, which is no nearer than the nearest wall.
  if (count > 0 && wallGap + 2 * radius > reach && insideSolid(x, y)) return 0;
  if (count <= MOST_RIMS_UNSPLIT) return count;
  const finest = maxOf(radius / FINEST_BY_RADIUS, shortest < Infinity ? shortest / FINEST_BY_WALL : 0);
  return half > maxOf(finest, GRID_ROUNDING * (Math.abs(x) + Math.abs(y)) + VANISHING) ? CROWDED : thinOut(into, count);
}
