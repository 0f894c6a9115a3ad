import type { Batch } from "../primitives/batch.ts";
import { consider } from "./consider.ts";
import { resetEffort } from "./effort.ts";
import { Muzzle, takeUp } from "./muzzle.ts";
import { callUp, formQueue, Queue } from "./queue.ts";
import { useRules } from "./rules.ts";
import { clearScreen, reserveScreen } from "./screen.ts";
import { reserveAgenda, search } from "./search.ts";
import { clearShade, reserveShade } from "./shade.ts";
import { BestShot, holdFire } from "./shot.ts";
import {
  SHOOTERS,
  SHOT_HIT_CHANCE,
  SHOT_TARGET,
  SHOT_TIME,
  SHOT_VX,
  SHOT_VY,
  SHOT_X,
  SHOT_Y,
  TARGET_VX,
  TARGET_VY,
  TARGET_X,
  TARGET_Y,
  TARGETS,
} from "./slots.ts";
import { packTargets, Targets } from "./targets.ts";
import { lastOf, plantTree, reserveTrees } from "./tree.ts";
import { gatherNeighbours, rangeFromGun, reserveNeighbours } from "./vicinity.ts";

/** A shooter leaves its last target only for a score this many times higher, or a flight this many times shorter. */
const CLEARLY: f64 = 1.25;

/** Leaves the gun's shot in `BestShot`. */
// @inline
function choose(): void {
  const last = Muzzle.last;
  holdFire();
  if (Muzzle.speed === 0 || lastOf(0) === 0) return;
  clearShade();
  clearScreen();
  if (last >= 0) consider(last);
  const lastScore = BestShot.score;
  const lastTime = BestShot.time;
  search();
  if (
    lastScore < 0 ||
    BestShot.target === last ||
    BestShot.score > CLEARLY * lastScore ||
    CLEARLY * BestShot.time < lastTime
  )
    return;
  holdFire();
  consider(last);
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
}

/** No shooter's answer depends on which others are in the call. Last targets are rows of the targets, or -1. */
export function chooseShots(batch: Batch): void {
  const shooters = batch.table(SHOOTERS);
  const targets = batch.table(TARGETS);
  if (shooters.count === 0) return;
  useRules(batch.options);
  packTargets(targets);
  reserveShade();
  reserveNeighbours();
  reserveTrees();
  plantTree(0);
  reserveScreen();
  reserveAgenda();
  resetEffort();
  formQueue(shooters);
  for (let turn = 0; turn < shooters.count; turn++) {
    const leaf = Queue.leaves[turn];
    if (turn === 0 || leaf !== Queue.leaves[turn - 1]) gatherNeighbours(leaf);
    takeUp(Queue.squad, callUp(shooters, turn));
    rangeFromGun();
    choose();
    writeShot(batch, Queue.rows[turn]);
  }
}
