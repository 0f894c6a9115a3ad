// Where the shooter in hand can look, and how its barrel turns.

import { FULL_TURN } from "../geometry/angles.ts";
import { LONGEST_FLIGHT } from "../geometry/lead.ts";
import { lengthOf } from "../geometry/segment.ts";
import { BLUR, SLACK } from "../geometry/tolerances.ts";
import { Turn, turnBy } from "../geometry/trig.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import { Patch, sweepPatch } from "./patch.ts";
import { SHOOTER_FACING_X, SHOOTER_FACING_Y, SHOOTER_FOV, SHOOTER_TURRET_RATE } from "./slots.ts";

export class Turret {
  /** Where the barrel points: a unit vector. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  /** Radians a second. */
  static rate: f64 = NaN;
  /** The seconds that half a turn takes, which no delay exceeds; 0 if it turns at once. */
  static slew: f64 = NaN;
  static fov: f64 = NaN;
  /** Of half the field of view. */
  static cos: f64 = NaN;
  static sin: f64 = NaN;
}

/** The turret of shooters whose facing is not asked for. */
export function freeTurret(): void {
  Turret.x = 1;
  Turret.y = 0;
  Turret.slew = 0;
  Turret.fov = FULL_TURN;
}

// @inline
export function slewAt(rate: f64): f64 {
  return minOf((0.5 * FULL_TURN) / Math.abs(rate), LONGEST_FLIGHT);
}

export function mountTurret(record: F64): void {
  // Scaled first, since the square of a vanishing length is 0.
  const size = maxOf(Math.abs(record[SHOOTER_FACING_X]), Math.abs(record[SHOOTER_FACING_Y]));
  const x = record[SHOOTER_FACING_X] / size;
  const y = record[SHOOTER_FACING_Y] / size;
  Turret.x = x / lengthOf(x, y);
  Turret.y = y / lengthOf(x, y);
  // Adding 0 turns -0 into 0.
  Turret.rate = record[SHOOTER_TURRET_RATE] + 0;
  Turret.slew = slewAt(Turret.rate);
  const fov = minOf(record[SHOOTER_FOV], FULL_TURN);
  if (fov === Turret.fov) return;
  Turret.fov = fov;
  // A little wider, so that what is on the very edge is seen.
  turnBy(0.5 * minOf(fov + BLUR, FULL_TURN));
  Turret.cos = Turn.cos;
  Turret.sin = Turn.sin;
}

/** Whether a place, measured from the gun, is within the field of view. */
// @inline
export function isInView(x: f64, y: f64): bool {
  if (Turret.fov === FULL_TURN) return true;
  return Math.abs(Turret.x * y - Turret.y * x) * Turret.cos <= (Turret.x * x + Turret.y * y) * Turret.sin;
}

/** Whether all of the `Patch` is past the line of the view's left edge (`side` 1) or right edge (-1). */
// @inline
function isPastEdge(side: f64): bool {
  const outX = -side * Turret.y * Turret.cos - Turret.x * Turret.sin;
  const outY = side * Turret.x * Turret.cos - Turret.y * Turret.sin;
  const byX = minOf(outX * Patch.minX, outX * Patch.maxX);
  const byY = minOf(outY * Patch.minY, outY * Patch.maxY);
  return (
    byX + byY >
    SLACK * (Patch.maxX - Patch.minX + Patch.maxY - Patch.minY + Math.abs(Patch.minX) + Math.abs(Patch.minY))
  );
}

export function isOutOfView(node: i32): bool {
  sweepPatch(node, 0, 0, 0);
  return Turret.cos >= 0 ? isPastEdge(1) || isPastEdge(-1) : isPastEdge(1) && isPastEdge(-1);
}
