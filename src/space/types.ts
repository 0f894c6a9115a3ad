import type { Agent, BackendOption, Motion, Route, Threat } from "../runtime/types.ts";

/** A sphere that dodges. */
export interface Agent3d extends Omit<Agent, keyof Motion | "mass"> {
  z: number;
  /** Default 0, as is `preferredVz`. */
  vz?: number | undefined;
  preferredVz?: number | undefined;
  /** Length per second squared. With a finite one it moves as a walker does with `inertia`. Default Infinity. */
  maxAccel?: number | undefined;
}

/** A sphere that is dangerous from `start` to `end`, and is at (x, y, z) at `start`. */
export interface Threat3d extends Threat {
  z: number;
  /** Default 0. */
  vz?: number | undefined;
}

/** How far ahead and how warily spheres dodge, and what confines them. */
export interface Dodge3dOptions extends BackendOption {
  /** Seconds to look ahead. Default 1. */
  horizon?: number | undefined;
  /** Seconds until the next decision. 0 is a paused game. Default 1/60. */
  step?: number | undefined;
  /** Extra room kept from threats, as a length. It is given up before safety is. Default: a sixteenth of each agent's radius. */
  margin?: number | undefined;
  /** The result gains `routes`, for drawing and debugging. It allocates. Default false. */
  trace?: boolean | undefined;
  /** minX, minY, minZ, maxX, maxY, maxZ: a box that confines whole spheres. A side may be infinite. Default: none. */
  bounds?: ArrayLike<number> | undefined;
}

/** For each sphere: hold (vx, vy, vz) for `duration`, then stand. With a finite `maxAccel`, that is a longer plan's first step. */
export interface Moves3d {
  /** Length per second, as are `vy` and `vz`. */
  vx: Float64Array;
  vy: Float64Array;
  vz: Float64Array;
  /** Seconds: at least the step, and with a finite `maxAccel` just that; or 0 for standing. */
  duration: Float64Array;
  /** Seconds until the plan's first contact with a threat, at true radii; Infinity if none within the horizon. */
  survival: Float64Array;
  /** With `trace`: each agent's whole plan. Its first leg is the move. An unlisted row's has no points. */
  routes?: (Route & { z: Float64Array })[];
}
