// What enemies see. Sight changes only at a wall, at the limit of an enemy's range, and at a shadow's edge: the ray
// that carries on past a wall's end. So a line cut at all of those is seen or unseen piece by piece, slits included.

import { openGaps } from "../geometry/gaps.ts";
import { lengthOf } from "../geometry/segment.ts";
import { appendIndex, endOf, FIRST, newList } from "../primitives/list.ts";
import { minInt } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import type { Table } from "../primitives/table.ts";
import { Walls } from "../world/walls/state.ts";
import { castBeside, LastBlocker } from "./clearance.ts";
import { Leg, setLeg, setRay } from "./leg.ts";
import { alongLeg, appendRay, cutByCircle, cutByRay, leftOfLeg, RAY_SIZE, RAY_TAG, Spans } from "./spans.ts";
import { Sweep, sweep } from "./sweep.ts";

export const ENEMY_X: i32 = 0;
export const ENEMY_Y: i32 = 1;
export const ENEMY_RANGE: i32 = 2;
/** Its range, or less once it is known to be walled in. */
const ENEMY_HORIZON: i32 = 3;
const ENEMY_SIZE: i32 = 4;

/** An enemy's view: where its edges and its walls begin and end, and 1 more than its own `LastBlocker`. All 0 until it is needed. */
const VIEW_EDGES: i32 = 0;
const VIEW_WALLS: i32 = 2;
const VIEW_BLOCKER: i32 = 4;
const VIEW_SIZE: i32 = 5;

export class Sight {
  static count: i32 = 0;
  static enemies: F64 = NO_F64;
  /** Rays, tagged 1 where the shadow is on their left and -1 on their right. */
  static edges: F64 = NO_F64;
  /** The walls that may be in their sight. */
  static walls: F64 = NO_F64;
  static views: I32 = NO_I32;
  /** The enemy that last saw a point, and is asked first about the next. */
  static witness: i32 = 0;
}

export function useNoEnemies(): void {
  Sight.count = 0;
}

export function useEnemies(table: Table): void {
  const count = table.count;
  Sight.count = count;
  Sight.witness = 0;
  Sight.enemies = allocF64(ENEMY_SIZE * count);
  Sight.edges = newList(256);
  Sight.walls = newList(256);
  Sight.views = allocI32(VIEW_SIZE * count);
  Sight.views.fill(0, 0, VIEW_SIZE * count);
  for (let enemy = 0; enemy < count; enemy++) {
    for (let field = 0; field < ENEMY_SIZE; field++)
      Sight.enemies[ENEMY_SIZE * enemy + field] = table.at(minInt(field, ENEMY_RANGE), enemy);
  }
}

// @inline
export function enemyAt(enemy: i32, field: i32): f64 {
  return Sight.enemies[ENEMY_SIZE * enemy + field];
}

/** How far a point is outside an enemy's range. */
export function beyondRange(enemy: i32, x: f64, y: f64): f64 {
  return lengthOf(x - enemyAt(enemy, ENEMY_X), y - enemyAt(enemy, ENEMY_Y)) - enemyAt(enemy, ENEMY_RANGE);
}

/** Whether the leg comes within `reach` of an enemy's range. */
export function isLegInRange(enemy: i32, reach: f64): bool {
  const x = enemyAt(enemy, ENEMY_X);
  const y = enemyAt(enemy, ENEMY_Y);
  const range = enemyAt(enemy, ENEMY_HORIZON) + reach;
  const along = alongLeg(x, y);
  return Math.abs(leftOfLeg(x, y)) <= range && along >= -range && along <= Leg.length + range;
}

function castFrom(enemy: i32, dx: f64, dy: f64, side: f64, limit: f64): f64 {
  const views = Sight.views;
  const view = VIEW_SIZE * enemy;
  const x = enemyAt(enemy, ENEMY_X);
  const y = enemyAt(enemy, ENEMY_Y);
  const legBlocker = LastBlocker.wall;
  LastBlocker.wall = views[view + VIEW_BLOCKER] - 1;
  const time = castBeside(
    x,
    y,
    dx,
    dy,
    side,
    limit,
    Sight.walls,
    views[view + VIEW_WALLS],
    views[view + VIEW_WALLS + 1],
  );
  views[view + VIEW_BLOCKER] = LastBlocker.wall + 1;
  LastBlocker.wall = legBlocker;
  return time;
}

