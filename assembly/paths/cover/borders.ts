// A disc is hidden where its centre is unseen and no shadow's edge comes within its radius. So the nearest cover lies
// on a border: a line one radius inside an edge, or round an enemy's range, or round a place that is taken. What is
// left of the borders once walls and sight have been cut out of them are the targets of an ordinary search.

import { lengthOf } from "../../geometry/segment.ts";
import { BLUR, SLACK, SQUEEZE, VANISHING } from "../../geometry/tolerances.ts";
import { append, appendIndex, endOf, FIRST, newList, setEnd } from "../../primitives/list.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { alongLeg, Leg, leftOfLeg, setRay } from "../leg.ts";
import { distanceToRay, RAY_LENGTH, RAY_SIZE, RAY_TAG, RAY_UX, RAY_UY } from "../rays.ts";
import { addTarget, PathSearch } from "../search/labels.ts";
import {
  beyondRange,
  ENEMY_HORIZON,
  ENEMY_RANGE,
  ENEMY_X,
  ENEMY_Y,
  enemyAt,
  isSeen,
  Sight,
  sees,
  VIEW_EDGES,
  viewOf,
} from "../sight/enemies.ts";
import { restingOverlap, slackAt, Traveller } from "../traveller.ts";
import { closeByWalls, closeCapsule, cutByCircle, cutByRay, openSpan, Spans } from "./spans.ts";

/** A place that is taken is x, y and these: its radius, and the least radius for which nothing beside it was left. */
export const TAKEN_RADIUS: i32 = 2;
export const TAKEN_BURIED: i32 = 3;
export const TAKEN_SIZE: i32 = 4;

/** Tangents of half the angle between the sides of the polygons that stand for circles. */
const HALF_SIDE_OF_32: f64 = 0.09849140335716425;
const HALF_SIDE_OF_8: f64 = 0.41421356237309503;

class Borders {
  static taken: F64 = NO_F64;
  static takenEnd: i32 = 0;
  /** Where in `taken` those are that may bear on the borders in hand. */
  static neighbours: F64 = NO_F64;
  /** The hidden spans of the border in hand. */
  static spans: F64 = NO_F64;
  /** Borders lie twice this further off than they must, so that rounding cannot expose a place on one. */
  static margin: f64 = NaN;
}

export function reserveBorders(): void {
  Borders.neighbours = newList(64);
  Borders.spans = newList(64);
}

export function useTaken(taken: F64, takenEnd: i32): void {
  Borders.taken = taken;
  Borders.takenEnd = takenEnd;
}

export function isHidden(x: f64, y: f64): bool {
  const taken = Borders.taken;
  const slack = 4 * slackAt(x, y);
  for (let k = 0; k < Borders.takenEnd; k += TAKEN_SIZE) {
    const apart = maxOf(Traveller.radius + taken[k + TAKEN_RADIUS] - slack, slack);
    if (lengthOf(x - taken[k], y - taken[k + 1]) < apart) return false;
  }
  // An agent that has walked to its cover is still hidden once f32 has rounded its place.
  const reach = maxOf(Traveller.radius - restingOverlap(x, y) - slack, slack);
  if (isSeen(x, y, reach)) return false;
  for (let enemy = 0; enemy < Sight.count; enemy++) {
    if (beyondRange(enemy, x, y) > reach) continue;
    for (let edge = viewOf(enemy, VIEW_EDGES); edge < viewOf(enemy, VIEW_EDGES + 1); edge += RAY_SIZE) {
      if (distanceToRay(Sight.edges, edge, x, y) < reach) return false;
    }
  }
  return true;
}

/** Sets the margin for borders that are worked out from coordinates of this size, and gives how far off they lie. */
function fitMargin(size: f64): f64 {
  const startSize = Math.abs(PathSearch.starts[FIRST]) + Math.abs(PathSearch.starts[FIRST + 1]);
  Borders.margin = 16 * SLACK * Traveller.radius + BLUR * (size + startSize) + 64 * VANISHING;
  return Traveller.radius + 2 * Borders.margin;
}

function sizeOfEnemy(enemy: i32): f64 {
  return Math.abs(enemyAt(enemy, ENEMY_X)) + Math.abs(enemyAt(enemy, ENEMY_Y));
}

