// The views along the ways of stations, each with links to the ways that go on from it. They depend on the walls alone,
// are drawn when a flood first comes by, and are kept from one goal to the next. No answer depends on which are kept.

import { lengthOf } from "../../geometry/segment.ts";
import { appendIndex, endOf, FIRST, newList, setEnd } from "../../primitives/list.ts";
import { maxOf, toFloat } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { Walls } from "../../world/walls/state.ts";
import { endOfLeaf, firstOfLeaf, WallTree } from "../../world/walls/tree/layout.ts";
import { addLink, Canvas, clearCanvas, drawWall, reserveCanvas } from "./draw.ts";
import { drawGates } from "./gates.ts";
import { Gauge } from "./gauge.ts";
import { mayShowSheaf, reserveSheaves } from "./sheaves.ts";
import * as s from "./stations.ts";
import { cornerAt, Stations } from "./stations.ts";
import * as v from "./view.ts";

/**
 * The way that a view looks along, or `STALE`. After its pieces come its links, each a way and a length. A station that
 * is in view but not grazed has its first way's complement: no walk goes on from there, but none to it is longer.
 */
export const WAY: i32 = v.KEEPER;
export const STALE: i32 = -1;

/** A view that has met no more walls than this is not worth the sheaves. */
const FEW_WALLS: i32 = 48;

class Glimpsed {
  /** How many walls have been drawn into the view. */
  static wallCount: i32 = 0;
  /** The walls' ends that may have stations in the view being drawn. */
  static ends: F64 = NO_F64;
}

export function reserveDrawing(): void {
  reserveCanvas();
  s.reserveStations();
  reserveSheaves();
  Glimpsed.ends = newList(256);
}

// @inline
function mayShow(minX: f64, minY: f64, maxX: f64, maxY: f64): bool {
  const reach = s.STAND_OFF * Gauge.radius;
  return v.viewOfBox(Canvas.view, FIRST, minX - reach, minY - reach, maxX + reach, maxY + reach) !== v.HIDDEN;
}

// @inline
function distanceToNode(node: i32): f64 {
  const boxes = WallTree.boxes;
  const x = Canvas.view[FIRST + v.X];
  const y = Canvas.view[FIRST + v.Y];
  return maxOf(
    maxOf(boxes[4 * node] - x, x - boxes[4 * node + 2]),
    maxOf(boxes[4 * node + 1] - y, y - boxes[4 * node + 3]),
  );
}

/** Whether a wall's end may have stations in view. */
// @inline
function mayShowEnd(end: i32): bool {
  const x = Walls.segments[2 * end];
  const y = Walls.segments[2 * end + 1];
  return Stations.corners[end] !== FIRST && mayShow(x, y, x, y);
}

function glimpseEnd(end: i32): void {
  if (!mayShowEnd(end)) return;
  Glimpsed.ends = appendIndex(Glimpsed.ends, end);
  drawGates(cornerAt(end));
}

/** Near walls come first, and hide most of the tree. */
function drawNode(node: i32): void {
  const boxes = WallTree.boxes;
  const isEmpty = boxes[4 * node] > boxes[4 * node + 2];
  if (isEmpty || !mayShow(boxes[4 * node], boxes[4 * node + 1], boxes[4 * node + 2], boxes[4 * node + 3])) return;
  if (Glimpsed.wallCount > FEW_WALLS && !mayShowSheaf(node, s.STAND_OFF * Gauge.radius)) return;
  if (node < WallTree.leaves) {
    const nearer = distanceToNode(2 * node) <= distanceToNode(2 * node + 1) ? 2 * node : 2 * node + 1;
    drawNode(nearer);
    drawNode(nearer ^ 1);
    return;
  }
  for (let at = firstOfLeaf(node), end = endOfLeaf(node); at < end; at++) {
    const wall = WallTree.items[at];
    if ((Walls.stops[wall] & STOPS_AGENTS) === 0) continue;
    drawWall(wall);
    Glimpsed.wallCount++;
    glimpseEnd(2 * wall);
    glimpseEnd(2 * wall + 1);
  }
}

