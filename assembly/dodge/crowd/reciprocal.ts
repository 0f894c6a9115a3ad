// Optimal reciprocal collision avoidance (ORCA), after van den Berg, Guy, Lin and Manocha.

import { minOf } from "../../primitives/math.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";
import { ELBOW_ROOM, Other } from "./encounter.ts";

/** The velocities with normal · velocity >= bound. */
export class Avoidance {
  static normalX: f64 = NaN;
  static normalY: f64 = NaN;
  static bound: f64 = NaN;
}

/**
 * The relative velocities that bring the two together within the foresight are a cone with a round cap. The agent
 * makes its share of the least change that leaves it, trusting the other to make the rest.
 */
// @inline
export function findAvoidance(): void {
  const towardsX = Other.towardsX;
  const towardsY = Other.towardsY;
  const vx = Self.vx - Other.vx;
  const vy = Self.vy - Other.vy;
  const sin = minOf(1, ELBOW_ROOM * Other.touch * Other.perDistance);
  const cap = Other.distance * (1 / Rules.foresight);
  let normalX = vx - towardsX * cap;
  let normalY = vy - towardsY * cap;
  let change: f64 = 0;
  const ahead = normalX * towardsX + normalY * towardsY;
  const offset2 = normalX * normalX + normalY * normalY;
  if (ahead < 0 && ahead * ahead > sin * sin * offset2) {
    const offset = Math.sqrt(offset2);
    normalX /= offset;
    normalY /= offset;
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
  Avoidance.bound = normalX * Self.vx + normalY * Self.vy + Other.share * change;
}
