import type { Batch } from "../primitives/batch.ts";
import { nearestInt } from "../primitives/round.ts";
import {
  OPTION_MIN_HIT_CHANCE,
  SHOOTER_RANGE,
  SHOOTER_SELF,
  SHOOTER_SHOT_RADIUS,
  SHOOTER_SHOT_SPEED,
  SHOOTER_SPREAD,
  SHOOTER_TEAM,
  SHOOTER_X,
  SHOOTER_Y,
  SHOOTERS,
  TARGET_SIZE,
} from "./slots.ts";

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
  static minHitChance: f64 = NaN;
  /** The offset of its own record among the targets, or -1. */
  static self: i32 = -1;
}

// @inline
export function takeUp(batch: Batch, row: i32): void {
  const shooters = batch.table(SHOOTERS);
  const team = shooters.at(SHOOTER_TEAM, row);
  Muzzle.x = shooters.at(SHOOTER_X, row);
  Muzzle.y = shooters.at(SHOOTER_Y, row);
  Muzzle.speed = shooters.at(SHOOTER_SHOT_SPEED, row);
  Muzzle.radius = shooters.at(SHOOTER_SHOT_RADIUS, row);
  Muzzle.team = team < 0 ? NaN : team;
  Muzzle.range = shooters.at(SHOOTER_RANGE, row);
  Muzzle.spread = shooters.at(SHOOTER_SPREAD, row);
  Muzzle.minHitChance = batch.options[OPTION_MIN_HIT_CHANCE];
  Muzzle.self = TARGET_SIZE * nearestInt(shooters.at(SHOOTER_SELF, row));
}
