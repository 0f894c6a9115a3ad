// Bodies whose velocity changes once a step, by at most a `push`, in the plane or in space.
import { maxOf, minOf } from "../primitives/math.ts";

/** A paused game gets the moves that it would go on with. */
const PAUSED_STEP: f64 = 1.0 / 60;
/** Gaps are divided by the step, which must leave them finite. */
const SHORTEST_STEP: f64 = 1e-9;
/** Stands for any velocity at once. It is above all speeds, and times 0 it is 0. */
export const ANY_PUSH: f64 = 1e100;
/** A plan changes its velocity so many times at most, and then coasts. That bounds the work of a tiny step. */
export const MOST_LEGS: i32 = 1024;
/** Records besides: the present, and for each of two aims a coast and what rounding leaves of a vast horizon. */
export const SPARE_LEGS: i32 = 5;
/** Legs are judged in runs of so many. Longer runs sag more, and are rolled further past a contact. */
export const LEG_RUN: i32 = 12;
/** A plan may change its aim after this share of the horizon, or after a half, a quarter or an eighth of that. */
export const LATEST_SWITCH: f64 = 0.6;
export const SWITCHES: i32 = 4;

/** The step to plan with, for the one that the caller gave. */
// @inline
export function plannedStep(given: f64): f64 {
  return given > 0 ? maxOf(given, SHORTEST_STEP) : PAUSED_STEP;
}

/** The fewest steps that reach the horizon. */
export function stepsWithin(horizon: f64, step: f64): f64 {
  const steps = Math.floor(horizon / step);
  return steps * step < horizon ? steps + 1 : steps;
}

// @inline
export function pushOf(maxAccel: f64, step: f64): f64 {
  return minOf(maxAccel * step, ANY_PUSH);
}

/** A walker's velocity moves straight towards its aim. This is the share of the way, whose square is `gap2`, left after a step. */
// @inline
export function shareLeft(gap2: f64, push: f64): f64 {
  return gap2 > push * push ? 1 - push / Math.sqrt(gap2) : 0;
}

/** How far a body goes while it brakes after a step at `speed`, in steps at that speed. Neither number is 0. */
// @inline
export function brakingSteps(speed: f64, push: f64): f64 {
  const steps = Math.floor(speed / push);
  return steps * (1 - (push * (steps + 1)) / (2 * speed));
}

/** Whether it stops in few enough steps to reckon with. */
// @inline
export function canBrake(speed: f64, push: f64): bool {
  return push > 1e-15 * speed;
}

/** Bounds the speed of all the steps of a walker or vehicle, which may be over its `top` speed now. */
// @inline
export function speedBound(speed: f64, top: f64, push: f64): f64 {
  return push >= speed + top ? top : maxOf(speed, top);
}

/** How much the present velocity counts in ranking aims, where it and the wish make 2. Weight steadies a body anyway. */
// @inline
export function steadinessOf(push: f64, top: f64): f64 {
  return push >= top ? 1 : maxOf(0.25, push / top);
}
