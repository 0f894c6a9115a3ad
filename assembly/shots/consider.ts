// One shooter against one target: the led shot, its worth, and whether it gets there.
import { maxOf } from "../primitives/math.ts";
import { inSight, timeToWall, wallCount } from "../walls/query.ts";
import { Hit } from "../walls/state.ts";
import { findBlocker } from "./allies.ts";
import { hitChance } from "./chance.ts";
import { isDiscShaded, isShotShaded, Shade, shadeAlly, shadeWall } from "./shade.ts";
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
  const ally = findBlocker();
  if (ally >= 0) shadeAlly(ally);
  return ally < 0;
}

/** Makes the target whose record is at `at` the best, if it is an enemy and offers a better shot that is clear. */
export function consider(at: i32): void {
  const targets = Field.targets;
  if (targets[at + TARGET_TEAM] === Gun.team || at === Gun.self || at === Best.target) return;
  const offsetX = targets[at + TARGET_X] - Gun.x;
  const offsetY = targets[at + TARGET_Y] - Gun.y;
  const vx = targets[at + TARGET_VX];
  const vy = targets[at + TARGET_VY];
  const distance = Math.sqrt(offsetX * offsetX + offsetY * offsetY);
  const x = distance > 0 ? offsetX / distance : 1;
  const y = distance > 0 ? offsetY / distance : 0;

  // The shot keeps pace with the target across the line of sight, and closes with the speed that is left.
  const across = distance > 0 ? x * vy - y * vx : 0;
  const receding = distance > 0 ? x * vx + y * vy : 0;
  const along = Math.sqrt(Gun.speed * Gun.speed - across * across);
  let closing = along - receding;
  // Near equal speeds that difference is mostly rounding.
  if (closing < 0.001 * receding) closing = (Gun.speed * Gun.speed - (vx * vx + vy * vy)) / (along + receding);
  const time = distance / closing;
  if (!(closing > 0 && time * Gun.speed <= Gun.range && time < Infinity)) return;

  const reach = targets[at + TARGET_RADIUS] + Gun.radius;
  Flight.vx = along * x - across * y;
  Flight.vy = along * y + across * x;
  Flight.time = maxOf(distance - reach, 0) / closing;
  if (Shade.count > 0 && isShotShaded()) return;

  const chance = hitChance(distance, reach, time, Math.abs(across), targets[at + TARGET_MAX_SPEED]);
  const score = targets[at + TARGET_PRIORITY] * chance;
  if (score < Best.score || chance < Field.minHitChance) return;
  if (score === Best.score && (time > Best.time || (time === Best.time && at > Best.target))) return;

  if (!isClear(at, distance)) return;
  Best.target = at;
  Best.score = score;
  Best.chance = chance;
  Best.time = time;
  Best.vx = Flight.vx;
  Best.vy = Flight.vy;
}
