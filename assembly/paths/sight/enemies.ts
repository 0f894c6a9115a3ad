// What enemies see. A view is worked out when it is first needed. Its edges are where light meets shadow in open ground:
// the rays that carry on past walls' ends, and the lit faces of walls that agents can walk through.

import { bearing } from "../../geometry/angles.ts";
import { Away, lengthOf } from "../../geometry/segment.ts";
import { SLACK } from "../../geometry/tolerances.ts";
import { endOf, FIRST, newList, setEnd } from "../../primitives/list.ts";
import { maxOf, minInt, minOf } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import type { Table } from "../../primitives/table.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { Walls } from "../../world/walls/state.ts";
import { blurOfWall, distanceFromWall } from "../../world/walls/touch.ts";
import { appendRay } from "../rays.ts";
import { beginSweep, Sweep, sweepForWalls } from "../sweep.ts";
import {
  addFan,
  distanceAlong,
  Fans,
  reserveFans,
  WEDGE_DEPTH,
  WEDGE_NX,
  WEDGE_NY,
  WEDGE_SIZE,
  WEDGE_UX,
  WEDGE_UY,
  WEDGE_WALL,
  wedgeAt,
} from "./fan.ts";

export const ENEMY_X: i32 = 0;
export const ENEMY_Y: i32 = 1;
export const ENEMY_RANGE: i32 = 2;
/** Its range, or less once it is known to be walled in. */
export const ENEMY_HORIZON: i32 = 3;
const ENEMY_SIZE: i32 = 4;

/** Where an enemy's wedges and its edges begin and end. All 0 until it has looked. */
export const VIEW_WEDGES: i32 = 0;
export const VIEW_EDGES: i32 = 2;
/** 1 if it is on a wall but for rounding, so that `visible` may put it on either side. It is taken to see both. */
export const VIEW_IS_UNSURE: i32 = 4;
const VIEW_SIZE: i32 = 5;

export class Sight {
  static count: i32 = 0;
  static enemies: F64 = NO_F64;
  static views: I32 = NO_I32;
  /** The walls that hide. */
  static kinds: i32 = 0;
  /** Rays, tagged 1 where the shadow is on their left and -1 on their right. */
  static edges: F64 = NO_F64;
  /** The enemy that last saw a point, and is asked first about the next. */
  static witness: i32 = 0;
}

export function useNoEnemies(): void {
  Sight.count = 0;
}

