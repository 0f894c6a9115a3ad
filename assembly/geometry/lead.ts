// A straight shot keeps pace with its target across the line of sight, and closes with the speed that is left.
// Lengths and speeds come squared. `receding` and `across` are the target's speeds along and across the line of sight,
// and like `along` they are multiplied by the distance.
import { LAST_PLACES } from "./tolerances.ts";

/** Seconds. No later meeting counts; squares of distances stay finite until then. */
export const LONGEST_FLIGHT: f64 = 1e50;

/** The shot's speed along the line of sight, or NaN if it cannot keep pace. */
// @inline
export function speedAlongSight(distance2: f64, across2: f64, speed2: f64): f64 {
  const slack = speed2 * distance2 - across2;
  if (slack >= 0) return Math.sqrt(slack);
  return slack < -2 * LAST_PLACES * speed2 * distance2 ? NaN : 0;
}

/** When the shot first meets the target's centre, or Infinity. No form divides by zero at equal speeds. */
// @inline
export function firstMeeting(distance2: f64, receding: f64, along: f64, speed2: f64, targetSpeed2: f64): f64 {
  if (distance2 === 0) return 0;
  const spare = speed2 - targetSpeed2;
  if (spare > 0.25 * speed2 || (along >= 0 && -receding > LAST_PLACES * Math.sqrt(speed2 * distance2))) {
    return distance2 / (along - receding);
  }
  // A difference of speeds that is mere rounding would put a meeting ages away.
  return spare > LAST_PLACES * speed2 ? (along + receding) / spare : Infinity;
}

/** When a faster target that has a first meeting overtakes a second shot, or Infinity. */
// @inline
export function secondMeeting(receding: f64, along: f64, speed2: f64, targetSpeed2: f64): f64 {
  const excess = targetSpeed2 - speed2;
  return excess > LAST_PLACES * speed2 && along > 0 ? (along - receding) / excess : Infinity;
}
