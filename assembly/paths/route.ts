// The best path as corner points. Each arc becomes a polygon drawn outside it, so clearance is never lost.

import { Away, lengthOf } from "../geometry/segment.ts";
import { append, endOf, FIRST, newList, setEnd } from "../primitives/list.ts";
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { distanceFromWall } from "../world/walls/query.ts";
import { Walls } from "../world/walls/state.ts";
import { nextWall } from "../world/walls/tree/walk.ts";
import { depthInBounds, isClear } from "./clearance.ts";
import { fits } from "./footing.ts";
import { firstWallNear, Leg, setLeg, setTangent } from "./leg.ts";
import { sideOf } from "./links.ts";
import { BestPath, LABEL_NODE, LABEL_PARENT, LABEL_TURN, LABEL_X, LABEL_Y, PathSearch } from "./search.ts";
import { exposureOf } from "./sight.ts";
import { Terrain } from "./terrain.ts";

/** Radians of arc for one corner point, at first. Such a point lies under 9% of the radius outside the arc. */
const COARSE_TURN: f64 = 0.8;
/** Arcs are cut finer until the polygons add no more than this share to the path's length. */
const MOST_EXCESS: f64 = 0.005;
/** A polygon this fine strays from its arc by less than the slack. */
const FINEST_TURN: f64 = 1e-7;

