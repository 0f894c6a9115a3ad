// Most shooters in a melee find their shot within a few paces. Those who share a leaf of the tree share a flat list of
// the targets round it, in coarse integers, and need the tree only for what lies further off.

import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Muzzle } from "./muzzle.ts";
import { leastKey, listBelow, listSquare, rangeNeighbours } from "./near-loops.ts";
import { Orders } from "./orders.ts";
import { TARGET_SIZE, TARGET_TEAM, TARGET_X, TARGET_Y } from "./slots.ts";
import { Targets } from "./targets.ts";
import { countIn, greatest, least } from "./tree.ts";

/** Neighbours are looked at this many at a time. */
export const CHUNK: i32 = 32;
/** Steps from the middle of a list of neighbours to its edge. */
export const STEPS: f64 = 512;
/** The bit that marks an ally's key. */
export const ALLIED: i32 = 1 << 31;
/** Above the key of any enemy. */
export const NO_KEY: i32 = 0x7fffffff;
/** Nodes with no more targets than this are listed without a look at their children. Every leaf is one. */
export const FLAT: i32 = 31;
const MOST_NEIGHBOURS: i32 = 224;
/** How far the list reaches past its leaf, in spacings between targets. */
const SPACINGS: f64 = 3.5;
/** The same with `facing`, where the nearest enemy is less often the best. */
const TURRET_SPACINGS: f64 = 4.5;
/** Once lists have not helped this many shooters in a row, only about one leaf in four gets one. */
const MOST_FAILURES: i32 = 4;
/** Distances in steps are out by less than this. */
const STEP_ERROR: f64 = 1.5;
/** The place of padding, which is further from any gun than the square's edge is. */
const NOWHERE: i32 = 2000 * 0x10001;

/** Every target in a square. */
export class Vicinity {
  /** Padded to whole chunks; 0 if no list could be made. */
  static count: i32 = 0;
  /** Its middle, and the distance from there to an edge. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  static half: f64 = NaN;
  static stepsPerLength: f64 = NaN;
  /** Each target's team as an integer. No lists are made unless these are exact. */
  static teamCodes: I32 = NO_I32;
  static exact: bool = false;
  static places: I32 = NO_I32;
  static teams: I32 = NO_I32;
  static records: I32 = NO_I32;
  /** Keys from the gun. An enemy's is struck out once it has been taken. */
  static keys: I32 = NO_I32;
  /** The least key of an enemy, or -1 once that has been taken. */
  static nearest: i32 = 0;
  /** Room for `listNeighbours`. */
  static allies: I32 = NO_I32;
  static enemies: I32 = NO_I32;
  /** The list holds every target within this distance of the gun; negative if it is of no use to the gun. */
  static radius: f64 = NaN;
  /** Shooters in a row whom their lists have not helped, and leaves that have gone without. */
  static failures: i32 = 0;
}

export function reserveNeighbours(): void {
  const count = Targets.count;
  const room = MOST_NEIGHBOURS + 2 * CHUNK;
  Vicinity.places = allocI32(room);
  Vicinity.teams = allocI32(room);
  Vicinity.records = allocI32(room);
  Vicinity.keys = allocI32(room);
  Vicinity.allies = allocI32(room);
  Vicinity.enemies = allocI32(room);
  Vicinity.teamCodes = allocI32(count);
  Vicinity.exact = true;
  Vicinity.failures = 0;
  for (let k = 0; k < count; k++) {
    const team = Targets.records[TARGET_SIZE * k + TARGET_TEAM];
    Vicinity.teamCodes[k] = teamCode(team);
    if (toFloat(teamCode(team)) !== maxOf(-1, team)) Vicinity.exact = false;
  }
}

/** A team as an integer. */
// @inline
function teamCode(team: f64): i32 {
  return nearestInt(minOf(maxOf(-1, team), 2e9));
}

