/** Register: the best clear shot so far. */
export class BestShot {
  /** The offset of its record, or -1. */
  static target: i32 = -1;
  /** Priority times hit chance. */
  static score: f64 = NaN;
  static priority: f64 = NaN;
  static variance: f64 = NaN;
  static chance: f64 = NaN;
  /** Until the launch, and from now until the meeting. */
  static delay: f64 = NaN;
  static time: f64 = NaN;
  static vx: f64 = NaN;
  static vy: f64 = NaN;
}

/** Register: the shot that is being checked. */
export class Bullet {
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  /** When it is launched, and how long after that it touches its target. */
  static delay: f64 = NaN;
  static time: f64 = NaN;
}

// @inline
export function holdFire(): void {
  BestShot.target = -1;
  BestShot.score = -1;
  BestShot.chance = 0;
  BestShot.delay = 0;
  BestShot.time = Infinity;
  BestShot.vx = 0;
  BestShot.vy = 0;
}
