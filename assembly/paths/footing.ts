// Where a path may begin or end, given a place that touches or overlaps walls or bounds.

import { lengthOf } from "../geometry/segment.ts";
import { ROUNDING } from "../geometry/tolerances.ts";
import { append, endOf, FIRST, newList, setEnd } from "../primitives/list.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { Walls } from "../world/walls/state.ts";
import { nextWall } from "../world/walls/tree/walk.ts";
import { awayX, awayY, castBeside, distanceFrom } from "./clearance.ts";
import { firstWallNear } from "./leg.ts";
import { appendRay } from "./spans.ts";
import { Terrain } from "./terrain.ts";

/** A place that more walls than this press on in turn is taken to have no room. */
const MOST_PUSHES: i32 = 16;
const NO_WALL: i32 = -5;
/** Overlap up to this share of the radius is taken for rounding. */
const GRACE: f64 = 1e-7;

export class Footing {
  /** For each push so far: its unit direction, and how far the place must move in it. */
  static pushes: F64 = NO_F64;
  static nudges: F64 = NO_F64;
  static shiftX: f64 = NaN;
  static shiftY: f64 = NaN;
}

export function reserveFootings(): void {
  Footing.pushes = newList(64);
  Footing.nudges = newList(64);
}

/** The wall or bound that comes nearest a point, if that is nearer than `clearance`; else `NO_WALL`. */
function nearestWithin(x: f64, y: f64, clearance: f64): i32 {
  let nearest = NO_WALL;
  // The bounds, unlike the walls, may lie so far out that the slack is too fine for them.
  let least = clearance - ROUNDING * 0.25 * (Math.abs(x) + Math.abs(y));
  for (let wall = -4; wall !== NO_WALL; ) {
    const distance = distanceFrom(wall, x, y);
    if (distance < least) nearest = wall;
    least = minOf(least, distance);
    if (wall < -1) wall++;
    else {
      wall = wall < 0 ? firstWallNear(x, y, clearance) : nextWall();
      if (wall < 0) break;
    }
  }
  return nearest;
}

/** Makes the shift the least that goes `need` in the unit direction (x, y) and satisfies the earlier pushes, if one does. */
function addPush(x: f64, y: f64, need: f64): bool {
  const pushes = Footing.pushes;
  let low: f64 = -Infinity;
  let high: f64 = Infinity;
  for (let k = FIRST; k < endOf(pushes); k += 4) {
    const across = pushes[k + 1] * x - pushes[k] * y;
    const lacking = pushes[k + 2] - need * (pushes[k] * x + pushes[k + 1] * y);
    if (across > 0) low = maxOf(low, lacking / across);
    else if (across < 0) high = minOf(high, lacking / across);
    else if (lacking > 0) return false;
  }
  const aside = minOf(maxOf(0, low), high);
  Footing.shiftX = need * x - aside * y;
  Footing.shiftY = need * y + aside * x;
  Footing.pushes = append(append(pushes, x, y), need, 0);
  return low <= high;
}

/** Adds the free place nearest a point that is on no wall, keeping to its side of each. */
function settle(places: F64, x: f64, y: f64): F64 {
  setEnd(Footing.pushes, FIRST);
  let freeX = x;
  let freeY = y;
  for (let round = 0; round < MOST_PUSHES; round++) {
    const wall = nearestWithin(freeX, freeY, Terrain.radius + Terrain.slack);
    if (wall === NO_WALL) {
      const crosses = round > 0 && castBeside(x, y, freeX - x, freeY - y, 1, 1, NO_F64, 0, 0) < 1;
      return crosses ? places : appendRay(places, freeX, freeY, 1, 0, 0, 0);
    }
    const need = Terrain.radius + 2 * Terrain.slack - distanceFrom(wall, x, y);
    if (!addPush(awayX(wall), awayY(wall), need)) break;
    freeX = x + Footing.shiftX;
    freeY = y + Footing.shiftY;
  }
  return places;
}

/**
 * Fills `places`, as rays of no length, with the free places that stand for a point: itself, or the nearest one, or,
 * since a point exactly on walls is on all their sides, one for each side.
 */
export function findFootings(places: F64, x: f64, y: f64): F64 {
  const walls = Walls.segments;
  const slack = Terrain.slack;
  setEnd(places, FIRST);
  if (nearestWithin(x, y, Terrain.radius + slack) === NO_WALL) return appendRay(places, x, y, 1, 0, 0, 0);
  setEnd(Footing.nudges, FIRST);
  for (let wall = firstWallNear(x, y, 0); wall >= 0; wall = nextWall()) {
    if (distanceFrom(wall, x, y) > 0) continue;
    const dx = walls[4 * wall + 2] - walls[4 * wall];
    const dy = walls[4 * wall + 3] - walls[4 * wall + 1];
    const length = lengthOf(dx, dy);
    const ux = length > 0 ? (slack * dx) / length : slack;
    const uy = length > 0 ? (slack * dy) / length : 0.0;
    for (let k = 0; k < 4; k++) {
      // Mostly along the wall, so as to stay inside a sharp joint.
      const along: f64 = k < 2 ? 256 : -256;
      const aside: f64 = (k & 1) === 0 ? 1 : -1;
      Footing.nudges = append(Footing.nudges, x + along * ux - aside * uy, y + along * uy + aside * ux);
    }
  }
  if (endOf(Footing.nudges) === FIRST) return settle(places, x, y);
  for (let k = FIRST; k < endOf(Footing.nudges); k += 2)
    places = settle(places, Footing.nudges[k], Footing.nudges[k + 1]);
  return places;
}

/** The disc fits at a point, but for rounding. */
export function fits(x: f64, y: f64): bool {
  const clearance =
    Terrain.radius - (GRACE * Terrain.radius + 64 * Terrain.slack + ROUNDING * (Math.abs(x) + Math.abs(y)));
  return nearestWithin(x, y, clearance) === NO_WALL;
}
