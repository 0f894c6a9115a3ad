/** How to set up a {@link FlowField}. */
export interface FlowFieldOptions {
  /** That of the largest agent. All take the ways that such a one fits through. */
  radius: number;
}

/** A formation that is centred on a field's one goal. */
export interface Ranks {
  /** With `dy`, the way that it faces: of any length but 0. */
  dx: number;
  dy: number;
  /** From the outer edge of one flank to the other's, at most; there is always one file. Default: about square. */
  width?: number | undefined;
  /** Between neighbours of the largest radius, which spaces all places. Default: half the smallest radius. */
  gap?: number | undefined;
}

/** Options of {@link FlowField.steer}. */
export interface SteerOptions {
  /** Seconds until the next call, in which no agent overshoots; 0 is a paused game. Default: the arena's `step`. */
  step?: number | undefined;
  /**
   * The crowd gathers closely round its goal and comes to rest. False is for a stream whose agents leave on arrival.
   * Default true.
   */
  settle?: boolean | undefined;
  /** An agent stops once its walk is this short: the reach of its weapon. Default 0. */
  within?: number | undefined;
  /**
   * The crowd settles in ranks, whatever `settle` says. They bend round walls and spill along corridors. Places are
   * dealt afresh as agents arrive, so that nobody has to squeeze past one that has settled. It needs a single goal.
   */
  ranks?: Ranks | undefined;
}

/** What {@link FlowField.steer} gives, by row. Rows that are not listed stand, with Infinity remaining. */
export interface Steerings {
  /** With `preferredVy`, the velocity to hand to `dodge`. It is never above the agent's `maxSpeed`. */
  preferredVx: Float64Array;
  preferredVy: Float64Array;
  /**
   * The shortest walk to a goal at the field's radius, within 2% and one radius. A gap within 5% of the diameter may
   * count either way. An agent that is shut out gets Infinity, and stands.
   */
  remaining: Float64Array;
  /**
   * With `ranks`: the place that each is dealt for now, for drawing. One that is shut out, cannot move or finds the
   * level full is given its own position.
   */
  placeX?: Float64Array;
  placeY?: Float64Array;
}
