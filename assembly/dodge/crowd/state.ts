// What the parts of giving way hand to one another.
import { type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";

/** Register: the agent in hand, beyond `Self`. */
export class Own {
  static mass: f64 = NaN;
  static wishSpeed: f64 = NaN;
  /** How earnest its wish is, from 0 to 1. */
  static zeal: f64 = NaN;
}

/** Register: the rows of its neighbours. */
export class Neighbours {
  /** All that it notices, any behind walls included. */
  static noticed: I32 = NO_I32;
  static noticedCount: i32 = 0;
  /** Those at close quarters, and those that it is on course to come that close to. */
  static close: I32 = NO_I32;
  static closeCount: i32 = 0;
  static ahead: I32 = NO_I32;
  static aheadCount: i32 = 0;
  /** How far the furthest of either is, along x or y. */
  static furthest: f64 = NaN;
  /** Room for a passing choice among the noticed. */
  static spare: I32 = NO_I32;
  /** If not, no wall lies among them, nor within a step of the agent. */
  static walled: bool = false;
}

/** Register: what its neighbours ask of it, besides their penalties. */
export class Demands {
  /** The velocity with which it backs off from those that have the right of way. */
  static backX: f64 = NaN;
  static backY: f64 = NaN;
  /** The velocity that would restore its elbow room. */
  static partX: f64 = NaN;
  static partY: f64 = NaN;
  /** From 0 to 1: how far one that it must go round is in its way, and how hard a heavier one bears down on it. */
  static crossed: f64 = NaN;
  static shoved: f64 = NaN;
}

// @inline
export function clearBacking(): void {
  Demands.backX = 0;
  Demands.backY = 0;
  Demands.partX = 0;
  Demands.partY = 0;
}

/**
 * Register: its encounters, those at close quarters first. They are stored two to a block, field by field, so that WASM
 * loads a field of both at once. An odd count is padded with a repeat of the last.
 */
export class Encounters {
  static pairs: F64 = NO_F64;
  static count: i32 = 0;
}

/** A unit vector towards the other. */
export const TOWARDS_X: i32 = 0;
export const TOWARDS_Y: i32 = 2;
/** The distance at which the two touch, and how far they are from that. */
export const TOUCHING: i32 = 4;
export const GAP: i32 = 6;
export const OTHER_VX: i32 = 8;
export const OTHER_VY: i32 = 10;
export const OTHER_WISH_X: i32 = 12;
export const OTHER_WISH_Y: i32 = 14;
export const OTHER_WISH_SPEED: i32 = 16;
/** Its top speed, or 0 where it gives no way. */
export const OTHER_SPEED: i32 = 18;
export const OTHER_ZEAL: i32 = 20;
/** From -1, where the agent is far the heavier, to 1, where the other is. */
export const HEFT: i32 = 22;
/** The agent's share of the gap. Negative where a body that the game moves will take more than all of it. */
export const SHARE: i32 = 24;
/** How far the agent is let off avoiding the other, from 0 to 1. */
export const LICENCE: i32 = 26;
/** How close the other is, from 0 to 1, if it wishes to come closer; else 0. */
export const PRESSING: i32 = 28;
/** A penalty of this weight falls on a velocity with normal · velocity < bound. */
export const NORMAL_X: i32 = 30;
export const NORMAL_Y: i32 = 32;
export const BOUND: i32 = 34;
export const WEIGHT: i32 = 36;
export const ENCOUNTERS_SIZE: i32 = 38;

/** Where the fields of encounter `k` count from. */
// @inline
export function encounterAt(k: i32): i32 {
  return ENCOUNTERS_SIZE * (k >> 1) + (k & 1);
}
