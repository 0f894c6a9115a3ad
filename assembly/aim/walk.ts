// A curved flight through the walls that stop shots. The curve itself is tested, never chords of it.

import { blurOfArc, timeArcToSegment } from "../geometry/arc.ts";
import { progressAt } from "../geometry/drag.ts";
import { DRAG, ORIGIN, placeAlong, VELOCITY, velocityAlong } from "../geometry/flight.ts";
import { Pursuit, pursueHeadway } from "../geometry/pursuit.ts";
import { turnBetween } from "../geometry/roots.ts";
import { Away, leanOf, lengthOf } from "../geometry/segment.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { allocI32, type F64, type I32, mark, release } from "../primitives/memory.ts";
import { STOPS_SHOTS } from "../world/walls/kinds.ts";
import { gatherWallsInBox, wallCount, wallX1, wallX2, wallY1, wallY2 } from "../world/walls/query.ts";
import { Walls } from "../world/walls/state.ts";
import { distanceFromWall, leavesWall, liesOnWall } from "../world/walls/touch.ts";

/** A stretch of the arc whose box holds more walls than this is halved, up to a depth. Neither changes an answer. */
const FEW_WALLS: i32 = 2;
const MOST_HALVINGS: i32 = 10;

/** The first touch of the arc that was last followed: Infinity and -1 for none. Of walls met at once, the lowest. */
export class ArcEnd {
  static time: f64 = NaN;
  static wall: i32 = -1;
}

/** When a shot that leaves a wall at its launch turns back towards it: Infinity if not by `until`, 0 for other walls. */
function timeToTurnBack(flight: F64, wall: i32, radius: f64, until: f64): f64 {
  const x = flight[ORIGIN];
  const y = flight[ORIGIN + 1];
  const vx = flight[VELOCITY];
  const vy = flight[VELOCITY + 1];
  if (liesOnWall(wall, x, y)) {
    // Either side will do, so it turns back when its speed across the wall changes sign.
    pursueHeadway(flight, wallY2(wall) - wallY1(wall), wallX1(wall) - wallX2(wall), 0);
    if (Pursuit.ax === 0) return Infinity;
  } else {
    if (distanceFromWall(wall, x, y) > radius + leanOf(x, y, radius)) return 0;
    pursueHeadway(flight, Away.x, Away.y, 0);
    if (!leavesWall(wall, x, y, vx, vy, radius)) return 0;
    if (Pursuit.ax >= 0) return Infinity;
    if (Pursuit.vx <= 0) return 0;
  }
  return turnBetween(0, 0, until);
}

function followStretch(flight: F64, radius: f64, from: f64, to: f64, halvings: i32, found: I32): void {
  progressAt(flight[DRAG], from);
  const x = placeAlong(flight, 0);
  const y = placeAlong(flight, 1);
  const vx = velocityAlong(flight, 0);
  const vy = velocityAlong(flight, 1);
  progressAt(flight[DRAG], to);
  const endX = placeAlong(flight, 0);
  const endY = placeAlong(flight, 1);
  // Along an axis on which it turns back, it gets no further than it would at its first speed.
  const farX = vx < 0 === velocityAlong(flight, 0) < 0 ? x : x + vx * (to - from);
  const farY = vy < 0 === velocityAlong(flight, 1) < 0 ? y : y + vy * (to - from);
  const pad = radius + blurOfArc(flight, 2 * (lengthOf(x, y) + lengthOf(endX, endY) + radius), to);
  const minX = minOf(minOf(x, endX), farX) - pad;
  const minY = minOf(minOf(y, endY), farY) - pad;
  const maxX = maxOf(maxOf(x, endX), farX) + pad;
  const maxY = maxOf(maxOf(y, endY), farY) + pad;
  const count = gatherWallsInBox(minX, minY, maxX, maxY, STOPS_SHOTS, found);
  if (count > FEW_WALLS && halvings < MOST_HALVINGS && maxOf(maxX - minX, maxY - minY) > 3 * pad) {
    followStretch(flight, radius, from, 0.5 * (from + to), halvings + 1, found);
    if (ArcEnd.wall < 0) followStretch(flight, radius, 0.5 * (from + to), to, halvings + 1, found);
    return;
  }
  for (let k = 0; k < count; k++) {
    const wall = found[k];
    const start = maxOf(from, timeToTurnBack(flight, wall, radius, to));
    if (start > to) continue;
    const time = timeArcToSegment(flight, Walls.segments, 4 * wall, radius, start, to);
    if (time < ArcEnd.time || (time === ArcEnd.time && wall < ArcEnd.wall)) {
      ArcEnd.time = time;
      ArcEnd.wall = wall;
    }
  }
}

/**
 * Sets `ArcEnd` for a shot of `radius`, which may be 0, that flies for `duration`. The flight's z components are 0.
 * A wall that a `LEAVING` cast would pass over counts only once the shot has turned back towards it.
 */
export function followArc(flight: F64, radius: f64, duration: f64): void {
  ArcEnd.time = Infinity;
  ArcEnd.wall = -1;
  const top = mark();
  followStretch(flight, radius, 0, duration, 0, allocI32(wallCount()));
  release(top);
}
