// Whether an ally would step into a shot.

import { bearing } from "../geometry/angles.ts";
import { firstContact, slackOf } from "../geometry/contact.ts";
import { lowestBit, maxOf, minOf } from "../primitives/math.ts";
import { culpritOf, keepsCulprits, noteCulprit, siftCulprits } from "./culprits.ts";
import { countFlight, rootToSearch } from "./effort.ts";
import { Muzzle } from "./muzzle.ts";
import { countStoppedShot, drawAllies, isArcScreened, isRanked, Screen } from "./screen.ts";
import { shadeDisc } from "./shade.ts";
import { Bullet } from "./shot.ts";
import { beginSifting, firstDiscOf, MESH, Sieves, sift, takeLikeliest } from "./sieve.ts";
import { TARGET_RADIUS, TARGET_TEAM, TARGET_VX, TARGET_VY, TARGET_X, TARGET_Y } from "./slots.ts";
import { Targets } from "./targets.ts";
import { axisOf, countIn, greatest, highChild, least, NODE_SIZE, Tree, topSpeed } from "./tree.ts";
import { Turret } from "./turret.ts";
import { ALLIED, listNeighbours, Vicinity } from "./vicinity.ts";

/** The screen shows allies up to about this share of the shot's speed. */
const SCREENED_SPEED: f64 = 0.85;
/** Shots at one target converge, so a culprit far along the way stops more of them, but takes longer to find. */
const CULPRIT_FOCUS: f64 = 0.6;

/** Register: the ally that the search of the tree tested last. */
class Suspect {
  static ally: i32 = 0;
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
  if (Turret.slew === 0 && Tree.topSpeed > SCREENED_SPEED * Muzzle.speed) shadeAlly(x, y, vx, vy, reach);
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

function isFlightScreened(): bool {
  const angle = bearing(Bullet.vx, Bullet.vy);
  return isArcScreened(angle, angle, Bullet.time);
}

// @inline
function mayHoldAllies(node: i32): bool {
  return least(node, TARGET_TEAM) <= Muzzle.team && greatest(node, TARGET_TEAM) >= Muzzle.team;
}

// @inline
function isStoppedInSmall(node: i32, drawing: bool): bool {
  if (drawing) return drawAllies(node) && isFlightScreened();
  for (let bits = sift(node, true); bits !== 0; bits &= bits - 1) {
    Suspect.ally = Sieves.items[firstDiscOf(node) + lowestBit(bits)];
    if (blocks(Suspect.ally)) return true;
  }
  return false;
}

/** Whether an ally in a node stops the `Bullet`. With `drawing`, it goes by the screen, and may overlook one. */
function stopsFlight(node: i32, drawing: bool): bool {
  if (!mayHoldAllies(node) || isOnMuzzle(node)) return false;
  if (countIn(node) <= MESH) return isStoppedInSmall(node, drawing);
  if (axisOf(node) === TARGET_TEAM)
    return stopsFlight(node + NODE_SIZE, drawing) || stopsFlight(highChild(node), drawing);
  for (let bits = sift(node, false); bits !== 0; bits &= bits - 1) {
    const item = Sieves.items[firstDiscOf(node) + takeLikeliest(node)];
    if (countIn(item) > MESH ? stopsFlight(item, drawing) : mayHoldAllies(item) && isStoppedInSmall(item, drawing))
      return true;
  }
  return false;
}

// @inline
function isStoppedByCulprit(target: i32): bool {
  for (let bits = siftCulprits(target); bits !== 0; bits &= bits - 1) {
    if (blocks(culpritOf(target, lowestBit(bits)))) return true;
  }
  return false;
}

function isBlockedAfar(target: i32): bool {
  countFlight();
  if (Screen.time > 0 && isFlightScreened()) return true;
  const root = rootToSearch();
  const shared = keepsCulprits() && Screen.time === 0 && isRanked();
  beginSifting(shared ? CULPRIT_FOCUS : 0);
  if (Screen.time > 0 && stopsFlight(root, true)) return true;
  if (!(shared && isStoppedByCulprit(target))) {
    if (!stopsFlight(root, false)) return false;
    if (shared) noteCulprit(target, Suspect.ally);
  }
  // What stops a shot says nothing of one that is launched at another time.
  if (Turret.slew === 0) countStoppedShot();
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
