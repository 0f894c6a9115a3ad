// The nearest place where a disc is free is its own, a foot of a rim, or a crossing of two. Such places are tried in
// order of distance, and one that fails brings in the obstacle that it failed on, so only those that matter are read.
// A place inside a solid fails on no one wall, and in clutter too many matter: then squares are surveyed outwards.
import { lengthOf } from "../../geometry/segment.ts";
import { ROUNDING, SLACK, VANISHING } from "../../geometry/tolerances.ts";
import { append, endOf, FIRST, leastKey, newList, pop, push } from "../../primitives/list.ts";
import { maxOf, minOf, toFloat } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { Bounds } from "../bounds.ts";
import { HEADER_EXTENT } from "./header.ts";
import { STOPS_AGENTS } from "./kinds.ts";
import { timeToWall } from "./query.ts";
import { findCrossings, findFoot, MOST_RIMS, OnRim, putRims, RIM_FIELDS } from "./rims.ts";
import { boundOf, deepestOverlap, gapTo, NO_OBSTACLE } from "./room.ts";
import { insideSolid } from "./solids.ts";
import { CROWDED, listRimsInSquare } from "./squares.ts";
import { Hit, Walls } from "./state.ts";

/** So many obstacles are brought in one by one, before a survey takes over. */
const MOST_MET: i32 = 12;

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
  /** Only places nearer than this count and, if it `walks`, only those that the centre reaches across no wall. */
  static range: f64 = NaN;
  static walks: bool = false;
  /** By distance: places to try, by their index in `places`, and squares to open, by `~index`. */
  static queue: F64 = NO_F64;
  static places: F64 = NO_F64;
  /** Those that places have failed on or, in a survey, those of the square in hand. */
  static obstacles: I32 = NO_I32;
  static met: i32 = 0;
  static rims: F64 = NO_F64;
  /** Squares have been queued out to this far along each axis; 0 before a survey. No rim is beyond `furthest`. */
  static surveyed: f64 = NaN;
  static furthest: f64 = NaN;
}

/** The square that places are proposed in: its centre, from the start, and half its side. */
class Plot {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static half: f64 = NaN;
}

function touches(obstacle: i32, x: f64, y: f64): bool {
  return Math.abs(gapTo(obstacle, x, y, Seeker.radius, Seeker.discs)) <= Seeker.grace;
}

/** Queues the place at (dx, dy) from the start, if it does touch both obstacles: a rim runs on where they do not. */
function propose(dx: f64, dy: f64, one: i32, other: i32): void {
  if (!(Math.abs(dx - Plot.x) < Plot.half && Math.abs(dy - Plot.y) < Plot.half)) return;
  const x = Seeker.x + dx;
  const y = Seeker.y + dy;
  if (!touches(one, x, y) || !touches(other, x, y)) return;
  Seeker.queue = push(Seeker.queue, lengthOf(dx, dy), endOf(Seeker.places));
  Seeker.places = append(Seeker.places, x, y);
}

