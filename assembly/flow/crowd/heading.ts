// The way that an agent would go alone.
import { lengthOf } from "../../geometry/segment.ts";
import { VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { LEAVING, STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { timeToWall } from "../../world/walls/query.ts";
import { Beacons } from "../beacons.ts";
import { Gauge } from "../chart/gauge.ts";
import { CORNER_X, CORNER_Y, SIDE, X, Y } from "../chart/view.ts";
import { FIX_SIZE, REMAINING, SHIFT, STAND_X, STAND_Y } from "../locate/fix.ts";
import { beaconOf, Marchers, roomOf } from "./marchers.ts";

/** Ways are tested with this share of an agent's radius. `dodge` slides it past what it only brushes. */
const CORE: f64 = 0.9;

/** The unit direction last found, or 0, 0. */
export class Course {
  static x: f64 = NaN;
  static y: f64 = NaN;
}

// @inline
export function headAlong(dx: f64, dy: f64): void {
  const length = lengthOf(dx, dy);
  const scale = length > 0 ? 1 / length : 0.0;
  Course.x = dx * scale;
  Course.y = dy * scale;
}

/** Heads along a tangent of the circle at (dx, dy), with that on the right for `side` 1; from inside, round its centre. */
// @inline
export function headRound(dx: f64, dy: f64, radius: f64, side: f64): void {
  const distance2 = dx * dx + dy * dy;
  const tangent = Math.sqrt(maxOf(distance2 - radius * radius, 0));
  const scale = 1 / maxOf(maxOf(distance2, radius * Math.sqrt(distance2)), VANISHING * VANISHING);
  Course.x = (tangent * dx - side * radius * dy) * scale;
  Course.y = (tangent * dy + side * radius * dx) * scale;
}

/** Whether a disc at (x, y), which is `room` from the nearest wall, can go by (dx, dy) without meeting one. */
// @inline
export function canGo(x: f64, y: f64, radius: f64, room: f64, dx: f64, dy: f64): bool {
  const spare = room - CORE * radius;
  if (spare > 0 && dx * dx + dy * dy <= spare * spare) return true;
  return timeToWall(x, y, dx, dy, 1, CORE * radius, STOPS_AGENTS | LEAVING) === Infinity;
}

/** The course is that of the agent's stand. It keeps to that if it can, and otherwise makes for the stand first. */
function joinStand(agent: i32, x: f64, y: f64, radius: f64): void {
  const fix = FIX_SIZE * agent;
  const shift = Marchers.fixes[fix + SHIFT];
  const fits = roomOf(agent) >= CORE * radius && shift <= Gauge.radius - CORE * radius;
  if (fits && canGo(x, y, radius, roomOf(agent), Gauge.radius * Course.x, Gauge.radius * Course.y)) {
    if (Course.x !== 0 || Course.y !== 0) return;
  }
  const lead = minOf(maxOf(Gauge.radius - shift, 0), Marchers.fixes[fix + REMAINING] - shift);
  headAlong(Marchers.fixes[fix + STAND_X] - x + lead * Course.x, Marchers.fixes[fix + STAND_Y] - y + lead * Course.y);
}

/** Sets the course of an agent that has a beacon: straight for a goal, or along the tangent that rounds a corner. */
// @inline
export function headForBeacon(agent: i32, x: f64, y: f64, radius: f64): void {
  const list = Beacons.list;
  const beacon = beaconOf(agent);
  const standX = Marchers.fixes[FIX_SIZE * agent + STAND_X];
  const standY = Marchers.fixes[FIX_SIZE * agent + STAND_Y];
  if (list[beacon + SIDE] === 0) headAlong(list[beacon + X] - standX, list[beacon + Y] - standY);
  else headRound(list[beacon + CORNER_X] - standX, list[beacon + CORNER_Y] - standY, Gauge.radius, list[beacon + SIDE]);
  if (Marchers.fixes[FIX_SIZE * agent + SHIFT] > 0) joinStand(agent, x, y, radius);
}
