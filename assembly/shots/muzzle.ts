import type { F64 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Orders } from "./orders.ts";
import {
  SHOOTER_LAST_TARGET,
  SHOOTER_RANGE,
  SHOOTER_SELF,
  SHOOTER_SHOT_RADIUS,
  SHOOTER_SHOT_SPEED,
  SHOOTER_SPREAD,
  SHOOTER_TEAM,
  SHOOTER_X,
  SHOOTER_Y,
} from "./slots.ts";
import { mountTurret } from "./turret.ts";

/** The shooter in hand. */
export class Muzzle {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static speed: f64 = NaN;
  static radius: f64 = NaN;
  /** NaN for none, which equals no target's. */
  static team: f64 = NaN;
  static range: f64 = NaN;
  static spread: f64 = NaN;
  /** The offset of its own record among the targets; negative for none. */
  static self: i32 = -1;
  /** The same for its last target. */
  static last: i32 = -1;
}

// @inline
export function takeUp(record: F64): void {
  const team = record[SHOOTER_TEAM];
  Muzzle.x = record[SHOOTER_X];
  Muzzle.y = record[SHOOTER_Y];
  Muzzle.speed = record[SHOOTER_SHOT_SPEED];
  Muzzle.radius = record[SHOOTER_SHOT_RADIUS];
  Muzzle.team = team < 0 ? NaN : team;
  Muzzle.range = record[SHOOTER_RANGE];
  Muzzle.spread = record[SHOOTER_SPREAD];
  Muzzle.last = nearestInt(record[SHOOTER_LAST_TARGET]);
  Muzzle.self = nearestInt(record[SHOOTER_SELF]);
  if (Orders.facing) mountTurret(record);
}
