// A flight in the x, y plane against one wall, which the shot's radius widens to two faces and two round ends.
import { LAST_PLACES } from "../../assembly/geometry/tolerances.ts";
import { dot, lengthOf, minus, type Vector, ZERO } from "../math/vector.ts";
import { progressAt } from "./drag.ts";
import { type Flight, positionAt } from "./flight.ts";
import { Pursuit } from "./pursuit.ts";
import { type Ladder, rootsOf } from "./roots.ts";

/** How far the shot has moved along `direction`, less `goal`. Its rate changes sign at most once. */
export function headway(flight: Flight, direction: Vector, goal: number): Ladder {
  const velocity = dot(flight.velocity, direction);
  const gravity = dot(flight.gravity, direction);
  const progress = progressAt(0, 0);
  return {
    top: 1,
    valueAt(level, time) {
      const { fade, coast, fall } = progressAt(flight.drag, time, progress);
      return level === 0 ? velocity * coast + gravity * fall - goal : velocity * fade + gravity * coast;
    },
    grazes: () => false,
  };
}

/**
 * More than rounding can move the shot, where its coordinates are up to `size`. Walls are taken to be this thick, so
 * that no shot slips between two that share an end.
 */
export function blurOf({ origin, velocity, gravity }: Flight, size: number, until: number): number {
  const rising = -dot(velocity, gravity);
  const undone = rising > 0 ? Math.min(until, (2 * rising) / dot(gravity, gravity)) : 0;
  return 4 * LAST_PLACES * (size + lengthOf(origin) + lengthOf(velocity) * undone);
}

function timeToEnd(flight: Flight, end: Vector, radius: number, from: number, to: number): number {
  const pursuit = new Pursuit(flight, { position: end, velocity: ZERO, acceleration: ZERO }, 0, radius);
  return pursuit.valueAt(0, from) <= 0 ? from : (rootsOf(pursuit, from, to)[0] ?? Infinity);
}

/** The first time in [from, to] at which a shot of `shotRadius` touches the wall from `a` to `b`, or Infinity. */
export function timeToWall(flight: Flight, a: Vector, b: Vector, shotRadius: number, from: number, to: number): number {
  const radius = shotRadius + blurOf(flight, lengthOf(a) + lengthOf(b) + shotRadius, to);
  let first = Math.min(timeToEnd(flight, a, radius, from, to), timeToEnd(flight, b, radius, from, to));
  const edge = minus(b, a);
  const length = lengthOf(edge);
  if (length === 0) return first;
  const normal: Vector = [edge[1] / length, -edge[0] / length, 0];
  const away = dot(minus(a, flight.origin), normal);
  const times = [-radius, radius].flatMap((face) => rootsOf(headway(flight, normal, away + face), from, to));
  if (Math.abs(headway(flight, normal, away).valueAt(0, from)) <= radius) times.push(from);
  for (const time of times) {
    const along = dot(minus(positionAt(flight, time), a), edge) / length;
    if (along >= 0 && along <= length) first = Math.min(first, time);
  }
  return first;
}
