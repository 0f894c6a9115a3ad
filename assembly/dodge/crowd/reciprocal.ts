// Optimal reciprocal collision avoidance (ORCA), after van den Berg, Guy, Lin and Manocha.

import { maxOf, minOf } from "../../primitives/math.ts";
import { Self } from "../state.ts";
import { Other, Own } from "./encounter.ts";

/** Seconds. Looking far ahead sorts walkers into lanes, but would keep a slow agent from its place among others. */
const LEAST_FORESIGHT: f64 = 1;
const MOST_FORESIGHT: f64 = 2;

/** The velocities with normal · velocity >= bound. */
export class Avoidance {
  static normalX: f64 = NaN;
  static normalY: f64 = NaN;
  static bound: f64 = NaN;
}

/** The agent's share of the avoiding: the faster and the lighter does more. */
// @inline
function shareOfAvoiding(): f64 {
  const own = (1 + Other.heft) * Self.speed;
  return Other.fixed ? 1 : own / (own + (1 - Other.heft) * Other.speed);
}

/**
 * The relative velocities that bring the two together within the foresight are a cone with a round cap. The agent
 * makes its share of the least change that leaves it, trusting the other to make the rest.
 */
// @inline
export function findAvoidance(): void {
  const towardsX = Other.towardsX;
  const towardsY = Other.towardsY;
  // A heavier one will get its way, so it is expected to move as it wishes.
  const sway = maxOf(0, Other.heft);
  const vx = Self.vx - (Other.vx + sway * (Other.wishX - Other.vx));
  const vy = Self.vy - (Other.vy + sway * (Other.wishY - Other.vy));
  const sin = minOf(1, Other.touch / Other.distance);
  const cap = Other.distance / maxOf(LEAST_FORESIGHT, MOST_FORESIGHT * minOf(Own.zeal, Other.zeal));
  let normalX = vx - towardsX * cap;
  let normalY = vy - towardsY * cap;
  let change: f64 = 0;
  const ahead = normalX * towardsX + normalY * towardsY;
  const offset2 = normalX * normalX + normalY * normalY;
  if (ahead < 0 && ahead * ahead > sin * sin * offset2) {
    const offset = Math.sqrt(offset2);
    normalX *= 1 / offset;
    normalY *= 1 / offset;
    change = sin * cap - offset;
  } else {
    // Exactly head-on takes the clockwise edge, for both.
    const cos = Math.sqrt(1 - sin * sin) * (towardsX * vy - towardsY * vx > 0 ? 1.0 : -1.0);
    normalX = -towardsY * cos - towardsX * sin;
    normalY = towardsX * cos - towardsY * sin;
    change = -(normalX * vx + normalY * vy);
  }
  Avoidance.normalX = normalX;
  Avoidance.normalY = normalY;
  Avoidance.bound = normalX * Self.vx + normalY * Self.vy + shareOfAvoiding() * change;
}
