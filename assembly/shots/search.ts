// Branch and bound over a tree of targets.

import { leastKey, newList, pop, push } from "../primitives/list.ts";
import { allocF64, type F64, NO_F64 } from "../primitives/memory.ts";
import { acceptIfClear, consider, Offer, weigh } from "./consider.ts";
import { countNode, rootToSearch } from "./effort.ts";
import { searchNeighbours } from "./nearby.ts";
import { appraise, couldWin, isCutOff, Prospect } from "./prospect.ts";
import { BLOCK, isEnemyScreened, projectEnemies, Screen } from "./screen.ts";
import { Shade, SIGHT, shadeWall } from "./shade.ts";
import { Targets } from "./targets.ts";
import { axisOf, countIn, firstOf, highChild, lastOf, NODE_SIZE, Tree } from "./tree.ts";
import { Vicinity } from "./vicinity.ts";

const SOON_ENOUGH: f64 = 1.25;

/** What is still to be looked at, soonest meeting first: nodes, and targets as the complements of their offsets. */
class Agenda {
  static heap: F64 = NO_F64;
  /** For each node on it, its prospect's score and touch. */
  static prospects: F64 = NO_F64;
}

export function reserveAgenda(): void {
  Agenda.heap = newList(4 * Targets.count + 8);
  Agenda.prospects = allocF64(2 * Targets.count + 4);
}

function schedule(node: i32): void {
  appraise(node);
  if (!couldWin(Prospect.score, Prospect.time)) return;
  Agenda.prospects[node >> 3] = Prospect.score;
  Agenda.prospects[(node >> 3) + 1] = Prospect.touch;
  push(Agenda.heap, Prospect.time, node);
}

/** Checking a shot is dear, so one that would arrive well after others on the agenda waits for them. */
// @inline
function takeTurn(at: i32): void {
  if (!weigh(at)) return;
  if (Offer.time > SOON_ENOUGH * leastKey(Agenda.heap)) push(Agenda.heap, Offer.time, ~at);
  else acceptIfClear(at);
}

function open(node: i32): void {
  countNode();
  if (Screen.time > 0 && countIn(node) <= BLOCK) {
    const count = projectEnemies(node);
    for (let k = 0; k < count; k++) if (!isEnemyScreened(k)) takeTurn(Screen.enemies[k]);
  } else if (axisOf(node) < 0) {
    for (let k = firstOf(node); k < lastOf(node); k++) takeTurn(Tree.order[k]);
  } else {
    schedule(node + NODE_SIZE);
    schedule(highChild(node));
  }
}

/** Near targets come first, whatever far ones promise, since those are more often behind something. */
function searchTree(): void {
  // Shooters come in order of place, so one wall often hides the enemy from many in a row.
  if (Shade.lastWall >= 0) shadeWall(SIGHT, Shade.lastWall, Infinity);
  schedule(rootToSearch());
  for (let time = leastKey(Agenda.heap); time < Infinity; time = leastKey(Agenda.heap)) {
    const item = pop(Agenda.heap);
    if (item < 0) consider(~item);
    else if (couldWin(Agenda.prospects[item >> 3], time) && !isCutOff(item, time, Agenda.prospects[(item >> 3) + 1]))
      open(item);
  }
}

/** Improves `BestShot` until no target does better. */
// @inline
export function search(): void {
  if (!(Vicinity.radius >= 0 && searchNeighbours())) searchTree();
}
