// The wall ends that may be in sight of a point. The tree is searched outwards, and each wall that has been passed
// closes its arc of directions, so the work follows what is in sight and not the size of the level.

import { bearing } from "../geometry/angles.ts";
import { closeArc, isArcOpen, openGaps } from "../geometry/gaps.ts";
import { BLUR } from "../geometry/tolerances.ts";
import { append, appendIndex, endOf, FIRST, leastKey, newList, pop, push, setEnd } from "../primitives/list.ts";
import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Walls } from "../world/walls/state.ts";
import { endOfLeaf, firstOfLeaf, WallTree } from "../world/walls/tree/layout.ts";
import { isCorner } from "./corners.ts";
import { Terrain } from "./terrain.ts";

export class Sweep {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static gaps: F64 = NO_F64;
  /** By squared distance: nodes, and arcs as minus their place in `arcs`. */
  static queue: F64 = NO_F64;
  /** Pairs: the two bearings of a wall, or the bearing of an end and -1 less its number. */
  static arcs: F64 = NO_F64;
  /** What may be in sight: enabled walls, and their ends by rising distance. */
  static walls: F64 = NO_F64;
  static ends: F64 = NO_F64;
  static wantsCorners: bool = false;
  /** The bearing of the last wall found to end at the point, or -1. */
  static spoke: f64 = NaN;
  /** Nothing is in sight from this far on. */
  static horizon: f64 = NaN;
  /** The box round every wall, enabled or not, that may be in sight, measured from the point. */
  static minX: f64 = NaN;
  static minY: f64 = NaN;
  static maxX: f64 = NaN;
  static maxY: f64 = NaN;
}

export function reserveSweep(): void {
  Sweep.gaps = newList(64);
  Sweep.queue = newList(256);
  Sweep.arcs = newList(1024);
  Sweep.walls = newList(256);
  Sweep.ends = newList(256);
}

const NEARLY_STRAIGHT: f64 = 1e-6;

function mayShow(from: f64, to: f64): bool {
  return isArcOpen(Sweep.gaps, from < BLUR ? 4 - BLUR : from - BLUR, to > 4 - BLUR ? BLUR : to + BLUR);
}

function queueNode(node: i32): void {
  const boxes = WallTree.boxes;
  const dx = maxOf(maxOf(boxes[4 * node] - Sweep.x, Sweep.x - boxes[4 * node + 2]), 0);
  const dy = maxOf(maxOf(boxes[4 * node + 1] - Sweep.y, Sweep.y - boxes[4 * node + 3]), 0);
  if (dx + dy === 0) visit(node);
  else Sweep.queue = push(Sweep.queue, dx * dx + dy * dy, node);
}

/** For a box that does not hold the point. */
function mayShowBox(node: i32): bool {
  const left = WallTree.boxes[4 * node] - Sweep.x;
  const bottom = WallTree.boxes[4 * node + 1] - Sweep.y;
  const right = WallTree.boxes[4 * node + 2] - Sweep.x;
  const top = WallTree.boxes[4 * node + 3] - Sweep.y;
  const nearX = left > 0 ? left : right;
  const nearY = bottom > 0 ? bottom : top;
  const from = bearing(bottom > 0 ? right : top < 0 ? left : nearX, left > 0 ? bottom : right < 0 ? top : nearY);
  const to = bearing(bottom > 0 ? left : top < 0 ? right : nearX, left > 0 ? top : right < 0 ? bottom : nearY);
  return mayShow(from, to);
}

function queueArc(squaredDistance: f64, first: f64, second: f64): void {
  Sweep.queue = push(Sweep.queue, squaredDistance, -endOf(Sweep.arcs));
  Sweep.arcs = append(Sweep.arcs, first, second);
}

function queueEnd(end: i32, squaredDistance: f64, towards: f64): void {
  if (squaredDistance > 0 && (!Sweep.wantsCorners || isCorner(end)))
    queueArc(squaredDistance, towards, toFloat(-1 - end));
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
  const ax = walls[4 * wall] - Sweep.x;
  const ay = walls[4 * wall + 1] - Sweep.y;
  const bx = walls[4 * wall + 2] - Sweep.x;
  const by = walls[4 * wall + 3] - Sweep.y;
  const a = bearing(ax, ay);
  const b = bearing(bx, by);
  const turn = ax * by - ay * bx;
  const aDistance = ax * ax + ay * ay;
  const bDistance = bx * bx + by * by;
  // A wall in line with the point hides nothing, and rounding could turn its arc inside out.
  const edgeOn = Math.abs(turn) <= 4 * Terrain.slack * (Math.abs(bx - ax) + Math.abs(by - ay)) || a === b;
  const from = turn > 0 ? a : b;
  const to = turn > 0 ? b : a;
  if (!edgeOn && !mayShow(from, to)) return;
  Sweep.minX = minOf(Sweep.minX, minOf(ax, bx));
  Sweep.minY = minOf(Sweep.minY, minOf(ay, by));
  Sweep.maxX = maxOf(Sweep.maxX, maxOf(ax, bx));
  Sweep.maxY = maxOf(Sweep.maxY, maxOf(ay, by));
  if (Walls.stops[wall] === 0) return;
  Sweep.walls = appendIndex(Sweep.walls, wall);
  if (Sweep.wantsCorners && (aDistance === 0) !== (bDistance === 0)) closeWedge(aDistance === 0 ? b : a);
  queueEnd(2 * wall, aDistance, a);
  queueEnd(2 * wall + 1, bDistance, b);
  if (!edgeOn && (from < to ? to - from : to - from + 4) < 3) queueArc(maxOf(aDistance, bDistance), from, to);
}

function visit(node: i32): void {
  if (node < WallTree.leaves) {
    queueNode(2 * node);
    queueNode(2 * node + 1);
  } else {
    for (let at = firstOfLeaf(node), end = endOfLeaf(node); at < end; at++) visitWall(WallTree.items[at]);
  }
}

function startSweep(x: f64, y: f64): void {
  Sweep.x = x;
  Sweep.y = y;
  Sweep.spoke = -1;
  Sweep.minX = 0;
  Sweep.minY = 0;
  Sweep.maxX = 0;
  Sweep.maxY = 0;
  openGaps(Sweep.gaps, 0, 4);
  setEnd(Sweep.queue, FIRST);
  setEnd(Sweep.arcs, FIRST);
  setEnd(Sweep.walls, FIRST);
  setEnd(Sweep.ends, FIRST);
  if (Walls.count > 0) queueNode(1);
}

/** Finds what may be in sight nearer than `range`: all ends, or only those that a path may bend at. */
export function sweep(x: f64, y: f64, range: f64, wantsCorners: bool): void {
  Sweep.wantsCorners = wantsCorners;
  startSweep(x, y);
  Sweep.horizon = range;
  while (leastKey(Sweep.queue) < Sweep.horizon * Sweep.horizon) {
    const key = Sweep.queue[FIRST];
    const item = pop(Sweep.queue);
    if (item < 0) {
      const first = Sweep.arcs[-item];
      const second = Sweep.arcs[1 - item];
      if (second >= 0) Sweep.gaps = closeArc(Sweep.gaps, first, second);
      else if (mayShow(first, first)) Sweep.ends = appendIndex(Sweep.ends, nearestInt(-1 - second));
    } else if (mayShowBox(item)) {
      visit(item);
    }
    if (endOf(Sweep.gaps) > FIRST) continue;
    Sweep.horizon = minOf(Math.sqrt(key), range);
    break;
  }
}
