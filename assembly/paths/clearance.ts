// What stops the leg. `keep` is the distance that it wants from everything, to which rounding is added.

import { Away, lengthOf } from "../geometry/segment.ts";
import { BLUR } from "../geometry/tolerances.ts";
import { endOf, FIRST } from "../primitives/list.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Walls } from "../world/walls/state.ts";
import { distanceFromWall } from "../world/walls/touch.ts";
import { nextWall } from "../world/walls/tree/walk.ts";
import { Avoided, discOfCircle, slackOfDisc } from "./circles.ts";
import { depthInBounds } from "./confines.ts";
import { firstDisc, nextDisc } from "./disc-tree.ts";
import { alongLeg, firstWall, Leg, setLeg } from "./leg.ts";
import { clearanceOf, slackAt, slackBeside, slackOfEnd, Traveller } from "./traveller.ts";

/** Up to this many walls in sight, trying each is quicker than walking the tree. */
const FEW_WALLS: i32 = 128;

/** The wall that last stopped a leg, or -1. It often stops the next one too. */
class LastBlocker {
  static wall: i32 = 0;
}

export function forgetLastBlocker(): void {
  LastBlocker.wall = -1;
}

function isEndTooNear(end: i32, left: f64, keep: f64): bool {
  return Math.abs(left) < clearanceOf(keep, slackOfEnd(end));
}

// @inline
function isTooNear(wall: i32, x: f64, y: f64, keep: f64): bool {
  const distance = distanceFromWall(wall, x, y);
  if (distance >= keep && Traveller.isStout) return false;
  return distance < clearanceOf(keep, Away.end < 0 ? slackBeside(wall, x, y) : slackOfEnd(2 * wall + Away.end));
}

export function blocksLeg(wall: i32, keep: f64): bool {
  const walls = Walls.segments;
  // Measured from the end that is nearer the origin: the other may be too far out to be exact.
  const size = Math.abs(Leg.x) + Math.abs(Leg.y);
  const toSize = Math.abs(Leg.toX) + Math.abs(Leg.toY);
  const x = toSize < size ? Leg.toX : Leg.x;
  const y = toSize < size ? Leg.toY : Leg.y;
  const ax = walls[4 * wall] - x;
  const ay = walls[4 * wall + 1] - y;
  const bx = walls[4 * wall + 2] - x;
  const by = walls[4 * wall + 3] - y;
  let reach = keep;
  if (!Traveller.isStout) reach += BLUR * (size + Math.abs(ax) + Math.abs(ay) + Math.abs(bx) + Math.abs(by));
  const aLeft = Leg.ux * ay - Leg.uy * ax;
  const bLeft = Leg.ux * by - Leg.uy * bx;
  if (maxOf(minOf(aLeft, bLeft), -maxOf(aLeft, bLeft)) > reach) return false;
  const aAlong = Leg.ux * ax + Leg.uy * ay;
  const bAlong = Leg.ux * bx + Leg.uy * by;
  const from = toSize < size ? -Leg.length : 0.0;
  const to = Leg.length + from;
  if (maxOf(minOf(aAlong, bAlong) - to, from - maxOf(aAlong, bAlong)) > reach) return false;
  if (aLeft < 0 !== bLeft < 0 && crossesLeg(ax, ay, bx, by, aAlong, bAlong, from, to)) return true;
  if (aAlong >= from && aAlong <= to && Math.abs(aLeft) <= reach && isEndTooNear(2 * wall, aLeft, keep)) return true;
  if (bAlong >= from && bAlong <= to && Math.abs(bLeft) <= reach && isEndTooNear(2 * wall + 1, bLeft, keep))
    return true;
  return isTooNear(wall, Leg.x, Leg.y, keep) || isTooNear(wall, Leg.toX, Leg.toY, keep);
}