/** Proposes the feet of one of `obstacles`, and the corners that it makes with those before it. */
function proposeFor(index: i32): void {
  const rims = Seeker.rims;
  const obstacle = Seeker.obstacles[index];
  const end = putRims(rims, 0, obstacle, Seeker.x, Seeker.y, Seeker.radius, Seeker.discs);
  for (let rim = 0; rim < end; rim += RIM_FIELDS) {
    findFoot(rims, rim);
    propose(OnRim.x, OnRim.y, obstacle, obstacle);
  }
  for (let k = 0; k < index; k++) {
    const other = Seeker.obstacles[k];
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
}

/** Queues the square whose centre is (dx, dy) from the start. */
function queueSquare(dx: f64, dy: f64, half: f64): void {
  const distance = lengthOf(maxOf(Math.abs(dx) - half, 0), maxOf(Math.abs(dy) - half, 0));
  Seeker.queue = push(Seeker.queue, distance, ~endOf(Seeker.places));
  Seeker.places = append(append(Seeker.places, dx, dy), half, 0);
}

/** Proposes the places in a square, or queues its quarters. */
function openSquare(at: i32): void {
  const dx = Seeker.places[at];
  const dy = Seeker.places[at + 1];
  const half = Seeker.places[at + 2];
  const x = Seeker.x + dx;
  const y = Seeker.y + dy;
  const count = listRimsInSquare(
    x,
    y,
    half,
    Seeker.radius,
    Seeker.grace,
    Seeker.discs,
    Seeker.discCount,
    Seeker.obstacles,
  );
  Plot.x = dx;
  Plot.y = dy;
  // A place on the edge is proposed on both sides, and not on neither.
  Plot.half = 1.001 * half;
  for (let k = 0; k < count; k++) proposeFor(k);
  for (let k = 0; k < 4 && count === CROWDED; k++) {
    queueSquare(dx + (toFloat(k & 1) - 0.5) * half, dy + (toFloat(k >> 1) - 0.5) * half, 0.5 * half);
  }
}

/** Queues a square about the start. From now on, squares alone bring obstacles in. */
function beginSurvey(): void {
  const discs = Seeker.discs;
  let extent = 2 * Walls.header[HEADER_EXTENT];
  for (let k = 0; k < 3 * Seeker.discCount; k += 3) {
    extent = maxOf(extent, Math.abs(discs[k]) + Math.abs(discs[k + 1]) + discs[k + 2]);
  }
  for (let side = 0; side < 4; side++) {
    if (Math.abs(boundOf(side)) < Infinity) extent = maxOf(extent, 2 * Math.abs(boundOf(side)));
  }
  const size = Math.abs(Seeker.x) + Math.abs(Seeker.y);
  Seeker.furthest = extent + size + Seeker.radius;
  Seeker.obstacles = allocI32(Walls.count + 4 + Seeker.discCount);
  Seeker.surveyed = maxOf(4 * Seeker.radius, SLACK * size + VANISHING);
  queueSquare(0, 0, Seeker.surveyed);
}

/** Queues the twelve squares that double the survey's width. */
function widenSurvey(): void {
  const side = Seeker.surveyed;
  for (let k = 0; k < 16; k++) {
    const dx = (toFloat(k & 3) - 1.5) * side;
    const dy = (toFloat(k >> 2) - 1.5) * side;
    if (maxOf(Math.abs(dx), Math.abs(dy)) > side) queueSquare(dx, dy, 0.5 * side);
  }
  Seeker.surveyed = side > Seeker.furthest ? Infinity : 2 * side;
}

/** Brings in what a place has failed on, unless it is in already. */
function bringIn(obstacle: i32): void {
  for (let k = 0; k < Seeker.met; k++) if (Seeker.obstacles[k] === obstacle) return;
  if (obstacle === NO_OBSTACLE || Seeker.met === MOST_MET) {
    beginSurvey();
    return;
  }
  Seeker.obstacles[Seeker.met] = obstacle;
  proposeFor(Seeker.met++);
}

/** Whether a place is free. If not, the search widens. */
function tryPlace(x: f64, y: f64): bool {
  let obstacle = deepestOverlap(x, y, Seeker.radius, Seeker.grace, Seeker.discs, Seeker.discCount);
  if (obstacle === NO_OBSTACLE && Seeker.walks) {
    // Not quite all the way, since a point may stand on a wall.
    if (timeToWall(Seeker.x, Seeker.y, x - Seeker.x, y - Seeker.y, 1 - SLACK, 0, STOPS_AGENTS) < 1) obstacle = Hit.wall;
  }
  if (obstacle === NO_OBSTACLE && !insideSolid(x, y)) return true;
  if (Seeker.surveyed === 0) bringIn(obstacle);
  return false;
}

/** Begins a search for the nearest free place: see footing.ts. It allocates as it goes, and the caller releases. */
export function beginSearch(x: f64, y: f64, radius: f64, grace: f64, discs: F64, discCount: i32): void {
  Seeker.x = x;
  Seeker.y = y;
  Seeker.radius = radius;
  Seeker.grace = grace + ROUNDING * (Math.abs(x) + Math.abs(y));
  Seeker.discs = discs;
  Seeker.discCount = discCount;
  Seeker.range = Infinity;
  Seeker.walks = false;
  Seeker.surveyed = 0;
  Seeker.met = 0;
  Seeker.obstacles = allocI32(MOST_MET);
  Seeker.rims = allocF64(2 * MOST_RIMS * RIM_FIELDS);
  Seeker.places = append(newList(128), x, y);
  Seeker.queue = push(newList(128), 0, FIRST);
  Plot.x = 0;
  Plot.y = 0;
  Plot.half = Infinity;
}

/** Keeps the search to places nearer than `range` that the centre can walk straight to. It must start on no wall. */
export function keepToWalks(range: f64): void {
  Seeker.range = range;
  Seeker.walks = true;
}

/** As `beginSearch`, for every place that is nearer than the free places round it, and some others, perhaps twice. */
export function beginFreePlaces(x: f64, y: f64, radius: f64, grace: f64, discs: F64, discCount: i32): void {
  beginSearch(x, y, radius, grace, discs, discCount);
  beginSurvey();
}

/** Whether anything is left within range. The queue then starts with the nearest. */
function hasMore(): bool {
  while (Seeker.surveyed > 0 && Seeker.surveyed < minOf(leastKey(Seeker.queue), Seeker.range)) widenSurvey();
  return leastKey(Seeker.queue) < Seeker.range;
}

/** A place that was worked out from a far start has that start's rounding, which must not leave it across the bounds. */
function settleAt(x: f64, y: f64, moved: bool): void {
  const radius = Seeker.radius;
  Footing.x = moved ? minOf(maxOf(x, Bounds.minX + radius), Bounds.maxX - radius) : x;
  Footing.y = moved ? minOf(maxOf(y, Bounds.minY + radius), Bounds.maxY - radius) : y;
}

/** Finds the search's next place, as `Footing`. False if there are no more. */
export function nextFreePlace(): bool {
  while (hasMore()) {
    const item = pop(Seeker.queue);
    if (item < 0) openSquare(~item);
    else if (tryPlace(Seeker.places[item], Seeker.places[item + 1])) {
      settleAt(Seeker.places[item], Seeker.places[item + 1], item > FIRST);
      return true;
    }
  }
  return false;
}
