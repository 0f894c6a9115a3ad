// Bounds on what the targets in a node can offer the shooter. None may rule out a shot that `consider` would take.

import { FULL_TURN } from "../geometry/angles.ts";
import { LONGEST_FLIGHT } from "../geometry/lead.ts";
import { SLACK } from "../geometry/tolerances.ts";
import { countIf, maxOf, minOf } from "../primitives/math.ts";
import { hitChance, isOutdone, missVariance } from "./chance.ts";
import { Muzzle } from "./muzzle.ts";
import { Orders } from "./orders.ts";
import { farthestInPatch, nearestInPatch, Patch, placePatch, sweepPatch } from "./patch.ts";
import { reachWithin } from "./reach.ts";
import { FLIGHT, isShaded, Shade, SIGHT } from "./shade.ts";
import { BestShot } from "./shot.ts";
import {
  TARGET_MAX_SPEED,
  TARGET_PRIORITY,
  TARGET_RADIUS,
  TARGET_TEAM,
  TARGET_VX,
  TARGET_VY,
  TARGET_X,
  TARGET_Y,
} from "./slots.ts";
import { Targets } from "./targets.ts";
import { greatest, least, Tree, topSpeed } from "./tree.ts";
import { isOutOfView, Turret } from "./turret.ts";

/** What the node that was last appraised can offer at best. */
export class Prospect {
  /** -Infinity if it has no shot at all. */
  static score: f64 = NaN;
  static time: f64 = NaN;
  /** The time in flight until a first touch. */
  static touch: f64 = NaN;
}

/** Squares of how far from the gun a target can be, and yet be touched within the shooter's range. */
class Farthest {
  static now: f64 = NaN;
  /** The same at a `time`. One that is slower than the shot cannot get out of its range again before the shot does. */
  static later: f64 = NaN;
  static time: f64 = NaN;
}

/** Readies `appraise` and `mayBeWanted` for the shooter. */
export function measureReach(): void {
  const flight = Muzzle.range / Muzzle.speed;
  const radii = greatest(0, TARGET_RADIUS) + Muzzle.radius;
  const now = reachWithin(Muzzle.range, Tree.topSpeed, flight + Turret.slew, radii);
  const outruns = Turret.slew === 0 && Muzzle.speed > Tree.topSpeed && flight < LONGEST_FLIGHT;
  const later = outruns ? reachWithin(Muzzle.range, 0, 0, radii) : now;
  Farthest.now = now * now;
  Farthest.later = later * later;
  Farthest.time = outruns ? flight : 0;
}

/** 0 for a target that is an ally, plainly out of range or of too low a priority, and otherwise 1. It has no branch. */
// @inline
export function mayBeWanted(at: i32): i32 {
  const targets = Targets.records;
  const x = targets[at + TARGET_X] - Muzzle.x + targets[at + TARGET_VX] * Farthest.time;
  const y = targets[at + TARGET_Y] - Muzzle.y + targets[at + TARGET_VY] * Farthest.time;
  const spared = countIf(x * x + y * y > Farthest.later) | countIf(targets[at + TARGET_PRIORITY] < BestShot.score);
  return (spared | countIf(targets[at + TARGET_TEAM] === Muzzle.team)) ^ 1;
}

/**
 * Appraises targets that have at most this `priority`, `radius` and `speed`, and at least this `agility`, this
 * `distance` at the launch, this time of `flight` and this `time` until the meeting.
 */
// @inline
export function appraiseAtBest(
  priority: f64,
  radius: f64,
  agility: f64,
  speed: f64,
  distance: f64,
  flight: f64,
  time: f64,
): void {
  const reach = (radius + Muzzle.radius) * (1 + SLACK);
  Prospect.score = -Infinity;
  Prospect.time = time;
  Prospect.touch = distance > reach ? flight * (1 - reach / distance) : 0;
  if (!(time >= 0 && time < Infinity) || Prospect.touch * Muzzle.speed > Muzzle.range || priority < BestShot.score)
    return;
  const variance = missVariance(distance, reach, flight, minOf(speed, Muzzle.speed), agility);
  if (isOutdone(priority, variance, time)) return;
  const chance = hitChance(variance);
  if (chance >= Orders.minHitChance) Prospect.score = priority * chance;
}

/** The same for a node's targets. */
// @inline
export function appraiseBeyond(node: i32, speed: f64, distance: f64, flight: f64, time: f64): void {
  const priority = greatest(node, TARGET_PRIORITY);
  appraiseAtBest(priority, greatest(node, TARGET_RADIUS), least(node, TARGET_MAX_SPEED), speed, distance, flight, time);
}

