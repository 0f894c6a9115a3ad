// A disc is hidden where its centre is unseen and no shadow's edge comes within its radius. So the nearest cover lies
// on a border: a line one radius inside an edge, or round an enemy's range, or round a place that is taken. What is
// left of the borders once walls and sight have been cut out of them are the targets of an ordinary search.

import { openGaps } from "../geometry/gaps.ts";
import { lengthOf } from "../geometry/segment.ts";
import { ROUNDING } from "../geometry/tolerances.ts";
import { endOf, FIRST, leastKey, newList, pop, push, setEnd } from "../primitives/list.ts";
import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Walls } from "../world/walls/state.ts";
import { nextWall } from "../world/walls/tree/walk.ts";
import { awayX, awayY, distanceFrom } from "./clearance.ts";
import { firstWall, Leg, setRay } from "./leg.ts";
import { BestPath, PathSearch, search } from "./search.ts";
import {
  beyondRange,
  cutBySight,
  ENEMY_RANGE,
  ENEMY_X,
  ENEMY_Y,
  endOfEdges,
  enemyAt,
  firstEdge,
  isLegInRange,
  isSeen,
  Sight,
  sees,
} from "./sight.ts";
import {
  appendRay,
  closeCapsule,
  closeSpan,
  cutByCircle,
  distanceToRay,
  RAY_LENGTH,
  RAY_SIZE,
  RAY_TAG,
  RAY_UX,
  RAY_UY,
  Spans,
} from "./spans.ts";
import { Terrain } from "./terrain.ts";

/** The kinds of thing that have borders. They are queued as four times their index, plus one of these. */
const ENEMY: i32 = 0;
const EDGE: i32 = 1;
const RANGE: i32 = 2;
const TAKEN: i32 = 3;
/** Tangents of half the angle between the sides of the polygons that stand for circles. */
const HALF_SIDE_OF_32: f64 = 0.09849140335716425;
const HALF_SIDE_OF_8: f64 = 0.41421356237309503;

export class Hideout {
  /** x, y and radius of each place that must not be overlapped. */
  static taken: F64 = NO_F64;
  static takenEnd: i32 = 0;
  /** Only places with a firing spot beside them will do. */
  static peeks: bool = false;
  /** Things with borders, by their distance from the agent. */
  static queue: F64 = NO_F64;
  /** Borders lie twice this further off than they must, so that rounding cannot expose a place on one. */
  static margin: f64 = NaN;
  /** The firing spot of the place found. */
  static peekX: f64 = NaN;
  static peekY: f64 = NaN;
  static peekEnemy: i32 = 0;
}

export function reserveCover(): void {
  Hideout.queue = newList(256);
}

function isHidden(x: f64, y: f64): bool {
  const taken = Hideout.taken;
  for (let k = 0; k < Hideout.takenEnd; k += 3) {
    if (lengthOf(x - taken[k], y - taken[k + 1]) < Terrain.radius + taken[k + 2]) return false;
  }
  if (isSeen(x, y, Terrain.radius)) return false;
  for (let enemy = 0; enemy < Sight.count; enemy++) {
    if (beyondRange(enemy, x, y) > Terrain.radius) continue;
    for (let edge = firstEdge(enemy); edge < endOfEdges(enemy); edge += RAY_SIZE) {
      if (distanceToRay(Sight.edges, edge, x, y) < Terrain.radius) return false;
    }
  }
  return true;
}

/** Closes the places on the leg where the disc, or its step of `aside` to the left, meets a wall or a bound. */
function closeByWalls(aside: f64): void {
  const walls = Walls.segments;
  const clearance = Terrain.radius + 2 * Terrain.slack;
  for (let bound = -4; bound < 0; bound++) {
    const depth = distanceFrom(bound, Leg.x, Leg.y);
    const lacking = clearance - depth - minOf(aside * (awayY(bound) * Leg.ux - awayX(bound) * Leg.uy), 0);
    const inward = awayX(bound) * Leg.ux + awayY(bound) * Leg.uy;
    if (inward !== 0 || lacking > 0) {
      closeSpan(inward < 0 ? lacking / inward : -Infinity, inward > 0 ? lacking / inward : Infinity);
    }
  }
  for (let wall = firstWall(clearance + Math.abs(aside)); wall >= 0; wall = nextWall()) {
    const dx = walls[4 * wall + 2] - walls[4 * wall];
    const dy = walls[4 * wall + 3] - walls[4 * wall + 1];
    const length = lengthOf(dx, dy);
    const scale = length > 0 ? 1 / length : 0.0;
    closeCapsule(walls[4 * wall], walls[4 * wall + 1], dx * scale, dy * scale, length, clearance, aside);
  }
}

