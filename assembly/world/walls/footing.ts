// Where a disc can stand. A place is free where the disc is clear of the walls that stop agents and of `discs` (x, y and
// radius for each), within the bounds, and outside every solid. Overlap by up to `grace`, or by f64 rounding, is
// forgiven, so a gap of just the disc's width is free. A place that is found lies `radius` from what pushed it there.
import { lengthOf } from "../../geometry/segment.ts";
import { SLACK } from "../../geometry/tolerances.ts";
import { append, endOf, FIRST, newList, regrown, setEnd } from "../../primitives/list.ts";
import { minOf } from "../../primitives/math.ts";
import { allocI32, type F64, mark, NO_F64, release } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { beginSearch, Footing, keepToWalks, nextFreePlace } from "./free-places.ts";
import { STOPS_AGENTS } from "./kinds.ts";
import { gatherWallsAlong, wallCount } from "./query.ts";
import { deepestOverlap, FIRST_DISC, FIRST_SIDE, gapTo, NO_OBSTACLE } from "./room.ts";
import { insideSolid } from "./solids.ts";
import { Aside, blurAmong, blurOfWall, distanceFromWall, STEPS_ASIDE, stepAside } from "./touch.ts";

export { Footing } from "./free-places.ts";

/** A disc with no free place within this many radii is wedged, and is not sent down a gap that is too narrow for it. */
export const FURTHEST_SQUEEZE: f64 = 16;
/** Of the walls that meet at a point, so many have their sides tried. */
const MOST_SPOKES: i32 = 16;
const STARTS_CAPACITY: i32 = FIRST + 2 * STEPS_ASIDE * MOST_SPOKES;

export function hasRoom(x: f64, y: f64, radius: f64, grace: f64, discs: F64 = NO_F64, discCount: i32 = 0): bool {
  return deepestOverlap(x, y, radius, grace, discs, discCount) === NO_OBSTACLE && !insideSolid(x, y);
}

/** How far a disc may walk to a free place. From a disc, that is however far the others reach. */
function rangeOfWalk(x: f64, y: f64, radius: f64, discs: F64, discCount: i32, furthest: f64): f64 {
  let gap: f64 = 0;
  for (let k = 0; k < discCount; k++) if (gapTo(FIRST_DISC - k, x, y, radius, discs) < 0) return Infinity;
  for (let side = 0; side < 4; side++) gap = minOf(gap, gapTo(FIRST_SIDE - side, x, y, radius, discs));
  return furthest * (radius - gap) + SLACK * (Math.abs(x) + Math.abs(y));
}

/** With a finite `furthest`, only places that the centre can walk straight to count. */
function search(x: f64, y: f64, radius: f64, grace: f64, discs: F64, discCount: i32, furthest: f64): bool {
  const top = mark();
  beginSearch(x, y, radius, grace, discs, discCount);
  if (furthest < Infinity) keepToWalks(rangeOfWalk(x, y, radius, discs, discCount, furthest));
  const found = nextFreePlace();
  release(top);
  return found;
}

/** Finds the nearest free place, through walls if need be, as `Footing`. False if there is none. */
export function findFreePlace(x: f64, y: f64, radius: f64, grace: f64, discs: F64 = NO_F64, discCount: i32 = 0): bool {
  return search(x, y, radius, grace, discs, discCount, Infinity);
}

/** Lists the starts that stand for a point: itself or, since one on a wall is on both its sides, a step to each. */
function listStarts(x: f64, y: f64): F64 {
  let starts = newList(STARTS_CAPACITY);
  const walls = allocI32(wallCount());
  const count = gatherWallsAlong(x, y, x, y, 0, STOPS_AGENTS, walls);
  let spokes = 0;
  for (let k = 0; k < count && spokes < MOST_SPOKES; k++) {
    if (distanceFromWall(walls[k], x, y) <= blurOfWall(walls[k], x, y)) walls[spokes++] = walls[k];
  }
  const blur = blurAmong(walls, spokes, x, y);
  for (let k = 0; k < spokes; k++) {
    for (let step = 0; step < STEPS_ASIDE; step++) {
      stepAside(walls[k], x, y, blur, step);
      starts = append(starts, Aside.x, Aside.y);
    }
  }
  return spokes > 0 ? starts : append(starts, x, y);
}

/** Whether a list has `Footing`, or a place that only the steps aside set apart from it. */
function isListed(places: F64, blur: f64): bool {
  for (let k = FIRST; k < endOf(places); k += 2) {
    if (lengthOf(places[k] - Footing.x, places[k + 1] - Footing.y) <= blur) return true;
  }
  return false;
}

/**
 * Fills the list `places` with the x and y of where a body walks to: its own place if that is free, and from inside a
 * solid the nearest that is. Otherwise it is the nearest that the centre reaches without crossing a wall, from each side
 * of any that it lies on. A body that is wedged, with no such place within `furthest` radii, has none.
 */
export function listFootings(
  places: F64,
  x: f64,
  y: f64,
  radius: f64,
  grace: f64,
  discs: F64 = NO_F64,
  discCount: i32 = 0,
  furthest: f64 = FURTHEST_SQUEEZE,
): F64 {
  setEnd(places, FIRST);
  if (hasRoom(x, y, radius, grace, discs, discCount)) return append(places, x, y);
  if (insideSolid(x, y)) {
    return findFreePlace(x, y, radius, grace, discs, discCount) ? append(places, Footing.x, Footing.y) : places;
  }
  // It must not grow into scratch that is about to be released.
  while (nearestInt(places[1]) < STARTS_CAPACITY) places = regrown(places);
  const top = mark();
  const starts = listStarts(x, y);
  for (let k = FIRST; k < endOf(starts); k += 2) {
    if (!search(starts[k], starts[k + 1], radius, grace, discs, discCount, furthest)) continue;
    if (!isListed(places, SLACK * radius)) append(places, Footing.x, Footing.y);
  }
  release(top);
  return places;
}

/** Finds the nearest of those places, as `Footing`. False if there is none. */
export function findFooting(x: f64, y: f64, radius: f64, grace: f64, discs: F64 = NO_F64, discCount: i32 = 0): bool {
  const top = mark();
  const places = listFootings(newList(STARTS_CAPACITY), x, y, radius, grace, discs, discCount);
  let least: f64 = Infinity;
  for (let k = FIRST; k < endOf(places); k += 2) {
    const distance = lengthOf(places[k] - x, places[k + 1] - y);
    if (distance >= least) continue;
    least = distance;
    Footing.x = places[k];
    Footing.y = places[k + 1];
  }
  release(top);
  return least < Infinity;
}
