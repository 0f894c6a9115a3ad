import { maxOf, minOf } from "../primitives/math.ts";
import { Gun } from "./state.ts";

/** Stands in for a width of 0, so that 0 / 0 comes out as 0. */
const HAIR: f64 = 1e-150;
/** A variance that is small enough for the chance to round to 1. */
const CERTAIN: f64 = 1e-6;
const TWO_OVER_PI: f64 = 0.6366197723675814;

/** The chance that a normal variable lies within ±1, to 5e-4 (Abramowitz and Stegun, 26.2.18). */
// @inline
function withinOne(variance: f64): f64 {
  const z = Math.sqrt(variance) * (1 / variance);
  const base = 1 + 0.196854 * z + z * z * (0.115194 + 0.000344 * z + 0.019527 * (z * z));
  return 1 - 1 / (base * base * (base * base));
}

/**
 * The chance that the gun hits a target `distance` away, which it touches within `reach`, after `time`. The target
 * crosses the line of sight at the speed `across`, and can sidestep at `agility`. The chance rises with `reach`
 * and falls with `distance`, `time` and `agility`, and over a range of `across` it is greatest at the fastest.
 */
export function hitChance(distance: f64, reach: f64, time: f64, across: f64, agility: f64): f64 {
  if (distance <= reach) return 1;
  // The error in sideways speed that still hits is `width / time`. The series is arcsin(s) / s, for a target that looms.
  const looming = (reach * reach) / (distance * distance);
  const width = maxOf(reach * (1 + looming * (1 / 6.0 + 0.2 * looming * looming)), HAIR);
  const stray = time * (Gun.spread / width);
  // Turning the gun moves the shot sideways by its speed along the line of sight or, where that is nil, to second order.
  const lever = Gun.speed * Gun.speed - across * maxOf(across - (0.5 * width) / time, 0);
  // Scaled so that a target which can get many reaches aside is hit one time in that many.
  const sidestep = time * (agility / maxOf(reach, HAIR));
  const variance = stray * stray * lever + TWO_OVER_PI * maxOf(sidestep * sidestep - 1, 0);
  return withinOne(minOf(1 / HAIR, maxOf(variance, CERTAIN)));
}
