// A path as corner points.

import { lengthOf } from "../../geometry/segment.ts";
import { append, endOf, FIRST, newList, setEnd } from "../../primitives/list.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { nextWall } from "../../world/walls/tree/walk.ts";
import { centreX, centreY, fullRadiusOf } from "../circles.ts";
import { fits } from "../footings.ts";
import { firstWallNear } from "../leg.ts";
import { exposureOf } from "../sight/exposure.ts";
import { Traveller } from "../traveller.ts";

/** Register: the route being drawn. */
export class Polyline {
  /** x, y pairs, from the goal back to the start. */
  static points: F64 = NO_F64;
  static spare: F64 = NO_F64;
}

export function reservePolyline(): void {
  Polyline.points = newList(256);
  Polyline.spare = newList(64);
}

export function addPoint(x: f64, y: f64): void {
  Polyline.points = append(Polyline.points, x, y);
}

export function routeLength(): f64 {
  const points = Polyline.points;
  let length: f64 = 0;
  for (let k = endOf(points) - 4; k >= FIRST; k -= 2) {
    length += lengthOf(points[k] - points[k + 2], points[k + 1] - points[k + 3]);
  }
  return length;
}

export function routeExposure(): f64 {
  const points = Polyline.points;
  let exposure: f64 = 0;
  for (let k = endOf(points) - 4; k >= FIRST; k -= 2) {
    exposure += exposureOf(points[k + 2], points[k + 3], points[k], points[k + 1], Infinity);
  }
  return exposure;
}

/** Makes the route begin at the agent itself, with a leg of its own where that overlaps a wall. Says if it has. */
export function beginRouteAt(x: f64, y: f64): bool {
  const last = endOf(Polyline.points) - 2;
  const stepsClear = (Polyline.points[last] !== x || Polyline.points[last + 1] !== y) && !fits(x, y, 0);
  if (!stepsClear) setEnd(Polyline.points, last);
  addPoint(x, y);
  return stepsClear;
}

/** Moves a bend of a point's path from a tiny circle onto the corner itself. */
function snapToCorner(points: F64, at: i32): void {
  const x = points[at];
  const y = points[at + 1];
  let nearest = -1;
  let least: f64 = Infinity;
  for (let wall = firstWallNear(x, y, 0); wall >= 0; wall = nextWall()) {
    for (let end = 2 * wall; end < 2 * wall + 2; end++) {
      const distance = lengthOf(centreX(end) - x, centreY(end) - y);
      if (distance > 1.2 * fullRadiusOf(end) || distance > least || (distance === least && end > nearest)) continue;
      nearest = end;
      least = distance;
    }
  }
  if (nearest < 0) return;
  points[at] = centreX(nearest);
  points[at + 1] = centreY(nearest);
}

/** Drops the points where the route does not bend, but for the end of a step clear, by which `isWalkable` knows one. */
export function tidyRoute(stepsClear: bool): void {
  const points = Polyline.points;
  const last = endOf(points) - 2;
  for (let k = FIRST + 2; k < last && Traveller.radius === 0; k += 2) snapToCorner(points, k);
  let kept = FIRST + 2;
  for (let k = kept; k <= last; k += 2) {
    if (k < last) {
      const inX = points[k] - points[kept - 2];
      const inY = points[k + 1] - points[kept - 1];
      const outX = points[k + 2] - points[k];
      const outY = points[k + 3] - points[k + 1];
      const isNeeded = stepsClear && k === last - 2 && (inX !== 0 || inY !== 0);
      if (!isNeeded && inX * outY === inY * outX && inX * outX + inY * outY >= 0) continue;
    }
    points[kept++] = points[k];
    points[kept++] = points[k + 1];
  }
  setEnd(points, kept);
}
