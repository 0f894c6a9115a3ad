// The agent in hand, and the room that it needs. One with no radius to speak of is planned for as a disc of a few
// hundred roundings, which cannot slip through a joint. Roundings differ from place to place, and so does that disc.

import { leanOf } from "../geometry/segment.ts";
import { BLUR, ROUNDING, SINGLE_ROUNDING, SQUEEZE, VANISHING } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { Walls } from "../world/walls/state.ts";
import { WallTree } from "../world/walls/tree/layout.ts";

export class Traveller {
  static radius: f64 = NaN;
  /** What searches keep from walls: a little less, so that it fits a gap of its own width. */
  static squeezed: f64 = NaN;
  static leastSlack: f64 = NaN;
  /** A wall's end that lies near the origin has the rounding of this share of the wall. A disc does not notice that. */
  static spanShare: f64 = NaN;
  /** No wall's rounding comes near its size, which spares working that out wall by wall. */
  static isStout: bool = false;
}

export function useTraveller(radius: f64): void {
  Traveller.radius = radius;
  Traveller.squeezed = radius * (1 - SQUEEZE);
  Traveller.leastSlack = maxOf(BLUR * radius, VANISHING);
  Traveller.spanShare = radius === 0 ? 1.0 / 64 : 0.0;
  let size: f64 = 0;
  for (let k = 4; k < 8; k++) size += Math.abs(WallTree.boxes[k]);
  Traveller.isStout = radius > BLUR * size;
}

/** More than rounding can add to a distance that is measured at a place. */
// @inline
export function slackAt(x: f64, y: f64): f64 {
  return maxOf(ROUNDING * (Math.abs(x) + Math.abs(y)), Traveller.leastSlack);
}

// @inline
function slackOfWall(wall: i32, x: f64, y: f64, spanShare: f64): f64 {
  const walls = Walls.segments;
  const width = Math.abs(walls[4 * wall + 2] - walls[4 * wall]);
  const height = Math.abs(walls[4 * wall + 3] - walls[4 * wall + 1]);
  return slackAt(Math.abs(x) + Math.abs(y), 0.5 * minOf(width, height) + spanShare * (width + height));
}

/** The same for a distance from a wall's face. Length adds to it only where the wall is slanted. */
export function slackBeside(wall: i32, x: f64, y: f64): f64 {
  return slackOfWall(wall, x, y, 0);
}

/** The same for a distance from a wall's end. Wall w has the ends 2w and 2w + 1. */
// @inline
export function slackOfEnd(end: i32): f64 {
  return slackOfWall(end >> 1, Walls.segments[2 * end], Walls.segments[2 * end + 1], Traveller.spanShare);
}

/** How far to stay from something, given the slack there and the wish to `keep` a distance. */
// @inline
export function berthOf(keep: f64, slack: f64): f64 {
  return maxOf(keep, 32 * slack);
}

/** Anything nearer than this is in the way. */
// @inline
export function clearanceOf(keep: f64, slack: f64): f64 {
  return berthOf(keep, slack) - slack;
}

/** The berth of a path as it is drawn, which is wider than that of the search. */
// @inline
export function fullBerthOf(slack: f64): f64 {
  return maxOf(Traveller.radius, 36 * slack);
}

/** How far the rounding of f32, in walls or in the agent, may sink it into what it rests against. */
export function restingOverlap(x: f64, y: f64): f64 {
  const radius = Traveller.radius;
  return minOf(2 * SINGLE_ROUNDING * (Math.abs(x) + Math.abs(y) + radius), leanOf(x, y, radius));
}
