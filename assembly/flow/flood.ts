// Dijkstra's algorithm, outwards from all the goals along the links of the atlas. Each way that it reaches becomes a beacon.
import { endOf, FIRST, leastKey, newList, pop, push, setEnd } from "../primitives/list.ts";
import { maxInt, maxOf, minOf, toFloat } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Footing, findFreePlace } from "../world/walls/footing.ts";
import { Walls } from "../world/walls/state.ts";
import { FIRST_FEEDER, GOAL, NEXT_FEEDER, NO_BEACON, ONWARD, WALK } from "./beacons.ts";
import { drawQuarter, drawWay, reserveDrawing, STALE, WAY } from "./chart/atlas.ts";
import { Canvas } from "./chart/draw.ts";
import { Gauge } from "./chart/gauge.ts";
import { NOOK, OVERLAP, WAYS_PER_END } from "./chart/stations.ts";
import * as v from "./chart/view.ts";
import { plantIndexTree } from "./locate/index-tree.ts";
import { copyValues, extended } from "./records.ts";

/** The lists that a flood leaves. */
export const FLOOD_BEACONS: i32 = 0;
export const FLOOD_VIEWS: i32 = 1;
export const FLOOD_INDEX: i32 = 2;

const QUARTERS: i32 = 4;
/** The flood stops to hand its new views over when they come to this many values, which is 256 kB. */
const FULL_LOAD: i32 = 32768;

class Flood {
  static beacons: F64 = NO_F64;
  /** The views that the atlas lacked, since the last stop. A way is reached only once, so the flood needs no older ones. */
  static views: F64 = NO_F64;
  /** Where each way's view is, as `viewOfWay` gives it, or 0. */
  static viewAt: I32 = NO_I32;
  /** Where the goals' beacons end. */
  static endOfGoals: i32 = 0;
  static index: F64 = NO_F64;
  static queue: F64 = NO_F64;
  static ties: F64 = NO_F64;
  /** For each way, the shortest walk so far and the beacon that it goes on to. */
  static walks: F64 = NO_F64;
  static onward: I32 = NO_I32;
  /** For each station, the shortest walk so far from whatever side. */
  static shortest: F64 = NO_F64;
}

/** Adds a beacon with the part of a view that lies between two slopes. */
function addBeacon(views: F64, view: i32, from: f64, to: f64, walk: f64, goal: f64, onward: i32): i32 {
  const first = v.pieceAt(views, view, from);
  const size = v.pieceAt(views, view, to) + v.PIECE_SIZE - first;
  const beacon = endOf(Flood.beacons);
  const list = extended(Flood.beacons, v.PIECES + size + 1);
  Flood.beacons = list;
  copyValues(views, view, list, beacon, v.KEEPER);
  copyValues(views, first, list, beacon + v.PIECES, size);
  list[beacon + v.SIZE] = toFloat(v.PIECES + size + 1);
  list[beacon + v.PIECE_COUNT] = toFloat(size) / toFloat(v.PIECE_SIZE);
  list[beacon + v.PIECES] = from;
  list[beacon + v.PIECES + size] = to;
  v.fitBox(list, beacon, Gauge.radius);
  list[beacon + WALK] = walk;
  list[beacon + GOAL] = goal;
  list[beacon + ONWARD] = toFloat(onward);
  list[beacon + FIRST_FEEDER] = toFloat(NO_BEACON);
  list[beacon + NEXT_FEEDER] = onward === NO_BEACON ? toFloat(NO_BEACON) : list[onward + FIRST_FEEDER];
  if (onward !== NO_BEACON) list[onward + FIRST_FEEDER] = toFloat(beacon);
  return beacon;
}

function followLinks(views: F64, view: i32, beacon: i32): void {
  const end = view + nearestInt(views[view + v.SIZE]);
  for (let link = v.endOfPieces(views, view) + 1; link < end; link += 2) {
    const way = nearestInt(views[link]);
    const walk = Flood.beacons[beacon + WALK] + views[link + 1];
    const station = maxInt(way, ~way) >> 1;
    Flood.shortest[station] = minOf(Flood.shortest[station], walk);
    if (way < 0 || walk >= Flood.walks[way]) continue;
    Flood.queue = push(Flood.queue, walk, way);
    Flood.walks[way] = walk;
    Flood.onward[way] = beacon;
  }
}

/** A goal is four beacons. Walks go on to the first, whichever has them in view. */
function reachGoal(goal: i32, x: f64, y: f64): void {
  const first = endOf(Flood.beacons);
  for (let quarter = 0; quarter < QUARTERS; quarter++) {
    drawQuarter(x, y, quarter);
    const spread = -Canvas.view[FIRST + v.PIECES];
    addBeacon(Canvas.view, FIRST, -spread, spread, 0, toFloat(goal), NO_BEACON);
    followLinks(Canvas.view, FIRST, first);
  }
}

/** Gives all four beacons of each goal the feeders of its first. The goals' beacons lie before `end`. */
function shareFeeders(end: i32): void {
  const list = Flood.beacons;
  for (let at = FIRST, k = 0, first = FIRST; at < end; at += nearestInt(list[at + v.SIZE]), k++) {
    if (k % QUARTERS === 0) first = at;
    list[at + FIRST_FEEDER] = list[first + FIRST_FEEDER];
  }
}

