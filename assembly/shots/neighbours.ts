// Most shooters in a melee find their shot within a few paces. Those who share a leaf of the tree share a flat list of
// the targets round it, in coarse integers, and need the tree only for what lies further off.
import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { leastKey, rangeNeighbours } from "./near-loops.ts";
import { CHUNK, Field, Gun, NO_KEY, TARGET_TEAM, TARGET_X, TARGET_Y } from "./state.ts";
import { axisOf, firstOf, greatest, highChild, lastOf, least, NODE_SIZE, Tree } from "./tree.ts";

const MOST_NEIGHBOURS: i32 = 192;
/** How far the list reaches past its leaf, in spacings between targets. */
const SPACINGS: f64 = 2.6;
/** Steps across the list's square. */
const STEPS: i32 = 1024;
/** Distances in steps are out by less than this. */
const BLUR: f64 = 1.5;
/** The place of padding, which is further from any gun than the square's edge is. */
const NOWHERE: i32 = 2000 * 0x10001;

/** Every target in a square. */
export class Near {
  /** Padded to whole chunks; 0 if no list could be made. */
  static count: i32 = 0;
  static left: f64 = 0;
  static bottom: f64 = 0;
  static side: f64 = 0;
  static stepsPerLength: f64 = 0;
  static places: I32 = NO_I32;
  static teams: I32 = NO_I32;
  static records: I32 = NO_I32;
  /** Keys from the gun. An enemy's is struck out once it has been taken. */
  static allies: I32 = NO_I32;
  static enemies: I32 = NO_I32;
  /** The list holds every target within this distance of the gun; negative if it is of no use to the gun. */
  static radius: f64 = 0;
  /** No enemy that was still on the list at the last `takeNearestEnemy`, or is off it, is nearer than this. */
  static distance: f64 = 0;
}

export function reserveNeighbours(): void {
  const room = MOST_NEIGHBOURS + 2 * CHUNK;
  Near.places = allocI32(room);
  Near.teams = allocI32(room);
  Near.records = allocI32(room);
  Near.allies = allocI32(room);
  Near.enemies = allocI32(room);
}

/** A team as an integer. It is exact for the teams of a list. */
// @inline
function teamCode(team: f64): i32 {
  return nearestInt(minOf(maxOf(-1, team), 2e9));
}

/** A place in the square, in steps. */
// @inline
function placeOf(x: f64, y: f64): i32 {
  return nearestInt(x * Near.stepsPerLength) | (nearestInt(y * Near.stepsPerLength) << 16);
}

function gatherUnder(node: i32): void {
  const left = Near.left;
  const bottom = Near.bottom;
  const side = Near.side;
  const gapX = maxOf(least(node, TARGET_X) - left - side, left - greatest(node, TARGET_X));
  const gapY = maxOf(least(node, TARGET_Y) - bottom - side, bottom - greatest(node, TARGET_Y));
  if (maxOf(gapX, gapY) > 0 || Near.count > MOST_NEIGHBOURS) return;
  if (axisOf(node) >= 0) {
    gatherUnder(node + NODE_SIZE);
    gatherUnder(highChild(node));
    return;
  }
  const targets = Field.targets;
  let count = Near.count;
  for (let k = firstOf(node), last = lastOf(node); k < last; k++) {
    const at = Tree.order[k];
    const x = targets[at + TARGET_X] - left;
    const y = targets[at + TARGET_Y] - bottom;
    Near.records[count] = at;
    count += minOf(minOf(x, y), side - maxOf(x, y)) >= 0 ? 1 : 0;
  }
  Near.count = count;
}

/** Lists the targets round a leaf, unless there are too many. */
export function gatherNeighbours(leaf: i32): void {
  const width = greatest(leaf, TARGET_X) - least(leaf, TARGET_X);
  const height = greatest(leaf, TARGET_Y) - least(leaf, TARGET_Y);
  const margin = (SPACINGS * 0.5 * (width + height)) / Math.sqrt(toFloat(lastOf(leaf) - firstOf(leaf)));
  Near.side = 0.5 * (width + height) + 2 * margin;
  Near.left = least(leaf, TARGET_X) + 0.5 * (width - Near.side);
  Near.bottom = least(leaf, TARGET_Y) + 0.5 * (height - Near.side);
  Near.stepsPerLength = toFloat(STEPS) / Near.side;
  Near.count = 0;
  if (Near.stepsPerLength > 0 && Near.stepsPerLength < Infinity) gatherUnder(0);
  const count = Near.count;
  Near.count = 0;
  if (count > MOST_NEIGHBOURS) return;
  const targets = Field.targets;
  for (let k = 0; k < count; k++) {
    const at = Near.records[k];
    const team = targets[at + TARGET_TEAM];
    const code = teamCode(team);
    if (toFloat(code) !== team && team >= 0) return;
    Near.places[k] = placeOf(targets[at + TARGET_X] - Near.left, targets[at + TARGET_Y] - Near.bottom);
    Near.teams[k] = code;
  }
  Near.count = (count + CHUNK - 1) & -CHUNK;
  Near.places.fill(NOWHERE, count, Near.count);
}

/** Measures the list from the gun. */
export function rangeFromGun(): void {
  const x = Gun.x - Near.left;
  const y = Gun.y - Near.bottom;
  Near.radius = Near.count > 0 ? 0.999 * minOf(minOf(x, y), Near.side - maxOf(x, y)) : -1;
  if (Near.radius < 0) return;
  const code = teamCode(Gun.team);
  const team = toFloat(code) === Gun.team ? code : -2;
  rangeNeighbours(Near.places, Near.teams, Near.count, placeOf(x, y), team, Near.allies, Near.enemies);
}

/** Every neighbour within `distance`, which is no more than `Near.radius`, has a key below this. */
// @inline
export function keyLimit(distance: f64): i32 {
  const steps = distance * Near.stepsPerLength + BLUR;
  return (nearestInt(steps * steps) + 1) << 8;
}

/** The record of about the nearest enemy that is left, or -1 at `Near.radius`. */
// @inline
export function takeNearestEnemy(): i32 {
  const key = leastKey(Near.enemies, Near.count);
  const distance = maxOf(0, (Math.sqrt(toFloat(key >> 8)) - BLUR) / Near.stepsPerLength);
  Near.distance = minOf(distance, Near.radius);
  if (distance >= Near.radius) return -1;
  Near.enemies[key & 255] = NO_KEY;
  return Near.records[key & 255];
}