/** Closes the places on the leg that are too near a shadow's edge, and cuts it where it passes out of a range. */
function closeBySight(reach: f64): void {
  for (let enemy = 0; enemy < Sight.count && endOf(Spans.gaps) > FIRST; enemy++) {
    if (!isLegInRange(enemy, reach)) continue;
    cutByCircle(enemyAt(enemy, ENEMY_X), enemyAt(enemy, ENEMY_Y), enemyAt(enemy, ENEMY_RANGE) + reach, 0);
    for (let at = firstEdge(enemy); at < endOfEdges(enemy); at += RAY_SIZE) {
      const edges = Sight.edges;
      closeCapsule(edges[at], edges[at + 1], edges[at + RAY_UX], edges[at + RAY_UY], edges[at + RAY_LENGTH], reach, 0);
    }
  }
}

/** From a border to the firing spot, which lies half a radius into the light: room for a shot to clear the corner. */
function peekStep(): f64 {
  return 1.5 * Terrain.body + 4 * Hideout.margin;
}

/** Makes targets of the hidden parts of a border. With a `side`, `enemy` must see the spot a step that way (1 is left). */
function addBorder(x: f64, y: f64, ux: f64, uy: f64, length: f64, side: f64, enemy: i32): void {
  const reach = Terrain.body + Hideout.margin;
  const aside = side * peekStep();
  const taken = Hideout.taken;
  setRay(x, y, ux, uy, length);
  openGaps(Spans.gaps, 0, length);
  closeByWalls(aside);
  for (let k = 0; k < Hideout.takenEnd; k += 3) closeCapsule(taken[k], taken[k + 1], 0, 0, 0, reach + taken[k + 2], 0);
  closeBySight(reach);
  if (side !== 0) cutBySight(enemy, aside);
  const gaps = Spans.gaps;
  for (let k = FIRST; k < endOf(gaps); k += 2) {
    const from = gaps[k];
    const span = gaps[k + 1] - from;
    const within = from + minOf(span / 2, from + reach);
    if (isSeen(x + within * ux, y + within * uy, reach)) continue;
    if (side !== 0 && !sees(enemy, x + within * ux - aside * uy, y + within * uy + aside * ux, 0)) continue;
    // Trimmed, since the spot beside the very end may be just out of sight.
    const trim = minOf(Hideout.margin, span / 2);
    const tag = side * toFloat(enemy + 1);
    PathSearch.targets = appendRay(
      PathSearch.targets,
      x + (from + trim) * ux,
      y + (from + trim) * uy,
      ux,
      uy,
      span - 2 * trim,
      tag,
    );
  }
}

/** Adds the sides of a polygon drawn round a circle, of which the first faces the agent. */
function addRing(x: f64, y: f64, radius: f64, sides: i32, halfSide: f64): void {
  const distance = lengthOf(PathSearch.starts[FIRST] - x, PathSearch.starts[FIRST + 1] - y);
  const cosine = (1 - halfSide * halfSide) / (1 + halfSide * halfSide);
  const sine = (2 * halfSide) / (1 + halfSide * halfSide);
  let outX = distance > 0 ? (PathSearch.starts[FIRST] - x) / distance : 1.0;
  let outY = distance > 0 ? (PathSearch.starts[FIRST + 1] - y) / distance : 0.0;
  // Far enough out that rounding, in a circle much larger than the level, cannot bring a side inside.
  const out = radius * (1 + 1e-12);
  for (let side = 0; side < sides; side++) {
    addBorder(
      x + out * (outX + halfSide * outY),
      y + out * (outY - halfSide * outX),
      -outY,
      outX,
      2 * out * halfSide,
      0,
      0,
    );
    const turned = outX * cosine - outY * sine;
    outY = outX * sine + outY * cosine;
    outX = turned;
  }
}

function queueBorders(kind: i32, index: i32, distance: f64): void {
  Hideout.queue = push(Hideout.queue, maxOf(distance - 2 * Terrain.body, 0), 4 * index + kind);
}

