// What a mover cannot say of a hazard. A straight shot is its mover, or one for each stretch between bounces. Any other
// shape has a record here as well, and its mover is a disc that holds it, which is all that the broad phase sees.

import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { wallCount } from "../walls/query.ts";
import { Movers } from "./movers.ts";

// A shape's record begins as a mover's does, from X to RADIUS, but describes it as it is at START.
export const START: i32 = 5;
export const FORM: i32 = 6;
/** 1 if walls cut it or shelter from it. */
export const WALLED: i32 = 7;
/** No point of it is faster than this. */
export const PACE: i32 = 8;

/** An arc's acceleration. */
export const AX: i32 = 9;
export const AY: i32 = 10;

/** The unit direction of a beam or a blast. */
export const AXIS_X: i32 = 9;
export const AXIS_Y: i32 = 10;

export const LENGTH: i32 = 11;
export const HALF_WIDTH: i32 = 12;
export const SPIN: i32 = 13;

export const INNER: i32 = 11;
export const GROWTH: i32 = 12;
/** Of half a cone's angle. The sine is -1 for a blast that goes all round. */
export const EDGE_COS: i32 = 13;
export const EDGE_SIN: i32 = 14;

/** 1 if all that it touches in its life is about convex, as a straight shot's path is. */
export const CONVEX: i32 = 15;
const SHAPE_SIZE: i32 = 16;

// The forms.
export const ARC: f64 = 0;
export const BEAM: f64 = 1;
export const BLAST: f64 = 2;

export class Shapes {
  /** One for each of the threats' movers from `Movers.straightCount` on. */
  static records: F64 = NO_F64;
  static room: i32 = 0;
  /** Room to gather walls in. */
  static walls: I32 = NO_I32;
}

export function reserveShapes(count: i32): void {
  Shapes.records = allocF64(SHAPE_SIZE * count);
  Shapes.room = count;
  Shapes.walls = allocI32(wallCount());
}

/** Where the record of a mover that is not straight starts. */
// @inline
export function shapeOf(mover: i32): i32 {
  return SHAPE_SIZE * (mover - Movers.straightCount);
}

/** Makes room for the record of the mover that is to be added next, and gives its start. */
export function nextShape(): i32 {
  const at = shapeOf(Movers.threatCount);
  if (at === SHAPE_SIZE * Shapes.room) {
    const old = Shapes.records;
    Shapes.room = 2 * Shapes.room + 8;
    Shapes.records = allocF64(SHAPE_SIZE * Shapes.room);
    for (let k = 0; k < at; k++) Shapes.records[k] = old[k];
  }
  return at;
}
