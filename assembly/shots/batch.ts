import type { Batch } from "../primitives/batch.ts";
import { allocF64, allocI32, type I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import type { Table } from "../primitives/table.ts";
import { consider } from "./consider.ts";
import { reserveScreen, Screen } from "./screen.ts";
import { search, topSpeed } from "./search.ts";
import { reserveShade, Shade } from "./shade.ts";
import {
  OPTION_MIN_HIT_CHANCE,
  SHOOTERS,
  SHOT_HIT_CHANCE,
  SHOT_TARGET,
  SHOT_TIME,
  SHOT_VX,
  SHOT_VY,
  SHOT_X,
  SHOT_Y,
  TARGETS,
} from "./slots.ts";
import {
  BestShot,
  Effort,
  Field,
  Muzzle,
  SHOOTER_LAST_TARGET,
  SHOOTER_RANGE,
  SHOOTER_SELF,
  SHOOTER_SHOT_RADIUS,
  SHOOTER_SHOT_SPEED,
  SHOOTER_SPREAD,
  SHOOTER_TEAM,
  SHOOTER_X,
  SHOOTER_Y,
  TARGET_SIZE,
  TARGET_VX,
  TARGET_VY,
  TARGET_X,
  TARGET_Y,
} from "./state.ts";
import { axisOf, firstOf, highChild, lastOf, least, NODE_SIZE, plantTree, reserveTrees, Tree } from "./tree.ts";
import { gatherNeighbours, rangeFromGun, reserveNeighbours } from "./vicinity.ts";

/** A shooter leaves its last target only for a score this many times higher, or a flight this many times shorter. */
const CLEARLY: f64 = 1.25;

function packTargets(targets: Table): void {
  const count = targets.count;
  const records = allocF64(TARGET_SIZE * count);
  for (let row = 0; row < count; row++) {
    for (let field = 0; field < TARGET_SIZE; field++) records[TARGET_SIZE * row + field] = targets.at(field, row);
  }
  Field.targets = records;
}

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

// @inline
function takeUp(shooters: Table, row: i32): void {
  const team = shooters.at(SHOOTER_TEAM, row);
  Muzzle.x = shooters.at(SHOOTER_X, row);
  Muzzle.y = shooters.at(SHOOTER_Y, row);
  Muzzle.speed = shooters.at(SHOOTER_SHOT_SPEED, row);
  Muzzle.radius = shooters.at(SHOOTER_SHOT_RADIUS, row);
  Muzzle.team = team < 0 ? NaN : team;
  Muzzle.range = shooters.at(SHOOTER_RANGE, row);
  Muzzle.spread = shooters.at(SHOOTER_SPREAD, row);
  Muzzle.self = TARGET_SIZE * nearestInt(shooters.at(SHOOTER_SELF, row));
  Shade.count = 0;
  Screen.time = 0;
  Screen.stopped = 0;
  rangeFromGun();
}

function holdFire(): void {
  BestShot.target = -1;
  BestShot.score = -1;
  BestShot.chance = 0;
  BestShot.time = Infinity;
  BestShot.vx = 0;
  BestShot.vy = 0;
}

/** Leaves the gun's shot in `BestShot`. `last` is the record of its last target, or negative. */
function choose(root: i32, last: i32): void {
  holdFire();
  if (Muzzle.speed === 0 || lastOf(0) === 0) return;
  if (last >= 0) consider(last);
  const lastScore = BestShot.score;
  const lastTime = BestShot.time;
  search(root);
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
  const targets = Field.targets;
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
  Field.minHitChance = batch.options[OPTION_MIN_HIT_CHANCE];
  packTargets(targets);
  reserveShade();
  reserveNeighbours(targets.count);
  reserveTrees(targets.count);
  plantTree(targets.count, 0);
  Field.topSpeed = topSpeed(0);
  const nodes = Tree.end >> 4;
  reserveScreen(nodes);
  const heads = allocI32(nodes);
  const next = allocI32(shooters.count);
  groupByLeaf(shooters, targets, heads, next);
  Effort.nodes = 0;
  Effort.flights = 1;
  Effort.time = 0;
  let root = 0;

  for (let leaf = 0; leaf < nodes; leaf++) {
    if (heads[leaf] >= 0) gatherNeighbours(leaf << 4);
    for (let row = heads[leaf]; row >= 0; row = next[row]) {
      // Over a long flight a target's velocity moves the aim as much as its place does.
      if (root === 0 && Effort.nodes >> 1 > targets.count)
        root = plantTree(targets.count, Effort.time / Effort.flights);
      takeUp(shooters, row);
      choose(root, TARGET_SIZE * nearestInt(shooters.at(SHOOTER_LAST_TARGET, row)));
      writeShot(batch, row);
    }
  }
}
