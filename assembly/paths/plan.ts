// The entry points. A job calls `beginPlanning`, then `usePlanningCache` for each radius, then plans.

import { endOf, FIRST, newList } from "../primitives/list.ts";
import { toFloat } from "../primitives/math.ts";
import { allocI32, type F64, type I32, type U8 } from "../primitives/memory.ts";
import { Cache } from "./cache.ts";
import { LastBlocker } from "./clearance.ts";
import { Corner } from "./corners.ts";
import { Hideout, searchCover } from "./cover.ts";
import { easeRoute, Flank } from "./flank.ts";
import { Footing, findFootings, fits } from "./footing.ts";
import { Links } from "./links.ts";
import { beginRouteAt, drawRoute, Polyline, routeExposure, routeLength, tidyRoute } from "./route.ts";
import { BestPath, PathSearch, search } from "./search.ts";
import { Sight } from "./sight.ts";
import { Spans } from "./spans.ts";
import { Sweep } from "./sweep.ts";
import { Terrain, useRadius, useTree } from "./terrain.ts";

/** What `copyPlan` writes after the points. */
export const PLAN_LENGTH: i32 = 0;
export const PLAN_EXPOSURE: i32 = 1;
export const PLAN_PEEK_X: i32 = 2;
export const PLAN_PEEK_Y: i32 = 3;
export const PLAN_PEEK_ENEMY: i32 = 4;
export const PLAN_SIZE: i32 = 5;

class Plan {
  static exposure: f64 = NaN;
}

export function beginPlanning(walls: F64, boxes: F64, enabled: U8, count: i32, leaves: i32): void {
  useTree(walls, boxes, count, leaves);
  Terrain.enabled = enabled;
  LastBlocker.wall = -1;
  Sight.count = 0;
  PathSearch.newest = allocI32(2 * count);
  PathSearch.spareNewest = allocI32(2 * count);
  PathSearch.labels = newList(8192);
  PathSearch.queue = newList(1024);
  PathSearch.spareQueue = newList(64);
  PathSearch.starts = newList(64);
  PathSearch.targets = newList(64);
  Sweep.gaps = newList(64);
  Sweep.queue = newList(256);
  Sweep.arcs = newList(1024);
  Sweep.walls = newList(256);
  Sweep.ends = newList(256);
  Corner.sectors = newList(64);
  Links.found = newList(256);
  Spans.gaps = newList(64);
  Footing.pushes = newList(64);
  Footing.nudges = newList(64);
  Polyline.points = newList(256);
  Flank.spare = newList(64);
  Hideout.queue = newList(256);
}

export function usePlanningCache(radius: f64, log: F64, slots: I32): void {
  useRadius(radius);
  Cache.log = log;
  Cache.slots = slots;
}

/** Gives how many numbers the route's points take. */
function finishRoute(x: f64, y: f64): i32 {
  beginRouteAt(x, y);
  Plan.exposure = Sight.count > 0 ? routeExposure() : 0.0;
  tidyRoute();
  return endOf(Polyline.points) - FIRST;
}

/** Plans a path that costs less than `limit`. Gives how many numbers its points take, or 0 for none. */
export function planPath(x: f64, y: f64, toX: f64, toY: f64, toll: f64, limit: f64): i32 {
  if (!fits(toX, toY)) return 0;
  PathSearch.starts = findFootings(PathSearch.starts, x, y);
  PathSearch.targets = findFootings(PathSearch.targets, toX, toY);
  PathSearch.isAimed = true;
  PathSearch.toll = Sight.count > 0 ? toll : 0.0;
  if (!search(limit)) return 0;
  drawRoute();
  if (PathSearch.toll > 0) easeRoute();
  Polyline.points[FIRST] = toX;
  Polyline.points[FIRST + 1] = toY;
  return finishRoute(x, y);
}

/** As `planPath`, to the nearest cover that overlaps none of the discs in `taken`. */
export function planCover(x: f64, y: f64, range: f64, peeks: bool, taken: F64, takenEnd: i32): i32 {
  PathSearch.starts = findFootings(PathSearch.starts, x, y);
  PathSearch.isAimed = false;
  PathSearch.toll = 0;
  Hideout.peeks = peeks;
  Hideout.taken = taken;
  Hideout.takenEnd = takenEnd;
  if (endOf(PathSearch.starts) === FIRST || !searchCover(range)) return 0;
  drawRoute();
  const points = Polyline.points;
  // An agent that is hidden where it rests stays exactly there.
  if (BestPath.cost === 0 && fits(x, y)) {
    points[FIRST] = x;
    points[FIRST + 1] = y;
  }
  return finishRoute(x, y);
}

/** Writes the points from start to goal, then the `PLAN_` fields. */
export function copyPlan(out: F64): void {
  const size = endOf(Polyline.points) - FIRST;
  for (let k = 0; k < size; k++) out[k] = Polyline.points[FIRST + ((size - 1 - k) ^ 1)];
  out[size + PLAN_LENGTH] = routeLength();
  out[size + PLAN_EXPOSURE] = Plan.exposure;
  out[size + PLAN_PEEK_X] = Hideout.peekX;
  out[size + PLAN_PEEK_Y] = Hideout.peekY;
  out[size + PLAN_PEEK_ENEMY] = toFloat(Hideout.peekEnemy);
}