/** Links the view to the stations of a wall's end that it shows. */
function linkCorner(end: i32): void {
  if (!mayShowEnd(end)) return;
  const corner = cornerAt(end);
  const list = Stations.list;
  let way = s.WAYS_PER_END * end;
  for (let at = corner + s.FIRST_STATION; at < nearestInt(list[corner]); at += s.STATION_SIZE, way += 2) {
    const dx = list[at + s.STATION_X] - Canvas.view[FIRST + v.X];
    const dy = list[at + s.STATION_Y] - Canvas.view[FIRST + v.Y];
    const length = lengthOf(dx, dy);
    if (Canvas.view[FIRST + v.SIDE] === 0 && length <= s.NOOK * Gauge.radius) {
      // A goal may lie inside the polygon, from where no line grazes it.
      addLink(way, length);
      addLink(way + 1, length);
    } else if (v.isInView(Canvas.view, FIRST, list[at + s.STATION_X], list[at + s.STATION_Y])) {
      const anticlockwise = dy * list[at + s.OUTWARD_X] - dx * list[at + s.OUTWARD_Y];
      addLink(!s.grazes(at, dx, dy) ? ~way : anticlockwise > 0 ? way : way + 1, length);
    }
  }
}

function finishView(): void {
  setEnd(Glimpsed.ends, FIRST);
  Glimpsed.wallCount = 0;
  if (Walls.count > 0) drawNode(1);
  for (let k = FIRST; k < endOf(Glimpsed.ends); k++) linkCorner(nearestInt(Glimpsed.ends[k]));
  const view = Canvas.view;
  v.fitBox(view, FIRST, Gauge.radius);
  view[FIRST + v.SIZE] = toFloat(endOf(view) - FIRST);
}

/** Leaves on the canvas the view from a goal along one of the axes, which is a quarter of all round. */
export function drawQuarter(x: f64, y: f64, quarter: i32): void {
  const sign = toFloat(1 - (quarter & 2));
  clearCanvas(x, y, (quarter & 1) === 0 ? sign : 0, (quarter & 1) === 0 ? 0 : sign, 1 + s.OVERLAP);
  finishView();
}

/** Leaves on the canvas the view along a way. */
export function drawWay(way: i32): void {
  const end = way >> s.WAY_BITS;
  const corner = cornerAt(end);
  const list = Stations.list;
  const at = corner + s.FIRST_STATION + s.STATION_SIZE * ((way & (s.WAYS_PER_END - 1)) >> 1);
  const side = toFloat(1 - 2 * (way & 1));
  const axisX = -side * list[at + s.OUTWARD_Y];
  const axisY = side * list[at + s.OUTWARD_X];
  clearCanvas(list[at + s.STATION_X], list[at + s.STATION_Y], axisX, axisY, list[at + s.SPREAD]);
  const view = Canvas.view;
  view[FIRST + v.CORNER_X] = Walls.segments[2 * end];
  view[FIRST + v.CORNER_Y] = Walls.segments[2 * end + 1];
  view[FIRST + v.SIDE] = side;
  view[FIRST + v.PASSAGE] = s.passageOf(corner);
  view[FIRST + WAY] = toFloat(way);
  finishView();
}

/** Whether a wall that comes or goes within a box can change a view: by hiding it, or by the stations that it has or crowds. */
export function bearsOn(views: F64, view: i32, minX: f64, minY: f64, maxX: f64, maxY: f64, radius: f64): bool {
  const x = views[view + v.CORNER_X];
  const y = views[view + v.CORNER_Y];
  // A station's number depends on the room at all those of its corner.
  const reach = 4 * s.STAND_OFF * radius;
  if (maxOf(maxOf(minX - x, x - maxX), maxOf(minY - y, y - maxY)) <= views[view + v.PASSAGE] + reach) return true;
  if (v.gapToBox(views, view, minX, minY, maxX, maxY) > reach) return false;
  return v.viewOfBox(views, view, minX - reach, minY - reach, maxX + reach, maxY + reach) !== v.HIDDEN;
}
