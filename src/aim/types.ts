import type { Body } from "../runtime/types.ts";

/** What fires: a muzzle, which may be moving. */
export interface Gun extends Body {
  /** Muzzle speed, in length per second. */
  shotSpeed: number;
}

/** What is fired at. The shot meets its centre. */
export interface Quarry extends Body {
  /** Length per second squared, as are `ay` and `az`. Default 0. A target that jumps or falls has gravity here. */
  ax?: number | undefined;
  ay?: number | undefined;
  az?: number | undefined;
}

/** How shots fly. One such object serves all the functions that aim, draw and check a shot. */
export interface AimOptions {
  /** Acceleration of the shot, in any direction, in length per second squared. Missing components are 0. */
  gravity?: { x?: number | undefined; y?: number | undefined; z?: number | undefined } | undefined;
  /** The earliest meeting (default) or the next one; the only one where there is just one. */
  arc?: "low" | "high" | undefined;
  /** Per second: the shot slows at `drag` times its velocity through the air. Default 0. */
  drag?: number | undefined;
  /** The air's velocity, which acts through `drag` alone. Missing components are 0. */
  wind?: { x?: number | undefined; y?: number | undefined; z?: number | undefined } | undefined;
  /** The shooter's velocity is added to the muzzle velocity at launch. Default false. */
  inheritVelocity?: boolean | undefined;
  /** Seconds until the shot leaves; shooter and target move on meanwhile. Default 0. */
  delay?: number | undefined;
}

/** A shot that meets its target. `z` and `vz` are 0 in 2D. */
export interface Shot {
  /** Muzzle velocity, as are `vy` and `vz`: of length `shotSpeed`, and without any inherited velocity. */
  vx: number;
  vy: number;
  vz: number;
  /** The meeting point, as are `y` and `z`. */
  x: number;
  y: number;
  z: number;
  /** Seconds from now until the meeting, any delay included. */
  time: number;
}

/** A row of {@link aimAll}'s shooters. */
export interface BatteryGun extends Gun {
  /** Its row of the targets, or -1 to hold fire. Default: its own row number. */
  target?: number | undefined;
}

/** A {@link Shot} for each shooter, as columns. Where there is none, `time` is Infinity and the rest are 0. */
export type Volley = { [Field in keyof Shot]: Float64Array };

/** A muzzle velocity, and until when to follow the shot, in seconds from now. A {@link Shot} is one. */
export type Launch = Pick<Shot, "vx" | "vy" | "time"> & { vz?: number | undefined };

/** Options of {@link sampleArc}. */
export interface SampleArcOptions extends AimOptions {
  /** Straight pieces, of equal time; there is one point more. More draw a smoother curve. Default 32. */
  segments?: number | undefined;
}

/** Points of a shot's path, from the muzzle to the end: it is at (x[i], y[i], z[i]) at time[i] seconds from now. */
export interface ArcPoints {
  x: Float64Array;
  y: Float64Array;
  z: Float64Array;
  time: Float64Array;
}

/** Options of {@link castArc} and {@link aimClear}. */
export interface CastArcOptions extends AimOptions {
  /** The shot is a disc of this radius. Default 0. */
  shotRadius?: number | undefined;
}

/** A shot's first contact with a wall. */
export interface ArcHit {
  /** Seconds from now, any delay included. */
  time: number;
  /** The wall's index. */
  wall: number;
  /** The shot's centre then, as is `y`. */
  x: number;
  y: number;
}
