import type { F64 } from "../primitives/memory.ts";

/** The lane of the call in hand. */
export class Court {
  static width: f64 = NaN;
  static radius: f64 = NaN;
  static speed: f64 = NaN;
  static horizon: f64 = NaN;
  static grid: f64 = NaN;
  static travelCost: f64 = NaN;
  /** NaN for no team, which equals none. */
  static team: f64 = NaN;
}

// A call is an array of the fields of `Court`, in order, and then these.
export const CALL_X: i32 = 7;
export const CALL_TARGET: i32 = 8;
export const CALL_SURVIVAL: i32 = 9;
export const CALL_FIELDS: i32 = 10;

export function setCourt(call: F64): void {
  Court.width = call[0];
  Court.radius = call[1];
  Court.speed = call[2];
  Court.horizon = call[3];
  Court.grid = call[4];
  Court.travelCost = call[5];
  Court.team = call[6];
}

// Packed threats come in blocks of two, each field of one beside the same field of the other: a vector per field.
// A threat is dangerous from FROM to TO, both within the horizon, and is at (X, Y) at FROM.
export const PACKED_X: i32 = 0;
export const PACKED_Y: i32 = 2;
export const PACKED_VX: i32 = 4;
export const PACKED_VY: i32 = 6;
export const PACKED_REACH: i32 = 8;
export const PACKED_FROM: i32 = 10;
export const PACKED_TO: i32 = 12;
export const PACKED_FIELDS: i32 = 7;

/** Where the `k`-th packed threat begins. */
// @inline
export function packedAt(k: i32): i32 {
  return (k & ~1) * PACKED_FIELDS + (k & 1);
}
