// What stops a disc, and what stops a sight line.
import { maxOf, minOf } from "../primitives/math.ts";
import { confineWalk, distanceFrom, firstWall, Leg, nextWall, setRay } from "./leg.ts";
import { Level, lengthOf } from "./level.ts";

/** The wall that last stopped a leg or a ray, or -1. It often stops the next one too. */
export class Blocker {
  static wall: i32 = 0;
}

function blocks(wall: i32, clearance: f64): bool {
  const walls = Level.walls;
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
  return minOf(distanceFrom(wall, Leg.x, Leg.y), distanceFrom(wall, Leg.toX, Leg.toY)) < clearance;
}

/** A cheap first test of the leg. */
export function isBlockedAgain(): bool {
  return Blocker.wall >= 0 && blocks(Blocker.wall, Level.radius - Level.slack);
}

/** Whether the leg keeps the radius from every wall, less `slacks` times the slack. */
export function isClear(slacks: f64): bool {
  const clearance = Level.radius - slacks * Level.slack;
  for (let wall = firstWall(clearance); wall >= 0; wall = nextWall()) {
    if (!blocks(wall, clearance)) continue;
    Blocker.wall = wall;
    return false;
  }
  return true;
}

/** Distance from the nearest bound, negative outside. */
export function depthInBounds(x: f64, y: f64): f64 {
  const bounds = Level.boxes;
  return minOf(minOf(x - bounds[0], bounds[2] - x), minOf(y - bounds[1], bounds[3] - y));
}

/** Where a wall stops the ray of `castBeside`, or Infinity. Both walls of a joint put it on the same side. */
function meeting(wall: i32, x: f64, y: f64, dx: f64, dy: f64, side: f64): f64 {
  const walls = Level.walls;
  const ax = walls[4 * wall] - x;
  const ay = walls[4 * wall + 1] - y;
  const bx = walls[4 * wall + 2] - x;
  const by = walls[4 * wall + 3] - y;
  const aLeft = dx * ay - dy * ax;
  const bLeft = dx * by - dy * bx;
  if (aLeft * side > 0 === bLeft * side > 0) return Infinity;
  const span = dx * dx + dy * dy;
  let time = (ax * by - ay * bx) / (bLeft - aLeft);
  if (aLeft === 0) time = (ax * dx + ay * dy) / span;
  if (bLeft === 0) time = (bx * dx + by * dy) / span;
  return time > 0 ? time : Infinity;
}

/**
 * The first meeting with a wall, in multiples of (dx, dy), of a ray that runs just to the left (`side` 1) or right (-1)
 * of that line; `limit` if that comes first. It settles for any meeting before 1. Walls through (x, y) do not count.
 */
export function castBeside(x: f64, y: f64, dx: f64, dy: f64, side: f64, limit: f64): f64 {
  const span = lengthOf(dx, dy);
  if (span === 0) return limit;
  let first = Blocker.wall < 0 ? limit : minOf(limit, meeting(Blocker.wall, x, y, dx, dy, side));
  if (first < 1) return first;
  setRay(x, y, dx / span, dy / span, first * span);
  for (let wall = firstWall(0); wall >= 0; wall = nextWall()) {
    const time = meeting(wall, x, y, dx, dy, side);
    if (time >= first) continue;
    first = time;
    Blocker.wall = wall;
    if (first < 1) break;
    confineWalk(x, y, x + first * dx, y + first * dy);
  }
  return first;
}

/** No wall lies between the points. */
export function isInSight(x: f64, y: f64, toX: f64, toY: f64): bool {
  return castBeside(x, y, toX - x, toY - y, 1, 1) === 1;
}
