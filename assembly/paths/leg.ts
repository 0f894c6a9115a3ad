// The straight move in hand, and the walls along it.

import { VANISHING } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { STOPS_AGENTS } from "../world/walls/kinds.ts";
import { nextWall, startWalk } from "../world/walls/tree/walk.ts";
import { slackAt } from "./traveller.ts";

export class Leg {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static toX: f64 = NaN;
  static toY: f64 = NaN;
  /** The unit heading, which a leg of no length has too. */
  static ux: f64 = NaN;
  static uy: f64 = NaN;
  static length: f64 = NaN;
}

/**
 * The leg that leaves one circle and meets another, at a tangent to both. A radius is positive where the centre is
 * passed on the left, negative on the right, and 0 for a point.
 */
export function setTangent(x: f64, y: f64, radius: f64, toX: f64, toY: f64, toRadius: f64): void {
  const dx = toX - x;
  const dy = toY - y;
  const apart = dx * dx + dy * dy;
  const shift = toRadius - radius;
  const length = Math.sqrt(maxOf(apart - shift * shift, 0));
  const scale = length > 0 ? apart : Math.sqrt(apart) * Math.abs(shift);
  const ux = scale > 0 ? (length * dx + shift * dy) / scale : 1.0;
  const uy = scale > 0 ? (length * dy - shift * dx) / scale : 0.0;
  Leg.x = x + radius * uy;
  Leg.y = y - radius * ux;
  Leg.toX = toX + toRadius * uy;
  Leg.toY = toY - toRadius * ux;
  Leg.ux = ux;
  Leg.uy = uy;
  Leg.length = length;
}

export function setLeg(x: f64, y: f64, toX: f64, toY: f64): void {
  setTangent(x, y, 0, toX, toY, 0);
}

/** A leg that may be endless. Its far end is only good for finding walls. */
export function setRay(x: f64, y: f64, ux: f64, uy: f64, length: f64): void {
  const reach = minOf(length, 1 / VANISHING);
  Leg.x = x;
  Leg.y = y;
  Leg.toX = x + reach * ux;
  Leg.toY = y + reach * uy;
  Leg.ux = ux;
  Leg.uy = uy;
  Leg.length = length;
}

// @inline
export function alongLeg(x: f64, y: f64): f64 {
  return (x - Leg.x) * Leg.ux + (y - Leg.y) * Leg.uy;
}

// @inline
export function leftOfLeg(x: f64, y: f64): f64 {
  return (y - Leg.y) * Leg.ux - (x - Leg.x) * Leg.uy;
}

/** The first of the walls that stop agents and may be within `reach` of the leg, or -1. `nextWall` gives the rest. */
export function firstWall(reach: f64): i32 {
  startWalk(Leg.x, Leg.y, Leg.toX, Leg.toY, Leg.ux, Leg.uy, reach + 4 * slackAt(Leg.x, Leg.y), STOPS_AGENTS);
  return nextWall();
}

/** The same for a point. */
export function firstWallNear(x: f64, y: f64, reach: f64): i32 {
  startWalk(x, y, x, y, 1, 0, reach + 4 * slackAt(x, y), STOPS_AGENTS);
  return nextWall();
}
