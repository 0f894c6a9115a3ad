import { SLACK } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { Muzzle } from "./muzzle.ts";
import { BestShot } from "./shot.ts";

/** Stands in for a width of 0, so that 0 / 0 comes out as 0. */
const HAIR: f64 = 1e-150;
/** A variance that is small enough for the chance to round to 1. */
const CERTAIN: f64 = 1e-6;
const TWO_OVER_PI: f64 = 0.6366197723675814;

/** The chance that a normal variable lies within ±1, to 5e-4 (Abramowitz and Stegun, 26.2.18). */
// @inline
export function hitChance(variance: f64): f64 {
  const z = Math.sqrt(variance) * (1 / variance);
  const base = 1 + 0.196854 * z + z * z * (0.115194 + 0.000344 * z + 0.019527 * (z * z));
  return 1 - 1 / (base * base * (base * base));
}

/**
 * The variance of the miss, as a share of one that still hits, for a target `distance` away that the gun touches within
 * `reach`, after `time`. The target crosses the line of sight at the speed `across`, and can sidestep at `agility`. It
 * falls with `reach` and rises with `distance`, `time` and `agility`, and is least at the fastest `across`.
 */
// @inline
export function missVariance(distance: f64, reach: f64, time: f64, across: f64, agility: f64): f64 {
  if (distance <= reach) return CERTAIN;
  // The error in sideways speed that still hits is `width / time`. The series is arcsin(s) / s, for a target that looms.
  const looming = (reach * reach) / (distance * distance);
  const width = maxOf(reach * (1 + looming * (1 / 6.0 + 0.2 * looming * looming)), HAIR);
  const stray = Muzzle.spread / width;
  // Turning the gun moves the shot sideways by its speed along the line of sight or, where that is nil, to second order.
  const path = Muzzle.speed * time;
  const drift = across * time;
  const lever = path * path - drift * maxOf(drift - 0.5 * width, 0);
  // Scaled so that a target which can get many reaches aside is hit one time in that many.
  const sidestep = time * (agility / maxOf(reach, HAIR));
  const variance = stray * lever * stray + TWO_OVER_PI * maxOf(sidestep * sidestep - 1, 0);
  return minOf(1 / HAIR, maxOf(variance, CERTAIN));
}

/** Whether a shot is plainly no match for the best, which spares working out its chance. */
// @inline
export function isOutdone(priority: f64, variance: f64, time: f64): bool {
  return variance > BestShot.variance * (1 + SLACK) && time > BestShot.time && priority <= BestShot.priority;
}
