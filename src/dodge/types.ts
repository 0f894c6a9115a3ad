/** For each agent: hold (vx, vy) for `duration`, then stand. */
export interface Moves {
  /** Length per second, as is `vy`; never above the agent's top speed. */
  vx: Float64Array;
  vy: Float64Array;
  /** Seconds: at least the step, or 0 for standing. */
  duration: Float64Array;
  /** Seconds until that plan's first contact with a threat, at true radii; Infinity if none within the horizon. */
  survival: Float64Array;
  /** With `Hazards`: the summed damage of all that the plan touches within the horizon. */
  damage?: Float64Array;
}

/** How far ahead and how warily agents dodge. */
export interface DodgeOptions {
  /** Seconds to look ahead. Longer makes agents react sooner and costs more; shorter makes them fallible. Default 1. */
  horizon?: number | undefined;
  /** Seconds until the next decision. A move's duration is at least this, or 0 for standing. 0 is a paused game. Default: the arena's. */
  step?: number | undefined;
  /**
   * Extra room kept from threats, as a length. It is given up before safety is, and is never part of `survival`.
   * Raise it where threats curve or positions lag. Default: a sixteenth of each agent's radius.
   */
  margin?: number | undefined;
  /**
   * Agents are solid, and give way to each other: the one of smaller area does more of that. "byMass" goes by the
   * agents' `mass` instead. Neighbours behind a wall are ignored. Default false.
   */
  separate?: boolean | "byMass" | undefined;
}
