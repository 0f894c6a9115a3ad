import { minOf, toInt } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { consider } from "./consider.ts";
import { searchTree } from "./search.ts";
import { reserveShade, Shade } from "./shade.ts";
import {
  Best,
  Field,
  Gun,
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
import { axisOf, GREATEST, highChild, LEAST, NODE_SIZE, plantTree, reserveTrees, Tree } from "./tree.ts";

/** A shooter leaves its last target only for a score this many times higher, or a flight this many times shorter. */
const CLEARLY: f64 = 1.25;
/** Between armies that stand this many of their own spacings apart, a target's velocity matters as much as its place. */
const FAR_APART: f64 = 8;

function packTargets(targets: Table): void {
  const records = allocF64(TARGET_SIZE * targets.count);
  const values = targets.values;
  for (let field = 0; field < TARGET_SIZE; field++) {
    const start = targets.start(field);
    const mask = targets.mask(field);
    for (let row = 0; row < targets.count; row++) records[TARGET_SIZE * row + field] = values[start + (row & mask)];
  }
  Field.targets = records;
}

/** The typical seconds of flight, if the first shooter's side stands well apart from its enemies; else 0. */
function standOffTime(shooters: Table, targets: Table): f64 {
  const team = shooters.at(SHOOTER_TEAM, 0);
  const x = centroid(targets, TARGET_X, team, false) - centroid(shooters, SHOOTER_X, team, true);
  const y = centroid(targets, TARGET_Y, team, false) - centroid(shooters, SHOOTER_Y, team, true);
  const distance = minOf(Math.sqrt(x * x + y * y), shooters.at(SHOOTER_RANGE, 0));
  const time = distance / shooters.at(SHOOTER_SHOT_SPEED, 0);
  return distance > FAR_APART * spacing(targets.count) && time < Infinity ? time : 0;
}

/** The mean of a coordinate over some of the rows that are, or are not, of a team. Both tables keep teams in one slot. */
function centroid(table: Table, field: i32, team: f64, allied: bool): f64 {
  let sum: f64 = 0;
  let count: f64 = 0;
  // An odd stride, since teams often alternate.
  for (let row = 0; row < table.count; row += (table.count >> 8) | 1) {
    if ((table.at(TARGET_TEAM, row) === team) !== allied) continue;
    sum += table.at(field, row);
    count++;
  }
  return sum / count;
}

/** Between targets, in a leaf from the middle of the tree. */
function spacing(count: i32): f64 {
  let node = (Tree.end >> 5) << 4;
  while (axisOf(node) >= 0) node += NODE_SIZE;
  return count < 256 ? Infinity : (Tree.bounds[node + GREATEST + TARGET_X] - Tree.bounds[node + LEAST + TARGET_X]) / 2;
}

/** The leaf of the first tree that a place belongs to. */
function leafAt(x: f64, y: f64): i32 {
  let node = 0;
  for (let axis = axisOf(0); axis >= 0; axis = axisOf(node)) {
    const high = highChild(node);
    const beyond = (axis === TARGET_X ? x : y) >= Tree.bounds[high + LEAST + axis];
    node = beyond ? high : node + NODE_SIZE;
  }
  return node;
}

function takeUp(shooters: Table, row: i32, same: bool): void {
  const team = shooters.at(SHOOTER_TEAM, row);
  Gun.x = shooters.at(SHOOTER_X, row);
  Gun.y = shooters.at(SHOOTER_Y, row);
  Gun.speed = shooters.at(SHOOTER_SHOT_SPEED, row);
  Gun.radius = shooters.at(SHOOTER_SHOT_RADIUS, row);
  Gun.team = team < 0 ? NaN : team;
  Gun.range = shooters.at(SHOOTER_RANGE, row);
  Gun.spread = shooters.at(SHOOTER_SPREAD, row);
  Gun.self = same ? TARGET_SIZE * row : -1;
  Shade.count = 0;
}

function holdFire(): void {
  Best.target = -1;
  Best.score = -1;
  Best.chance = 0;
  Best.time = Infinity;
  Best.vx = 0;
  Best.vy = 0;
}

/** Leaves the gun's shot in `Best`. `last` is the record of its last target, or negative. */
function choose(root: i32, last: i32): void {
  holdFire();
  if (Gun.speed === 0) return;
  if (last >= 0) consider(last);
  const lastScore = Best.score;
  const lastTime = Best.time;
  searchTree(root);
  if (lastScore < 0 || Best.target === last || Best.score > CLEARLY * lastScore || CLEARLY * Best.time < lastTime)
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
  reserveTrees(targets.count);
  plantTree(targets.count, 0);
  const lead = standOffTime(shooters, targets);
  const root = lead > 0 ? plantTree(targets.count, lead) : 0;

  // Shooters are taken leaf by leaf, each leaf's in a linked list, so that they find the same targets in the cache.
  const heads = allocI32(Tree.end >> 4);
  const next = allocI32(last - first);
  heads.fill(-1, 0, Tree.end >> 4);
  for (let row = first; row < last; row++) {
    const leaf = leafAt(shooters.at(SHOOTER_X, row), shooters.at(SHOOTER_Y, row)) >> 4;
    next[row - first] = heads[leaf];
    heads[leaf] = row;
  }
  const records = Field.targets;
  for (let leaf = 0; leaf < Tree.end >> 4; leaf++) {
    for (let row = heads[leaf]; row >= 0; row = next[row - first]) {
      takeUp(shooters, row, same);
      choose(root, TARGET_SIZE * toInt(shooters.at(SHOOTER_LAST_TARGET, row)));
      const at = Best.target;
      target[row] = at >> 3;
      vx[row] = Best.vx;
      vy[row] = Best.vy;
      x[row] = at < 0 ? 0 : records[at + TARGET_X] + records[at + TARGET_VX] * Best.time;
      y[row] = at < 0 ? 0 : records[at + TARGET_Y] + records[at + TARGET_VY] * Best.time;
      time[row] = Best.time;
      chance[row] = Best.chance;
    }
  }
}
