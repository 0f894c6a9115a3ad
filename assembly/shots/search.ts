// Branch and bound over a tree of targets.

import { SLACK } from "../geometry/tolerances.ts";
import { endOf, FIRST, leastKey, newList, pop, push, setEnd } from "../primitives/list.ts";
import { lowestBit } from "../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../primitives/memory.ts";
import { acceptIfClear, consider, Offer, weigh } from "./consider.ts";
import { countNodes, Effort } from "./effort.ts";
import { searchNeighbours } from "./nearby.ts";
import { appraise, couldWin, isCutOff, mayBeWanted, measureReach, Prospect } from "./prospect.ts";
import { scan } from "./scan.ts";
import { expectStops, Screen } from "./screen.ts";
import { Shade, SIGHT, shadeWall } from "./shade.ts";
import { BestShot } from "./shot.ts";
import { TARGET_PRIORITY } from "./slots.ts";
import { Targets } from "./targets.ts";
import { axisOf, firstOf, greatest, highChild, lastOf, least, mostNodes, NODE_SIZE, Tree } from "./tree.ts";
import { rateNeighbours, Vicinity } from "./vicinity.ts";

/** Bounds on unsure shots are loose, so one that scores within this factor of the best bound does not wait. */
const NEARLY: f64 = 1.5;

/** What is still to be looked at, best first: nodes, and targets as the complements of their offsets. */
class Agenda {
  static heap: F64 = NO_F64;
  /** For each node on it, its prospect's score, time and touch. */
  static prospects: F64 = NO_F64;
}

export function reserveAgenda(): void {
  Agenda.heap = newList(4 * Targets.count + 8);
  Agenda.prospects = allocF64(4 * mostNodes());
}

/** A key that puts the higher score first, and of equal scores mostly the sooner. The order changes no answer. */
// @inline
function urgencyOf(score: f64, time: f64): f64 {
  return score > 0 ? score * ((SLACK * time) / (time + 1) - 1) : time;
}

function schedule(node: i32): void {
  appraise(node);
  if (!couldWin(Prospect.score, Prospect.time)) return;
  if (Prospect.time === 0 && axisOf(node) >= 0) {
    // One that holds the gun would be opened at once.
    schedule(node + NODE_SIZE);
    schedule(highChild(node));
    return;
  }
  Agenda.prospects[node >> 2] = Prospect.score;
  Agenda.prospects[(node >> 2) + 1] = Prospect.time;
  Agenda.prospects[(node >> 2) + 2] = Prospect.touch;
  push(Agenda.heap, urgencyOf(Prospect.score, Prospect.time), node);
}

/** Checking a shot is dear, so each waits for its turn. With `ranked`, its priority alone says when that is. */
// @inline
function scheduleTarget(at: i32, ranked: bool): void {
  const priority = Targets.records[at + TARGET_PRIORITY];
  if (ranked) {
    if (priority >= BestShot.score) push(Agenda.heap, -priority, ~at);
  } else if (weigh(at)) {
    const score = priority * Offer.chance;
    if (Offer.chance < 1 && NEARLY * score > -leastKey(Agenda.heap)) acceptIfClear(at);
    else push(Agenda.heap, urgencyOf(score, Offer.time), ~at);
  }
}

function open(node: i32): void {
  const at = node >> 2;
  const score = Agenda.prospects[at];
  if (!couldWin(score, Agenda.prospects[at + 1]) || isCutOff(node, Agenda.prospects[at + 1], Agenda.prospects[at + 2]))
    return;
  countNodes(1);
  // Sure shots at targets of many priorities.
  const ranked =
    score === greatest(node, TARGET_PRIORITY) &&
    least(node, TARGET_PRIORITY) >= 0 &&
    score > least(node, TARGET_PRIORITY);
  if (axisOf(node) < 0) {
    const first = firstOf(node);
    let bits = 0;
    for (let k = lastOf(node) - 1; k >= first; k--) bits = (bits << 1) | mayBeWanted(Tree.order[k]);
    for (; bits !== 0; bits &= bits - 1) scheduleTarget(Tree.order[first + lowestBit(bits)], ranked);
  } else {
    schedule(node + NODE_SIZE);
    schedule(highChild(node));
  }
}

/** Gives up if a screen is started. */
function workThroughAgenda(): void {
  const heap = Agenda.heap;
  setEnd(heap, FIRST);
  schedule(Effort.enemyRoot);
  while (Screen.time === 0 && endOf(heap) > FIRST) {
    // No key is above the negative of its item's score by more than the slack.
    if (BestShot.score > 0 && leastKey(heap) > BestShot.score * (2 * SLACK - 1)) return;
    const item = pop(heap);
    if (item < 0) consider(~item);
    else open(item);
  }
}

function searchTree(): void {
  // Shooters come in order of place, so one wall often hides the enemy from many in a row.
  if (Shade.lastWall >= 0) shadeWall(SIGHT, Shade.lastWall, Infinity);
  measureReach();
  expectStops();
  if (Screen.time === 0) workThroughAgenda();
  if (Screen.time > 0) scan();
}

/** Improves `BestShot` until no target does better. */
// @inline
export function search(): void {
  if (Vicinity.radius >= 0) {
    const settled = searchNeighbours();
    rateNeighbours(settled || BestShot.target >= 0);
    if (settled) return;
  }
  searchTree();
}
