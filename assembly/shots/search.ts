// Branch and bound over a tree of targets.

import { leastKey, newList, pop, push } from "../primitives/list.ts";
import { minOf } from "../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../primitives/memory.ts";
import { acceptIfClear, consider, Offer, weigh } from "./consider.ts";
import { countNode, rootToSearch } from "./effort.ts";
import { Muzzle } from "./muzzle.ts";
import { appraise, appraiseBeyond, couldWin, isCutOff, Prospect } from "./prospect.ts";
import { BLOCK, isEnemyScreened, projectEnemies, Screen } from "./screen.ts";
import { Shade, SIGHT, shadeWall } from "./shade.ts";
import { BestShot } from "./shot.ts";
import { TARGET_VX, TARGET_VY, TARGET_X, TARGET_Y } from "./slots.ts";
import { Targets } from "./targets.ts";
import { axisOf, firstOf, highChild, lastOf, NODE_SIZE, Tree } from "./tree.ts";
import { listNeighbours, takeNearestEnemy, Vicinity } from "./vicinity.ts";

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
  if (Screen.time > 0 && lastOf(node) - firstOf(node) <= BLOCK) {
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

/** Whether a shot can meet a slower target within `time`. */
// @inline
function isMetBy(at: i32, time: f64): bool {
  const x = Targets.records[at + TARGET_X] - Muzzle.x + Targets.records[at + TARGET_VX] * time;
  const y = Targets.records[at + TARGET_Y] - Muzzle.y + Targets.records[at + TARGET_VY] * time;
  return x * x + y * y <= 1.0001 * (Muzzle.speed * time) * (Muzzle.speed * time);
}

/** Considers every neighbour that is left and might be met within `time`. */
function considerNeighbours(time: f64): void {
  const count = listNeighbours((Muzzle.speed + Tree.topSpeed) * time, 0, Vicinity.enemies);
  for (let k = 0; k < count; k++) {
    const at = Vicinity.records[Vicinity.enemies[k]];
    if (Muzzle.speed <= Tree.topSpeed || isMetBy(at, time)) consider(at);
  }
}

/** Considers neighbours from the nearest outwards. True if it becomes certain that no other target can do better. */
function searchNeighbours(): bool {
  const closing = Muzzle.speed + Tree.topSpeed;
  const latest = Vicinity.radius / closing;
  // Those that `considerNeighbours` leaves out are further off than this many times its `time`.
  const clearance = Muzzle.speed > Tree.topSpeed ? Muzzle.speed - Tree.topSpeed : closing;
  // Guesses how much longer a better shot could fly, until the bound bears the guess out.
  for (let at = 0, grace: f64 = 1.05; at >= 0; ) {
    at = takeNearestEnemy();
    if (at >= 0) consider(at);
    if (at >= 0 && BestShot.target < 0) continue;
    const time = at < 0 ? latest : minOf(grace * BestShot.time, latest);
    appraiseBeyond(0, clearance * time, time, Tree.topSpeed);
    if (!couldWin(Prospect.score, Prospect.time)) {
      considerNeighbours(time);
      return true;
    }
    grace *= 1.2;
  }
  return false;
}

/** Improves `BestShot` until no target does better. */
// @inline
export function search(): void {
  if (!(Vicinity.radius >= 0 && searchNeighbours())) searchTree();
}
