import { type F64, NO_F64 } from "../primitives/memory.ts";

// Where the fields of a target lie, in its `Table` and in its record.
export const TARGET_X: i32 = 0;
export const TARGET_Y: i32 = 1;
export const TARGET_VX: i32 = 2;
export const TARGET_VY: i32 = 3;
export const TARGET_TEAM: i32 = 4;
export const TARGET_RADIUS: i32 = 5;
export const TARGET_MAX_SPEED: i32 = 6;
export const TARGET_PRIORITY: i32 = 7;
export const TARGET_SIZE: i32 = 8;

// Where the fields of a shooter lie in its `Table`.
export const SHOOTER_X: i32 = 0;
export const SHOOTER_Y: i32 = 1;
export const SHOOTER_SHOT_SPEED: i32 = 2;
export const SHOOTER_SHOT_RADIUS: i32 = 3;
export const SHOOTER_TEAM: i32 = 4;
export const SHOOTER_RANGE: i32 = 5;
export const SHOOTER_SPREAD: i32 = 6;
export const SHOOTER_LAST_TARGET: i32 = 7;
/** Its own row of the targets, or -1. */
export const SHOOTER_SELF: i32 = 8;

/** Neighbours are looked at this many at a time. */
export const CHUNK: i32 = 32;
/** Steps from the middle of a list of neighbours to its edge. */
export const STEPS: f64 = 512;
/** The bit that marks an ally's key. */
export const ALLIED: i32 = 1 << 31;
/** Above the key of any enemy. */
export const NO_KEY: i32 = 0x7fffffff;

export class Field {
  /** A record per target. */
  static targets: F64 = NO_F64;
  /** No target is faster. */
  static topSpeed: f64 = NaN;
  static minHitChance: f64 = NaN;
}

/** The shooter in hand. */
export class Muzzle {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static speed: f64 = NaN;
  static radius: f64 = NaN;
  /** NaN for none, which equals no target's. */
  static team: f64 = NaN;
  static range: f64 = NaN;
  static spread: f64 = NaN;
  /** The offset of its own record among the targets, or -1. */
  static self: i32 = -1;
}

/** The best clear shot so far. */
export class BestShot {
  /** The offset of its record, or -1. */
  static target: i32 = -1;
  /** Priority times hit chance. */
  static score: f64 = NaN;
  static priority: f64 = NaN;
  static variance: f64 = NaN;
  static chance: f64 = NaN;
  static time: f64 = NaN;
  static vx: f64 = NaN;
  static vy: f64 = NaN;
}

/** The shot that is being checked. */
export class Flight {
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  /** When it touches its target. */
  static time: f64 = NaN;
}

/** What searches of the tree have met with so far. It shapes the second tree, and so only their speed. */
export class Effort {
  static nodes: i32 = 0;
  /** Shots that were checked for allies, and their seconds of flight in all. */
  static flights: f64 = NaN;
  static time: f64 = NaN;
}

/** Bearings of the muzzle are told apart this finely. A power of two. */
export const BINS: i32 = 8192;
/** Targets are drawn on the screen, and tested against it, up to this many at a time. */
export const BLOCK: i32 = 64;
/** The depth of a bin that no ally shades. */
export const OPEN: i32 = 255;
