// One shooter against one target: the led shot, its worth, and whether it gets there.
import { STOPS_SHOTS } from "../world/walls/kinds.ts";
import { inSight, timeToWall, wallCount } from "../world/walls/query.ts";
import { Hit } from "../world/walls/state.ts";
import { isBlocked } from "./allies.ts";
import { hitChance, isOutdone, missVariance } from "./chance.ts";
import { isDiscShaded, Shade, shadeWall } from "./shade.ts";
import {
  BestShot,
  Field,
  Flight,
  Muzzle,
  TARGET_MAX_SPEED,
  TARGET_PRIORITY,
  TARGET_RADIUS,
  TARGET_TEAM,
  TARGET_VX,
  TARGET_VY,
  TARGET_X,
  TARGET_Y,
} from "./state.ts";

/** Whether a target `distance` away is in sight, and the `Flight` reaches it past walls and allies. */
function isClear(at: i32, distance: f64): bool {
  const x = Field.targets[at + TARGET_X];
  const y = Field.targets[at + TARGET_Y];
  const radius = Field.targets[at + TARGET_RADIUS];
  if (wallCount() > 0) {
    if (Shade.count > 0 && isDiscShaded(x - Muzzle.x, y - Muzzle.y, radius, distance - radius)) return false;
    if (!inSight(Muzzle.x, Muzzle.y, x, y, radius)) {
      shadeWall(Hit.wall, distance - radius);
      return false;
    }
    if (timeToWall(Muzzle.x, Muzzle.y, Flight.vx, Flight.vy, Flight.time, 0, STOPS_SHOTS) < Infinity) return false;
  }
  return !isBlocked();
}

/** Makes the target whose record is at `at` the best, if it is an enemy and offers a better shot that is clear. */
export function consider(at: i32): void {
  const targets = Field.targets;
  if (targets[at + TARGET_TEAM] === Muzzle.team || at === Muzzle.self || at === BestShot.target) return;
  const x = targets[at + TARGET_X] - Muzzle.x;
  const y = targets[at + TARGET_Y] - Muzzle.y;
  const vx = targets[at + TARGET_VX];
  const vy = targets[at + TARGET_VY];
  const square = x * x + y * y;
  const distance = Math.sqrt(square);

  // The shot keeps pace with the target across the line of sight, and closes with the speed that is left.
  // These four speeds are multiplied by the distance.
  const across = x * vy - y * vx;
  const receding = x * vx + y * vy;
  const along = Math.sqrt(Muzzle.speed * Muzzle.speed * square - across * across);
  let closing = along - receding;
  // Near equal speeds that difference is mostly rounding.
  if (closing < 0.001 * receding)
    closing = (Muzzle.speed * Muzzle.speed - (vx * vx + vy * vy)) * (square / (along + receding));
  const time = square > 0 ? square / closing : 0;
  if (!(time >= 0 && time * Muzzle.speed <= Muzzle.range && time < Infinity)) return;

  const reach = targets[at + TARGET_RADIUS] + Muzzle.radius;
  const priority = targets[at + TARGET_PRIORITY];
  const variance = missVariance(distance, reach, time, Math.abs(across) / distance, targets[at + TARGET_MAX_SPEED]);
  if (isOutdone(priority, variance, time)) return;
  const chance = hitChance(variance);
  const score = priority * chance;
  if (score < BestShot.score || chance < Field.minHitChance) return;
  if (score === BestShot.score && (time > BestShot.time || (time === BestShot.time && at > BestShot.target))) return;

  Flight.vx = square > 0 ? (along * x - across * y) / square : Muzzle.speed;
  Flight.vy = square > 0 ? (along * y + across * x) / square : 0;
  Flight.time = distance > reach ? (time * (distance - reach)) / distance : 0;
  if (!isClear(at, distance)) return;
  BestShot.target = at;
  BestShot.score = score;
  BestShot.priority = priority;
  BestShot.variance = variance;
  BestShot.chance = chance;
  BestShot.time = time;
  BestShot.vx = Flight.vx;
  BestShot.vy = Flight.vy;
}