/** Whether a wall from a to b, which lie on either side of the leg's line, crosses it between `from` and `to`. */
// @inline
function crossesLeg(ax: f64, ay: f64, bx: f64, by: f64, aAlong: f64, bAlong: f64, from: f64, to: f64): bool {
  const ex = bx - ax;
  const ey = by - ay;
  const moment = Math.abs(ax) + Math.abs(ay) < Math.abs(bx) + Math.abs(by) ? ax * ey - ay * ex : bx * ey - by * ex;
  // Kept on the wall, even where that is nearly in line with the leg.
  const crossing = minOf(maxOf(minOf(aAlong, bAlong), moment / (Leg.ux * ey - Leg.uy * ex)), maxOf(aAlong, bAlong));
  return crossing >= from && crossing <= to;
}

/** The room that the leg leaves beside a disc that is avoided: negative if it comes too near. */
export function roomBesideDisc(disc: i32, keep: f64): f64 {
  const discs = Avoided.discs;
  const along = alongLeg(discs[3 * disc], discs[3 * disc + 1]);
  // From the nearer end, since the other may be too far out to be exact.
  const isLate = 2 * along > Leg.length;
  const dx = discs[3 * disc] - (isLate ? Leg.toX : Leg.x);
  const dy = discs[3 * disc + 1] - (isLate ? Leg.toY : Leg.y);
  const ahead = dx * Leg.ux + dy * Leg.uy;
  const distance = (isLate ? ahead < 0 : ahead > 0) ? Math.abs(dy * Leg.ux - dx * Leg.uy) : lengthOf(dx, dy);
  return distance - discs[3 * disc + 2] - clearanceOf(keep, slackOfDisc(disc));
}

export function clearsDiscs(keep: f64): bool {
  for (let circle = firstDisc(keep - Traveller.squeezed); circle >= 0; circle = nextDisc()) {
    if (roomBesideDisc(discOfCircle(circle), keep) < 0) return false;
  }
  return true;
}

/** A cheap first test of a search's leg. */
export function isBlockedAgain(): bool {
  return LastBlocker.wall >= 0 && blocksLeg(LastBlocker.wall, Traveller.squeezed);
}

export function isClear(keep: f64): bool {
  for (let wall = firstWall(keep); wall >= 0; wall = nextWall()) {
    if (!blocksLeg(wall, keep)) continue;
    LastBlocker.wall = wall;
    return false;
  }
  return clearsDiscs(keep);
}

/** Whether a search's leg is clear, given the walls in sight of where it starts: if any wall blocks it, one of those does. */
export function isClearAmong(inSight: F64): bool {
  const end = endOf(inSight);
  if (end > FEW_WALLS) return !isBlockedAgain() && isClear(Traveller.squeezed);
  const walls = Walls.segments;
  const ux = Leg.ux;
  const uy = Leg.uy;
  const middleX = 0.5 * (Leg.x + Leg.toX);
  const middleY = 0.5 * (Leg.y + Leg.toY);
  const width = 2 * (Traveller.radius + BLUR * (Math.abs(middleX) + Math.abs(middleY) + Leg.length));
  const length = width + Leg.length;
  for (let k = FIRST; k < end; k++) {
    // Twice the gaps between the wall and the leg's box, across the leg and along it.
    const at = 4 * nearestInt(inSight[k]);
    const sumX = walls[at] + walls[at + 2] - 2 * middleX;
    const sumY = walls[at + 1] + walls[at + 3] - 2 * middleY;
    const spanX = walls[at + 2] - walls[at];
    const spanY = walls[at + 3] - walls[at + 1];
    const across = Math.abs(ux * sumY - uy * sumX) - Math.abs(ux * spanY - uy * spanX) - width;
    const along = Math.abs(ux * sumX + uy * sumY) - Math.abs(ux * spanX + uy * spanY) - length;
    const blur = BLUR * (Math.abs(spanX) + Math.abs(spanY));
    if (maxOf(across, along) < blur && blocksLeg(at >> 2, Traveller.squeezed)) return false;
  }
  return clearsDiscs(Traveller.squeezed);
}

/** Whether a path may be drawn between two points, the first of which is known to be in bounds. It sets the leg. */
export function mayJoin(x: f64, y: f64, toX: f64, toY: f64): bool {
  const keep = Traveller.radius * (1 - 4 * BLUR);
  setLeg(x, y, toX, toY);
  return depthInBounds(toX, toY) >= clearanceOf(keep, slackAt(toX, toY)) && isClear(keep);
}
