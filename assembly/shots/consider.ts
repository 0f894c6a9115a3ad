// One shooter against one target: the led shot and its worth.

import { firstMeeting, LONGEST_FLIGHT, speedAlongSight } from "../geometry/lead.ts";
import { hitChance, isOutdone, missVariance } from "./chance.ts";
import { isClear } from "./clear.ts";
import { Liftoff, planLaunch } from "./launch.ts";
import { Muzzle } from "./muzzle.ts";
import { Orders } from "./orders.ts";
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
import { rowOf, Targets } from "./targets.ts";
import { Turret } from "./turret.ts";

/** The shot that was last weighed, besides its `Bullet`. */
export class Offer {
  static time: f64 = NaN;
  static variance: f64 = NaN;
  static chance: f64 = NaN;
}

/** Whether a target is an enemy whose shot, if it is clear, beats the best. That sets the `Offer` and the `Bullet`. */
// @inline
export function weigh(at: i32): bool {
  const targets = Targets.records;
  const priority = targets[at + TARGET_PRIORITY];
  if (priority < BestShot.score) return false;
  if (targets[at + TARGET_TEAM] === Muzzle.team || at === Muzzle.self || at === BestShot.target) return false;
  if (Orders.facing && !planLaunch(at)) return false;
  const delay = Orders.facing ? Liftoff.delay : 0;
  const x = Orders.facing ? Liftoff.x : targets[at + TARGET_X] - Muzzle.x;
  const y = Orders.facing ? Liftoff.y : targets[at + TARGET_Y] - Muzzle.y;
  const vx = targets[at + TARGET_VX];
  const vy = targets[at + TARGET_VY];
  const square = x * x + y * y;
  const across = x * vy - y * vx;
  const speed2 = Muzzle.speed * Muzzle.speed;
  const along = speedAlongSight(square, across * across, speed2);
  const flight = firstMeeting(square, x * vx + y * vy, along, speed2, vx * vx + vy * vy);
  if (!(flight <= LONGEST_FLIGHT)) return false;
  const time = delay + flight;
  const distance = Math.sqrt(square);
  const reach = targets[at + TARGET_RADIUS] + Muzzle.radius;
  const touch = distance > reach ? (flight * (distance - reach)) / distance : 0;
  if (touch * Muzzle.speed > Muzzle.range) return false;

  const variance = missVariance(distance, reach, flight, Math.abs(across) / distance, targets[at + TARGET_MAX_SPEED]);
  if (isOutdone(priority, variance, time)) return false;
  const chance = hitChance(variance);
  const score = priority * chance;
  if (score < BestShot.score || chance < Orders.minHitChance) return false;
  if (
    score === BestShot.score &&
    (time > BestShot.time || (time === BestShot.time && rowOf(at) > rowOf(BestShot.target)))
  )
    return false;

  Offer.time = time;
  Offer.variance = variance;
  Offer.chance = chance;
  Bullet.vx = square > 0 ? (along * x - across * y) / square : Muzzle.speed * Turret.x;
  Bullet.vy = square > 0 ? (along * y + across * x) / square : Muzzle.speed * Turret.y;
  Bullet.delay = delay;
  Bullet.time = touch;
  return true;
}

/** Makes the `Offer`, which is at the target `at`, the best shot if it is clear. */
// @inline
export function acceptIfClear(at: i32): void {
  if (!isClear(at)) return;
  BestShot.target = at;
  BestShot.priority = Targets.records[at + TARGET_PRIORITY];
  BestShot.score = BestShot.priority * Offer.chance;
  BestShot.variance = Offer.variance;
  BestShot.chance = Offer.chance;
  BestShot.delay = Bullet.delay;
  BestShot.time = Offer.time;
  BestShot.vx = Bullet.vx;
  BestShot.vy = Bullet.vy;
}

export function consider(at: i32): void {
  if (weigh(at)) acceptIfClear(at);
}
