// A field is a list of beacons: the views from goals and from the stations that walks bend at, each with its own walk
// to a goal. The walk from any point is the least, over the beacons that have it in view, of the distance and that walk.
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { KEEPER } from "./chart/view.ts";

export const WALK: i32 = KEEPER;
/** The row of the goal that the walk ends at. */
export const GOAL: i32 = KEEPER + 1;
/** Beacons form trees: the one that the walk goes on to, the first that comes to this one, and the next of those. */
export const ONWARD: i32 = KEEPER + 2;
export const FIRST_FEEDER: i32 = KEEPER + 3;
export const NEXT_FEEDER: i32 = KEEPER + 4;
export const NO_BEACON: i32 = 0;

export class Beacons {
  /** By rising walk, and then by place. Where two serve equally well, the first is taken. */
  static list: F64 = NO_F64;
}

export function useBeacons(list: F64): void {
  Beacons.list = list;
}