/** Lists the targets within some `spacings` of a leaf, unless there are too many. */
function gatherWithin(leaf: i32, spacings: f64): void {
  const width = greatest(leaf, TARGET_X) - least(leaf, TARGET_X);
  const height = greatest(leaf, TARGET_Y) - least(leaf, TARGET_Y);
  const margin = (spacings * 0.5 * (width + height)) / Math.sqrt(toFloat(countIn(leaf)));
  Vicinity.half = 0.25 * (width + height) + margin;
  Vicinity.x = least(leaf, TARGET_X) + 0.5 * width;
  Vicinity.y = least(leaf, TARGET_Y) + 0.5 * height;
  Vicinity.stepsPerLength = STEPS / Vicinity.half;
  Vicinity.count = 0;
  if (!(Vicinity.exact && Vicinity.stepsPerLength > 0 && Vicinity.stepsPerLength < Infinity)) return;
  const count = listSquare(Vicinity.x, Vicinity.y, Vicinity.half, MOST_NEIGHBOURS, Vicinity.records, Vicinity.places);
  if (count > MOST_NEIGHBOURS) return;
  for (let k = 0; k < count; k++) Vicinity.teams[k] = Vicinity.teamCodes[Vicinity.records[k] >> 3];
  Vicinity.count = (count + CHUNK - 1) & -CHUNK;
  Vicinity.places.fill(NOWHERE, count, Vicinity.count);
}

/** Notes whether the list has given the shooter a shot, or shown that it has none. */
// @inline
export function rateNeighbours(helped: bool): void {
  Vicinity.failures = helped ? 0 : Vicinity.failures + 1;
}

export function gatherNeighbours(leaf: i32): void {
  Vicinity.count = 0;
  if (Vicinity.failures > MOST_FAILURES && (++Vicinity.failures & 3) !== 0) return;
  if (Orders.facing) gatherWithin(leaf, TURRET_SPACINGS);
  if (!Orders.facing || Vicinity.count === 0) gatherWithin(leaf, SPACINGS);
}

/** Measures the list from the gun. */
// @inline
export function rangeFromGun(): void {
  const x = Muzzle.x - Vicinity.x;
  const y = Muzzle.y - Vicinity.y;
  Vicinity.radius = Vicinity.count > 0 ? 0.999 * (Vicinity.half - maxOf(Math.abs(x), Math.abs(y))) : -1;
  if (Vicinity.radius < 0) return;
  const code = teamCode(Muzzle.team);
  const team = toFloat(code) === Muzzle.team ? code : -2;
  const place =
    nearestInt(x * Vicinity.stepsPerLength + STEPS) | (nearestInt(y * Vicinity.stepsPerLength + STEPS) << 16);
  Vicinity.nearest = rangeNeighbours(Vicinity.places, Vicinity.teams, Vicinity.count, place, team, Vicinity.keys);
}

/** Every neighbour within `distance`, which is no more than `Vicinity.radius`, has a key below this. */
// @inline
function keyLimit(distance: f64): i32 {
  const steps = distance * Vicinity.stepsPerLength + STEP_ERROR;
  return (nearestInt(steps * steps) + 1) << 8;
}

/** Lists every ally (with the `mark` ALLIED) or enemy (0) that is left within `distance`, and returns how many. */
// @inline
export function listNeighbours(distance: f64, mark: i32, into: I32): i32 {
  return listBelow(Vicinity.keys, Vicinity.count, keyLimit(distance), mark, into);
}

/** The record of about the nearest enemy that is left, or -1 if none is within `Vicinity.radius`. */
// @inline
export function takeNearestEnemy(): i32 {
  const key = Vicinity.nearest >= 0 ? Vicinity.nearest : leastKey(Vicinity.keys, Vicinity.count);
  Vicinity.nearest = -1;
  if (key >= keyLimit(Vicinity.radius)) return -1;
  Vicinity.keys[key & 255] = NO_KEY;
  return Vicinity.records[key & 255];
}

/** For shooters that come in no order of place. */
export function dropNeighbours(): void {
  Vicinity.radius = -1;
}
