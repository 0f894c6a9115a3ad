/** One who may fire a straight shot from (x, y). Its own velocity is not added to the shot's. */
export interface Shooter {
  x: number;
  y: number;
  /** Length per second. With 0 it holds fire. */
  shotSpeed: number;
  /** The shot is a disc of this radius, to targets, allies and walls alike. Default 0. */
  shotRadius?: number | undefined;
  /** Targets of this team are allies, and all others enemies. A missing or negative team has no allies. */
  team?: number | undefined;
  /** How far its shots fly, as a length, until they first touch a target. Default unbounded. */
  range?: number | undefined;
  /** Standard deviation of its aim, in radians. It lowers `hitChance`; the shot returned is exact. Default 0. */
  spread?: number | undefined;
  /**
   * The row that it chose last time, or -1 (the default). That is kept while it offers a clear shot, unless the best
   * has 1.25 times its priority times hit chance or is hit 1.25 times sooner. A row that is gone counts as -1.
   */
  lastTarget?: number | undefined;
  /** With `facing`, which requires it and `facingY`: where the barrel points, of any length but 0. */
  facingX?: number | undefined;
  facingY?: number | undefined;
  /** With `facing`: the full angle within which it sees a target's centre, in radians. Default all round. */
  fov?: number | undefined;
  /** With `facing`: how fast the barrel turns, in radians a second. With 0 it is fixed. Default Infinity. */
  turretRate?: number | undefined;
  /** With `share`: what a hit takes from a target's `health`. Default 1. */
  damage?: number | undefined;
}

/** A disc that may be shot at or, on the shooter's team, be in the way. */
export interface Target {
  x: number;
  y: number;
  radius: number;
  /** Length per second, as is `vy`. Shots are led by it. Default 0. */
  vx?: number | undefined;
  vy?: number | undefined;
  /** How fast it could sidestep, in length per second. It lowers `hitChance`. Default 0. */
  maxSpeed?: number | undefined;
  /** What hitting it is worth; 0 makes it a last resort. Default 1. */
  priority?: number | undefined;
  /** A missing or negative team is everyone's enemy. */
  team?: number | undefined;
  /** With `share`: the damage that it can still take, less that of shots in the air. Default Infinity. */
  health?: number | undefined;
}

/** Options of `Arena.chooseShots`. */
export interface ShotOptions {
  /** Shots with a lower `hitChance` are not taken. From 0, the default, to 1. */
  minHitChance?: number | undefined;
  /**
   * Reads the shooters' `facingX`, `facingY`, `fov` and `turretRate`. A shot is then led for a launch as soon as the
   * barrel can point along it, while the shooter stands. Sight and `fov` are judged now, allies and `hitChance` from the
   * launch, and `range` over the flight. The result gains `delay`. Default false.
   */
  facing?: boolean | undefined;
  /**
   * Reads the shooters' `damage` and the targets' `health`. In ascending order of row, each shooter takes its best shot
   * at a target whose health, less the earlier shooters' `damage * hitChance`, is above 0. Default false.
   */
  share?: boolean | undefined;
}

/** A shot for each shooter. One that holds fire has `target` -1, `time` Infinity, and 0 for the rest. */
export interface Shots {
  /** The target's row, or -1. */
  target: Int32Array;
  /** Muzzle velocity, with `vy`, in length per second. */
  vx: Float64Array;
  vy: Float64Array;
  /** Where the shot meets the target's centre, with `y`. */
  x: Float64Array;
  y: Float64Array;
  /** Seconds from now until that meeting, any `delay` included. */
  time: Float64Array;
  /** From 0 to 1, given the shooter's `spread` and the target's `maxSpeed`. */
  hitChance: Float64Array;
  /** With `facing`: seconds until the barrel points along the shot, which is when to fire it. */
  delay?: Float64Array;
}
