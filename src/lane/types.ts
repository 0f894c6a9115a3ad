import type { BackendOption, Threat } from "../runtime/types.ts";

/** How to set up a {@link Lane}. Lengths are in any one unit. */
export interface LaneOptions extends BackendOption {
  /** Agents' centres stay on y = 0, from x = 0 to x = `width`. */
  width: number;
  /** The agents' radius. */
  radius: number;
  /** The agents' top speed, in length per second. */
  maxSpeed: number;
  /** Seconds to look ahead. A longer one casts longer shadows, so it leaves fewer gaps. */
  horizon: number;
  /** Spacing of the places that the maximin weighs. Time grows only with the log of its fineness. Default width / 480. */
  grid?: number | undefined;
  /** The width of gap that a second of running is worth. Raise it to favour near gaps over wide ones. Default 0.5. */
  travelCost?: number | undefined;
  /** The agents' team, whose threats spare them. A missing or negative team is no team. */
  team?: number | undefined;
}

/** A threat to a lane. It may be anywhere in the plane. */
export type LaneThreat = Omit<Threat, "y"> & {
  /** Default 0: on the lane. */
  y?: number | undefined;
};

/** Run to `target` at top speed and stand there. */
export interface LaneDecision {
  /** An x within the agent's reach. */
  target: number;
  /** Seconds until that plan's first contact; Infinity if there is none within the horizon. */
  survival: number;
  /** `"gap"` where a safe gap offered the target, `"maximin"` where none did. */
  tier: "gap" | "maximin";
}

/** A stretch of time for each threat, in seconds from now, ends included. Both are Infinity where there is none. */
export interface Windows {
  /** First contact. */
  enter: Float64Array;
  /** Last contact. */
  exit: Float64Array;
}

/** Stretches of x. */
export interface Intervals {
  /** The lower ends. */
  from: Float64Array;
  /** The upper ends. */
  to: Float64Array;
}
