// A curved flight through the walls that stop shots. The curve itself is tested, never chords of it.
import { blurOfArc, timeArcToSegment } from "../../geometry/arc.ts";
import { progressAt } from "../../geometry/drag.ts";
import { DRAG, placeAlong, velocityAlong } from "../../geometry/flight.ts";
import { lengthOf } from "../../geometry/segment.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, mark, release } from "../../primitives/memory.ts";
import { STOPS_SHOTS } from "./kinds.ts";
import { gatherWallsInBox, wallCount } from "./query.ts";
import { Walls } from "./state.ts";

/** A stretch of the arc whose box holds more walls than this is halved, up to a depth. Neither changes an answer. */
const FEW_WALLS: i32 = 2;
const MOST_HALVINGS: i32 = 10;

/** The first touch of the arc that was last followed: Infinity and -1 for none. Of walls met at once, the lowest. */
export class ArcEnd {
  static time: f64 = NaN;
  static wall: i32 = -1;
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
    const time = timeArcToSegment(flight, Walls.segments, 4 * wall, radius, from, to);
    if (time < ArcEnd.time || (time === ArcEnd.time && wall < ArcEnd.wall)) {
      ArcEnd.time = time;
      ArcEnd.wall = wall;
    }
  }
}

/** Sets `ArcEnd` for a shot of `radius`, which may be 0, that flies for `duration`. The flight's z components are 0. */
export function followArc(flight: F64, radius: f64, duration: f64): void {
  ArcEnd.time = Infinity;
  ArcEnd.wall = -1;
  const top = mark();
  followStretch(flight, radius, 0, duration, 0, allocI32(wallCount()));
  release(top);
}
