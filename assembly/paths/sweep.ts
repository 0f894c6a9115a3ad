// What may be in sight of a point. The tree is searched outwards, and each wall that has been passed closes its arc of
// bearings, so the work follows what is in sight and not the size of the level. Lines of sight may also be tangents to
// a circle about the point: each place outside the circle lies on just one, so it still has a bearing.

import { bearing, findSilhouette, isAnticlockwise, Silhouette } from "../geometry/angles.ts";
import { closeArc, isArcOpen, openGaps } from "../geometry/gaps.ts";
import { BLUR, ROUNDING } from "../geometry/tolerances.ts";
import { appendIndex, endOf, FIRST, leastKey, newList, pop, push, regrown, setEnd } from "../primitives/list.ts";
import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { STOPS_AGENTS } from "../world/walls/kinds.ts";
import { Walls } from "../world/walls/state.ts";
import { distanceFromWall } from "../world/walls/touch.ts";
import { endOfLeaf, firstOfLeaf, WallTree } from "../world/walls/tree/layout.ts";
import { isCorner } from "./graph/sectors.ts";
import { slackAt } from "./traveller.ts";

const NEARLY_STRAIGHT: f64 = 1e-6;
/** The tag of an arc that closes bearings. Any other is that of something to report if it still shows. */
const HIDES: f64 = -1;

export class Sweep {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static slack: f64 = NaN;
  /** The radius of that circle: positive where it lies to the left of the lines. */
  static offset: f64 = NaN;
  /** The bearings that are still open. */
  static gaps: F64 = NO_F64;
  /** By squared distance: nodes, and arcs as minus their place in `arcs`. */
  static queue: F64 = NO_F64;
  /** Two bearings and a tag for each. */
  static arcs: F64 = NO_F64;
  static kinds: i32 = 0;
  static wantsCorners: bool = false;
  /** The corners or walls that show. */
  static found: F64 = NO_F64;
  /** With corners, every wall that may show, and the box round those, measured from the point. */
  static walls: F64 = NO_F64;
  static minX: f64 = NaN;
  static minY: f64 = NaN;
  static maxX: f64 = NaN;
  static maxY: f64 = NaN;
  /** The bearing of the last wall found to end at the point, or -1. */
  static spoke: f64 = NaN;
  /** Nothing is in sight from this far on. */
  static horizon: f64 = NaN;
}

export function reserveSweep(): void {
  Sweep.gaps = newList(64);
  Sweep.queue = newList(256);
  Sweep.arcs = newList(1024);
  Sweep.found = newList(256);
  Sweep.walls = newList(256);
}

// @inline
function mayShow(from: f64, to: f64): bool {
  return isArcOpen(Sweep.gaps, from < BLUR ? 4 - BLUR : from - BLUR, to > 4 - BLUR ? BLUR : to + BLUR);
}

/** The length of the tangent from the circle to a place. */
function tangentLength(squaredDistance: f64): f64 {
  return Math.sqrt(maxOf(squaredDistance - Sweep.offset * Sweep.offset, 0));
}

/** The bearing of the tangent to a place in the direction (x, y), or of the line to it where there is no circle. */
// @inline
function bearingTo(x: f64, y: f64, squaredDistance: f64): f64 {
  const offset = Sweep.offset;
  if (offset === 0) return bearing(x, y);
  const length = tangentLength(squaredDistance);
  return bearing(length * x - offset * y, length * y + offset * x);
}

function queueNode(node: i32): void {
  const boxes = WallTree.boxes;
  const dx = maxOf(maxOf(boxes[4 * node] - Sweep.x, Sweep.x - boxes[4 * node + 2]), 0);
  const dy = maxOf(maxOf(boxes[4 * node + 1] - Sweep.y, Sweep.y - boxes[4 * node + 3]), 0);
  if (dx * dx + dy * dy <= Sweep.offset * Sweep.offset) visit(node);
  else Sweep.queue = push(Sweep.queue, dx * dx + dy * dy, node);
}

function mayShowBox(node: i32, squaredDistance: f64): bool {
  const boxes = WallTree.boxes;
  const at = 4 * node;
  findSilhouette(boxes[at] - Sweep.x, boxes[at + 1] - Sweep.y, boxes[at + 2] - Sweep.x, boxes[at + 3] - Sweep.y);
  const fromX = Silhouette.fromX;
  const fromY = Silhouette.fromY;
  const toX = Silhouette.toX;
  const toY = Silhouette.toY;
  // Tangents lean one way, and most where they are shortest.
  return mayShow(
    Sweep.offset < 0 ? bearingTo(fromX, fromY, squaredDistance) : bearing(fromX, fromY),
    Sweep.offset > 0 ? bearingTo(toX, toY, squaredDistance) : bearing(toX, toY),
  );
}

function queueArc(squaredDistance: f64, from: f64, to: f64, tag: f64): void {
  const at = endOf(Sweep.arcs);
  if (toFloat(at + 3) > Sweep.arcs[1]) Sweep.arcs = regrown(Sweep.arcs);
  const arcs = Sweep.arcs;
  arcs[at] = from;
  arcs[at + 1] = to;
  arcs[at + 2] = tag;
  setEnd(arcs, at + 3);
  Sweep.queue = push(Sweep.queue, squaredDistance, -at);
}

// @inline
function queueEnd(end: i32, squaredDistance: f64, towards: f64): void {
  if (squaredDistance > 0 && isCorner(end)) queueArc(squaredDistance, towards, towards, toFloat(end));
}

