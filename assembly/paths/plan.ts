// The entry points. A job calls `beginPlanning`, then `usePlanningCache` for each radius, then plans.

import { append, endOf, FIRST, newList } from "../primitives/list.ts";
import { toFloat } from "../primitives/math.ts";
import type { F64, I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { Avoided, useDiscs, useNoDiscs } from "./circles.ts";
import { forgetLastBlocker } from "./clearance.ts";
import { reserveBorders, TAKEN_RADIUS, TAKEN_SIZE } from "./cover/borders.ts";
import { Hideout, reserveHideout, searchCover } from "./cover/search.ts";
import { reserveSpans } from "./cover/spans.ts";
import { reserveDiscTree } from "./disc-tree.ts";
import { findFootings, fits, reserveFootings, startFrom, startsOutsideDiscs } from "./footings.ts";
import { useCache, useSalt } from "./graph/cache.ts";
import { reserveDetours } from "./graph/detours.ts";
import { useEdits } from "./graph/edits.ts";
import { reserveLinkList } from "./graph/link-list.ts";
import { reserveLinks } from "./graph/links.ts";
import { reserveSectors } from "./graph/sectors.ts";
import { aimAtNearest, leaveDiscs } from "./nearest.ts";
import { RAY_SIZE, RAY_TAG } from "./rays.ts";
import { reserveBends } from "./route/bends.ts";
import { drawRoute } from "./route/draw.ts";
import { findRoute } from "./route/find.ts";
import {
  addPoint,
  beginRouteAt,
  Polyline,
  reservePolyline,
  routeExposure,
  routeLength,
  tidyRoute,
} from "./route/polyline.ts";
import { reserveFence } from "./search/fence.ts";
import {
  addStart,
  addTarget,
  addTargetPlace,
  clearStarts,
  clearTargets,
  PathSearch,
  reserveLabels,
} from "./search/labels.ts";
import { searchForAll } from "./search/search.ts";
import { BestPath, wantAllTargets } from "./search/targets.ts";
import { Sight, useNoEnemies } from "./sight/enemies.ts";
import { reserveExposure } from "./sight/exposure.ts";
import { reserveSweep } from "./sweep.ts";
import { Traveller, useTraveller } from "./traveller.ts";

/** What `copyPlan` writes after the points. */
export const PLAN_LENGTH: i32 = 0;
export const PLAN_EXPOSURE: i32 = 1;
export const PLAN_PEEK_X: i32 = 2;
export const PLAN_PEEK_Y: i32 = 3;
export const PLAN_PEEK_ENEMY: i32 = 4;
export const PLAN_SIZE: i32 = 5;

class FinishedPlan {
  static exposure: f64 = NaN;
}

/** `edits` and `editCount` are as in graph/edits.ts. There are no enemies and no discs, until `useEnemies` and `avoidDiscs`. */
export function beginPlanning(edits: F64, editCount: i32): void {
  useEdits(edits, editCount);
  useNoEnemies();
  useNoDiscs();
  forgetLastBlocker();
  wantAllTargets(false);
  reserveSweep();
  reserveSectors();
  reserveLinkList();
  reserveLinks();
  reserveLabels();
  reserveFence();
  reserveFootings();
  reserveBends();
  reservePolyline();
  reserveExposure();
  reserveSpans();
  reserveBorders();
  reserveHideout();
}

export function avoidDiscs(table: Table): void {
  useDiscs(table);
  reserveDiscTree();
  reserveLabels();
  reserveFence();
  reserveDetours();
}

export function usePlanningCache(radius: f64, salt: i32, log: F64, buckets: I32): void {
  useTraveller(radius);
  useSalt(salt);
  useCache(log, buckets);
}

/** Gives how many numbers the route's points take. */
function finishRoute(x: f64, y: f64): i32 {
  const stepsClear = beginRouteAt(x, y);
  FinishedPlan.exposure = Sight.count > 0 ? routeExposure() : 0.0;
  tidyRoute(stepsClear);
  return endOf(Polyline.points) - FIRST;
}

/** Draws the route from the starts to a point itself. */
function routeTo(x: f64, y: f64, toll: f64, limit: f64): bool {
  const places = findFootings(x, y, Avoided.count);
  clearTargets();
  for (let at = FIRST; at < endOf(places); at += 2) addTargetPlace(places[at], places[at + 1]);
  if (!findRoute(limit, toll)) return false;
  Polyline.points[FIRST] = x;
  Polyline.points[FIRST + 1] = y;
  return true;
}

/** Plans a path, or with `nearest` one that gets as near as can be. Gives how many numbers its points take, or 0 for none. */
export function planPath(x: f64, y: f64, toX: f64, toY: f64, exposureCost: f64, nearest: bool): i32 {
  const toll = Sight.count > 0 ? exposureCost : 0.0;
  const goalFits = fits(toX, toY, Avoided.count);
  if (!(goalFits || nearest) || !startFrom(x, y, 0)) return 0;
  let wayOut = newList(16);
  if (Avoided.count > 0 && !startsOutsideDiscs()) {
    if (!leaveDiscs(toX, toY)) return 0;
    const points = Polyline.points;
    for (let k = FIRST + 2; k < endOf(points); k += 2) wayOut = append(wayOut, points[k], points[k + 1]);
    clearStarts();
    addStart(points[FIRST], points[FIRST + 1]);
  }
  if (!(goalFits && routeTo(toX, toY, toll, Infinity))) {
    if (!nearest) return 0;
    aimAtNearest(toX, toY);
    if (!findRoute(Infinity, toll)) return 0;
  }
  for (let k = FIRST; k < endOf(wayOut); k += 2) addPoint(wayOut[k], wayOut[k + 1]);
  return finishRoute(x, y);
}

/** As `planPath`, to the nearest cover that overlaps none of the places in `taken`. */
export function planCover(x: f64, y: f64, range: f64, peeks: bool, taken: F64, takenEnd: i32): i32 {
  if (!startFrom(x, y, 0) || !searchCover(range, peeks, taken, takenEnd)) return 0;
  drawRoute();
  // An agent that is hidden where it rests stays exactly there.
  if (BestPath.cost === 0 && fits(x, y, 0)) {
    Polyline.points[FIRST] = x;
    Polyline.points[FIRST + 1] = y;
  }
  return finishRoute(x, y);
}

/** As `planPath`, to a place of cover, if the way there is shorter than `limit`. */
export function planWalk(x: f64, y: f64, toX: f64, toY: f64, limit: f64): i32 {
  return startFrom(x, y, 0) && routeTo(toX, toY, 0, limit) ? finishRoute(x, y) : 0;
}

/** Writes the length of the walk to each place in `taken`, or `limit` where it is no shorter. */
export function measureWalks(x: f64, y: f64, limit: f64, taken: F64, count: i32, lengths: F64): void {
  startFrom(x, y, 0);
  clearTargets();
  for (let at = 0; at < TAKEN_SIZE * count; at += TAKEN_SIZE) {
    // One that is too small for the agent is not sought.
    addTarget(taken[at], taken[at + 1], 1, 0, 0, taken[at + TAKEN_RADIUS] < Traveller.radius ? 0.0 : limit);
  }
  searchForAll(limit);
  for (let k = 0; k < count; k++) lengths[k] = PathSearch.targets[FIRST + RAY_SIZE * k + RAY_TAG];
}

/** Writes the points from start to goal, then the `PLAN_` fields. */
export function copyPlan(out: F64): void {
  const size = endOf(Polyline.points) - FIRST;
  for (let k = 0; k < size; k++) out[k] = Polyline.points[FIRST + ((size - 1 - k) ^ 1)];
  out[size + PLAN_LENGTH] = routeLength();
  out[size + PLAN_EXPOSURE] = FinishedPlan.exposure;
  out[size + PLAN_PEEK_X] = Hideout.peekX;
  out[size + PLAN_PEEK_Y] = Hideout.peekY;
  out[size + PLAN_PEEK_ENEMY] = toFloat(Hideout.peekEnemy);
}
