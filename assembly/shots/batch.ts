import type { Batch } from "../primitives/batch.ts";
import { allocI32, type I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { reserveBlockers } from "./allies.ts";
import { consider } from "./consider.ts";
import { reserveCulprits } from "./culprits.ts";
import { resetEffort, reviewEffort } from "./effort.ts";
import { Muzzle } from "./muzzle.ts";
import { Orders, useOrders } from "./orders.ts";
import { callUp, formQueue, Queue } from "./queue.ts";
import { chosenChance, chosenRow, keepShot, reserveShots, writeShots } from "./results.ts";
import { clearScreen, reserveScreen } from "./screen.ts";
import { reserveAgenda, search } from "./search.ts";
import { clearShade, reserveShade } from "./shade.ts";
import { deal, openLedger } from "./share.ts";
import { BestShot, holdFire } from "./shot.ts";
import { reserveSieves } from "./sieve.ts";
import { SHOOTER_DAMAGE, SHOOTERS, TARGETS } from "./slots.ts";
import { arrangeTargets, isStruckOff, packTargets, targetIn } from "./targets.ts";
import { lastOf, NODE_SIZE, plantTree, reserveTrees, Tree } from "./tree.ts";
import { freeTurret } from "./turret.ts";
import { dropNeighbours, gatherNeighbours, rangeFromGun, reserveNeighbours } from "./vicinity.ts";

/** A shooter leaves its last target only for a score this many times higher, or a flight this many times shorter. */
const CLEARLY: f64 = 1.25;

/**
 * Leaves the shot of the shooter in hand in `BestShot`. Returns the target of its best shot, which it may have passed
 * over for its last target, or -1.
 */
function choose(): i32 {
  const last = Muzzle.last;
  holdFire();
  if (Muzzle.speed === 0 || lastOf(0) === 0) return -1;
  clearShade();
  clearScreen();
  if (last >= 0) consider(last);
  const lastScore = BestShot.score;
  const lastTime = BestShot.time;
  search();
  const best = BestShot.target;
  if (lastScore < 0 || best === last || BestShot.score > CLEARLY * lastScore || CLEARLY * BestShot.time < lastTime)
    return best;
  holdFire();
  consider(last);
  return best;
}

/**
 * Deals the damage of the shots that were chosen, in order of row. A choice stands unless the target that it took, or
 * the one in `bests` that it passed over, has been spent by then.
 */
function shareOut(shooters: Table, targets: Table, bests: I32): void {
  dropNeighbours();
  for (let row = 0; row < shooters.count; row++) {
    const turn = Queue.turns[row];
    if (chosenRow(turn) < 0) continue;
    if (isStruckOff(targetIn(chosenRow(turn))) || isStruckOff(bests[turn])) {
      reviewEffort(row, shooters.count - row);
      callUp(turn);
      choose();
      keepShot(turn);
    }
    if (chosenRow(turn) >= 0) deal(targets, chosenRow(turn), shooters.at(SHOOTER_DAMAGE, row) * chosenChance(turn));
  }
}

/** But for `share`, no shooter's answer depends on which others are in the call. Last targets are rows of the targets, or -1. */
export function chooseShots(batch: Batch): void {
  const shooters = batch.table(SHOOTERS);
  const targets = batch.table(TARGETS);
  if (shooters.count === 0) return;
  useOrders(batch.options);
  packTargets(targets, shooters);
  if (Orders.share) openLedger(targets);
  freeTurret();
  reserveShade();
  reserveTrees();
  plantTree(0, false);
  arrangeTargets(Tree.order, targets.count);
  reserveNeighbours();
  reserveScreen();
  reserveSieves(1, reserveCulprits());
  reserveBlockers();
  reserveAgenda();
  resetEffort();
  formQueue(shooters);
  const bests = allocI32(Orders.share ? shooters.count : 0);
  reserveShots(shooters.count);
  for (let turn = 0, leaf = 0; turn < shooters.count; leaf += NODE_SIZE) {
    const end = Queue.ends[leaf >> 4];
    if (turn === end) continue;
    gatherNeighbours(leaf);
    for (; turn < end; turn++) {
      if ((turn & 15) === 0) reviewEffort(turn, shooters.count - turn);
      callUp(turn);
      rangeFromGun();
      const best = choose();
      keepShot(turn);
      if (Orders.share) bests[turn] = best;
    }
  }
  if (Orders.share) shareOut(shooters, targets, bests);
  writeShots(batch, Queue.turns, shooters.count);
}
