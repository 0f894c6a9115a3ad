// Whether a point can still walk a path. It may touch walls, and each that it touches holds it to one side. It keeps
// that side for as long as it runs along walls, so the path is shut where one stretch of touching holds it to both.

import { close, openGaps, rankAmongGaps } from "../geometry/gaps.ts";
import { lengthOf, rayToSegment } from "../geometry/segment.ts";
import { BLUR, ROUNDING } from "../geometry/tolerances.ts";
import { append, endOf, FIRST, newList } from "../primitives/list.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { allocI32, type F64, NO_F64 } from "../primitives/memory.ts";
import { Walls } from "../world/walls/state.ts";
import { distanceFromWall } from "../world/walls/touch.ts";
import { nextWall } from "../world/walls/tree/walk.ts";
import { centreX, centreY } from "./circles.ts";
import { depthFrom, depthInBounds, inwardX, inwardY } from "./confines.ts";
import { alongLeg, firstWall, Leg, leftOfLeg, setLeg } from "./leg.ts";
import { slackAt } from "./traveller.ts";

class Thread {
  /** The lengths along the path at which it touches nothing. */
  static free: F64 = NO_F64;
  /** Pairs: a length along the path, and 1 where a wall leads off to its left there or -1 to its right. */
  static spokes: F64 = NO_F64;
  /** Nearer than this is touching. */
  static blur: f64 = NaN;
}

function addSideSpoke(walked: f64, side: f64): void {
  Thread.free = close(Thread.free, walked - Thread.blur, walked + Thread.blur);
  Thread.spokes = append(Thread.spokes, walked, side);
}

/** Notes how a wall touches the leg between its ends. False if it crosses there. */
function touchLeg(wall: i32, walked: f64): bool {
  const blur = Thread.blur;
  const aLeft = leftOfLeg(centreX(2 * wall), centreY(2 * wall));
  const bLeft = leftOfLeg(centreX(2 * wall + 1), centreY(2 * wall + 1));
  const a = alongLeg(centreX(2 * wall), centreY(2 * wall));
  const b = alongLeg(centreX(2 * wall + 1), centreY(2 * wall + 1));
  const aTouches = Math.abs(aLeft) <= blur;
  const bTouches = Math.abs(bLeft) <= blur;
  if (aTouches && bTouches) {
    const from = maxOf(minOf(a, b), 0) - blur;
    const to = minOf(maxOf(a, b), Leg.length) + blur;
    if (from < to) Thread.free = close(Thread.free, walked + from, walked + to);
  } else if (aTouches || bTouches) {
    const along = aTouches ? a : b;
    if (along > blur && along < Leg.length - blur)
      addSideSpoke(walked + along, (aTouches ? bLeft : aLeft) > 0 ? 1 : -1);
  } else if (aLeft > 0 !== bLeft > 0) {
    const time = rayToSegment(Walls.segments, 4 * wall, Leg.x, Leg.y, Leg.ux, Leg.uy);
    const touchesEnd = minOf(distanceFromWall(wall, Leg.x, Leg.y), distanceFromWall(wall, Leg.toX, Leg.toY)) <= blur;
    return touchesEnd || !(time > 0 && time < Leg.length);
  }
  return true;
}

/** Notes what leads off in the direction (dx, dy) from the leg's start, which the path reached on the heading (inX, inY). */
function touchBend(dx: f64, dy: f64, inX: f64, inY: f64, walked: f64): void {
  const leftOfIn = inX * dy - inY * dx;
  const leftOfOut = Leg.ux * dy - Leg.uy * dx;
  const blur = Thread.blur + BLUR * lengthOf(dx, dy);
  const isAlongIn = Math.abs(leftOfIn) <= blur && inX * dx + inY * dy <= blur;
  if (isAlongIn || (Math.abs(leftOfOut) <= blur && Leg.ux * dx + Leg.uy * dy >= -blur)) return;
  const turnsLeft = inX * Leg.uy - inY * Leg.ux > 0;
  addSideSpoke(walked, (turnsLeft ? leftOfIn > 0 && leftOfOut > 0 : leftOfIn > 0 || leftOfOut > 0) ? 1 : -1);
}

/** A side of the bounds is a wall that the path touches, with all that lies beyond it. */
function touchBounds(walked: f64, inX: f64, inY: f64): void {
  for (let side = 0; side < 4; side++) {
    if (depthFrom(side, Leg.x, Leg.y) > Thread.blur) continue;
    if (walked > 0) touchBend(-inwardX(side), -inwardY(side), inX, inY, walked);
    if (depthFrom(side, Leg.toX, Leg.toY) > Thread.blur) continue;
    Thread.free = close(Thread.free, walked, walked + Leg.length);
    addSideSpoke(walked, inwardX(side) * Leg.uy - inwardY(side) * Leg.ux > 0 ? 1 : -1);
  }
}

function isHeldBothWays(): bool {
  const spokes = Thread.spokes;
  const sides = allocI32(endOf(Thread.free) + 1);
  sides.fill(0, 0, endOf(Thread.free) + 1);
  for (let k = FIRST; k < endOf(spokes); k += 2) {
    const stretch = rankAmongGaps(Thread.free, spokes[k]) & ~1;
    sides[stretch] |= spokes[k + 1] > 0 ? 1 : 2;
    if (sides[stretch] === 3) return true;
  }
  return false;
}

/** For the points from `first` on, of `size` numbers in all. */
export function isClearForPoint(points: F64, first: i32, size: i32): bool {
  Thread.free = newList(64);
  Thread.spokes = newList(64);
  openGaps(Thread.free, -Infinity, Infinity);
  let walked: f64 = 0;
  let inX: f64 = 0;
  let inY: f64 = 0;
  for (let at = first; at < size - 2; at += 2) {
    setLeg(points[at], points[at + 1], points[at + 2], points[at + 3]);
    const blur = 32 * (slackAt(Leg.x, Leg.y) + slackAt(Leg.toX, Leg.toY)) + ROUNDING * walked;
    Thread.blur = blur;
    if (depthInBounds(Leg.toX, Leg.toY) < -blur) return false;
    if (Leg.length <= 4 * blur) continue;
    touchBounds(walked, inX, inY);
    for (let wall = firstWall(blur); wall >= 0; wall = nextWall()) {
      if (!touchLeg(wall, walked)) return false;
      if (walked === 0 || distanceFromWall(wall, Leg.x, Leg.y) > blur) continue;
      for (let end = 2 * wall; end < 2 * wall + 2; end++)
        touchBend(centreX(end) - Leg.x, centreY(end) - Leg.y, inX, inY, walked);
    }
    walked += Leg.length;
    inX = Leg.ux;
    inY = Leg.uy;
  }
  return !isHeldBothWays();
}