function addEdge(enemy: i32, end: i32): void {
  const walls = Walls.segments;
  const x = enemyAt(enemy, ENEMY_X);
  const y = enemyAt(enemy, ENEMY_Y);
  const dx = walls[2 * end] - x;
  const dy = walls[2 * end + 1] - y;
  const wallLeft = dx * (walls[2 * (end ^ 1) + 1] - y) - dy * (walls[2 * (end ^ 1)] - x);
  if (wallLeft === 0) return;
  const shadow: f64 = wallLeft > 0 ? 1 : -1;
  const edges = Sight.edges;
  // The ends of a joint come one after the other.
  const last = endOf(edges) - RAY_SIZE;
  const repeats =
    last >= Sight.views[VIEW_SIZE * enemy + VIEW_EDGES] &&
    edges[last] === walls[2 * end] &&
    edges[last + 1] === walls[2 * end + 1];
  if (repeats && edges[last + RAY_TAG] === shadow) return;
  const distance = lengthOf(dx, dy);
  const reach = castFrom(enemy, dx, dy, -shadow, enemyAt(enemy, ENEMY_RANGE) / distance);
  if (reach <= 1) return;
  Sight.edges = appendRay(
    edges,
    walls[2 * end],
    walls[2 * end + 1],
    dx / distance,
    dy / distance,
    (reach - 1) * distance,
    shadow,
  );
}

/** Works out an enemy's view, and leaves the leg as it is. */
function look(enemy: i32): void {
  const views = Sight.views;
  const view = VIEW_SIZE * enemy;
  const x = Leg.x;
  const y = Leg.y;
  const ux = Leg.ux;
  const uy = Leg.uy;
  const length = Leg.length;
  sweep(enemyAt(enemy, ENEMY_X), enemyAt(enemy, ENEMY_Y), enemyAt(enemy, ENEMY_RANGE), false);
  Sight.enemies[ENEMY_SIZE * enemy + ENEMY_HORIZON] = Sweep.horizon;
  views[view + VIEW_WALLS] = endOf(Sight.walls);
  for (let k = FIRST; k < endOf(Sweep.walls); k++) Sight.walls = appendIndex(Sight.walls, nearestInt(Sweep.walls[k]));
  views[view + VIEW_WALLS + 1] = endOf(Sight.walls);
  views[view + VIEW_EDGES] = endOf(Sight.edges);
  for (let k = FIRST; k < endOf(Sweep.ends); k++) addEdge(enemy, nearestInt(Sweep.ends[k]));
  views[view + VIEW_EDGES + 1] = endOf(Sight.edges);
  setRay(x, y, ux, uy, length);
}

/** Where an enemy's edges begin in `Sight.edges`. */
export function firstEdge(enemy: i32): i32 {
  if (endOfEdges(enemy) === 0) look(enemy);
  return Sight.views[VIEW_SIZE * enemy + VIEW_EDGES];
}

// @inline
export function endOfEdges(enemy: i32): i32 {
  return Sight.views[VIEW_SIZE * enemy + VIEW_EDGES + 1];
}

/** Whether an enemy would see a point if its range were longer by `reach`. */
export function sees(enemy: i32, x: f64, y: f64, reach: f64): bool {
  const dx = x - enemyAt(enemy, ENEMY_X);
  const dy = y - enemyAt(enemy, ENEMY_Y);
  return lengthOf(dx, dy) <= enemyAt(enemy, ENEMY_HORIZON) + reach && castFrom(enemy, dx, dy, 1, 1) === 1;
}

export function isSeen(x: f64, y: f64, reach: f64): bool {
  for (let asked = 0; asked < Sight.count; asked++) {
    if (sees(Sight.witness, x, y, reach)) return true;
    Sight.witness = Sight.witness + 1 < Sight.count ? Sight.witness + 1 : 0;
  }
  return false;
}

/** Cuts the leg wherever an enemy's sight of the line `aside` to its left may change. */
export function cutBySight(enemy: i32, aside: f64): void {
  cutByCircle(enemyAt(enemy, ENEMY_X), enemyAt(enemy, ENEMY_Y), enemyAt(enemy, ENEMY_RANGE), aside);
  for (let edge = firstEdge(enemy); edge < endOfEdges(enemy); edge += RAY_SIZE) cutByRay(Sight.edges, edge, aside);
}

/** How much of a move that crosses no wall some enemy sees. */
export function exposureOf(x: f64, y: f64, toX: f64, toY: f64): f64 {
  setLeg(x, y, toX, toY);
  const ux = Leg.ux;
  const uy = Leg.uy;
  openGaps(Spans.gaps, 0, Leg.length);
  for (let enemy = 0; enemy < Sight.count; enemy++) if (isLegInRange(enemy, 0)) cutBySight(enemy, 0);
  const gaps = Spans.gaps;
  let exposure: f64 = 0;
  for (let k = FIRST; k < endOf(gaps); k += 2) {
    const middle = 0.5 * (gaps[k] + gaps[k + 1]);
    if (isSeen(x + middle * ux, y + middle * uy, 0)) exposure += gaps[k + 1] - gaps[k];
  }
  return exposure;
}
