import { maxOf, minInt } from "../primitives/math.ts";
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { Lattice } from "./lattice.ts";
import { legContact } from "./oncoming.ts";
import { Runner, TimedLeg } from "./runner.ts";
import { legIsPassable } from "./walls.ts";

/** Numbers in a waypoint: x, y and time. A waypoint is known by the index of its first. */
export const WAYPOINT: i32 = 3;
/** A short cut replaces at most this many legs, which keeps the cost of smoothing in line with their number. */
const LONGEST_CUT: i32 = 12;

/** The route is traced backwards into the end of `points`, and then smoothed forwards into its start. */
export class Waypoints {
  static points: F64 = NO_F64;
  /** The end of the smoothed waypoints. */
  static end: i32 = 0;
  /** The start of the traced ones. */
  static traced: i32 = 0;
}

function write(point: i32): void {
  Waypoints.points[point] = TimedLeg.toX;
  Waypoints.points[point + 1] = TimedLeg.toY;
  Waypoints.points[point + 2] = TimedLeg.toTime;
}

/** Puts the end of `TimedLeg` before the traced waypoints. */
export function prepend(): void {
  Waypoints.traced -= WAYPOINT;
  write(Waypoints.traced);
}

/** Adds the end of `TimedLeg` to the route, cut short at the horizon. */
export function append(): void {
  if (TimedLeg.toTime > Runner.horizon) {
    const share =
      maxOf(Runner.horizon - TimedLeg.time - Runner.rounding / Runner.speed, 0) / (TimedLeg.toTime - TimedLeg.time);
    TimedLeg.toX = TimedLeg.x + (TimedLeg.toX - TimedLeg.x) * share;
    TimedLeg.toY = TimedLeg.y + (TimedLeg.toY - TimedLeg.y) * share;
    TimedLeg.toTime = Runner.horizon;
  }
  write(Waypoints.end);
  Waypoints.end += WAYPOINT;
}

/** Starts a route where the runner is, in `points`, which has room for `capacity` waypoints. */
export function beginRoute(points: F64, capacity: i32): void {
  Waypoints.points = points;
  Waypoints.end = 0;
  Waypoints.traced = WAYPOINT * capacity;
  TimedLeg.x = TimedLeg.toX = Runner.x;
  TimedLeg.y = TimedLeg.toY = Runner.y;
  TimedLeg.time = TimedLeg.toTime = 0;
  append();
}

/** Sets `TimedLeg` to run from one waypoint to another. */
function join(from: i32, to: i32): void {
  const points = Waypoints.points;
  TimedLeg.x = points[from];
  TimedLeg.y = points[from + 1];
  TimedLeg.time = points[from + 2];
  TimedLeg.toX = points[to];
  TimedLeg.toY = points[to + 1];
  TimedLeg.toTime = points[to + 2];
}

/** The first contact when standing at the route's last waypoint. `TimedLeg` is left so. */
export function restingContact(): f64 {
  join(Waypoints.end - WAYPOINT, Waypoints.end - WAYPOINT);
  TimedLeg.toTime = Runner.horizon;
  return legContact();
}

/** The first contact of the whole route. */
export function routeContact(): f64 {
  for (let point = WAYPOINT; point < Waypoints.end; point += WAYPOINT) {
    join(point - WAYPOINT, point);
    const contact = legContact();
    if (contact < Infinity) return contact;
  }
  return restingContact();
}

/**
 * Appends the traced waypoints, up to `last`, which are first hit at `contact`. It skips those that a straight leg can,
 * and stops as soon as standing does as well. A short cut is never faster than the legs that it replaces.
 */
export function smooth(last: i32, contact: f64): void {
  const enough = contact - 1e-9 * Lattice.tick;
  for (let next = Waypoints.traced; next <= last && restingContact() < enough; ) {
    let to = minInt(next + WAYPOINT * LONGEST_CUT, last);
    for (; ; to -= WAYPOINT) {
      join(Waypoints.end - WAYPOINT, to);
      if (to === next || (legContact() >= enough && legIsPassable())) break;
    }
    append();
    next = to + WAYPOINT;
  }
}
