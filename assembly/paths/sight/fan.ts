// The view from a point, as a fan of wedges that each end at one wall or at none. Both walls of a joint give it the same
// bearing, so no joint leaks, and any slit that two bearings can tell apart is a wedge of its own.

import { bearing, isAnticlockwise } from "../../geometry/angles.ts";
import { lengthOf, rayToSegment } from "../../geometry/segment.ts";
import { SLACK } from "../../geometry/tolerances.ts";
import { append, endOf, FIRST, leastKey, newList, pop, push, setEnd } from "../../primitives/list.ts";
import { maxOf, minInt, minOf, toFloat } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Walls } from "../../world/walls/state.ts";

/** A wedge begins at a bearing, which has a unit direction, and runs anticlockwise to the next. The first begins at 0. */
const WEDGE_BEARING: i32 = 0;
export const WEDGE_UX: i32 = 1;
export const WEDGE_UY: i32 = 2;
/** The wall, or -1. */
export const WEDGE_WALL: i32 = 3;
/** An offset from the point is on the near side of that wall where its product with this normal is under the depth. */
export const WEDGE_NX: i32 = 4;
export const WEDGE_NY: i32 = 5;
export const WEDGE_DEPTH: i32 = 6;
export const WEDGE_SIZE: i32 = 8;

/** A spoke begins as a wedge does. Then come the nearest wall and its distance just after it, and just before the next. */
const SPOKE_FIRST: i32 = 3;
const SPOKE_LAST: i32 = 5;

