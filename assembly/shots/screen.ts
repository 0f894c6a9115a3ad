// A depth buffer of the allies round the shooter: for each bearing of the muzzle, how soon a shot is sure to be stopped.
// Once allies have spoilt a few shots, those along each further shot are drawn, a node at a time. It only saves work.

import { maxInt, minInt, toFloat, toInt } from "../primitives/math.ts";
import { allocI32, allocU8, type I32, NO_I32, NO_U8, type U8 } from "../primitives/memory.ts";
import { Muzzle } from "./muzzle.ts";
import { darken, isDark, project } from "./screen-loops.ts";
import { BestShot, Bullet } from "./shot.ts";
import { TARGET_PRIORITY, TARGET_TEAM } from "./slots.ts";
import { Targets } from "./targets.ts";
import { firstOf, greatest, lastOf, Tree } from "./tree.ts";

/** Bearings of the muzzle are told apart this finely. A power of two. */
export const BINS: i32 = 8192;
/** Targets are drawn on the screen, and tested against it, up to this many at a time. */
export const BLOCK: i32 = 64;
/** The depth of a bin that no ally shades. */
export const OPEN: i32 = 255;
/** A screen pays only for a shooter who loses this many shots to allies. */
const PATIENCE: i32 = 2;
/** The same where sure shots are ranked by priority, since the few that are worth trying then lie all round. */
const RANKED_PATIENCE: i32 = 128;

export class Screen {
  /** The seconds of flight that lie halfway through the depths; 0 while nothing is drawn. */
  static time: f64 = NaN;
  /** How many of the shooter's shots allies have spoilt. */
  static stopped: i32 = 0;
  static depths: U8 = NO_U8;
  /** For each node, the number of the last screen that it was drawn in. */
  static drawnIn: I32 = NO_I32;
  static serial: i32 = 0;
  static allies: I32 = NO_I32;
  static allyKeys: I32 = NO_I32;
  static enemies: I32 = NO_I32;
  static enemyKeys: I32 = NO_I32;
}

export function reserveScreen(): void {
  const nodes = Targets.count + 2;
  Screen.depths = allocU8(BINS + 16);
  Screen.drawnIn = allocI32(nodes);
  Screen.drawnIn.fill(0, 0, nodes);
  Screen.serial = 0;
  Screen.allies = allocI32(BLOCK + 4);
  Screen.allyKeys = allocI32(2 * BLOCK);
  Screen.enemies = allocI32(BLOCK + 4);
  Screen.enemyKeys = allocI32(BLOCK);
}

/** Lists the allies, or the others, in a node, with padding for a vector. */
function pick(node: i32, allied: bool, records: I32): i32 {
  const order = Tree.order;
  const targets = Targets.records;
  const team = Muzzle.team;
  let count = 0;
  for (let k = firstOf(node), last = lastOf(node); k < last; k++) {
    const at = order[k];
    records[count] = at;
    count += (targets[at + TARGET_TEAM] === team) === allied && at !== Muzzle.self ? 1 : 0;
  }
  records.fill(0, count, count + 4);
  return count;
}

// @inline
export function clearScreen(): void {
  Screen.time = 0;
  Screen.stopped = 0;
}

/** Whether the best shot is sure, so that only the few targets of higher priority are worth trying. */
// @inline
export function isRanked(): bool {
  return greatest(0, TARGET_PRIORITY) > BestShot.priority && BestShot.chance === 1;
}

/** Notes that an ally has stopped the `Bullet`. Once that is worth it, starts an empty screen whose depths suit it. */
export function countStoppedShot(): void {
  const patience = isRanked() ? RANKED_PATIENCE : PATIENCE;
  if (++Screen.stopped < patience || Screen.time > 0) return;
  Screen.time = Bullet.time;
  Screen.serial++;
  Screen.depths.fill(OPEN, 0, BINS);
}

/** Draws the allies in a node that is no larger than a block. False if they were there already. */
export function drawAllies(node: i32): bool {
  if (Screen.drawnIn[node >> 4] === Screen.serial) return false;
  Screen.drawnIn[node >> 4] = Screen.serial;
  const depths = Screen.depths;
  const keys = Screen.allyKeys;
  const count = pick(node, true, Screen.allies);
  project(Screen.allies, count, Screen.time * Muzzle.speed, true, keys);
  for (let k = 0; k < count; k++) {
    // Bullet time is convex along the diameter, so it is longest at an end.
    const depth = maxInt(keys[k] & 255, keys[BLOCK + k] & 255);
    const from = (keys[k] >> 8) + 1;
    // The ends of a speck may have changed places.
    const to = from + (((keys[BLOCK + k] >> 8) - from + 2) & (BINS - 1)) - 2;
    darken(depths, from, minInt(to, BINS), depth);
    if (to > BINS) darken(depths, 0, to - BINS, depth);
  }
  return true;
}

/** Lists the enemies in a node that is no larger than a block, for `isEnemyScreened`. */
export function projectEnemies(node: i32): i32 {
  const count = pick(node, false, Screen.enemies);
  project(Screen.enemies, count, Screen.time * Muzzle.speed, false, Screen.enemyKeys);
  return count;
}

// @inline
export function isEnemyScreened(index: i32): bool {
  const key = Screen.enemyKeys[index];
  return Screen.depths[key >> 8] < (key & 255);
}

/** Whether allies stop, within `time`, every shot anticlockwise from one bearing to another. */
export function isArcScreened(from: f64, to: f64, time: f64): bool {
  if (!(time > 0 && time < Infinity && from + to >= 0)) return false;
  const depth = toInt(255 / (1 + Screen.time / (0.995 * time)));
  const first = toInt(from * toFloat(BINS >> 2)) & (BINS - 1);
  const last = (toInt(to * toFloat(BINS >> 2)) & (BINS - 1)) + 1;
  if (first < last) return isDark(Screen.depths, first, last, depth);
  return isDark(Screen.depths, first, BINS, depth) && isDark(Screen.depths, 0, last, depth);
}
