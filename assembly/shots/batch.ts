import type { Batch } from "../primitives/batch.ts";
import { allocI32, type I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import type { Table } from "../primitives/table.ts";
import { consider } from "./consider.ts";
import { resetEffort } from "./effort.ts";
import { Muzzle, takeUp } from "./muzzle.ts";
import { clearScreen, reserveScreen } from "./screen.ts";
import { search } from "./search.ts";
import { clearShade, reserveShade } from "./shade.ts";
import { BestShot, holdFire } from "./shot.ts";
import {
  SHOOTER_LAST_TARGET,
  SHOOTER_SELF,
  SHOOTER_X,
  SHOOTER_Y,
  SHOOTERS,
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
import { packTargets, Targets } from "./targets.ts";
import { axisOf, firstOf, highChild, lastOf, least, NODE_SIZE, plantTree, reserveTrees, Tree } from "./tree.ts";
import { gatherNeighbours, rangeFromGun, reserveNeighbours } from "./vicinity.ts";

/** A shooter leaves its last target only for a score this many times higher, or a flight this many times shorter. */
const CLEARLY: f64 = 1.25;

/** The leaf of the first tree that a place belongs to. */
function leafAt(x: f64, y: f64): i32 {
  let node = 0;
  for (let axis = axisOf(0); axis >= 0; axis = axisOf(node)) {
    const high = highChild(node);
    node = (axis === TARGET_X ? x : y) >= least(high, axis) ? high : node + NODE_SIZE;
  }
  return node;
}

/** Links each leaf's shooters into a list that starts at `heads[leaf / NODE_SIZE]` and goes on through `next`. */
function groupByLeaf(shooters: Table, targets: Table, heads: I32, next: I32): void {
  // Mostly a shooter is a target too, whose leaf is known.
  const leaves = allocI32(targets.count);
  leaves.fill(-1, 0, targets.count);
  for (let node = 0; node < Tree.end; node += NODE_SIZE) {
    heads[node >> 4] = -1;
    if (axisOf(node) < 0) for (let k = firstOf(node); k < lastOf(node); k++) leaves[Tree.order[k] >> 3] = node;
  }
  for (let row = 0; row < shooters.count; row++) {
    const self = nearestInt(shooters.at(SHOOTER_SELF, row));
    const known = self >= 0 && leaves[self] >= 0;
    const leaf = (known ? leaves[self] : leafAt(shooters.at(SHOOTER_X, row), shooters.at(SHOOTER_Y, row))) >> 4;
    next[row] = heads[leaf];
    heads[leaf] = row;
  }
}

/** Leaves the gun's shot in `BestShot`. `last` is the record of its last target, or negative. */
function choose(last: i32): void {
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
  packTargets(targets);
  reserveShade();
  reserveNeighbours();
  reserveTrees();
  plantTree(0);
  const nodes = Tree.end >> 4;
  reserveScreen(nodes);
  const heads = allocI32(nodes);
  const next = allocI32(shooters.count);
  groupByLeaf(shooters, targets, heads, next);
  resetEffort();

  for (let leaf = 0; leaf < nodes; leaf++) {
    if (heads[leaf] >= 0) gatherNeighbours(leaf << 4);
    for (let row = heads[leaf]; row >= 0; row = next[row]) {
      takeUp(batch, row);
      rangeFromGun();
      choose(TARGET_SIZE * nearestInt(shooters.at(SHOOTER_LAST_TARGET, row)));
      writeShot(batch, row);
    }
  }
}
