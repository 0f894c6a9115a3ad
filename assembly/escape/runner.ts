/** The agent whose route is being planned. */
export class Runner {
  static radius: f64 = NaN;
  static speed: f64 = NaN;
  static team: f64 = NaN;
  static horizon: f64 = NaN;
  /** Where and when the search starts: the agent's place and 0, unless it has to get clear of a wall or the bounds. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  static time: f64 = NaN;
  /** The box that confines its centre. */
  static minX: f64 = NaN;
  static minY: f64 = NaN;
  static maxX: f64 = NaN;
  static maxY: f64 = NaN;
  /** A length that covers the rounding of any place that it can reach. */
  static rounding: f64 = NaN;
  /** An overlap with a wall or the bounds so slight that it counts as touching. */
  static leeway: f64 = NaN;
  /** Legs keep further than this from walls: just under its radius, or under what it has at the start. */
  static clearance: f64 = NaN;
}

/** The straight, even move that is being tested. */
export class TimedLeg {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static time: f64 = NaN;
  static toX: f64 = NaN;
  static toY: f64 = NaN;
  static toTime: f64 = NaN;
}
