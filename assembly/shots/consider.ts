// One shooter against one target: the led shot, its worth, and whether it gets there.
import { inSight, timeToWall, wallCount } from "../walls/query.ts";
import { Hit } from "../walls/state.ts";
import { isBlocked } from "./allies.ts";
import { hitChance, isOutdone, missVariance } from "./chance.ts";
import { isDiscShaded, Shade, shadeWall } from "./shade.ts";
import {
  Best,
  Field,
  Flight,
  Gun,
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
    if (Shade.count > 0 && isDiscShaded(x - Gun.x, y - Gun.y, radius, distance - radius)) return false;
    if (!inSight(Gun.x, Gun.y, x, y, radius)) {
      shadeWall(Hit.wall, distance - radius);
      return false;
    }
    if (timeToWall(Gun.x, Gun.y, Flight.vx, Flight.vy, Flight.time, 0) < Infinity) return false;
  }
  return !isBlocked();
}

/** Makes the target whose record is at `at` the best, if it is an enemy and offers a better shot that is clear. */
export function consider(at: i32): void {
  const targets = Field.targets;
  if (targets[at + TARGET_TEAM] === Gun.team || at === Gun.self || at === Best.target) return;
  const x = targets[at + TARGET_X] - Gun.x;
  const y = targets[at + TARGET_Y] - Gun.y;
  const vx = targets[at + TARGET_VX];
  const vy = targets[at + TARGET_VY];
  const square = x * x + y * y;
  const distance = Math.sqrt(square);

  // The shot keeps pace with the target across the line of sight, and closes with the speed that is left.
  // These four speeds are multiplied by the distance.
  const across = x * vy - y * vx;
  const receding = x * vx + y * vy;
  const along = Math.sqrt(Gun.speed * Gun.speed * square - across * across);
  let closing = along - receding;
  // Near equal speeds that difference is mostly rounding.
  if (closing < 0.001 * receding)
    closing = (Gun.speed * Gun.speed - (vx * vx + vy * vy)) * (square / (along + receding));
  const time = square > 0 ? square / closing : 0;
  if (!(time >= 0 && time * Gun.speed <= Gun.range && time < Infinity)) return;

  const reach = targets[at + TARGET_RADIUS] + Gun.radius;
  const priority = targets[at + TARGET_PRIORITY];
  const variance = missVariance(distance, reach, time, Math.abs(across) / distance, targets[at + TARGET_MAX_SPEED]);
  if (isOutdone(priority, variance, time)) return;
  const chance = hitChance(variance);
  const score = priority * chance;
  if (score < Best.score || chance < Field.minHitChance) return;
  if (score === Best.score && (time > Best.time || (time === Best.time && at > Best.target))) return;

  Flight.vx = square > 0 ? (along * x - across * y) / square : Gun.speed;
  Flight.vy = square > 0 ? (along * y + across * x) / square : 0;
  Flight.time = distance > reach ? (time * (distance - reach)) / distance : 0;
  if (!isClear(at, distance)) return;
  Best.target = at;
  Best.score = score;
  Best.priority = priority;
  Best.variance = variance;
  Best.chance = chance;
  Best.time = time;
  Best.vx = Flight.vx;
  Best.vy = Flight.vy;
}