export function useEnemies(table: Table, kinds: i32): void {
  const count = table.count;
  Sight.count = count;
  Sight.kinds = kinds;
  Sight.witness = 0;
  Sight.enemies = allocF64(ENEMY_SIZE * count);
  Sight.edges = newList(256);
  Sight.views = allocI32(VIEW_SIZE * count);
  Sight.views.fill(0, 0, VIEW_SIZE * count);
  reserveFans();
  for (let enemy = 0; enemy < count; enemy++) {
    for (let field = 0; field < ENEMY_SIZE; field++) {
      Sight.enemies[ENEMY_SIZE * enemy + field] = table.at(minInt(field, ENEMY_RANGE), enemy);
    }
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

/** Adds the part that is within `range` of the edge from (x, y), as an offset from the viewer, in a unit direction. */
function addEdge(x: f64, y: f64, ux: f64, uy: f64, length: f64, shadow: f64, range: f64): void {
  const miss = x * uy - y * ux;
  const half = Math.sqrt((range - miss) * (range + miss));
  const nearest = -(x * ux + y * uy);
  const from = maxOf(nearest - half, 0);
  const span = minOf(nearest + half, length) - from;
  if (span > 0)
    Sight.edges = appendRay(Sight.edges, Fans.x + x + from * ux, Fans.y + y + from * uy, ux, uy, span, shadow);
}

/** Adds the edges of the fan that was last made. */
function addEdges(range: f64): void {
  const wedges = Fans.wedges;
  const end = endOf(wedges);
  for (let wedge = Fans.first; wedge < end; wedge += WEDGE_SIZE) {
    const next = wedge + WEDGE_SIZE < end ? wedge + WEDGE_SIZE : Fans.first;
    const wall = nearestInt(wedges[wedge + WEDGE_WALL]);
    const ux = wedges[next + WEDGE_UX];
    const uy = wedges[next + WEDGE_UY];
    const before = distanceAlong(wall, ux, uy);
    const after = distanceAlong(nearestInt(wedges[next + WEDGE_WALL]), ux, uy);
    const near = minOf(before, after);
    const step = Math.abs(after - before);
    if (step > SLACK * near) addEdge(near * ux, near * uy, ux, uy, step, after < before ? 1 : -1, range);
    if (wall < 0 || (Walls.stops[wall] & STOPS_AGENTS) !== 0) continue;
    const first = distanceAlong(wall, wedges[wedge + WEDGE_UX], wedges[wedge + WEDGE_UY]);
    const x = first * wedges[wedge + WEDGE_UX];
    const y = first * wedges[wedge + WEDGE_UY];
    const length = lengthOf(before * ux - x, before * uy - y);
    addEdge(x, y, (before * ux - x) / length, (before * uy - y) / length, length, -1, range);
  }
}

/** Drops the walls that the swept point is on. False if `visible` is sure to find it on one, and so let it see nothing. */
function dropWallsUnderfoot(view: i32): bool {
  const walls = Sweep.found;
  let kept = FIRST;
  for (let k = FIRST; k < endOf(walls); k++) {
    const wall = nearestInt(walls[k]);
    const distance = distanceFromWall(wall, Sweep.x, Sweep.y);
    if (distance === 0 && (Away.end >= 0 || Away.x * Away.y === 0)) return false;
    if (distance > 16 * blurOfWall(wall, Sweep.x, Sweep.y)) walls[kept++] = walls[k];
    else Sight.views[view + VIEW_IS_UNSURE] = 1;
  }
  setEnd(walls, kept);
  return true;
}

function look(enemy: i32): void {
  const views = Sight.views;
  const view = VIEW_SIZE * enemy;
  const range = enemyAt(enemy, ENEMY_RANGE);
  beginSweep(enemyAt(enemy, ENEMY_X), enemyAt(enemy, ENEMY_Y), 0);
  sweepForWalls(range, Sight.kinds);
  const canSee = dropWallsUnderfoot(view);
  Sight.enemies[ENEMY_SIZE * enemy + ENEMY_HORIZON] = canSee ? Sweep.horizon : -Infinity;
  views[view + VIEW_WEDGES] = endOf(Fans.wedges);
  views[view + VIEW_EDGES] = endOf(Sight.edges);
  if (canSee) {
    addFan(Sweep.x, Sweep.y, Sweep.found);
    addEdges(range);
  }
  views[view + VIEW_WEDGES + 1] = endOf(Fans.wedges);
  views[view + VIEW_EDGES + 1] = endOf(Sight.edges);
}

/** A field of an enemy's view, which is worked out if need be. */
// @inline
export function viewOf(enemy: i32, field: i32): i32 {
  if (Sight.views[VIEW_SIZE * enemy + VIEW_WEDGES] === 0) look(enemy);
  return Sight.views[VIEW_SIZE * enemy + field];
}

/** Whether an enemy would see a point if its range were longer by `reach`. */
export function sees(enemy: i32, x: f64, y: f64, reach: f64): bool {
  const dx = x - enemyAt(enemy, ENEMY_X);
  const dy = y - enemyAt(enemy, ENEMY_Y);
  if (lengthOf(dx, dy) > enemyAt(enemy, ENEMY_HORIZON) + reach) return false;
  const first = viewOf(enemy, VIEW_WEDGES);
  const end = viewOf(enemy, VIEW_WEDGES + 1);
  const wedges = Fans.wedges;
  const wedge = wedgeAt(wedges, first, end, bearing(dx, dy));
  return first < end && wedges[wedge + WEDGE_NX] * dx + wedges[wedge + WEDGE_NY] * dy < wedges[wedge + WEDGE_DEPTH];
}

export function isSeen(x: f64, y: f64, reach: f64): bool {
  for (let asked = 0; asked < Sight.count; asked++) {
    if (sees(Sight.witness, x, y, reach)) return true;
    Sight.witness = Sight.witness + 1 < Sight.count ? Sight.witness + 1 : 0;
  }
  return false;
}

/** The enemy whose view has an edge. */
export function enemyOfEdge(edge: i32): i32 {
  let view = VIEW_EDGES;
  let enemy = 0;
  for (; edge < Sight.views[view] || edge >= Sight.views[view + 1]; view += VIEW_SIZE) enemy++;
  return enemy;
}
