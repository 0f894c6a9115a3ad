/** The agent whose route is being planned. */
export class Runner {
  static radius: f64 = 0;
  static speed: f64 = 0;
  static team: f64 = 0;
  static horizon: f64 = 0;
  /** Where and when the search starts: the agent's place and 0, unless it has to get clear of a wall or the bounds. */
  static x: f64 = 0;
  static y: f64 = 0;
  static time: f64 = 0;
  /** The box that confines its centre. */
  static minX: f64 = 0;
  static minY: f64 = 0;
  static maxX: f64 = 0;
  static maxY: f64 = 0;
  /** A length that covers the rounding of any place that it can reach. */
  static rounding: f64 = 0;
  /** An overlap with a wall or the bounds so slight that it counts as touching. */
  static leeway: f64 = 0;
  /** Legs keep further than this from walls: just under its radius, or under what it has at the start. */
  static clearance: f64 = 0;
}

/** The straight, even move that is being tested. */
export class Leg {
  static x: f64 = 0;
  static y: f64 = 0;
  static time: f64 = 0;
  static toX: f64 = 0;
  static toY: f64 = 0;
  static toTime: f64 = 0;
}
