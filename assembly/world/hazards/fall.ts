// The first wall that the centre of a shot meets, under constant acceleration. With no radius and no drag, which
// ../walls/arc.ts allows for, that is one quadratic for each wall.

import { lengthOf } from "../../geometry/segment.ts";
import { ROUNDING } from "../../geometry/tolerances.ts";
import { minOf } from "../../primitives/math.ts";
import { allocI32, type I32, mark, release } from "../../primitives/memory.ts";
import { STOPS_SHOTS } from "../walls/kinds.ts";
import { gatherWallsAlong, wallCount, wallX1, wallX2, wallY1, wallY2 } from "../walls/query.ts";
import { liesOnWall } from "../walls/touch.ts";

/** A stretch with more walls than this about its chord is halved, up to a depth. Neither changes an answer. */
const FEW_WALLS: i32 = 6;
const MOST_HALVINGS: i32 = 12;
/** A graze magnifies rounding along the wall by at most this. */
const FLATTEST: f64 = 1e7;

/** Register: the shot in hand is at (x, y) at `start`, and flies until `end`. */
export class Ricochet {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  static ax: f64 = NaN;
  static ay: f64 = NaN;
  static start: f64 = NaN;
  static end: f64 = NaN;
  /** The wall that it meets then, after `flight` seconds, or -1. */
  static wall: i32 = 0;
  static flight: f64 = NaN;
  /** Its own end, or the horizon. */
  static last: f64 = NaN;
  static bounces: f64 = NaN;
}

/** `time`, if the shot is then within `length` along the unit (ux, uy) from (x, y), which is from its start; else Infinity. */
function timeIfAbreast(time: f64, x: f64, y: f64, ux: f64, uy: f64, length: f64): f64 {
  if (!(time >= 0 && time < Infinity)) return Infinity;
  const vx = Ricochet.vx + Ricochet.ax * time;
  const vy = Ricochet.vy + Ricochet.ay * time;
  const along = (0.5 * (Ricochet.vx + vx) * time - x) * ux + (0.5 * (Ricochet.vy + vy) * time - y) * uy;
  // Walls are longer by what rounding can do to the crossing, so that none slips between two that share an end.
  const size = lengthOf(x, y) + length + (lengthOf(Ricochet.vx, Ricochet.vy) + lengthOf(vx, vy)) * time;
  const blur = ROUNDING * size * minOf(FLATTEST, lengthOf(vx, vy) / Math.abs(ux * vy - uy * vx));
  return along >= -blur && along <= length + blur ? time : Infinity;
}

/** When the shot first crosses that segment. If it is `leaving` it, only coming back to it counts. */
function timeToCross(x: f64, y: f64, ux: f64, uy: f64, length: f64, leaving: bool): f64 {
  const height = uy * x - ux * y;
  const rise = ux * Ricochet.vy - uy * Ricochet.vx;
  const pull = ux * Ricochet.ay - uy * Ricochet.ax;
  const root = Math.sqrt(rise * rise - 2 * pull * height);
  const sum = rise < 0 ? root - rise : -root - rise;
  const far = timeIfAbreast(sum / pull + 0, x, y, ux, uy, length);
  if (leaving) return rise * rise > 8 * Math.abs(pull * height) ? far : Infinity;
  return minOf(far, timeIfAbreast((2 * height) / sum + 0, x, y, ux, uy, length));
}

function timeToMeet(wall: i32, leaving: bool): f64 {
  const x = wallX1(wall) - Ricochet.x;
  const y = wallY1(wall) - Ricochet.y;
  const edgeX = wallX2(wall) - wallX1(wall);
  const edgeY = wallY2(wall) - wallY1(wall);
  const startsOn = leaving && liesOnWall(wall, Ricochet.x, Ricochet.y);
  if (edgeX * Ricochet.vy !== edgeY * Ricochet.vx || edgeX * Ricochet.ay !== edgeY * Ricochet.ax) {
    const length = lengthOf(edgeX, edgeY);
    return timeToCross(x, y, edgeX / length, edgeY / length, length, startsOn);
  }
  // A wall that is a point, or along the whole flight, can be met only at its tips.
  if (startsOn) return Infinity;
  const ux = -Ricochet.ay / lengthOf(Ricochet.ax, Ricochet.ay);
  const uy = Ricochet.ax / lengthOf(Ricochet.ax, Ricochet.ay);
  return minOf(timeToCross(x, y, ux, uy, 0, false), timeToCross(x + edgeX, y + edgeY, ux, uy, 0, false));
}

function fallBetween(from: f64, to: f64, leaving: bool, halvings: i32, found: I32): void {
  const x = Ricochet.x + (Ricochet.vx + 0.5 * Ricochet.ax * from) * from;
  const y = Ricochet.y + (Ricochet.vy + 0.5 * Ricochet.ay * from) * from;
  const toX = Ricochet.x + (Ricochet.vx + 0.5 * Ricochet.ax * to) * to;
  const toY = Ricochet.y + (Ricochet.vy + 0.5 * Ricochet.ay * to) * to;
  const pull = lengthOf(Ricochet.ax, Ricochet.ay);
  const sag = (pull * (to - from) * (to - from)) / 8 + ROUNDING * (lengthOf(Ricochet.x, Ricochet.y) + pull * to * to);
  const count = gatherWallsAlong(x, y, toX, toY, sag, STOPS_SHOTS, found);
  if (count > FEW_WALLS && halvings < MOST_HALVINGS) {
    const middle = 0.5 * (from + to);
    fallBetween(from, middle, leaving, halvings + 1, found);
    if (Ricochet.flight >= middle) fallBetween(middle, to, leaving, halvings + 1, found);
    return;
  }
  for (let k = 0; k < count; k++) {
    const time = timeToMeet(found[k], leaving);
    if (time > Ricochet.flight || (time === Ricochet.flight && found[k] > Ricochet.wall && Ricochet.wall >= 0))
      continue;
    Ricochet.flight = time;
    Ricochet.wall = found[k];
  }
}

/** Sets the `Ricochet`'s wall and flight, within `limit`. Of walls that it meets at once, that is the lowest. */
export function fall(limit: f64, leaving: bool): void {
  const top = mark();
  Ricochet.wall = -1;
  Ricochet.flight = limit;
  fallBetween(0, limit, leaving, 0, allocI32(wallCount()));
  if (Ricochet.wall < 0) Ricochet.flight = Infinity;
  release(top);
}
