// The search for the nearest cover, in widening rounds, so that far borders are never worked out.

import { lengthOf } from "../../geometry/segment.ts";
import { append, endOf, FIRST, leastKey, newList, pop, push, setEnd } from "../../primitives/list.ts";
import { maxOf, minOf, toFloat } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { distanceToRay, RAY_SIZE, RAY_TAG, RAY_UX, RAY_UY } from "../rays.ts";
import { addTargetPlace, clearTargets, PathSearch } from "../search/labels.ts";
import { searchForLines } from "../search/search.ts";
import { BestPath } from "../search/targets.ts";
import { beyondRange, enemyOfEdge, Sight, VIEW_EDGES, VIEW_IS_UNSURE, viewOf } from "../sight/enemies.ts";
import { fullBerthOf, slackAt, Traveller } from "../traveller.ts";
import {
  addBorderOfEdge,
  addBordersOfRange,
  addBordersOfTaken,
  isHidden,
  TAKEN_BURIED,
  TAKEN_RADIUS,
  TAKEN_SIZE,
  useTaken,
} from "./borders.ts";

/** The kinds of thing that have borders. They are queued as four times their index, plus one of these. */
const OF_ENEMY: i32 = 0;
const OF_EDGE: i32 = 1;
const OF_RANGE: i32 = 2;
const OF_TAKEN: i32 = 3;

export class Hideout {
  /** Only places with a firing spot beside them will do. */
  static peeks: bool = false;
  /** Things with borders, by their distance from the agent. */
  static queue: F64 = NO_F64;
  /** Pairs: an enemy, and where the targets end that one of its edges gave. */
  static owners: F64 = NO_F64;
  /** The firing spot of the place found. */
  static peekX: f64 = NaN;
  static peekY: f64 = NaN;
  static peekEnemy: i32 = 0;
}

export function reserveHideout(): void {
  Hideout.queue = newList(256);
  Hideout.owners = newList(64);
}

function queueBorders(kind: i32, index: i32, distance: f64): void {
  Hideout.queue = push(Hideout.queue, maxOf(distance - 2 * Traveller.radius, 0), 4 * index + kind);
}

function queueEnemy(enemy: i32): void {
  const x = PathSearch.starts[FIRST];
  const y = PathSearch.starts[FIRST + 1];
  if (!Hideout.peeks) queueBorders(OF_RANGE, enemy, Math.abs(beyondRange(enemy, x, y)));
  else if (viewOf(enemy, VIEW_IS_UNSURE) !== 0) return;
  for (let edge = viewOf(enemy, VIEW_EDGES); edge < viewOf(enemy, VIEW_EDGES + 1); edge += RAY_SIZE) {
    queueBorders(OF_EDGE, edge, distanceToRay(Sight.edges, edge, x, y));
  }
}

function addBordersOf(kind: i32, index: i32): void {
  if (kind === OF_ENEMY) queueEnemy(index);
  else if (kind === OF_RANGE) addBordersOfRange(index);
  else if (kind === OF_TAKEN) addBordersOfTaken(index);
  else {
    const enemy = enemyOfEdge(index);
    addBorderOfEdge(enemy, index, Hideout.peeks);
    Hideout.owners = append(Hideout.owners, toFloat(enemy), toFloat(endOf(PathSearch.targets)));
  }
}

function notePeek(): void {
  const target = BestPath.target;
  const aside = PathSearch.targets[target + RAY_TAG];
  let owner = FIRST;
  while (Hideout.owners[owner + 1] <= toFloat(target)) owner += 2;
  Hideout.peekX = BestPath.x - aside * PathSearch.targets[target + RAY_UY];
  Hideout.peekY = BestPath.y + aside * PathSearch.targets[target + RAY_UX];
  Hideout.peekEnemy = nearestInt(Hideout.owners[owner]);
}

/** Searches from the starts for the nearest cover within `range` that overlaps no place in `taken`. */
export function searchCover(range: f64, peeks: bool, taken: F64, takenEnd: i32): bool {
  const starts = PathSearch.starts;
  const x = starts[FIRST];
  const y = starts[FIRST + 1];
  Hideout.peeks = peeks;
  useTaken(taken, takenEnd);
  clearTargets();
  setEnd(Hideout.queue, FIRST);
  setEnd(Hideout.owners, FIRST);
  for (let start = FIRST; start < endOf(starts) && !peeks; start += RAY_SIZE) {
    if (!isHidden(starts[start], starts[start + 1])) continue;
    addTargetPlace(starts[start], starts[start + 1]);
    return searchForLines(Infinity);
  }
  for (let enemy = 0; enemy < Sight.count; enemy++) queueBorders(OF_ENEMY, enemy, beyondRange(enemy, x, y));
  for (let k = 0; k < takenEnd && !peeks; k += TAKEN_SIZE) {
    if (taken[k + TAKEN_BURIED] <= Traveller.radius) continue;
    queueBorders(OF_TAKEN, k, lengthOf(x - taken[k], y - taken[k + 1]) - 1.1 * taken[k + TAKEN_RADIUS]);
  }
  for (let limit = 4 * fullBerthOf(slackAt(x, y)), isLast = false; !isLast; ) {
    limit = minOf(2 * maxOf(limit, leastKey(Hideout.queue)), range);
    isLast = limit === range;
    while (leastKey(Hideout.queue) < limit) {
      const item = pop(Hideout.queue);
      addBordersOf(item & 3, item >> 2);
    }
    if (!searchForLines(limit)) continue;
    if (peeks) notePeek();
    return true;
  }
  return false;
}
