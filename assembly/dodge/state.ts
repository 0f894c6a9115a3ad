// What the parts of a dodge hand to one another.

/** The options of the batch. */
export class Rules {
  static horizon: f64 = 0;
  static step: f64 = 0;
  /** Negative for the default, a share of each agent's radius. */
  static margin: f64 = 0;
  static separate: bool = false;
  /** The longest that a move lasts: the horizon, or the step if that is longer. */
  static longest: f64 = 0;
  /** How far ahead agents look for each other. */
  static foresight: f64 = 0;
  static minX: f64 = 0;
  static minY: f64 = 0;
  static maxX: f64 = 0;
  static maxY: f64 = 0;
}

/** The agent in hand. */
export class Self {
  static row: i32 = 0;
  static x: f64 = 0;
  static y: f64 = 0;
  static radius: f64 = 0;
  static speed: f64 = 0;
  static team: f64 = 0;
  static margin: f64 = 0;
  static vx: f64 = 0;
  static vy: f64 = 0;
  /** The preferred velocity, once top speed, walls and neighbours have had their say. */
  static wishX: f64 = 0;
  static wishY: f64 = 0;
  /** How long the wish can be held: until a wall, or the horizon. */
  static wishLimit: f64 = 0;
  /** When it first comes within the margin of a threat: on the run, and on the run or standing at its end. */
  static wishContact: f64 = 0;
  static wishSpoiled: f64 = 0;
}

/** The plan under test: hold (vx, vy) until `stop`, then stand. */
export class Trial {
  static vx: f64 = 0;
  static vy: f64 = 0;
  static stop: f64 = 0;
  /** The stop may be no sooner than this, and no later than `limit`, where a wall or the horizon ends the run. */
  static earliest: f64 = 0;
  static limit: f64 = 0;
  /** Contacts after this time do not count. */
  static horizon: f64 = 0;
  /** Where the gap between shadows that ends at `stop` begins. */
  static gapStart: f64 = 0;
  /** The result of the last test for contact. */
  static contact: f64 = 0;
}

/** The best plan so far. */
export class Move {
  static vx: f64 = 0;
  static vy: f64 = 0;
  static duration: f64 = 0;
  static survival: f64 = 0;
}

/** Makes the trial the move. Its survival is `Trial.contact`. */
export function adoptTrial(): void {
  const standing = Trial.vx === 0 && Trial.vy === 0;
  Move.vx = Trial.vx;
  Move.vy = Trial.vy;
  Move.duration = standing ? 0 : Trial.stop;
  Move.survival = Trial.contact;
}
