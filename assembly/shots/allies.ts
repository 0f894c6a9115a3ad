// Whether an ally would step into a shot.

import { firstContact, slackOf } from "../geometry/contact.ts";
import { maxInt, maxOf, minInt, minOf } from "../primitives/math.ts";
import { allocI32, type I32, mark, NO_I32, release } from "../primitives/memory.ts";
import { keepsCulprits, noteCulprit, takeRoster } from "./culprits.ts";
import { countFlight, Effort } from "./effort.ts";
import { Muzzle } from "./muzzle.ts";
import { FASTEST } from "./projection.ts";
import { countStop, drawAllies, isFlightScreened, isRanked, Screen } from "./screen.ts";
import { shadeDisc } from "./shade.ts";
import { Bullet } from "./shot.ts";
import { girthFor, isBlock, MESH, Sieve, Sieves, takeSieve } from "./sieve.ts";
import { siftNodes, siftTargets } from "./sieve-loops.ts";
import { TARGET_RADIUS, TARGET_TEAM, TARGET_VX, TARGET_VY, TARGET_X, TARGET_Y } from "./slots.ts";
import { Targets } from "./targets.ts";
import { axisOf, greatest, highChild, least, NODE_SIZE, Tree, topSpeed } from "./tree.ts";
import { Turret } from "./turret.ts";
import { ALLIED, listNeighbours, Vicinity } from "./vicinity.ts";

/** Shots at one target converge, so a culprit far along the way stops more of them, but takes longer to find. */
const CULPRIT_FOCUS: f64 = 0.6;

class Blockers {
  /** Those that the last sieve kept, and the one that was tested last. */
  static listed: I32 = NO_I32;
  static last: i32 = 0;
  /** The moment of the flight near which a stop is looked for first. */
  static focus: f64 = NaN;
}

export function reserveBlockers(): void {
  Blockers.listed = allocI32(MESH);
}

/**
 * Shades an ally, at (x, y) + (vx, vy) t from the `Bullet`, that may be too fast for the screen. Where it comes closest
 * to this shot, it stops the most of its fellows.
 */
function shadeAlly(x: f64, y: f64, vx: f64, vy: f64, reach: f64): void {
  const time = -(x * vx + y * vy) / (vx * vx + vy * vy);
  shadeDisc(x + (vx + Bullet.vx) * time, y + (vy + Bullet.vy) * time, reach, time * Muzzle.speed);
}

/** Whether the target whose record is at `at` is an ally in the shot's way. */
// @inline
function blocks(at: i32): bool {
  const targets = Targets.records;
  const x = targets[at + TARGET_X] - Muzzle.x + targets[at + TARGET_VX] * Bullet.delay;
  const y = targets[at + TARGET_Y] - Muzzle.y + targets[at + TARGET_VY] * Bullet.delay;
  const vx = targets[at + TARGET_VX] - Bullet.vx;
  const vy = targets[at + TARGET_VY] - Bullet.vy;
  const reach = targets[at + TARGET_RADIUS] + Muzzle.radius;
  const across = x * vy - y * vx;
  // Nearly all pass wide or are on the muzzle, and one branch for both is easy to foresee.
  if (minOf(slackOf(vx, vy, reach, across), x * x + y * y - reach * reach) < 0) return false;
  if (firstContact(x, y, vx, vy, reach, 0, Bullet.time) === Infinity) return false;
  if (targets[at + TARGET_TEAM] !== Muzzle.team || x * x + y * y <= reach * reach || at === Muzzle.self) return false;
  if (Turret.slew === 0 && Tree.topSpeed > FASTEST * Muzzle.speed) shadeAlly(x, y, vx, vy, reach);
  return true;
}

/** Whether a node is a heap that all overlaps the muzzle. */
// @inline
function isOnMuzzle(node: i32): bool {
  const x = maxOf(Muzzle.x - least(node, TARGET_X), greatest(node, TARGET_X) - Muzzle.x);
  const y = maxOf(Muzzle.y - least(node, TARGET_Y), greatest(node, TARGET_Y) - Muzzle.y);
  const reach = least(node, TARGET_RADIUS) + Muzzle.radius;
  return x * x + y * y <= reach * reach && (Bullet.delay === 0 || topSpeed(node) === 0);
}

