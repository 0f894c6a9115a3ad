// The nearest place where a disc is free is its own, a foot of a rim, or a crossing of two. Such places are tried in
// order of distance, and one that fails brings in the obstacle that it failed on, so only those that matter are read.
import { lengthOf } from "../../geometry/segment.ts";
import { ROUNDING, SLACK, VANISHING } from "../../geometry/tolerances.ts";
import { append, appendIndex, endOf, FIRST, leastKey, newList, pop, push } from "../../primitives/list.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Bounds } from "../bounds.ts";
import { HEADER_EXTENT } from "./header.ts";
import { SOLID, STOPS_AGENTS, TAKEN } from "./kinds.ts";
import { gatherWallsAlong, timeToWall, wallX1, wallX2, wallY1, wallY2 } from "./query.ts";
import { findCrossings, findFoot, MOST_RIMS, OnRim, putRims, RIM_FIELDS } from "./rims.ts";
import { deepestOverlap, gapTo, NO_OBSTACLE } from "./room.ts";
import { insideSolid } from "./solids.ts";
import { Hit, Walls } from "./state.ts";
import { distanceFromWall } from "./touch.ts";

/** Register: the free place last found. */
export class Footing {
  static x: f64 = NaN;
  static y: f64 = NaN;
}

/** The disc that wants a place, and the search for one. */
class Seeker {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static radius: f64 = NaN;
  static grace: f64 = NaN;
  static discs: F64 = NO_F64;
  static discCount: i32 = 0;
  /** With a finite one, only places within it count. */
  static range: f64 = NaN;
  /** Only places that the centre reaches without crossing a wall count. */
  static walks: bool = false;
  /** By distance: places to try, by their index in `places`, and walls to take in, as `~wall`. */
  static queue: F64 = NO_F64;
  static places: F64 = NO_F64;
  /** What is taken in: walls, and other obstacles. */
  static walls: F64 = NO_F64;
  static others: F64 = NO_F64;
  /** Walls of these kinds are queued unprompted, and have been if their rims come within `surveyed`. */
  static surveys: i32 = 0;
  static surveyed: f64 = NaN;
  static near: I32 = NO_I32;
  static rims: F64 = NO_F64;
}

function touches(obstacle: i32, x: f64, y: f64): bool {
  return Math.abs(gapTo(obstacle, x, y, Seeker.radius, Seeker.discs)) <= Seeker.grace;
}

/** Queues the place at (dx, dy) from the start, if it does touch both obstacles: a rim runs on where they do not. */
function propose(dx: f64, dy: f64, one: i32, other: i32): void {
  const distance = lengthOf(dx, dy);
  const x = Seeker.x + dx;
  const y = Seeker.y + dy;
  if (!(distance < Seeker.range && touches(one, x, y) && touches(other, x, y))) return;
  Seeker.queue = push(Seeker.queue, distance, endOf(Seeker.places));
  Seeker.places = append(Seeker.places, x, y);
}

/** Proposes the corners that `other` makes with an obstacle whose rims end at `end`. */
function proposeCorners(obstacle: i32, end: i32, other: i32): void {
  const rims = Seeker.rims;
  const otherEnd = putRims(rims, end, other, Seeker.x, Seeker.y, Seeker.radius, Seeker.discs);
  for (let rim = 0; rim < end; rim += RIM_FIELDS) {
    for (let otherRim = end; otherRim < otherEnd; otherRim += RIM_FIELDS) {
      findCrossings(rims, rim, otherRim);
      propose(OnRim.x + OnRim.spreadX, OnRim.y + OnRim.spreadY, obstacle, other);
      if (OnRim.spreadX === 0 && OnRim.spreadY === 0) continue;
      propose(OnRim.x - OnRim.spreadX, OnRim.y - OnRim.spreadY, obstacle, other);
    }
  }
}

function isTaken(obstacle: i32): bool {
  if (obstacle >= 0) return (Walls.stops[obstacle] & TAKEN) !== 0;
  for (let k = FIRST; k < endOf(Seeker.others); k++) if (nearestInt(Seeker.others[k]) === obstacle) return true;
  return false;
}

/** Proposes an obstacle's feet, and its corners with those taken in before. */
function takeIn(obstacle: i32): void {
  if (isTaken(obstacle)) return;
  const end = putRims(Seeker.rims, 0, obstacle, Seeker.x, Seeker.y, Seeker.radius, Seeker.discs);
  for (let rim = 0; rim < end; rim += RIM_FIELDS) {
    findFoot(Seeker.rims, rim);
    propose(OnRim.x, OnRim.y, obstacle, obstacle);
  }
  for (let k = FIRST; k < endOf(Seeker.others); k++) proposeCorners(obstacle, end, nearestInt(Seeker.others[k]));
  if (obstacle < 0) {
    for (let k = FIRST; k < endOf(Seeker.walls); k++) proposeCorners(obstacle, end, nearestInt(Seeker.walls[k]));
    Seeker.others = appendIndex(Seeker.others, obstacle);
    return;
  }
  const wall = obstacle;
  const reach = 2 * (Seeker.radius + Seeker.grace);
  const count = gatherWallsAlong(wallX1(wall), wallY1(wall), wallX2(wall), wallY2(wall), reach, TAKEN, Seeker.near);
  for (let k = 0; k < count; k++) proposeCorners(wall, end, Seeker.near[k]);
  Seeker.walls = appendIndex(Seeker.walls, wall);
  Walls.stops[wall] |= TAKEN;
}

