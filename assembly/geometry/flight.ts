// A flight is a record of a point under constant gravity and linear drag. Its time counts from its launch.
import type { F64 } from "../primitives/memory.ts";
import { Progress } from "./drag.ts";

// Each of these three is x, y, z.
export const ORIGIN: i32 = 0;
export const VELOCITY: i32 = 3;
export const GRAVITY: i32 = 6;
/** Per second. */
export const DRAG: i32 = 9;
export const FLIGHT_SIZE: i32 = 10;

// @inline
export function lengthOf3(x: f64, y: f64, z: f64): f64 {
  return Math.sqrt(x * x + y * y + z * z);
}

/** The length of a flight's `ORIGIN`, `VELOCITY` or `GRAVITY`. */
// @inline
export function sizeOf(flight: F64, vector: i32): f64 {
  return lengthOf3(flight[vector], flight[vector + 1], flight[vector + 2]);
}

/** Where a flight is along an axis, with the `Progress` that is set. */
// @inline
export function placeAlong(flight: F64, axis: i32): f64 {
  return flight[ORIGIN + axis] + (flight[VELOCITY + axis] * Progress.coast + flight[GRAVITY + axis] * Progress.fall);
}

/** As `placeAlong`, for its velocity. */
// @inline
export function velocityAlong(flight: F64, axis: i32): f64 {
  return flight[VELOCITY + axis] * Progress.fade + flight[GRAVITY + axis] * Progress.coast;
}
