// One shooter against one target: the led shot, its worth, and whether it gets there.

import { firstMeeting, LONGEST_FLIGHT, speedAlongSight } from "../geometry/lead.ts";
import { Away, leanOf, lengthOf } from "../geometry/segment.ts";
import { LEAVING, STOPS_SHOTS } from "../world/walls/kinds.ts";
import { inSight, timeToWall, wallCount } from "../world/walls/query.ts";
import { Hit } from "../world/walls/state.ts";
import { distanceFromWall } from "../world/walls/touch.ts";
import { isBlocked } from "./allies.ts";
import { hitChance, isOutdone, missVariance } from "./chance.ts";
import { Muzzle } from "./muzzle.ts";
import { placePatch } from "./patch.ts";
import { Rules } from "./rules.ts";
import { FLIGHT, isShaded, Shade, SIGHT, shadeDisc, shadeWall } from "./shade.ts";
import { BestShot, Bullet } from "./shot.ts";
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

/** The shot that was last weighed, besides its `Bullet`. */
export class Offer {
  static time: f64 = NaN;
  /** How fast it nears its target; Infinity if that is at the muzzle. */
  static closing: f64 = NaN;
  static variance: f64 = NaN;
  static chance: f64 = NaN;
}

/** Whether the shooter sees a target. */
// @inline
function isSeen(at: i32): bool {
  const x = Targets.records[at + TARGET_X];
  const y = Targets.records[at + TARGET_Y];
  const radius = Targets.records[at + TARGET_RADIUS];
  const toRim = lengthOf(x - Muzzle.x, y - Muzzle.y) - radius;
  if (Shade.sightCount > 0) {
    placePatch(x - Muzzle.x, y - Muzzle.y, radius);
    if (isShaded(SIGHT, toRim)) return false;
  }
  if (inSight(Muzzle.x, Muzzle.y, x, y, radius)) return true;
  shadeWall(SIGHT, Hit.wall, toRim);
  return false;
}

/** Whether the `Bullet`'s whole disc clears the walls, and goes on to where a target that leans on one really is. */
// @inline
function clearsWalls(at: i32): bool {
  const targets = Targets.records;
  const lean = leanOf(targets[at + TARGET_X], targets[at + TARGET_Y], targets[at + TARGET_RADIUS]);
  const limit = Bullet.time + lean / Offer.closing;
  const time = timeToWall(Muzzle.x, Muzzle.y, Bullet.vx, Bullet.vy, limit, Muzzle.radius, STOPS_SHOTS | LEAVING);
  if (time === Infinity) return true;
  shadeWall(FLIGHT, Hit.wall, Bullet.time * Muzzle.speed);
  if (Muzzle.radius > 0 && time > 0) {
    // The place of the touch stops wide shots that pass beside the wall, too.
    const gap = distanceFromWall(Hit.wall, Muzzle.x + Bullet.vx * time, Muzzle.y + Bullet.vy * time);
    const x = Bullet.vx * time - Away.x * gap;
    const y = Bullet.vy * time - Away.y * gap;
    shadeDisc(x, y, Muzzle.radius, lengthOf(x, y));
  }
  return false;
}

/** Whether a target is in sight, and the `Bullet` reaches it past walls and allies. */
// @inline
function isClear(at: i32): bool {
  if (Shade.flightCount > 0) {
    placePatch(Bullet.vx * Bullet.time, Bullet.vy * Bullet.time, 0);
    if (isShaded(FLIGHT, Bullet.time * Muzzle.speed)) return false;
  }
  return (wallCount() === 0 || (isSeen(at) && clearsWalls(at))) && !isBlocked();
}

/** Whether a target is an enemy whose shot, if it is clear, beats the best. That sets the `Offer` and the `Bullet`. */
// @inline
export function weigh(at: i32): bool {
  const targets = Targets.records;
  const priority = targets[at + TARGET_PRIORITY];
  if (priority < BestShot.score) return false;
  if (targets[at + TARGET_TEAM] === Muzzle.team || at === Muzzle.self || at === BestShot.target) return false;
  const x = targets[at + TARGET_X] - Muzzle.x;
  const y = targets[at + TARGET_Y] - Muzzle.y;
  const vx = targets[at + TARGET_VX];
  const vy = targets[at + TARGET_VY];
  const square = x * x + y * y;
  const across = x * vy - y * vx;
  const speed2 = Muzzle.speed * Muzzle.speed;
  const along = speedAlongSight(square, across * across, speed2);
  const time = firstMeeting(square, x * vx + y * vy, along, speed2, vx * vx + vy * vy);
  if (!(time <= LONGEST_FLIGHT)) return false;
  const distance = Math.sqrt(square);
  const reach = targets[at + TARGET_RADIUS] + Muzzle.radius;
  const touch = distance > reach ? (time * (distance - reach)) / distance : 0;
  if (touch * Muzzle.speed > Muzzle.range) return false;

  const variance = missVariance(distance, reach, time, Math.abs(across) / distance, targets[at + TARGET_MAX_SPEED]);
  if (isOutdone(priority, variance, time)) return false;
  const chance = hitChance(variance);
  const score = priority * chance;
  if (score < BestShot.score || chance < Rules.minHitChance) return false;
  if (score === BestShot.score && (time > BestShot.time || (time === BestShot.time && at > BestShot.target)))
    return false;

  Offer.time = time;
  Offer.closing = square > 0 ? distance / time : Infinity;
  Offer.variance = variance;
  Offer.chance = chance;
  Bullet.vx = square > 0 ? (along * x - across * y) / square : Muzzle.speed;
  Bullet.vy = square > 0 ? (along * y + across * x) / square : 0;
  Bullet.time = touch;
  return true;
}

/** Makes the `Offer`, which is at the target `at`, the best shot if it is clear. */
export function acceptIfClear(at: i32): void {
  if (!isClear(at)) return;
  BestShot.target = at;
  BestShot.priority = Targets.records[at + TARGET_PRIORITY];
  BestShot.score = BestShot.priority * Offer.chance;
  BestShot.variance = Offer.variance;
  BestShot.chance = Offer.chance;
  BestShot.time = Offer.time;
  BestShot.vx = Bullet.vx;
  BestShot.vy = Bullet.vy;
}

export function consider(at: i32): void {
  if (weigh(at)) acceptIfClear(at);
}