/** The least product of a place in the `Patch` and a velocity, each from a range. */
// @inline
function leastProduct(low: f64, high: f64, slow: f64, fast: f64): f64 {
  return minOf(minOf(low * slow, low * fast), minOf(high * slow, high * fast));
}

/** Whether all of a node's targets cross the line of sight faster than the shot can. */
function outpacesShot(node: i32): bool {
  sweepPatch(node, 0, 0, 0);
  const leastVx = least(node, TARGET_VX);
  const leastVy = least(node, TARGET_VY);
  const greatestVx = greatest(node, TARGET_VX);
  const greatestVy = greatest(node, TARGET_VY);
  const leftwards =
    leastProduct(Patch.minX, Patch.maxX, leastVy, greatestVy) +
    leastProduct(Patch.minY, Patch.maxY, -leastVx, -greatestVx);
  const rightwards =
    leastProduct(Patch.minX, Patch.maxX, -leastVy, -greatestVy) +
    leastProduct(Patch.minY, Patch.maxY, leastVx, greatestVx);
  return maxOf(leftwards, rightwards) > (Muzzle.speed + SLACK * Tree.topSpeed) * farthestInPatch();
}

// @inline
export function holdsOnlyAllies(node: i32): bool {
  return least(node, TARGET_TEAM) === Muzzle.team && greatest(node, TARGET_TEAM) === Muzzle.team;
}

export function appraise(node: i32): void {
  Prospect.score = -Infinity;
  if (holdsOnlyAllies(node) || greatest(node, TARGET_PRIORITY) < BestShot.score) return;
  // The nearest point of its box.
  const x = minOf(maxOf(0, least(node, TARGET_X) - Muzzle.x), greatest(node, TARGET_X) - Muzzle.x);
  const y = minOf(maxOf(0, least(node, TARGET_Y) - Muzzle.y), greatest(node, TARGET_Y) - Muzzle.y);
  if (x * x + y * y > Farthest.now) return;
  if (x === 0 && y === 0) {
    Prospect.score = greatest(node, TARGET_PRIORITY);
    Prospect.time = 0;
    Prospect.touch = 0;
    return;
  }
  if (Turret.fov < FULL_TURN && isOutOfView(node)) return;
  const speed = topSpeed(node);
  if (speed > Muzzle.speed && outpacesShot(node)) return;
  const distance = Math.sqrt(x * x + y * y);
  // The least speed at which its targets draw away in that direction.
  const awayX = minOf(x * least(node, TARGET_VX), x * greatest(node, TARGET_VX));
  const awayY = minOf(y * least(node, TARGET_VY), y * greatest(node, TARGET_VY));
  const receding = distance > 0 ? (awayX + awayY) / distance : 0;
  const near = distance * (1 - SLACK);
  const closing = Muzzle.speed + SLACK * speed - receding;
  // They may come nearer while the barrel turns.
  const atLaunch = maxOf(0, near - maxOf(0, SLACK * speed - receding) * Turret.slew);
  appraiseBeyond(node, speed, atLaunch, atLaunch / closing, near / closing);
}

// @inline
export function couldWin(score: f64, time: f64): bool {
  return score > BestShot.score || (score === BestShot.score && time <= BestShot.time);
}

/** Whether the shade hides all of a node's targets, or stops every shot at them. */
export function isCutOff(node: i32, time: f64, touch: f64): bool {
  if (Shade.sightCount + Shade.flightCount === 0) return false;
  const radius = greatest(node, TARGET_RADIUS);
  sweepPatch(node, 0, 0, radius);
  if (Shade.sightCount > 0 && isShaded(SIGHT, nearestInPatch() - radius)) return true;
  if (Shade.flightCount === 0) return false;
  const closing = Muzzle.speed - topSpeed(node);
  if (closing < 0.05 * Muzzle.speed) {
    // The meetings may lie in any direction.
    placePatch(0, 0, Infinity);
  } else {
    // The patch is now of meeting places. The farthest bounds the flight more tightly than the speeds do.
    sweepPatch(node, time, (farthestInPatch() + Muzzle.speed * Turret.slew) / closing, 0);
    sweepPatch(
      node,
      time,
      Turret.slew + farthestInPatch() / Muzzle.speed,
      ((radius + Muzzle.radius) * Muzzle.speed) / closing,
    );
  }
  return isShaded(FLIGHT, touch * Muzzle.speed);
}