export class Fans {
  /** The wedges of every view so far. */
  static wedges: F64 = NO_F64;
  /** The view in hand: its point, its first wedge, its walls, a heap of their ends, and a spoke for each bearing of those. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  static first: i32 = 0;
  static walls: F64 = NO_F64;
  static ends: F64 = NO_F64;
  static spokes: F64 = NO_F64;
}

export function reserveFans(): void {
  Fans.wedges = newList(1024);
  Fans.ends = newList(256);
  Fans.spokes = newList(1024);
}

/** Of the wedges or spokes from `from` up to `to`, the one that holds a bearing. */
export function wedgeAt(wedges: F64, from: i32, to: i32, towards: f64): i32 {
  while (to - from > WEDGE_SIZE) {
    const middle = from + (((to - from) >> 1) & -WEDGE_SIZE);
    if (wedges[middle + WEDGE_BEARING] <= towards) from = middle;
    else to = middle;
  }
  return from;
}

/** How far the point's ray in a unit direction runs to a wall that lies across it, or to none. */
export function distanceAlong(wall: i32, ux: f64, uy: f64): f64 {
  if (wall < 0) return Infinity;
  const walls = Walls.segments;
  const a = (walls[4 * wall] - Fans.x) * ux + (walls[4 * wall + 1] - Fans.y) * uy;
  const b = (walls[4 * wall + 2] - Fans.x) * ux + (walls[4 * wall + 3] - Fans.y) * uy;
  const closing = ux * (walls[4 * wall + 3] - walls[4 * wall + 1]) - uy * (walls[4 * wall + 2] - walls[4 * wall]);
  // Kept on the wall, even where that is nearly in line with the ray.
  return minOf(maxOf(minOf(a, b), Math.abs(momentOf(wall) / closing)), maxOf(a, b));
}

/** The wall's length times its distance from the point: positive where it runs anticlockwise. */
function momentOf(wall: i32): f64 {
  const walls = Walls.segments;
  const at = 4 * wall;
  const isFirstNearer =
    Math.abs(walls[at] - Fans.x) + Math.abs(walls[at + 1] - Fans.y) <
    Math.abs(walls[at + 2] - Fans.x) + Math.abs(walls[at + 3] - Fans.y);
  const end = isFirstNearer ? at : at + 2;
  return (
    (walls[end] - Fans.x) * (walls[at + 3] - walls[at + 1]) - (walls[end + 1] - Fans.y) * (walls[at + 2] - walls[at])
  );
}

function bearingOfEnd(end: i32): f64 {
  const towards = bearing(Walls.segments[2 * end] - Fans.x, Walls.segments[2 * end + 1] - Fans.y);
  return towards < 4 ? towards : 0.0;
}

function addSpoke(towards: f64, ux: f64, uy: f64): void {
  Fans.spokes = append(append(append(append(Fans.spokes, towards, ux), uy, -1), Infinity, -1), Infinity, 0);
}

function listSpokes(): void {
  for (let k = FIRST; k < endOf(Fans.walls); k++) {
    const end = 2 * nearestInt(Fans.walls[k]);
    Fans.ends = push(push(Fans.ends, bearingOfEnd(end), end), bearingOfEnd(end + 1), end + 1);
  }
  setEnd(Fans.spokes, FIRST);
  addSpoke(0, 0, -1);
  while (endOf(Fans.ends) > FIRST) {
    const towards = leastKey(Fans.ends);
    let end = pop(Fans.ends);
    while (leastKey(Fans.ends) === towards) end = minInt(end, pop(Fans.ends));
    const dx = Walls.segments[2 * end] - Fans.x;
    const dy = Walls.segments[2 * end + 1] - Fans.y;
    if (towards > 0) addSpoke(towards, dx / lengthOf(dx, dy), dy / lengthOf(dx, dy));
  }
}

// @inline
function spokeAfter(spoke: i32): i32 {
  return spoke + WEDGE_SIZE < endOf(Fans.spokes) ? spoke + WEDGE_SIZE : FIRST;
}

// @inline
function offerWall(at: i32, wall: i32, distance: f64): void {
  const spokes = Fans.spokes;
  if (distance > spokes[at + 1] || (distance === spokes[at + 1] && toFloat(wall) > spokes[at])) return;
  spokes[at] = toFloat(wall);
  spokes[at + 1] = distance;
}

/** Offers a wall to each spoke that it lies across. */
function spreadWall(wall: i32): void {
  const spokes = Fans.spokes;
  const a = bearingOfEnd(2 * wall);
  const b = bearingOfEnd(2 * wall + 1);
  const isForwards = isAnticlockwise(a, b, momentOf(wall));
  const last = wedgeAt(spokes, FIRST, endOf(spokes), isForwards ? b : a);
  let spoke = wedgeAt(spokes, FIRST, endOf(spokes), isForwards ? a : b);
  let distance = distanceAlong(wall, spokes[spoke + WEDGE_UX], spokes[spoke + WEDGE_UY]);
  while (spoke !== last) {
    const next = spokeAfter(spoke);
    offerWall(spoke + SPOKE_FIRST, wall, distance);
    distance = distanceAlong(wall, spokes[next + WEDGE_UX], spokes[next + WEDGE_UY]);
    offerWall(spoke + SPOKE_LAST, wall, distance);
    spoke = next;
  }
}

function addWedge(towards: f64, ux: f64, uy: f64, wall: i32): void {
  const last = endOf(Fans.wedges) - WEDGE_SIZE;
  if (last >= Fans.first && Fans.wedges[last + WEDGE_WALL] === toFloat(wall)) return;
  const wedges = append(append(Fans.wedges, towards, ux), uy, toFloat(wall));
  if (wall < 0) {
    Fans.wedges = append(append(wedges, 0, 0), 1, 0);
    return;
  }
  const walls = Walls.segments;
  const moment = momentOf(wall);
  const side: f64 = moment > 0 ? 1 : -1;
  const normalX = side * (walls[4 * wall + 3] - walls[4 * wall + 1]);
  Fans.wedges = append(append(wedges, normalX, side * (walls[4 * wall] - walls[4 * wall + 2])), side * moment, 0);
}

/** The nearest wall along a ray, if it is plainly nearer than `wall`; else that. */
function nearestWall(wall: i32, ux: f64, uy: f64): i32 {
  let least = distanceAlong(wall, ux, uy) * (1 - SLACK);
  for (let k = FIRST; k < endOf(Fans.walls); k++) {
    const other = nearestInt(Fans.walls[k]);
    const distance = rayToSegment(Walls.segments, 4 * other, Fans.x, Fans.y, ux, uy);
    if (!(distance > 0 && (distance < least || (distance === least && other < wall)))) continue;
    least = distance;
    wall = other;
  }
  return wall;
}

/** Adds the wedges between two bearings, at which `first` and `last` are the nearest walls. They differ where walls cross. */
function addWedges(from: f64, ux: f64, uy: f64, first: i32, to: f64, toX: f64, toY: f64, last: i32): void {
  if (first === last) {
    addWedge(from, ux, uy, first);
    return;
  }
  // Nearness, the inverse of distance, is linear in the direction.
  const lead = 1 / distanceAlong(first, ux, uy) - 1 / distanceAlong(last, ux, uy);
  const lag = 1 / distanceAlong(last, toX, toY) - 1 / distanceAlong(first, toX, toY);
  const length = lengthOf(lead * toX + lag * ux, lead * toY + lag * uy);
  const x = (lead * toX + lag * ux) / length;
  const y = (lead * toY + lag * uy) / length;
  const crossing = bearing(x, y);
  if (!(minOf(lead, lag) * distanceAlong(first, ux, uy) > SLACK && crossing > from && crossing < to)) {
    addWedge(from, ux, uy, lead > lag ? first : last);
    return;
  }
  const between = nearestWall(first, x, y);
  addWedges(from, ux, uy, first, crossing, x, y, between);
  addWedges(crossing, x, y, between === first ? last : between, to, toX, toY, last);
}

/** Adds the wedges of the view from a point, which lies on none of the listed walls. */
export function addFan(x: f64, y: f64, walls: F64): void {
  Fans.x = x;
  Fans.y = y;
  Fans.walls = walls;
  Fans.first = endOf(Fans.wedges);
  listSpokes();
  for (let k = FIRST; k < endOf(walls); k++) spreadWall(nearestInt(walls[k]));
  const spokes = Fans.spokes;
  for (let spoke = FIRST; spoke < endOf(spokes); spoke += WEDGE_SIZE) {
    const next = spokeAfter(spoke);
    addWedges(
      spokes[spoke + WEDGE_BEARING],
      spokes[spoke + WEDGE_UX],
      spokes[spoke + WEDGE_UY],
      nearestInt(spokes[spoke + SPOKE_FIRST]),
      next === FIRST ? 4.0 : spokes[next + WEDGE_BEARING],
      spokes[next + WEDGE_UX],
      spokes[next + WEDGE_UY],
      nearestInt(spokes[spoke + SPOKE_LAST]),
    );
  }
}
