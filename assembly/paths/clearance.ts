// What stops a disc, and what stops a sight line.

import { Away, lengthOf } from "../geometry/segment.ts";
import { ROUNDING } from "../geometry/tolerances.ts";
import { endOf, FIRST } from "../primitives/list.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Bounds } from "../world/bounds.ts";
import { distanceFromWall } from "../world/walls/query.ts";
import { Walls } from "../world/walls/state.ts";
import { confineWalk, nextWall } from "../world/walls/tree/walk.ts";
import { firstWall, Leg, setRay } from "./leg.ts";
import { Terrain } from "./terrain.ts";

/** Up to this many walls in sight, trying each is quicker than walking the tree. */
const FEW_WALLS: i32 = 128;

/** Register: the wall that last stopped a leg or a ray, or -1. It often stops the next one too. */
export class LastBlocker {
  static wall: i32 = 0;
}

function blocks(wall: i32, clearance: f64): bool {
  const walls = Walls.segments;
  // Measured from the end that is nearer the origin: the other may be too far out to be exact.
  const fromEnd = Math.abs(Leg.toX) + Math.abs(Leg.toY) < Math.abs(Leg.x) + Math.abs(Leg.y);
  const x = fromEnd ? Leg.toX : Leg.x;
  const y = fromEnd ? Leg.toY : Leg.y;
  const ax = walls[4 * wall] - x;
  const ay = walls[4 * wall + 1] - y;
  const bx = walls[4 * wall + 2] - x;
  const by = walls[4 * wall + 3] - y;
  const aLeft = Leg.ux * ay - Leg.uy * ax;
  const bLeft = Leg.ux * by - Leg.uy * bx;
  if (maxOf(minOf(aLeft, bLeft), -maxOf(aLeft, bLeft)) >= clearance) return false;
  const aAlong = Leg.ux * ax + Leg.uy * ay;
  const bAlong = Leg.ux * bx + Leg.uy * by;
  const from = fromEnd ? -Leg.length : 0.0;
  const to = Leg.length + from;
  if (maxOf(minOf(aAlong, bAlong) - to, from - maxOf(aAlong, bAlong)) >= clearance) return false;
  if (aLeft < 0 !== bLeft < 0) {
    const crossing = aAlong + ((bAlong - aAlong) * aLeft) / (aLeft - bLeft);
    if (crossing >= from && crossing <= to) return true;
  }
  if (Math.abs(aLeft) < clearance && aAlong >= from && aAlong <= to) return true;
  if (Math.abs(bLeft) < clearance && bAlong >= from && bAlong <= to) return true;
  return minOf(distanceFromWall(wall, Leg.x, Leg.y), distanceFromWall(wall, Leg.toX, Leg.toY)) < clearance;
}

/**
 * A cheap first test: the last blocker lies between a centre and a point, and so across any leg from that circle to
 * the point.
 */
export function isBlockedAgain(x: f64, y: f64, toX: f64, toY: f64): bool {
  if (LastBlocker.wall < 0) return false;
  const time = meeting(LastBlocker.wall, x, y, toX - x, toY - y, 1);
  return time < 1 && time * Terrain.radius > 4 * Terrain.slack;
}

/** Whether the leg keeps the radius from every wall, less `slacks` times the slack. */
export function isClear(slacks: f64): bool {
  const clearance = Terrain.radius - slacks * Terrain.slack;
  for (let wall = firstWall(clearance); wall >= 0; wall = nextWall()) {
    if (!blocks(wall, clearance)) continue;
    LastBlocker.wall = wall;
    return false;
  }
  return true;
}

/** As `isClear(1)`, given the walls in sight of where the leg starts: if any wall blocks it, one of those does. */
export function isClearAmong(inSight: F64): bool {
  const end = endOf(inSight);
  if (end > FEW_WALLS) return isClear(1);
  const walls = Walls.segments;
  const ux = Leg.ux;
  const uy = Leg.uy;
  const middleX = 0.5 * (Leg.x + Leg.toX);
  const middleY = 0.5 * (Leg.y + Leg.toY);
  const halfWidth = Terrain.radius + ROUNDING * (Math.abs(middleX) + Math.abs(middleY));
  const halfLength = halfWidth + 0.5 * Leg.length;
  for (let k = FIRST; k < end; k++) {
    // Twice the gaps between the wall and the leg's box, across the leg and along it.
    const at = 4 * nearestInt(inSight[k]);
    const sumX = walls[at] + walls[at + 2] - 2 * middleX;
    const sumY = walls[at + 1] + walls[at + 3] - 2 * middleY;
    const spanX = walls[at + 2] - walls[at];
    const spanY = walls[at + 3] - walls[at + 1];
    const across = Math.abs(ux * sumY - uy * sumX) - Math.abs(ux * spanY - uy * spanX) - 2 * halfWidth;
    const along = Math.abs(ux * sumX + uy * sumY) - Math.abs(ux * spanX + uy * spanY) - 2 * halfLength;
    if (maxOf(across, along) < 0 && blocks(at >> 2, Terrain.radius - Terrain.slack)) return false;
  }
  return true;
}

