import { cross, dot, minus, plus, ZERO } from "../math/vector.ts";
import { readPosition, readVelocity } from "../runtime/input/body.ts";
import { checkNumber, NOT_NEGATIVE, NOT_NEGATIVE_OR_INFINITE } from "../runtime/input/values.ts";
import type { Body } from "../runtime/types.ts";

/** A stretch of time, in seconds from now, ends included. */
export interface ContactWindow {
  /** 0 for bodies that touch already. */
  enter: number;
  /** Equal to `enter` for a graze; the horizon for bodies that are still touching then. */
  exit: number;
}

/**
 * When two discs or spheres at constant velocity touch, or null if they do not. A graze counts.
 *
 * @param horizon Seconds to look ahead: the window is clipped to [0, horizon]. Default unbounded.
 * @example
 * contactWindow({ x: -10, y: 0, vx: 4, radius: 1 }, { x: 0, y: 0, radius: 1 }); // { enter: 2, exit: 3 }
 */
export function contactWindow(a: Body, b: Body, horizon?: number): ContactWindow | null {
  const offset = minus(readPosition("a", a), readPosition("b", b));
  const velocity = minus(readVelocity("a", a), readVelocity("b", b));
  const reach = checkNumber("a.radius", a.radius, NOT_NEGATIVE, 0) + checkNumber("b.radius", b.radius, NOT_NEGATIVE, 0);
  const last = checkNumber("horizon", horizon, NOT_NEGATIVE_OR_INFINITE, Infinity);

  const excess = dot(offset, offset) - reach * reach;
  const speed2 = dot(velocity, velocity);
  if (speed2 === 0) return excess <= 0 ? { enter: 0, exit: last } : null;
  // Through the cross product, which keeps its precision where b² - 4ac does not.
  const miss = cross(offset, velocity);
  // Rounded as `miss` is, so that an exact graze along an axis leaves no slack either way.
  const allowed = plus(ZERO, velocity, reach);
  const slack = dot(allowed, allowed) - dot(miss, miss);
  const closing = -dot(offset, velocity);
  if (excess > 0 && (slack < 0 || closing <= 0)) return null;
  const leaving = closing + Math.sqrt(Math.max(slack, 0));
  const enter = excess > 0 ? excess / leaving : 0;
  return enter <= last ? { enter, exit: Math.max(enter, Math.min(last, leaving / speed2)) } : null;
}
