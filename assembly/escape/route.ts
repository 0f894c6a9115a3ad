import { maxOf, minInt } from "../primitives/math.ts";
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { Grid } from "./grid.ts";
import { legContact } from "./hazards.ts";
import { Leg, Runner } from "./runner.ts";
import { legIsPassable } from "./walls.ts";

/** Numbers in a waypoint: x, y and time. A waypoint is known by the index of its first. */
export const WAYPOINT: i32 = 3;
/** A short cut replaces at most this many legs, which keeps the cost of smoothing in line with their number. */
const LONGEST_CUT: i32 = 12;

/** The route is traced backwards into the end of `points`, and then smoothed forwards into its start. */
export class Route {
  static points: F64 = NO_F64;
  /** The end of the smoothed waypoints. */
  static end: i32 = 0;
  /** The start of the traced ones. */
  static traced: i32 = 0;
}

function write(point: i32): void {
  Route.points[point] = Leg.toX;
  Route.points[point + 1] = Leg.toY;
  Route.points[point + 2] = Leg.toTime;
}

/** Puts the end of `Leg` before the traced waypoints. */
export function prepend(): void {
  Route.traced -= WAYPOINT;
  write(Route.traced);
}

/** Adds the end of `Leg` to the route, cut short at the horizon. */
export function append(): void {
  if (Leg.toTime > Runner.horizon) {
    const share = maxOf(Runner.horizon - Leg.time - Runner.rounding / Runner.speed, 0) / (Leg.toTime - Leg.time);
    Leg.toX = Leg.x + (Leg.toX - Leg.x) * share;
    Leg.toY = Leg.y + (Leg.toY - Leg.y) * share;
    Leg.toTime = Runner.horizon;
  }
  write(Route.end);
  Route.end += WAYPOINT;
}

/** Sets `Leg` to run from one waypoint to another. */
function join(from: i32, to: i32): void {
  const points = Route.points;
  Leg.x = points[from];
  Leg.y = points[from + 1];
  Leg.time = points[from + 2];
  Leg.toX = points[to];
  Leg.toY = points[to + 1];
  Leg.toTime = points[to + 2];
}

/** The first contact when standing at the route's last waypoint. `Leg` is left so. */
export function restingContact(): f64 {
  join(Route.end - WAYPOINT, Route.end - WAYPOINT);
  Leg.toTime = Runner.horizon;
  return legContact();
}

/** The first contact of the whole route. */
export function routeContact(): f64 {
  for (let point = WAYPOINT; point < Route.end; point += WAYPOINT) {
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
  const enough = contact - 1e-9 * Grid.tick;
  for (let next = Route.traced; next <= last && restingContact() < enough; ) {
    let to = minInt(next + WAYPOINT * LONGEST_CUT, last);
    for (; ; to -= WAYPOINT) {
      join(Route.end - WAYPOINT, to);
      if (to === next || (legContact() >= enough && legIsPassable())) break;
    }
    append();
    next = to + WAYPOINT;
  }
}
