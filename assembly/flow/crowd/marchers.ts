import { maxOf, minOf } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { BEACON, FIX_SIZE, REMAINING, ROOM } from "../locate/fix.ts";

/** The crowd in hand. */
export class Marchers {
  static count: i32 = 0;
  /** What `locate` found for each. */
  static fixes: F64 = NO_F64;
  /** Their preferred velocities so far. */
  static vx: F64 = NO_F64;
  static vy: F64 = NO_F64;
  static step: f64 = NaN;
  /** Their mean radius, weighed by size. It is the crowd's unit of length, and 0 for points. */
  static unit: f64 = NaN;
}

export function useMarchers(count: i32, fixes: F64, vx: F64, vy: F64, step: f64, unit: f64): void {
  Marchers.count = count;
  Marchers.fixes = fixes;
  Marchers.vx = vx;
  Marchers.vy = vy;
  Marchers.step = step;
  Marchers.unit = unit;
}

// @inline
export function remainingOf(agent: i32): f64 {
  return Marchers.fixes[FIX_SIZE * agent + REMAINING];
}

// @inline
export function roomOf(agent: i32): f64 {
  return Marchers.fixes[FIX_SIZE * agent + ROOM];
}

// @inline
export function beaconOf(agent: i32): i32 {
  return nearestInt(Marchers.fixes[FIX_SIZE * agent + BEACON]);
}

// @inline
export function prefer(agent: i32, vx: f64, vy: f64): void {
  // Adding 0 turns -0 into 0.
  Marchers.vx[agent] = vx + 0;
  Marchers.vy[agent] = vy + 0;
}

/** The speed at which to cover a distance above 0, slowing over the last `ease` seconds and never overshooting. */
// @inline
export function speedOver(distance: f64, ease: f64, maxSpeed: f64): f64 {
  return minOf(maxSpeed, distance / maxOf(ease, Marchers.step));
}
