import type { Route } from "../runtime/types.ts";

/** For each agent: hold (vx, vy) for `duration`, then stand. With `inertia` or `choices`, that is a longer plan's first leg. */
export interface Moves {
  /** Length per second, as is `vy`; never above the agent's top speed. */
  vx: Float64Array;
  vy: Float64Array;
  /** Seconds: at least the step, and with `inertia` just that; or 0 for standing. */
  duration: Float64Array;
  /** Seconds until that plan's first contact with a threat, at true radii; Infinity if none within the horizon. */
  survival: Float64Array;
  /** With `Hazards`: the summed damage of all that the plan touches within the horizon. */
  damage?: Float64Array;
  /** With `inertia`: the unit heading for this step, with `headingY`. A walker's is 0, 0, and so is an unlisted row's. */
  headingX?: Float64Array;
  headingY?: Float64Array;
  /** With `choices`: the index of the pair chosen; -1 for an unlisted row. */
  choice?: Int32Array;
  /** With `trace`: each agent's whole plan. Its first leg is the move. An unlisted row's has no points. */
  routes?: Route[];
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
  /**
   * Reads the agents' fields of {@link Motion}. The velocity returned is one that the body can reach within `step`:
   * apply it, feed it back with the heading, and call every step. `survival` is that of the whole plan, in which the
   * velocity changes once a step. A walker or vehicle that can stop short of walls and bounds stays able to, whatever
   * the horizon, and slides along them; one that cannot is the game's to stop. Default false.
   */
  inertia?: boolean | undefined;
  /**
   * The only velocities that agents can choose, as up to 256 x, y pairs in shares of `maxSpeed`, which must include
   * 0, 0. A pair longer than 1 raises the top speed. Plans change velocity at whole steps, and an agent that nothing
   * threatens takes the pair nearest its preferred velocity. With `inertia`, a walker's velocity moves straight towards
   * the pair, and a `turnRate` is refused.
   */
  choices?: ArrayLike<number> | undefined;
  /** The result gains `routes`, for drawing and debugging. It allocates, and a pool uses one thread. Default false. */
  trace?: boolean | undefined;
}