function enemyOfEdge(edge: i32): i32 {
  let enemy = 0;
  while (edge >= endOfEdges(enemy) || edge < firstEdge(enemy)) enemy++;
  return enemy;
}

function addBordersOf(kind: i32, index: i32): void {
  const x = PathSearch.starts[FIRST];
  const y = PathSearch.starts[FIRST + 1];
  const offset = Terrain.body + 2 * Hideout.margin;
  if (kind === ENEMY) {
    if (!Hideout.peeks) queueBorders(RANGE, index, Math.abs(beyondRange(index, x, y)));
    for (let edge = firstEdge(index); edge < endOfEdges(index); edge += RAY_SIZE) {
      queueBorders(EDGE, edge, distanceToRay(Sight.edges, edge, x, y));
    }
  } else if (kind === EDGE) {
    const edges = Sight.edges;
    const ux = edges[index + RAY_UX];
    const uy = edges[index + RAY_UY];
    const shadow = edges[index + RAY_TAG];
    const fromX = edges[index] - shadow * offset * uy;
    const fromY = edges[index + 1] + shadow * offset * ux;
    const peeks = Hideout.peeks;
    addBorder(
      fromX,
      fromY,
      ux,
      uy,
      edges[index + RAY_LENGTH] + offset,
      peeks ? -shadow : 0.0,
      peeks ? enemyOfEdge(index) : 0,
    );
  } else if (kind === RANGE) {
    addRing(
      enemyAt(index, ENEMY_X),
      enemyAt(index, ENEMY_Y),
      enemyAt(index, ENEMY_RANGE) + offset,
      32,
      HALF_SIDE_OF_32,
    );
  } else {
    addRing(Hideout.taken[index], Hideout.taken[index + 1], Hideout.taken[index + 2] + offset, 8, HALF_SIDE_OF_8);
  }
}

function notePeek(): void {
  const tag = PathSearch.targets[BestPath.target + RAY_TAG];
  const aside = tag < 0 ? -peekStep() : peekStep();
  Hideout.peekX = BestPath.x - aside * PathSearch.targets[BestPath.target + RAY_UY];
  Hideout.peekY = BestPath.y + aside * PathSearch.targets[BestPath.target + RAY_UX];
  Hideout.peekEnemy = nearestInt(Math.abs(tag)) - 1;
}

/** Searches from `PathSearch.starts` for the nearest cover, in widening rounds, so that far borders are never worked out. */
export function searchCover(range: f64, peeks: bool, taken: F64, takenEnd: i32): bool {
  const x = PathSearch.starts[FIRST];
  const y = PathSearch.starts[FIRST + 1];
  Hideout.peeks = peeks;
  Hideout.taken = taken;
  Hideout.takenEnd = takenEnd;
  Hideout.margin = 1e-6 * Terrain.radius + 16 * maxOf(Terrain.slack, ROUNDING * (Math.abs(x) + Math.abs(y)));
  setEnd(PathSearch.targets, FIRST);
  setEnd(Hideout.queue, FIRST);
  for (let start = FIRST; start < endOf(PathSearch.starts) && !Hideout.peeks; start += RAY_SIZE) {
    if (!isHidden(PathSearch.starts[start], PathSearch.starts[start + 1])) continue;
    PathSearch.targets = appendRay(
      PathSearch.targets,
      PathSearch.starts[start],
      PathSearch.starts[start + 1],
      1,
      0,
      0,
      0,
    );
    return search(Infinity);
  }
  for (let enemy = 0; enemy < Sight.count; enemy++) queueBorders(ENEMY, enemy, beyondRange(enemy, x, y));
  for (let k = 0; k < Hideout.takenEnd && !Hideout.peeks; k += 3) {
    queueBorders(TAKEN, k, lengthOf(x - taken[k], y - taken[k + 1]) - 1.1 * taken[k + 2]);
  }
  let limit = 4 * Terrain.body;
  let isLast = false;
  while (!isLast) {
    limit = minOf(2 * maxOf(limit, leastKey(Hideout.queue)), range);
    isLast = limit === range;
    while (leastKey(Hideout.queue) < limit) {
      const item = pop(Hideout.queue);
      addBordersOf(item & 3, item >> 2);
    }
    if (!search(limit)) continue;
    notePeek();
    return true;
  }
  return false;
}
