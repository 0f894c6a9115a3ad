import { toFloat } from "../primitives/math.ts";

export const FULL_TURN: f64 = 6.283185307179586;

/** Rises with the angle of (x, y), from 0 to 4, at the cost of one division. It starts along -y. */
// @inline
export function bearing(x: f64, y: f64): f64 {
  const slope = y / (Math.abs(x) + Math.abs(y));
  return 2 + (slope - 1) * toFloat(x >= 0 ? 1 : -1);
}

/** The angle of a unit vector, from 0 to a full turn, by arithmetic alone: halve it until it is small, and sum the series. */
export function angleOf(x: f64, y: f64): f64 {
  let tangent = y / (1 + Math.abs(x));
  let parts: f64 = 2;
  for (; Math.abs(tangent) > 0.2; parts *= 2) tangent /= 1 + Math.sqrt(1 + tangent * tangent);
  const s = tangent * tangent;
  const s2 = s * s;
  const series =
    1 - s * (1.0 / 3) + s2 * (1.0 / 5 - s * (1.0 / 7)) + s2 * s2 * (1.0 / 9 - s * (1.0 / 11) + s2 * (1.0 / 13));
  const angle = parts * tangent * series;
  return x < 0 ? FULL_TURN / 2 - angle : angle < 0 ? FULL_TURN + angle : angle;
}

/** Whether the short way from one bearing to another is anticlockwise. Near a half turn, their cross product `turn` says. */
// @inline
export function isAnticlockwise(from: f64, to: f64, turn: f64): bool {
  const apart = to < from ? to - from + 4 : to - from;
  return Math.abs(apart - 2) < 1 ? turn > 0 : apart < 2;
}

/** The corners that bound the view of a box, anticlockwise from the first to the second. */
export class Silhouette {
  static fromX: f64 = NaN;
  static fromY: f64 = NaN;
  static toX: f64 = NaN;
  static toY: f64 = NaN;
}

/** For a box that does not hold the origin, from which it is seen. */
// @inline
export function findSilhouette(left: f64, bottom: f64, right: f64, top: f64): void {
  const nearX = left > 0 ? left : right;
  const nearY = bottom > 0 ? bottom : top;
  Silhouette.fromX = bottom > 0 ? right : top < 0 ? left : nearX;
  Silhouette.fromY = left > 0 ? bottom : right < 0 ? top : nearY;
  Silhouette.toX = bottom > 0 ? left : top < 0 ? right : nearX;
  Silhouette.toY = left > 0 ? top : right < 0 ? bottom : nearY;
}