// @inline
function mayHoldAllies(node: i32): bool {
  return least(node, TARGET_TEAM) <= Muzzle.team && greatest(node, TARGET_TEAM) >= Muzzle.team;
}

/** Whether an ally in the `Sieve`, which is of targets, stops the `Bullet`. */
function isStoppedInSieve(inScale: bool): bool {
  const count = siftTargets(girthFor(inScale), Blockers.listed);
  for (let k = 0; k < count; k++) {
    Blockers.last = Blockers.listed[k];
    if (blocks(Blockers.last)) return true;
  }
  return false;
}

/** Returns the lowest of the keys from `from` up to `count`, and leaves the others after `from`. It has no branch. */
// @inline
function takeLowest(keys: I32, from: i32, count: i32): i32 {
  let lowest = keys[from];
  for (let k = from + 1; k < count; k++) {
    const key = keys[k];
    keys[k] = maxInt(key, lowest);
    lowest = minInt(key, lowest);
  }
  return lowest;
}

function stopsFlightAmong(node: i32, keys: I32): bool {
  const girth = girthFor(takeSieve(node));
  const first = Sieve.first;
  const count = girth < Infinity ? siftNodes(girth, Blockers.focus, keys) : Sieve.count;
  if (girth === Infinity) for (let k = 0; k < count; k++) keys[k] = k;
  // Blocks are drawn first, since what they hide then needs no search of its own.
  if (Screen.time > 0) {
    for (let k = 0; k < count; k++) {
      const item = Sieves.items[first + (keys[k] & (MESH - 1))];
      if (isBlock(item) && mayHoldAllies(item)) drawAllies(item);
    }
    if (isFlightScreened()) return true;
  }
  for (let k = 0; k < count; k++) {
    const key = takeLowest(keys, k, count);
    if (stopsFlight(Sieves.items[first + (key & (MESH - 1))])) return true;
  }
  return false;
}

/** Whether an ally in a node stops the `Bullet`. */
function stopsFlight(node: i32): bool {
  if (!mayHoldAllies(node)) return false;
  if (isBlock(node)) {
    if (Screen.time > 0) drawAllies(node);
    return isStoppedInSieve(takeSieve(node));
  }
  if (axisOf(node) === TARGET_TEAM) return stopsFlight(node + NODE_SIZE) || stopsFlight(highChild(node));
  if (isOnMuzzle(node)) return false;
  const top = mark();
  const stopped = stopsFlightAmong(node, allocI32(MESH));
  release(top);
  return stopped;
}

function isBlockedAfar(target: i32): bool {
  countFlight();
  if (Screen.time > 0 && isFlightScreened()) return true;
  const shared = keepsCulprits() && Screen.time === 0 && isRanked();
  Blockers.focus = shared ? CULPRIT_FOCUS * (Bullet.delay + Bullet.time) : 0;
  if (!(shared && takeRoster(target) && isStoppedInSieve(true))) {
    if (!stopsFlight(Effort.allyRoot)) return false;
    if (shared) noteCulprit(target, Blockers.last);
  }
  countStop();
  return true;
}

/** Whether the `Bullet` would touch an ally on its way to a `target`. */
// @inline
export function isBlocked(target: i32): bool {
  if (!(Muzzle.team >= 0)) return false;
  const distance =
    Bullet.time * (Muzzle.speed + Tree.topSpeed) +
    Bullet.delay * Tree.topSpeed +
    greatest(0, TARGET_RADIUS) +
    Muzzle.radius;
  if (distance > Vicinity.radius) return isBlockedAfar(target);
  const count = listNeighbours(distance, ALLIED, Vicinity.allies);
  for (let k = 0; k < count; k++) {
    const at = Vicinity.records[Vicinity.allies[k]];
    if (blocks(at)) return true;
  }
  return false;
}
