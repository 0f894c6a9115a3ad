import { VANISHING } from "../../assembly/geometry/tolerances.ts";
import { cross, dot, minus, plus, ZERO } from "../math/vector.ts";
import { readPosition, readVelocity } from "../runtime/input/body.ts";
import {
  checkNumber,
  FINITE,
  FINITE_OR_INFINITE,
  NOT_NEGATIVE,
  NOT_NEGATIVE_OR_INFINITE,
} from "../runtime/input/values.ts";
import type { Body, Threat } from "../runtime/types.ts";

/** A body that exists from its `start` to its `end`, and is at its position at `start`, as a threat is. */
export type TimedBody = Body & Pick<Threat, "start" | "end">;

/** A stretch of time, in seconds from now, ends included. */
export interface ContactWindow {
  /** 0 for bodies that touch already. */
  enter: number;
  /** Equal to `enter` for a graze; the horizon or an `end` for bodies that are still touching then. */
  exit: number;
}

function readBody(name: string, body: TimedBody) {
  return {
    position: readPosition(name, body),
    velocity: readVelocity(name, body),
    radius: checkNumber(`${name}.radius`, body.radius, NOT_NEGATIVE, 0),
    start: checkNumber(`${name}.start`, body.start, FINITE, 0),
    end: checkNumber(`${name}.end`, body.end, FINITE_OR_INFINITE, Infinity),
  };
}

/**
 * When two discs or spheres at constant velocity touch while both exist, or null if they do not. A graze counts.
 *
 * @param horizon Seconds to look ahead: the window is clipped to [0, horizon]. Default unbounded.
 * @example
 * contactWindow({ x: -10, y: 0, vx: 4, radius: 1 }, { x: 0, y: 0, radius: 1 }); // { enter: 2, exit: 3 }
 */
export function contactWindow(a: TimedBody, b: TimedBody, horizon?: number): ContactWindow | null {
  const [one, other] = [readBody("a", a), readBody("b", b)];
  const first = Math.max(0, one.start, other.start);
  const last = Math.min(checkNumber("horizon", horizon, NOT_NEGATIVE_OR_INFINITE, Infinity), one.end, other.end);
  if (first > last) return null;

  const offset = minus(
    plus(one.position, one.velocity, first - one.start),
    plus(other.position, other.velocity, first - other.start),
  );
  const velocity = minus(one.velocity, other.velocity);
  const reach = one.radius + other.radius;
  const excess = dot(offset, offset) - reach * reach;
  const speed2 = dot(velocity, velocity);
  if (speed2 < VANISHING * VANISHING) return excess <= 0 ? { enter: first, exit: last } : null;
  // Through the cross product, which keeps its precision where b² - 4ac does not.
  const miss = cross(offset, velocity);
  // Rounded as `miss` is, so that an exact graze along an axis leaves no slack either way.
  const allowed = plus(ZERO, velocity, reach);
  const slack = dot(allowed, allowed) - dot(miss, miss);
  const closing = -dot(offset, velocity);
  if (excess > 0 && (slack < 0 || closing <= 0)) return null;
  const leaving = closing + Math.sqrt(Math.max(slack, 0));
  const enter = excess > 0 ? first + excess / leaving : first;
  return enter <= last ? { enter, exit: Math.max(enter, Math.min(last, first + leaving / speed2)) } : null;
}