/** No path that bends round a corner heads in between two of its walls. */
function closeWedge(spoke: f64): void {
  const low = minOf(spoke, Sweep.spoke);
  const high = maxOf(spoke, Sweep.spoke);
  Sweep.spoke = spoke;
  if (low < 0 || low === high) return;
  if (high - low < 2 - NEARLY_STRAIGHT) Sweep.gaps = closeArc(Sweep.gaps, low, high);
  if (high - low > 2 + NEARLY_STRAIGHT) Sweep.gaps = closeArc(Sweep.gaps, high, low);
}

function visitWall(wall: i32): void {
  const walls = Walls.segments;
  const offset = Sweep.offset;
  const ax = walls[4 * wall] - Sweep.x;
  const ay = walls[4 * wall + 1] - Sweep.y;
  const bx = walls[4 * wall + 2] - Sweep.x;
  const by = walls[4 * wall + 3] - Sweep.y;
  const aDistance = ax * ax + ay * ay;
  const bDistance = bx * bx + by * by;
  const a = bearingTo(ax, ay, aDistance);
  const b = bearingTo(bx, by, bDistance);
  let turn = ax * by - ay * bx;
  if (offset !== 0) {
    const isCrossed = distanceFromWall(wall, Sweep.x, Sweep.y) <= Math.abs(offset);
    turn = isCrossed
      ? 0.0
      : (tangentLength(aDistance) * turn - offset * (ax * bx + ay * by - aDistance)) / Math.sqrt(aDistance);
  }
  // A wall in line with the point hides nothing, and rounding could turn its arc inside out.
  const blur = Sweep.slack * (Math.abs(bx - ax) + Math.abs(by - ay)) + ROUNDING * Math.abs(ax * by);
  const edgeOn = Math.abs(turn) <= 8 * blur || a === b;
  const isForwards = offset === 0 ? isAnticlockwise(a, b, turn) : turn > 0;
  const from = isForwards ? a : b;
  const to = isForwards ? b : a;
  if (!edgeOn && !mayShow(from, to)) return;
  if (!edgeOn && (from < to ? to - from : to - from + 4) < 3) queueArc(maxOf(aDistance, bDistance), from, to, HIDES);
  if (!Sweep.wantsCorners) {
    // Judged at its own distance, so that the shape of the tree has no say.
    const dx = maxOf(maxOf(minOf(ax, bx), -maxOf(ax, bx)), 0);
    const dy = maxOf(maxOf(minOf(ay, by), -maxOf(ay, by)), 0);
    if (dx + dy === 0) Sweep.found = appendIndex(Sweep.found, wall);
    else queueArc((dx * dx + dy * dy) * (1 - ROUNDING), from, to, toFloat(wall));
    return;
  }
  Sweep.minX = minOf(Sweep.minX, minOf(ax, bx));
  Sweep.minY = minOf(Sweep.minY, minOf(ay, by));
  Sweep.maxX = maxOf(Sweep.maxX, maxOf(ax, bx));
  Sweep.maxY = maxOf(Sweep.maxY, maxOf(ay, by));
  Sweep.walls = appendIndex(Sweep.walls, wall);
  if (offset === 0 && (aDistance === 0) !== (bDistance === 0)) closeWedge(aDistance === 0 ? b : a);
  queueEnd(2 * wall, aDistance, a);
  queueEnd(2 * wall + 1, bDistance, b);
}

function visit(node: i32): void {
  if (node < WallTree.leaves) {
    queueNode(2 * node);
    queueNode(2 * node + 1);
    return;
  }
  for (let at = firstOfLeaf(node), end = endOfLeaf(node); at < end; at++) {
    if ((Walls.stops[WallTree.items[at]] & Sweep.kinds) !== 0) visitWall(WallTree.items[at]);
  }
}

/** Readies a sweep of all bearings. */
export function beginSweep(x: f64, y: f64, offset: f64): void {
  Sweep.x = x;
  Sweep.y = y;
  Sweep.slack = slackAt(x, y);
  Sweep.offset = offset;
  Sweep.spoke = -1;
  Sweep.minX = 0;
  Sweep.minY = 0;
  Sweep.maxX = 0;
  Sweep.maxY = 0;
  openGaps(Sweep.gaps, 0, 4);
  setEnd(Sweep.queue, FIRST);
  setEnd(Sweep.arcs, FIRST);
  setEnd(Sweep.found, FIRST);
  setEnd(Sweep.walls, FIRST);
}

export function skipBearings(from: f64, to: f64): void {
  Sweep.gaps = closeArc(Sweep.gaps, from, to);
}

function sweep(range: f64): void {
  queueNode(1);
  Sweep.horizon = range;
  while (leastKey(Sweep.queue) < range * range) {
    const key = Sweep.queue[FIRST];
    const item = pop(Sweep.queue);
    if (item < 0) {
      const from = Sweep.arcs[-item];
      const to = Sweep.arcs[1 - item];
      const tag = Sweep.arcs[2 - item];
      if (tag === HIDES) skipBearings(from, to);
      else if (mayShow(from, to)) Sweep.found = appendIndex(Sweep.found, nearestInt(tag));
    } else if (mayShowBox(item, key)) {
      visit(item);
    }
    if (endOf(Sweep.gaps) > FIRST) continue;
    Sweep.horizon = minOf(Math.sqrt(key), range);
    break;
  }
}

/** Finds the corners nearer than `range` that a path may reach. */
export function sweepForCorners(range: f64): void {
  Sweep.wantsCorners = true;
  Sweep.kinds = STOPS_AGENTS;
  sweep(range);
}

/** Finds the walls nearer than `range` that may bound the view. */
export function sweepForWalls(range: f64, kinds: i32): void {
  Sweep.wantsCorners = false;
  Sweep.kinds = kinds;
  sweep(range);
}
