// What the parts of a dodge hand to one another.

/** An agent's record is a seeker's, with these. */
export const WISH_X: i32 = 6;
export const WISH_Y: i32 = 7;

/** Register: the agent in hand. */
export class Self {
  static row: i32 = 0;
  static x: f64 = NaN;
  static y: f64 = NaN;
  static radius: f64 = NaN;
  static speed: f64 = NaN;
  static margin: f64 = NaN;
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  /** The preferred velocity, once top speed, walls and neighbours have had their say. */
  static wishX: f64 = NaN;
  static wishY: f64 = NaN;
  /** How long the wish can be held: until a wall, or the horizon. */
  static wishLimit: f64 = NaN;
  /** When it first comes within the margin of a threat: on the run, and on the run or standing at its end. */
  static wishContact: f64 = NaN;
  static wishSpoiled: f64 = NaN;
}

/** Register: the plan under test, which is to hold (vx, vy) until `stop`, then stand. */
export class Trial {
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  static stop: f64 = NaN;
  /** The stop may be no sooner than this, and no later than `limit`, where a wall or the horizon ends the run. */
  static earliest: f64 = NaN;
  static limit: f64 = NaN;
  /** Contacts after this time do not count. */
  static horizon: f64 = NaN;
  /** Where the gap between shadows that ends at `stop` begins. */
  static gapStart: f64 = NaN;
  /** The result of the last test for contact. */
  static contact: f64 = NaN;
}

/** Register: the best plan so far. */
export class Move {
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  static duration: f64 = NaN;
  static survival: f64 = NaN;
}

// @inline
export function isMoving(vx: f64, vy: f64): bool {
  return Math.abs(vx) + Math.abs(vy) > 0;
}

// @inline
export function setTrial(vx: f64, vy: f64, limit: f64): void {
  Trial.vx = vx;
  Trial.vy = vy;
  Trial.limit = limit;
}

/** Makes standing the move, with a contact that is there already. */
export function standTouched(): void {
  Move.vx = 0;
  Move.vy = 0;
  Move.duration = 0;
  Move.survival = 0;
}

/** Makes the move the trial. */
export function recallMove(): void {
  Trial.vx = Move.vx;
  Trial.vy = Move.vy;
  Trial.stop = Move.duration;
}

/** Makes the trial the move. Its survival is `Trial.contact`. */
// @inline
export function adoptTrial(): void {
  Move.vx = Trial.vx;
  Move.vy = Trial.vy;
  Move.duration = isMoving(Trial.vx, Trial.vy) ? Trial.stop : 0;
  Move.survival = Trial.contact;
}
