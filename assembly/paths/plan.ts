// The entry points. A job calls `beginPlanning`, then `usePlanningCache` for each radius, then plans.

import { endOf, FIRST } from "../primitives/list.ts";
import { toFloat } from "../primitives/math.ts";
import type { F64, I32 } from "../primitives/memory.ts";
import { useCache } from "./cache.ts";
import { LastBlocker } from "./clearance.ts";
import { reserveCorners } from "./corners.ts";
import { Hideout, reserveCover, searchCover } from "./cover.ts";
import { easeRoute, reserveFlank } from "./flank.ts";
import { findFootings, fits, reserveFootings } from "./footing.ts";
import { reserveLinks } from "./links.ts";
import { beginRouteAt, drawRoute, Polyline, reserveRoute, routeExposure, routeLength, tidyRoute } from "./route.ts";
import { BestPath, PathSearch, reserveSearch, search } from "./search.ts";
import { Sight, useNoEnemies } from "./sight.ts";
import { reserveSpans } from "./spans.ts";
import { reserveSweep } from "./sweep.ts";
import { useRadius } from "./terrain.ts";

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

export function beginPlanning(): void {
  LastBlocker.wall = -1;
  useNoEnemies();
  reserveSearch();
  reserveSweep();
  reserveCorners();
  reserveLinks();
  reserveSpans();
  reserveFootings();
  reserveRoute();
  reserveFlank();
  reserveCover();
}

export function usePlanningCache(radius: f64, log: F64, slots: I32): void {
  useRadius(radius);
  useCache(log, slots);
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
  if (endOf(PathSearch.starts) === FIRST || !searchCover(range, peeks, taken, takenEnd)) return 0;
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
