import { maxInt } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import type { Table } from "../primitives/table.ts";
import { consider } from "./consider.ts";
import { reserveScreen, Screen } from "./screen.ts";
import { search, topSpeed } from "./search.ts";
import { reserveShade, Shade } from "./shade.ts";
import {
  BestShot,
  Effort,
  Field,
  Muzzle,
  SHOOTER_LAST_TARGET,
  SHOOTER_RANGE,
  SHOOTER_SHOT_RADIUS,
  SHOOTER_SHOT_SPEED,
  SHOOTER_SPREAD,
  SHOOTER_TEAM,
  SHOOTER_X,
  SHOOTER_Y,
  TARGET_SIZE,
  TARGET_TEAM,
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
function groupByLeaf(shooters: Table, first: i32, last: i32, heads: I32, next: I32): void {
  // Mostly a shooter is the target of its own row, whose leaf is known.
  next.fill(-1, first, last);
  for (let node = 0; node < Tree.end; node += NODE_SIZE) {
    heads[node >> 4] = -1;
    if (axisOf(node) < 0) for (let k = firstOf(node); k < lastOf(node); k++) next[Tree.order[k] >> 3] = node;
  }
  for (let row = first; row < last; row++) {
    const x = shooters.at(SHOOTER_X, row);
    const y = shooters.at(SHOOTER_Y, row);
    const at = TARGET_SIZE * row;
    const known = next[row] >= 0 && Field.targets[at + TARGET_X] === x && Field.targets[at + TARGET_Y] === y;
    const leaf = (known ? next[row] : leafAt(x, y)) >> 4;
    next[row] = heads[leaf];
    heads[leaf] = row;
  }
}

// @inline
function takeUp(shooters: Table, row: i32, same: bool): void {
  const self = TARGET_SIZE * row;
  // Its own record is in the cache, and its row is not.
  const team = same ? Field.targets[self + TARGET_TEAM] : shooters.at(SHOOTER_TEAM, row);
  Muzzle.x = same ? Field.targets[self + TARGET_X] : shooters.at(SHOOTER_X, row);
  Muzzle.y = same ? Field.targets[self + TARGET_Y] : shooters.at(SHOOTER_Y, row);
  Muzzle.speed = shooters.at(SHOOTER_SHOT_SPEED, row);
  Muzzle.radius = shooters.at(SHOOTER_SHOT_RADIUS, row);
  Muzzle.team = team < 0 ? NaN : team;
  Muzzle.range = shooters.at(SHOOTER_RANGE, row);
  Muzzle.spread = shooters.at(SHOOTER_SPREAD, row);
  Muzzle.self = same ? self : -1;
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

/**
 * Chooses a shot for the shooters from `first` up to `last`, and writes their rows of the results. No shooter's
 * answer depends on which others are in the call. `same` says that each shooter is the target of its own row.
 * Last targets are rows of `targets`, or -1.
 */
export function chooseShots(
  shooters: Table,
  targets: Table,
  same: bool,
  minHitChance: f64,
  first: i32,
  last: i32,
  target: I32,
  vx: F64,
  vy: F64,
  x: F64,
  y: F64,
  time: F64,
  chance: F64,
): void {
  if (first >= last) return;
  Field.minHitChance = minHitChance;
  packTargets(targets);
  reserveShade();
  reserveNeighbours(targets.count);
  reserveTrees(targets.count);
  plantTree(targets.count, 0);
  Field.topSpeed = topSpeed(0);
  const nodes = Tree.end >> 4;
  reserveScreen(nodes);
  const heads = allocI32(nodes);
  const next = allocI32(maxInt(last, targets.count));
  groupByLeaf(shooters, first, last, heads, next);
  Effort.nodes = 0;
  Effort.flights = 1;
  Effort.time = 0;
  let root = 0;

  const records = Field.targets;
  for (let leaf = 0; leaf < nodes; leaf++) {
    if (heads[leaf] >= 0) gatherNeighbours(leaf << 4);
    for (let row = heads[leaf]; row >= 0; row = next[row]) {
      // Over a long flight a target's velocity moves the aim as much as its place does.
      if (root === 0 && Effort.nodes >> 1 > targets.count)
        root = plantTree(targets.count, Effort.time / Effort.flights);
      takeUp(shooters, row, same);
      choose(root, TARGET_SIZE * nearestInt(shooters.at(SHOOTER_LAST_TARGET, row)));
      const at = BestShot.target;
      target[row] = at >> 3;
      vx[row] = BestShot.vx;
      vy[row] = BestShot.vy;
      x[row] = at < 0 ? 0 : records[at + TARGET_X] + records[at + TARGET_VX] * BestShot.time;
      y[row] = at < 0 ? 0 : records[at + TARGET_Y] + records[at + TARGET_VY] * BestShot.time;
      time[row] = BestShot.time;
      chance[row] = BestShot.chance;
    }
  }
}