/** Register: the route being drawn. */
export class Polyline {
  /** x, y pairs, from the goal back to the start. */
  static points: F64 = NO_F64;
  static mostTurn: f64 = NaN;
  /** The centre of the arc in hand, and whether it is so near something else that its polygon needs checking. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  static isTight: bool = false;
}

export function reserveRoute(): void {
  Polyline.points = newList(256);
}

function isTight(x: f64, y: f64): bool {
  const reach = 2.1 * Terrain.body;
  for (let wall = firstWallNear(x, y, reach); wall >= 0; wall = nextWall()) {
    const distance = distanceFromWall(wall, x, y);
    if (distance > 0 && distance < reach) return true;
  }
  return depthInBounds(x, y) < reach;
}

/** Whether a path may be drawn between two points, the first of which is known to be in bounds. */
export function mayJoin(x: f64, y: f64, toX: f64, toY: f64): bool {
  setLeg(x, y, toX, toY);
  return depthInBounds(toX, toY) >= Terrain.radius - 4 * Terrain.slack && isClear(4);
}

/** Adds the polygon for the arc from direction a to direction b, `turn` radians anticlockwise. */
function addArc(ax: f64, ay: f64, bx: f64, by: f64, turn: f64): void {
  const radius = Terrain.body;
  const size = Math.abs(turn);
  if (size <= Polyline.mostTurn) {
    const scale = radius / (1 + ax * bx + ay * by);
    const x = Polyline.x + scale * (ax + bx);
    const y = Polyline.y + scale * (ay + by);
    const isSafe = !Polyline.isTight || size < FINEST_TURN;
    if (
      isSafe ||
      (mayJoin(Polyline.x + radius * ax, Polyline.y + radius * ay, x, y) &&
        mayJoin(Polyline.x + radius * bx, Polyline.y + radius * by, x, y))
    ) {
      Polyline.points = append(Polyline.points, x, y);
      return;
    }
  }
  // The sum of the directions vanishes at a half turn, and their difference at none.
  const middleX = size < 2 ? ax + bx : turn * (by - ay);
  const middleY = size < 2 ? ay + by : turn * (ax - bx);
  const length = lengthOf(middleX, middleY);
  addArc(ax, ay, middleX / length, middleY / length, turn / 2);
  addArc(middleX / length, middleY / length, bx, by, turn / 2);
}

/** Draws the best path, and gives its length with true arcs. */
function draw(): f64 {
  const labels = PathSearch.labels;
  let parent = BestPath.parent;
  let turn = BestPath.turn;
  let laterTurn: f64 = 0;
  let x = BestPath.x;
  let y = BestPath.y;
  let side: f64 = 0;
  let leaveX: f64 = 0;
  let leaveY: f64 = 0;
  let length: f64 = 0;
  setEnd(Polyline.points, FIRST);
  Polyline.points = append(Polyline.points, x, y);
  while (parent !== 0) {
    const label = parent >> 1;
    const node = nearestInt(labels[label + LABEL_NODE]);
    const leaving = node < 0 ? 0.0 : sideOf(parent);
    setTangent(labels[label + LABEL_X], labels[label + LABEL_Y], leaving * Terrain.radius, x, y, side * Terrain.radius);
    const rightX = Leg.uy;
    const rightY = -Leg.ux;
    length += Leg.length + Terrain.radius * Math.abs(turn);
    if (side !== 0) {
      Polyline.x = x;
      Polyline.y = y;
      Polyline.isTight = isTight(x, y);
      addArc(leaveX, leaveY, side * rightX, side * rightY, -laterTurn);
    }
    leaveX = leaving * rightX;
    leaveY = leaving * rightY;
    x = labels[label + LABEL_X];
    y = labels[label + LABEL_Y];
    side = sideOf(node);
    laterTurn = turn;
    turn = labels[label + LABEL_TURN];
    parent = nearestInt(labels[label + LABEL_PARENT]);
  }
  Polyline.points = append(Polyline.points, x, y);
  return length;
}

export function routeLength(): f64 {
  const points = Polyline.points;
  let length: f64 = 0;
  for (let k = endOf(points) - 4; k >= FIRST; k -= 2)
    length += lengthOf(points[k] - points[k + 2], points[k + 1] - points[k + 3]);
  return length;
}

export function routeExposure(): f64 {
  const points = Polyline.points;
  let exposure: f64 = 0;
  for (let k = endOf(points) - 4; k >= FIRST; k -= 2)
    exposure += exposureOf(points[k + 2], points[k + 3], points[k], points[k + 1]);
  return exposure;
}

/** Draws the best path with as few points as its length allows. */
export function drawRoute(): void {
  Polyline.mostTurn = COARSE_TURN;
  // A quarter of the coarse turn adds under 0.4% to an arc.
  for (let round = 0; round < 3; round++) {
    if (draw() * (1 + MOST_EXCESS) >= routeLength()) return;
    Polyline.mostTurn /= 2;
  }
}

/** Makes the route begin at the agent itself, with a leg of its own where that overlaps a wall. */
export function beginRouteAt(x: f64, y: f64): void {
  const last = endOf(Polyline.points) - 2;
  if ((Polyline.points[last] === x && Polyline.points[last + 1] === y) || fits(x, y)) setEnd(Polyline.points, last);
  Polyline.points = append(Polyline.points, x, y);
}

/** Moves a point's path from the tiny circles onto the corners themselves. */
function snapToCorners(): void {
  const points = Polyline.points;
  const reach = 1.2 * Terrain.body;
  for (let k = FIRST + 2; k < endOf(points) - 2; k += 2) {
    const x = points[k];
    const y = points[k + 1];
    for (let wall = firstWallNear(x, y, reach); wall >= 0; wall = nextWall()) {
      if (distanceFromWall(wall, x, y) > reach || Away.end < 0) continue;
      points[k] = Walls.segments[4 * wall + 2 * Away.end];
      points[k + 1] = Walls.segments[4 * wall + 2 * Away.end + 1];
      break;
    }
  }
}

/** Drops the points where the route does not bend. */
export function tidyRoute(): void {
  if (Terrain.isPoint) snapToCorners();
  const points = Polyline.points;
  const last = endOf(points) - 2;
  let kept = FIRST + 2;
  for (let k = kept; k <= last; k += 2) {
    if (k < last) {
      const inX = points[k] - points[kept - 2];
      const inY = points[k + 1] - points[kept - 1];
      const outX = points[k + 2] - points[k];
      const outY = points[k + 3] - points[k + 1];
      if (inX * outY === inY * outX && inX * outX + inY * outY >= 0) continue;
    }
    points[kept++] = points[k];
    points[kept++] = points[k + 1];
  }
  setEnd(points, kept);
}
