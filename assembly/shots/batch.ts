import type { Batch } from "../primitives/batch.ts";
import { allocI32, type I32 } from "../primitives/memory.ts";
import { consider } from "./consider.ts";
import { reserveCulprits } from "./culprits.ts";
import { resetEffort } from "./effort.ts";
import { Muzzle, takeUp } from "./muzzle.ts";
import { Orders, useOrders } from "./orders.ts";
import { callUp, formQueue, Queue, recall } from "./queue.ts";
import { clearScreen, reserveScreen } from "./screen.ts";
import { reserveAgenda, search } from "./search.ts";
import { clearShade, reserveShade } from "./shade.ts";
import { deal, openLedger } from "./share.ts";
import { BestShot, holdFire } from "./shot.ts";
import { reserveSieves } from "./sieve.ts";
import {
  SHOOTER_DAMAGE,
  SHOOTERS,
  SHOT_DELAY,
  SHOT_HIT_CHANCE,
  SHOT_TARGET,
  SHOT_TIME,
  SHOT_VX,
  SHOT_VY,
  SHOT_X,
  SHOT_Y,
  TARGET_SIZE,
  TARGET_VX,
  TARGET_VY,
  TARGET_X,
  TARGET_Y,
  TARGETS,
} from "./slots.ts";
import { isStruckOff, packTargets, Targets } from "./targets.ts";
import { lastOf, plantTree, reserveTrees } from "./tree.ts";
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

// @inline
function writeShot(batch: Batch, row: i32): void {
  const targets = Targets.records;
  const at = BestShot.target;
  batch.i32(SHOT_TARGET)[row] = at >> 3;
  batch.f64(SHOT_VX)[row] = BestShot.vx;
  batch.f64(SHOT_VY)[row] = BestShot.vy;
  batch.f64(SHOT_X)[row] = at < 0 ? 0 : targets[at + TARGET_X] + targets[at + TARGET_VX] * BestShot.time;
  batch.f64(SHOT_Y)[row] = at < 0 ? 0 : targets[at + TARGET_Y] + targets[at + TARGET_VY] * BestShot.time;
  batch.f64(SHOT_TIME)[row] = BestShot.time;
  batch.f64(SHOT_HIT_CHANCE)[row] = BestShot.chance;
  if (Orders.facing) batch.f64(SHOT_DELAY)[row] = BestShot.delay;
}

/**
 * Deals the damage of the shots that were chosen, in order of row. A choice stands unless the target that it took, or
 * the one in `bests` that it passed over, has been spent by then.
 */
function shareOut(batch: Batch, bests: I32): void {
  const shooters = batch.table(SHOOTERS);
  const chosen = batch.i32(SHOT_TARGET);
  dropNeighbours();
  for (let row = 0; row < shooters.count; row++) {
    if (chosen[row] < 0) continue;
    if (isStruckOff(TARGET_SIZE * chosen[row]) || isStruckOff(bests[row])) {
      recall(shooters, row);
      takeUp(Queue.squad, 0);
      choose();
      writeShot(batch, row);
    }
    if (chosen[row] >= 0)
      deal(batch.table(TARGETS), chosen[row], shooters.at(SHOOTER_DAMAGE, row) * batch.f64(SHOT_HIT_CHANCE)[row]);
  }
}

/** But for `share`, no shooter's answer depends on which others are in the call. Last targets are rows of the targets, or -1. */
export function chooseShots(batch: Batch): void {
  const shooters = batch.table(SHOOTERS);
  const targets = batch.table(TARGETS);
  if (shooters.count === 0) return;
  useOrders(batch.options);
  packTargets(targets);
  if (Orders.share) openLedger(targets);
  freeTurret();
  reserveShade();
  reserveNeighbours();
  reserveTrees();
  plantTree(0);
  reserveScreen();
  reserveSieves(reserveCulprits());
  reserveAgenda();
  resetEffort();
  formQueue(shooters);
  const bests = allocI32(Orders.share ? shooters.count : 0);
  for (let turn = 0; turn < shooters.count; turn++) {
    const leaf = Queue.leaves[turn];
    if (turn === 0 || leaf !== Queue.leaves[turn - 1]) gatherNeighbours(leaf);
    takeUp(Queue.squad, callUp(shooters, turn));
    rangeFromGun();
    const best = choose();
    writeShot(batch, Queue.rows[turn]);
    if (Orders.share) bests[Queue.rows[turn]] = best;
  }
  if (Orders.share) shareOut(batch, bests);
}
