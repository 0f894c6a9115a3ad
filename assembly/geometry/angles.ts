import { toFloat } from "../primitives/math.ts";

export const FULL_TURN: f64 = 6.283185307179586;

/** Rises with the angle of (x, y), from 0 to 4, at the cost of one division. It starts along -y. */
// @inline
export function bearing(x: f64, y: f64): f64 {
  const slope = y / (Math.abs(x) + Math.abs(y));
  return 2 + (slope - 1) * toFloat(x >= 0 ? 1 : -1);
}

/** The angle of a unit vector, from 0 to a full turn, by arithmetic alone: halve it three times and sum the series. */
export function angleOf(x: f64, y: f64): f64 {
  let tangent = y / (1 + Math.abs(x));
  tangent /= 1 + Math.sqrt(1 + tangent * tangent);
  tangent /= 1 + Math.sqrt(1 + tangent * tangent);
  const s = tangent * tangent;
  const series = 1 - s * (1.0 / 3 - s * (1.0 / 5 - s * (1.0 / 7 - s * (1.0 / 9 - s * (1.0 / 11 - s / 13)))));
  const angle = 8 * tangent * series;
  return x < 0 ? FULL_TURN / 2 - angle : angle < 0 ? FULL_TURN + angle : angle;
}
