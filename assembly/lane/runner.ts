// One agent, which runs to a place at top speed and stands there, among the packed nearby threats.
import { maxOf, minOf } from "../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../primitives/memory.ts";
import { Court } from "./court.ts";
import { Nearby } from "./nearby.ts";
import { contactTimes } from "./packed-loops.ts";

export class LaneRunner {
  static x: f64 = NaN;
  /** When it is hit if it runs left, or right, and never stops. Every run on a side is a beginning of that one. */
  static hitLeft: f64 = NaN;
  static hitRight: f64 = NaN;
  /** Room for a time per nearby threat. */
  static times: F64 = NO_F64;
}

// @inline
export function reachLeft(x: f64): f64 {
  return maxOf(0, x - Court.speed * Court.horizon);
}

// @inline
export function reachRight(x: f64): f64 {
  return minOf(Court.width, x + Court.speed * Court.horizon);
}

export function placeRunner(x: f64): void {
  LaneRunner.x = x;
  LaneRunner.times = allocF64(Nearby.count);
  LaneRunner.hitLeft = contactTimes(Nearby.packed, Nearby.count, x, -Court.speed, 0, LaneRunner.times);
  LaneRunner.hitRight = contactTimes(Nearby.packed, Nearby.count, x, Court.speed, 0, LaneRunner.times);
}

// @inline
export function arrivalAt(place: f64): f64 {
  return place === LaneRunner.x ? 0 : Math.abs(place - LaneRunner.x) / Court.speed;
}

// @inline
export function hitTowards(place: f64): f64 {
  return place < LaneRunner.x ? LaneRunner.hitLeft : LaneRunner.hitRight;
}

/** First contact on going to `place`. `times` gets each threat's first contact with that place from the arrival on. */
export function survivalAt(place: f64, times: F64): f64 {
  const arrival = arrivalAt(place);
  const standing = contactTimes(Nearby.packed, Nearby.count, place, 0, arrival, times);
  return hitTowards(place) <= arrival ? hitTowards(place) : standing;
}