/** A walk that comes by a station bends towards its corner, so the beacon needs only that side of the line of arrival. */
function reachWay(views: F64, view: i32, walk: f64, onward: i32): void {
  const dx = views[view + v.X] - Flood.beacons[onward + v.X];
  const dy = views[view + v.Y] - Flood.beacons[onward + v.Y];
  const ahead = dx * views[view + v.AXIS_X] + dy * views[view + v.AXIS_Y];
  const side = views[view + v.SIDE];
  const inward = side * (dy * views[view + v.AXIS_X] - dx * views[view + v.AXIS_Y]);
  const spread = -views[view + v.PIECES];
  const edge = ahead > NOOK * Gauge.radius ? minOf(maxOf(inward / ahead - OVERLAP, -spread), spread) : -spread;
  const goal = Flood.beacons[onward + GOAL];
  const beacon = addBeacon(views, view, side > 0 ? edge : -spread, side > 0 ? spread : -edge, walk, goal, onward);
  followLinks(views, view, beacon);
}

/** Where each way's view is in an atlas, or 0. */
function indexAtlas(atlas: F64, ways: i32): I32 {
  const index = allocI32(ways);
  index.fill(0, 0, ways);
  for (let view = FIRST; view < endOf(atlas); view += nearestInt(atlas[view + v.SIZE])) {
    const way = nearestInt(atlas[view + WAY]);
    if (way !== STALE) index[way] = view;
  }
  return index;
}

/** Where a way's view is in the atlas, or the complement of where it is among the new views. It is drawn if need be. */
function viewOfWay(way: i32): i32 {
  if (Flood.viewAt[way] !== 0) return Flood.viewAt[way];
  drawWay(way);
  const view = endOf(Flood.views);
  const size = endOf(Canvas.view) - FIRST;
  Flood.views = extended(Flood.views, size);
  copyValues(Canvas.view, FIRST, Flood.views, view, size);
  Flood.viewAt[way] = ~view;
  return ~view;
}

/** One number for a view's place and axis. Its weights are no simple fractions, so that no symmetry gives two the same. */
function placeKey(views: F64, view: i32): f64 {
  const axis = 0.4301 * views[view + v.AXIS_X] + 0.1573 * views[view + v.AXIS_Y] + 0.0891 * views[view + v.SIDE];
  return 0.7548776662 * views[view + v.X] + 0.569840291 * views[view + v.Y] + Gauge.radius * axis;
}

/** Reaches all the ways that have this walk, in an order that follows their places and not the numbering of the walls. */
function reachAllAt(walk: f64, atlas: F64): void {
  while (leastKey(Flood.queue) === walk) {
    const way = pop(Flood.queue);
    // No shortest walk passes a station that is reached sooner from another side.
    if (walk > Flood.walks[way] || walk > Flood.shortest[way >> 1] + NOOK * Gauge.radius) continue;
    const view = viewOfWay(way);
    Flood.ties = push(Flood.ties, placeKey(view > 0 ? atlas : Flood.views, maxInt(view, ~view)), way);
  }
  while (endOf(Flood.ties) > FIRST) {
    const way = pop(Flood.ties);
    const view = Flood.viewAt[way];
    reachWay(view > 0 ? atlas : Flood.views, maxInt(view, ~view), walk, Flood.onward[way]);
  }
}

/** `goals` are x, y pairs. */
export function beginFlood(atlas: F64, goals: F64, goalCount: i32): void {
  const ways = 2 * WAYS_PER_END * Walls.count;
  Flood.viewAt = indexAtlas(atlas, ways);
  reserveDrawing();
  Flood.beacons = newList(4096);
  Flood.views = newList(4096);
  Flood.queue = newList(256);
  Flood.ties = newList(16);
  Flood.walks = allocF64(ways);
  Flood.walks.fill(Infinity, 0, ways);
  Flood.onward = allocI32(ways);
  Flood.shortest = allocF64(ways >> 1);
  Flood.shortest.fill(Infinity, 0, ways >> 1);
  for (let goal = 0; goal < goalCount; goal++) {
    if (findFreePlace(goals[2 * goal], goals[2 * goal + 1], Gauge.radius, Gauge.grace))
      reachGoal(goal, Footing.x, Footing.y);
  }
  Flood.endOfGoals = endOf(Flood.beacons);
}

/**
 * Goes on until it has a load of new views, and says whether it has finished. Each load is to be copied to the atlas, so that
 * scratch stays small, and a job that runs out of it does not draw them again. The other lists are ready at the end.
 */
export function spreadFlood(atlas: F64): bool {
  setEnd(Flood.views, FIRST);
  while (endOf(Flood.queue) > FIRST) {
    if (endOf(Flood.views) > FULL_LOAD) return false;
    reachAllAt(leastKey(Flood.queue), atlas);
  }
  shareFeeders(Flood.endOfGoals);
  Flood.index = plantIndexTree(Flood.beacons);
  return true;
}

function listOf(which: i32): F64 {
  return which === FLOOD_BEACONS ? Flood.beacons : which === FLOOD_VIEWS ? Flood.views : Flood.index;
}

/** How many values one of the last flood's lists has. */
export function sizeOfFlood(which: i32): i32 {
  return endOf(listOf(which)) - FIRST;
}

export function copyFlood(which: i32, into: F64): void {
  copyValues(listOf(which), FIRST, into, 0, sizeOfFlood(which));
}