/** Distance from the nearest bound, negative outside. */
export function depthInBounds(x: f64, y: f64): f64 {
  return minOf(minOf(x - Bounds.minX, Bounds.maxX - x), minOf(y - Bounds.minY, Bounds.maxY - y));
}

/** As `distanceFromWall`, where -1 to -4 are the bounds, with negative distances outside. */
export function distanceFrom(wall: i32, x: f64, y: f64): f64 {
  if (wall >= 0) return distanceFromWall(wall, x, y);
  return wall === -1
    ? x - Bounds.minX
    : wall === -2
      ? y - Bounds.minY
      : wall === -3
        ? Bounds.maxX - x
        : Bounds.maxY - y;
}

/** The unit direction away from the wall or bound that was last measured. */
export function awayX(wall: i32): f64 {
  return wall >= 0 ? Away.x : wall === -1 ? 1.0 : wall === -3 ? -1.0 : 0.0;
}

export function awayY(wall: i32): f64 {
  return wall >= 0 ? Away.y : wall === -2 ? 1.0 : wall === -4 ? -1.0 : 0.0;
}

/** Where a wall stops the ray of `castBeside`, or Infinity. Both walls of a joint put it on the same side. */
// @inline
function meeting(wall: i32, x: f64, y: f64, dx: f64, dy: f64, side: f64): f64 {
  const walls = Walls.segments;
  const ax = walls[4 * wall] - x;
  const ay = walls[4 * wall + 1] - y;
  const bx = walls[4 * wall + 2] - x;
  const by = walls[4 * wall + 3] - y;
  const aLeft = dx * ay - dy * ax;
  const bLeft = dx * by - dy * bx;
  if (aLeft * side > 0 === bLeft * side > 0) return Infinity;
  if (ax * by === ay * bx) return Infinity;
  // Weighed between the wall's ends, so that it stays on the wall even where that is nearly in line with the ray.
  const share = aLeft / (aLeft - bLeft);
  const time = ((1 - share) * (ax * dx + ay * dy) + share * (bx * dx + by * dy)) / (dx * dx + dy * dy);
  return time > 0 ? time : Infinity;
}

function firstWallOnRay(x: f64, y: f64, dx: f64, dy: f64, limit: f64): i32 {
  const span = lengthOf(dx, dy);
  if (span === 0) return -1;
  setRay(x, y, dx / span, dy / span, limit * span);
  return firstWall(0);
}

/**
 * The first meeting with a wall, in multiples of (dx, dy), of a ray that runs just to the left (`side` 1) or right (-1)
 * of that line; `limit` if that comes first. It settles for any meeting up to 1. Walls through (x, y) do not count.
 * `inSight[from..to]` are the walls in sight of (x, y); with `from` 0 they are not known.
 */
export function castBeside(
  x: f64,
  y: f64,
  dx: f64,
  dy: f64,
  side: f64,
  limit: f64,
  inSight: F64,
  from: i32,
  to: i32,
): f64 {
  const usesTree = from === 0 || to - from > FEW_WALLS;
  let first = limit;
  let wall = LastBlocker.wall;
  // The last blocker comes first, then the list or the walk.
  for (let k = from - 1; k < to || usesTree; k++) {
    if (k >= from)
      wall = !usesTree ? nearestInt(inSight[k]) : k === from ? firstWallOnRay(x, y, dx, dy, first) : nextWall();
    if (wall < 0 && k >= from) break;
    const time = wall < 0 ? Infinity : meeting(wall, x, y, dx, dy, side);
    if (time >= first) continue;
    first = time;
    LastBlocker.wall = wall;
    if (first <= 1) break;
    confineWalk(x, y, x + first * dx, y + first * dy);
  }
  return first;
}
