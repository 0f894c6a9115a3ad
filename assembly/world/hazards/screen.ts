// The wall that cuts a beam or shelters from a blast.

import { rayToSegment } from "../../geometry/segment.ts";
import { BLUR, GRID_ROUNDING, LAST_PLACES } from "../../geometry/tolerances.ts";
import { VX, VY, X, Y } from "../records.ts";
import { STOPS_SHOTS } from "../walls/kinds.ts";
import { gatherWallsAlong, timeToWall, wallX1, wallX2, wallY1, wallY2 } from "../walls/query.ts";
import { Hit, Walls } from "../walls/state.ts";
import { liesOnWall } from "../walls/touch.ts";
import { leastWait, Passage, shapeField } from "./passage.ts";
import { Shapes } from "./shapes.ts";

/** The first wall on a line from the `Passage`'s shape. */
export class Screening {
  static wall: i32 = 0;
  /** How far along the line, in units of its direction. */
  static at: f64 = NaN;
  /** The wall's ends, from the line's start. */
  static ax: f64 = NaN;
  static ay: f64 = NaN;
  static bx: f64 = NaN;
  static by: f64 = NaN;
}

/** The first wall on a line that the shape did not start on, or -1. It may have moved since, which `LEAVING` would miss. */
function castPastStart(x: f64, y: f64, dx: f64, dy: f64, limit: f64): i32 {
  const count = gatherWallsAlong(x, y, x + dx * limit, y + dy * limit, 0, STOPS_SHOTS, Shapes.walls);
  let first = -1;
  Screening.at = limit;
  for (let k = 0; k < count; k++) {
    const wall = Shapes.walls[k];
    const at = rayToSegment(Walls.segments, 4 * wall, x, y, dx, dy);
    if (!(at >= 0 && at < Screening.at) || liesOnWall(wall, shapeField(X), shapeField(Y))) continue;
    Screening.at = at;
    first = wall;
  }
  return first;
}

/** Looks along (dx, dy), short of `limit`, past the walls that the shape started on. False if there is no other. */
export function findScreen(dx: f64, dy: f64, limit: f64): bool {
  const x = shapeField(X) + shapeField(VX) * Passage.age;
  const y = shapeField(Y) + shapeField(VY) * Passage.age;
  Screening.at = timeToWall(x, y, dx, dy, limit, 0, STOPS_SHOTS);
  if (Screening.at >= limit) return false;
  const first = liesOnWall(Hit.wall, shapeField(X), shapeField(Y)) ? castPastStart(x, y, dx, dy, limit) : Hit.wall;
  if (first < 0) return false;
  Screening.wall = first;
  Screening.ax = wallX1(first) - x;
  Screening.ay = wallY1(first) - y;
  Screening.bx = wallX2(first) - x;
  Screening.by = wallY2(first) - y;
  return true;
}

/**
 * How long after a line has slipped off a wall to look again: just enough for rounding, where things move at `pace`.
 * By then it is on the next wall of a joint, and still in a slit.
 */
export function leastNudge(wait: f64, pace: f64): f64 {
  const place = Math.abs(shapeField(X)) + Math.abs(shapeField(Y));
  const blur = GRID_ROUNDING * place + BLUR * (Math.abs(Passage.x) + Math.abs(Passage.y));
  return blur / pace + leastWait() + LAST_PLACES * wait;
}
