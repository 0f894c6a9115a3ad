import { maxOf, minOf } from "../primitives/math.ts";
import { Gun } from "./state.ts";

/** Stands in for a width of 0, so that 0 / 0 comes out as 0. */
const HAIR: f64 = 1e-150;
const TWO_OVER_PI: f64 = 0.6366197723675814;

/** The chance that a normal variable lies within `z` deviations of its mean, to 5e-4 (Abramowitz and Stegun, 7.1.27). */
// @inline
function withinDeviations(z: f64): f64 {
  const base = 1 + z * (0.196854 + z * (0.115194 + z * (0.000344 + z * 0.019527)));
  return 1 - 1 / (base * base * (base * base));
}

/**
 * The chance that the gun hits a target `distance` away, which it touches within `reach`, after `time`. The target
 * crosses the line of sight at the speed `across`, and can sidestep at `agility`. The chance rises with `reach`
 * and falls with `distance`, `time` and `agility`, and over a range of `across` it is greatest at the fastest.
 */
export function hitChance(distance: f64, reach: f64, time: f64, across: f64, agility: f64): f64 {
  if (distance <= reach) return 1;
  // The error in sideways speed that still hits. The series is arcsin(s) / s, for a target that looms large.
  const looming = (reach * reach) / (distance * distance);
  const leeway = maxOf((reach / time) * (1 + looming * (1 / 6.0 + 0.2 * looming * looming)), HAIR);
  // Turning the gun moves the shot sideways by its speed along the line of sight or, where that is nil, to second order.
  const lever = Gun.speed * Gun.speed - across * maxOf(across - 0.5 * leeway, 0);
  const stray = Gun.spread / leeway;
  // Scaled so that a target which can get many reaches aside is hit one time in that many.
  const sidestep = (agility * time) / maxOf(reach, HAIR);
  const variance = minOf(stray * stray, 1 / HAIR) * lever + TWO_OVER_PI * maxOf(sidestep * sidestep - 1, 0);
  return withinDeviations(1 / Math.sqrt(variance));
}