/** Lists the taken places that may bear on a border within `reach` of a point. */
function listNeighbours(x: f64, y: f64, reach: f64): void {
  const taken = Borders.taken;
  setEnd(Borders.neighbours, FIRST);
  for (let k = 0; k < Borders.takenEnd; k += TAKEN_SIZE) {
    const apart = maxOf(Math.abs(taken[k] - x), Math.abs(taken[k + 1] - y)) - taken[k + TAKEN_RADIUS];
    if (apart < reach + Traveller.radius + Borders.margin) Borders.neighbours = appendIndex(Borders.neighbours, k);
  }
}

/** Closes the places on the leg that are too near a shadow's edge, and cuts it where it passes out of a range. */
function closeBySight(reach: f64): void {
  for (let enemy = 0; enemy < Sight.count && endOf(Spans.gaps) > FIRST; enemy++) {
    const x = enemyAt(enemy, ENEMY_X);
    const y = enemyAt(enemy, ENEMY_Y);
    const horizon = enemyAt(enemy, ENEMY_HORIZON) + reach;
    const along = alongLeg(x, y);
    if (Math.abs(leftOfLeg(x, y)) > horizon || along < -horizon || along > Leg.length + horizon) continue;
    cutByCircle(x, y, enemyAt(enemy, ENEMY_RANGE) + reach, 0);
    for (let at = viewOf(enemy, VIEW_EDGES), end = viewOf(enemy, VIEW_EDGES + 1); at < end; at += RAY_SIZE) {
      const edges = Sight.edges;
      closeCapsule(edges[at], edges[at + 1], edges[at + RAY_UX], edges[at + RAY_UY], edges[at + RAY_LENGTH], reach, 0);
    }
  }
}

/** Cuts the leg wherever an enemy's sight of the line `aside` to its left may change. */
function cutBySight(enemy: i32, aside: f64): void {
  cutByCircle(enemyAt(enemy, ENEMY_X), enemyAt(enemy, ENEMY_Y), enemyAt(enemy, ENEMY_RANGE), aside);
  for (let edge = viewOf(enemy, VIEW_EDGES); edge < viewOf(enemy, VIEW_EDGES + 1); edge += RAY_SIZE) {
    cutByRay(Sight.edges, edge, aside);
  }
}

/** Makes a target of a span that the agent can squeeze along, less the ends at which it would squeeze more than it must. */
function addSpan(x: f64, y: f64, ux: f64, uy: f64, length: f64, aside: f64): void {
  const radius = Traveller.radius;
  let from: f64 = 0;
  let to = length;
  setRay(x, y, ux, uy, length);
  for (let overlap: f64 = 0; overlap < SQUEEZE * radius; overlap = 8 * overlap + 4 * slackAt(x, y)) {
    openSpan(length);
    closeByWalls(radius - overlap, aside);
    const gaps = Spans.gaps;
    if (endOf(gaps) === FIRST) continue;
    if (gaps[FIRST] < radius) from = gaps[FIRST];
    if (gaps[endOf(gaps) - 1] > length - radius) to = gaps[endOf(gaps) - 1];
    // Across a pinch there is most room in the middle.
    if (overlap > 0 && to - from < radius / 64) {
      from = (from + to) / 2;
      to = from;
    }
    break;
  }
  addTarget(x + from * ux, y + from * uy, ux, uy, to - from, aside);
}

