// Where an agent is along a path. A point of the path is known by the index of its x, and a leg by the point that ends it.
import { distanceFromSegment, lengthOf } from "../../assembly/geometry/segment.ts";

/** Since it was last placed, an agent has got at most this many times as far along the path as it is from there. */
const WINDING = 1.6;

/** The points, less each that is where the one before it is. Two are always left. */
export function withoutRepeats(points: Float64Array): Float64Array {
  const repeats = (at: number): boolean => at > 0 && points[at] === points[at - 2] && points[at + 1] === points[at - 1];
  let first = 2;
  while (first < points.length && !repeats(first)) first += 2;
  if (first === points.length) return points;
  const distinct = points.filter((_, k) => !repeats(k & ~1));
  return distinct.length > 2 ? distinct : Float64Array.of(...distinct, ...distinct);
}

export function distanceTo(points: Float64Array, at: number, x: number, y: number): number {
  return lengthOf(points[at] - x, points[at + 1] - y);
}

function legLength(points: Float64Array, at: number): number {
  return distanceTo(points, at, points[at - 2], points[at - 1]);
}

export function offsetFrom(points: Float64Array, leg: number, x: number, y: number): number {
  return distanceFromSegment(points, leg - 2, x, y);
}

export function lengthFrom(points: Float64Array, at: number): number {
  let length = 0;
  for (let k = points.length - 2; k > at; k -= 2) length += legLength(points, k);
  return length;
}

/** Whether the path turns by more than a right angle at a point. */
export function turnsBack(points: Float64Array, at: number): boolean {
  const next = at + 2;
  const alongX = (points[at] - points[at - 2]) * (points[next] - points[at]);
  return alongX + (points[at + 1] - points[at - 1]) * (points[next + 1] - points[at + 1]) < 0;
}

/** Past a corner its two legs are equally near, but for rounding, and the later one wins. */
export function nearestLeg(points: Float64Array, x: number, y: number): number {
  let nearest = 2;
  let least = Infinity;
  for (let at = 2; at < points.length; at += 2) {
    const offset = offsetFrom(points, at, x, y);
    if (offset > least * (1 + 1e-6)) continue;
    nearest = at;
    least = offset;
  }
  return nearest;
}

/** The nearest leg among those that an agent can have got to since it had `remaining` to go. */
export function legSince(points: Float64Array, remaining: number, x: number, y: number): number {
  let leg = points.length - 2;
  let ahead = remaining;
  for (; leg > 2 && ahead > legLength(points, leg) * (1 + 1e-9); leg -= 2) ahead -= legLength(points, leg);
  const share = Math.min(ahead / legLength(points, leg) || 0, 1);
  const lastX = points[leg] + share * (points[leg - 2] - points[leg]);
  const lastY = points[leg + 1] + share * (points[leg - 1] - points[leg + 1]);
  let spare = WINDING * lengthOf(x - lastX, y - lastY) - share * legLength(points, leg);
  let least = offsetFrom(points, leg, x, y);
  for (let at = leg + 2; at < points.length && spare > 0; at += 2) {
    const offset = offsetFrom(points, at, x, y);
    // Where the path doubles back, being beside the way back is not having got to the turn.
    if (turnsBack(points, at - 2) && distanceTo(points, at - 2, x, y) > offsetFrom(points, at - 2, x, y)) break;
    if (offset <= least * (1 + 1e-6)) [leg, least] = [at, offset];
    spare -= legLength(points, at);
  }
  return leg;
}
