// One shooter against one target: the led shot, its worth, and whether it gets there.

import { firstMeeting, speedAlongSight } from "../geometry/lead.ts";
import { STOPS_SHOTS } from "../world/walls/kinds.ts";
import { inSight, timeToWall, wallCount } from "../world/walls/query.ts";
import { Hit } from "../world/walls/state.ts";
import { isBlocked } from "./allies.ts";
import { hitChance, isOutdone, missVariance } from "./chance.ts";
import { Muzzle } from "./muzzle.ts";
import { placePatch } from "./patch.ts";
import { Rules } from "./rules.ts";
import { isShaded, Shade, shadeWall } from "./shade.ts";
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

/** Whether a target `distance` away is in sight, and the `Bullet` reaches it past walls and allies. */
// @inline
function isClear(at: i32, distance: f64): bool {
  const x = Targets.records[at + TARGET_X];
  const y = Targets.records[at + TARGET_Y];
  const radius = Targets.records[at + TARGET_RADIUS];
  if (wallCount() > 0) {
    if (Shade.count > 0) {
      placePatch(x - Muzzle.x, y - Muzzle.y, radius);
      if (isShaded(distance - radius)) return false;
    }
    if (!inSight(Muzzle.x, Muzzle.y, x, y, radius)) {
      shadeWall(Hit.wall, distance - radius);
      return false;
    }
    if (timeToWall(Muzzle.x, Muzzle.y, Bullet.vx, Bullet.vy, Bullet.time, 0, STOPS_SHOTS) < Infinity) return false;
  }
  return !isBlocked();
}

/** Makes the target whose record is at `at` the best, if it is an enemy and offers a better shot that is clear. */
export function consider(at: i32): void {
  const targets = Targets.records;
  if (targets[at + TARGET_TEAM] === Muzzle.team || at === Muzzle.self || at === BestShot.target) return;
  const x = targets[at + TARGET_X] - Muzzle.x;
  const y = targets[at + TARGET_Y] - Muzzle.y;
  const vx = targets[at + TARGET_VX];
  const vy = targets[at + TARGET_VY];
  const square = x * x + y * y;
  const distance = Math.sqrt(square);
  const across = x * vy - y * vx;
  const speed2 = Muzzle.speed * Muzzle.speed;
  const along = speedAlongSight(square, across * across, speed2);
  const time = firstMeeting(square, x * vx + y * vy, along, speed2, vx * vx + vy * vy);
  if (!(time * Muzzle.speed <= Muzzle.range && time < Infinity)) return;

  const reach = targets[at + TARGET_RADIUS] + Muzzle.radius;
  const priority = targets[at + TARGET_PRIORITY];
  const variance = missVariance(distance, reach, time, Math.abs(across) / distance, targets[at + TARGET_MAX_SPEED]);
  if (isOutdone(priority, variance, time)) return;
  const chance = hitChance(variance);
  const score = priority * chance;
  if (score < BestShot.score || chance < Rules.minHitChance) return;
  if (score === BestShot.score && (time > BestShot.time || (time === BestShot.time && at > BestShot.target))) return;

  Bullet.vx = square > 0 ? (along * x - across * y) / square : Muzzle.speed;
  Bullet.vy = square > 0 ? (along * y + across * x) / square : 0;
  Bullet.time = distance > reach ? (time * (distance - reach)) / distance : 0;
  if (!isClear(at, distance)) return;
  BestShot.target = at;
  BestShot.score = score;
  BestShot.priority = priority;
  BestShot.variance = variance;
  BestShot.chance = chance;
  BestShot.time = time;
  BestShot.vx = Bullet.vx;
  BestShot.vy = Bullet.vy;
}
