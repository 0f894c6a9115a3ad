// Flies a ship through a pattern that is known in advance.
import { type Arena, type EscapeRoute, type Point, planEscape } from "dodgekit";
import type { Leg, SHIP } from "../../scenes/patterns.ts";
import { apart } from "../view/points.ts";

/** Routes are planned for a ship this much larger, since each frame cuts across their corners. */
const CORNER_MARGIN = 1;
const MOST_VOLLEYS_LOST = 2;
/** Seconds. Two plans' losses that are nearer in time than this are to the same volley. */
const SAME_LOSS = 0.25;
export const ESCAPE_HORIZON = 4;

export interface FlightPlan {
  route: EscapeRoute;
  /** When it was made, and when each volley strikes that no way was found through. */
  made: number;
  losses: number[];
}

export function placeOn({ x, y, time }: EscapeRoute, when: number): Point {
  const next = time.findIndex((each) => each > when);
  if (next < 0) return { x: x[x.length - 1], y: y[y.length - 1] };
  const left = (time[next] - when) / (time[next] - time[next - 1]);
  return { x: x[next] + (x[next - 1] - x[next]) * left, y: y[next] + (y[next - 1] - y[next]) * left };
}

/** The bullet that ends a route. */
function culpritOf(route: EscapeRoute, threats: Leg[]): Leg {
  const when = route.survival;
  const ship = placeOn(route, when);
  const gapTo = ({ x, y, vx, vy, radius, start, end }: Leg): number =>
    start > when || end < when
      ? Infinity
      : apart(ship, { x: x + vx * (when - start), y: y + vy * (when - start) }) - radius;
  return threats.reduce((nearest, leg) => (gapTo(leg) < gapTo(nearest) ? leg : nearest));
}

/**
 * The route that lasts longest only backs away from a volley that it cannot pass, and is then out of place for the next
 * one too. So such a volley is taken as lost, and the route is planned for the rest.
 */
export function planFlight(
  arena: Arena,
  ship: Record<keyof typeof SHIP, number>,
  threats: Leg[],
  now: number,
): FlightPlan {
  const losses: number[] = [];
  for (;;) {
    const routeFor = (radius: number): EscapeRoute =>
      planEscape(arena, { ...ship, radius }, threats, { horizon: ESCAPE_HORIZON });
    const roomy = routeFor(ship.radius + CORNER_MARGIN);
    // A bullet may be within the margin already.
    const route = roomy.survival === Infinity ? roomy : routeFor(ship.radius);
    if (route.survival === Infinity || losses.push(now + route.survival) > MOST_VOLLEYS_LOST)
      return { route, made: now, losses };
    const { start, hue } = culpritOf(route, threats);
    threats = threats.filter((leg) => leg.start !== start || leg.hue !== hue);
  }
}

/** A route may get through a door with nothing to spare, so that a later search misses it. The old one is then kept. */
export function betterPlan(old: FlightPlan, fresh: FlightPlan): FlightPlan {
  const isNew = (loss: number): boolean => old.losses.every((known) => Math.abs(loss - known) > SAME_LOSS);
  return fresh.losses.some((loss) => loss < old.made + ESCAPE_HORIZON && isNew(loss)) ? old : fresh;
}
