// What the parts of a dodge in space hand to one another. A vector is three numbers in an array, so that one loop serves
// all axes. Places are measured from the agent in hand.
import { type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";

// Threats are stored two to a block, field by field, so that WASM loads a field of both at once.
/** Where it is at time 0, and its velocity. The next axis of each lies 2 further on. */
export const PLACE: i32 = 0;
export const VELOCITY: i32 = 6;
export const BEGINS: i32 = 12;
export const ENDS: i32 = 14;
/** Its radius; for a near threat, the distance at which it touches the agent, and then the same with the margin. */
export const TOUCH: i32 = 16;
export const ROOM: i32 = 18;
export const BLOCK_SIZE: i32 = 20;

// @inline
export function sphereAt(k: i32): i32 {
  return BLOCK_SIZE * (k >> 1) + (k & 1);
}

/** Register: the options of the batch. */
export class Airspace {
  static horizon: f64 = NaN;
  static step: f64 = NaN;
  /** A whole plan has so many steps. */
  static steps: f64 = NaN;
}

// The vectors of the agent in hand.
export const ORIGIN: i32 = 0;
export const PRESENT: i32 = 3;
export const WISH: i32 = 6;
/** How far its centre may go each way. */
export const LOW: i32 = 9;
export const HIGH: i32 = 12;
/** The velocity that it is steering for; the first aim of the plan under test, and of the best; the best's first step. */
export const HELM: i32 = 15;
export const AIM: i32 = 18;
export const BEST_AIM: i32 = 21;
export const MOVE: i32 = 24;
export const REST: i32 = 27;
export const VECTORS_SIZE: i32 = 30;

/** Register: the agent in hand. */
export class Flyer {
  static vectors: F64 = NO_F64;
  static maxSpeed: f64 = NaN;
  /** No step is faster. */
  static fastest: f64 = NaN;
  static push: f64 = NaN;
  static weightless: bool = false;
  /** Whether it can reach the bounds, and brake for them. */
  static bounded: bool = false;
  /** The threats that can reach it. */
  static near: F64 = NO_F64;
  static nearCount: i32 = 0;
  static margin: f64 = NaN;
  /** Room for an index to each. */
  static found: I32 = NO_I32;
}

/** Register: a sphere that moves from (x, y, z) at time 0 and grows, and that matters between two times. */
export class Cone {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static z: f64 = NaN;
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  static vz: f64 = NaN;
  static radius: f64 = NaN;
  static growth: f64 = NaN;
  static from: f64 = NaN;
  static to: f64 = NaN;
}

// @inline
export function copyVector(from: i32, to: i32): void {
  for (let axis = 0; axis < 3; axis++) Flyer.vectors[to + axis] = Flyer.vectors[from + axis];
}