/** Makes targets of the hidden parts of a border. With an `aside`, `enemy` must see the spot that far to the left. */
function addBorder(x: f64, y: f64, ux: f64, uy: f64, length: f64, aside: f64, enemy: i32): void {
  const reach = Traveller.radius + Borders.margin;
  const taken = Borders.taken;
  setRay(x, y, ux, uy, length);
  openSpan(length);
  for (let k = FIRST; k < endOf(Borders.neighbours) && endOf(Spans.gaps) > FIRST; k++) {
    const at = nearestInt(Borders.neighbours[k]);
    closeCapsule(taken[at], taken[at + 1], 0, 0, 0, reach + taken[at + TAKEN_RADIUS], 0);
  }
  if (endOf(Spans.gaps) === FIRST) return;
  closeByWalls(maxOf(Traveller.squeezed, Borders.margin / 2), aside);
  closeBySight(reach);
  if (aside !== 0) cutBySight(enemy, aside);
  setEnd(Borders.spans, FIRST);
  for (let k = FIRST; k < endOf(Spans.gaps); k += 2) {
    const from = Spans.gaps[k];
    const span = Spans.gaps[k + 1] - from;
    const within = from + minOf(span / 2, from + reach);
    if (isSeen(x + within * ux, y + within * uy, reach)) continue;
    if (aside !== 0 && !sees(enemy, x + within * ux - aside * uy, y + within * uy + aside * ux, 0)) continue;
    // Trimmed, since the spot beside the very end may be just out of sight.
    const trim = minOf(Borders.margin, span / 2);
    Borders.spans = append(Borders.spans, from + trim, span - 2 * trim);
  }
  for (let k = FIRST; k < endOf(Borders.spans); k += 2) {
    addSpan(x + Borders.spans[k] * ux, y + Borders.spans[k] * uy, ux, uy, Borders.spans[k + 1], aside);
  }
}

/** Adds the border inside one of an enemy's edges. With `peeks`, its targets are tagged with the step to a firing spot. */
export function addBorderOfEdge(enemy: i32, edge: i32, peeks: bool): void {
  const edges = Sight.edges;
  const offset = fitMargin(sizeOfEnemy(enemy) + Math.abs(edges[edge]) + Math.abs(edges[edge + 1]));
  const ux = edges[edge + RAY_UX];
  const uy = edges[edge + RAY_UY];
  const shadow = edges[edge + RAY_TAG];
  const x = edges[edge] - offset * (ux + shadow * uy);
  const y = edges[edge + 1] - offset * (uy - shadow * ux);
  // The firing spot lies half a radius into the light: room for a shot to clear the corner.
  const aside = peeks ? -shadow * (1.5 * Traveller.radius + 4 * Borders.margin) : 0.0;
  listNeighbours(x, y, Infinity);
  addBorder(x, y, ux, uy, edges[edge + RAY_LENGTH] + 2 * offset, aside, enemy);
}

/** Adds the sides of a polygon drawn round a circle, of which the first faces the agent. */
function addRing(x: f64, y: f64, radius: f64, sides: i32, halfSide: f64): void {
  const distance = lengthOf(PathSearch.starts[FIRST] - x, PathSearch.starts[FIRST + 1] - y);
  const cosine = (1 - halfSide * halfSide) / (1 + halfSide * halfSide);
  const sine = (2 * halfSide) / (1 + halfSide * halfSide);
  let outX = distance > 0 ? (PathSearch.starts[FIRST] - x) / distance : 1.0;
  let outY = distance > 0 ? (PathSearch.starts[FIRST + 1] - y) / distance : 0.0;
  listNeighbours(x, y, 1.1 * radius);
  for (let side = 0; side < sides; side++) {
    const fromX = x + radius * (outX + halfSide * outY);
    addBorder(fromX, y + radius * (outY - halfSide * outX), -outY, outX, 2 * radius * halfSide, 0, 0);
    const turned = outX * cosine - outY * sine;
    outY = outX * sine + outY * cosine;
    outX = turned;
  }
}

export function addBordersOfRange(enemy: i32): void {
  const range = enemyAt(enemy, ENEMY_RANGE);
  const radius = range + fitMargin(sizeOfEnemy(enemy) + range);
  addRing(enemyAt(enemy, ENEMY_X), enemyAt(enemy, ENEMY_Y), radius, 32, HALF_SIDE_OF_32);
}

export function addBordersOfTaken(at: i32): void {
  const taken = Borders.taken;
  const before = endOf(PathSearch.targets);
  const radius = taken[at + TAKEN_RADIUS] + fitMargin(Math.abs(taken[at]) + Math.abs(taken[at + 1]));
  addRing(taken[at], taken[at + 1], radius, 8, HALF_SIDE_OF_8);
  // Places are only ever added, so it stays buried.
  if (endOf(PathSearch.targets) === before) taken[at + TAKEN_BURIED] = Traveller.radius;
}