/** Looks twice as far for walls to queue. A place inside a solid fails on no one wall, so the outline is sought thus. */
function survey(): void {
  const x = Seeker.x;
  const y = Seeker.y;
  const size = Math.abs(x) + Math.abs(y);
  const from = Seeker.surveyed;
  const to = maxOf(maxOf(2 * from, Seeker.radius), SLACK * size + VANISHING);
  const count = gatherWallsAlong(x, y, x, y, to + Seeker.radius, Seeker.surveys, Seeker.near);
  for (let k = 0; k < count; k++) {
    const distance = distanceFromWall(Seeker.near[k], x, y) - Seeker.radius;
    if (distance > from && distance <= to) Seeker.queue = push(Seeker.queue, distance, ~Seeker.near[k]);
  }
  Seeker.surveyed = to > size + 2 * Walls.header[HEADER_EXTENT] ? Infinity : to;
}

/** Whether a place is free. If not, what is in its way is taken in. */
function tryPlace(x: f64, y: f64): bool {
  let obstacle = deepestOverlap(x, y, Seeker.radius, Seeker.grace, Seeker.discs, Seeker.discCount);
  if (obstacle === NO_OBSTACLE && Seeker.walks) {
    // Not quite all the way, since a point may stand on a wall.
    if (timeToWall(Seeker.x, Seeker.y, x - Seeker.x, y - Seeker.y, 1 - SLACK, 0, STOPS_AGENTS) < 1) obstacle = Hit.wall;
  }
  if (obstacle !== NO_OBSTACLE) takeIn(obstacle);
  else if (!insideSolid(x, y)) return true;
  else if (Seeker.surveys === 0) Seeker.surveys = SOLID;
  return false;
}

/** Begins a search for the nearest free place: see footing.ts. Its scratch is the caller's to release, once it has ended. */
export function beginSearch(x: f64, y: f64, radius: f64, grace: f64, discs: F64, discCount: i32): void {
  Seeker.x = x;
  Seeker.y = y;
  Seeker.radius = radius;
  Seeker.grace = grace + ROUNDING * (Math.abs(x) + Math.abs(y));
  Seeker.discs = discs;
  Seeker.discCount = discCount;
  Seeker.range = Infinity;
  Seeker.walks = false;
  Seeker.surveys = 0;
  Seeker.surveyed = -Infinity;
  Seeker.near = allocI32(Walls.count);
  Seeker.rims = allocF64(2 * MOST_RIMS * RIM_FIELDS);
  Seeker.places = append(newList(128), x, y);
  Seeker.queue = push(newList(128), 0, FIRST);
  Seeker.walls = newList(32);
  Seeker.others = newList(8);
}

/** Keeps the search to places nearer than `range` that the centre can walk straight to. It must start on no wall. */
export function keepToWalks(range: f64): void {
  Seeker.range = range;
  Seeker.walks = true;
}

/** As `beginSearch`, for every place that is nearer than the free places round it, and some others. */
export function beginFreePlaces(x: f64, y: f64, radius: f64, grace: f64, discs: F64, discCount: i32): void {
  beginSearch(x, y, radius, grace, discs, discCount);
  Seeker.surveys = STOPS_AGENTS;
  for (let k = 0; k < 4 + discCount; k++) takeIn(NO_OBSTACLE - 1 - k);
}

/** Whether anything is left within range. The queue then starts with the nearest. */
function hasMore(): bool {
  while (Seeker.surveys !== 0 && Seeker.surveyed < minOf(leastKey(Seeker.queue), Seeker.range)) survey();
  return leastKey(Seeker.queue) < Seeker.range;
}

/** Finds the search's next place, as `Footing`. False if there are no more. */
export function nextFreePlace(): bool {
  while (hasMore()) {
    const item = pop(Seeker.queue);
    if (item < 0) takeIn(~item);
    else if (tryPlace(Seeker.places[item], Seeker.places[item + 1])) {
      settleAt(Seeker.places[item], Seeker.places[item + 1], item > FIRST);
      return true;
    }
  }
  return false;
}

/** A place that was worked out from a far start has that start's rounding, which must not leave it across the bounds. */
function settleAt(x: f64, y: f64, moved: bool): void {
  const radius = Seeker.radius;
  Footing.x = moved ? minOf(maxOf(x, Bounds.minX + radius), Bounds.maxX - radius) : x;
  Footing.y = moved ? minOf(maxOf(y, Bounds.minY + radius), Bounds.maxY - radius) : y;
}

/** Every search must be ended, before the next begins. */
export function endFreePlaces(): void {
  for (let k = FIRST; k < endOf(Seeker.walls); k++) Walls.stops[nearestInt(Seeker.walls[k])] ^= TAKEN;
}
