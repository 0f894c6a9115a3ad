// The agents that may be neighbours of a group's members, two to a block so that WASM loads a field of both at once.
import { type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";

export const PLACE_X: i32 = 0;
export const PLACE_Y: i32 = 2;
export const PLACE_REACH: i32 = 4;
export const PLACES_SIZE: i32 = 6;

/** Register. */
export class Candidates {
  static places: F64 = NO_F64;
  static count: i32 = 0;
  /** Two agents are neighbours if their reaches overlap. */
  static ownReach: f64 = NaN;
  static found: I32 = NO_I32;
}

// @inline
export function placeAt(k: i32): i32 {
  return PLACES_SIZE * (k >> 1) + (k & 1);
}
