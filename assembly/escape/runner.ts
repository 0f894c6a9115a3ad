import { maxOf, minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import { Bounds } from "../world/bounds.ts";
import { AGENT_MAX_SPEED, AGENT_RADIUS, AGENT_TEAM, AGENT_X, AGENT_Y } from "../world/fields.ts";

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

/** Register: the straight, even move that is being tested. */
export class TimedLeg {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static time: f64 = NaN;
  static toX: f64 = NaN;
  static toY: f64 = NaN;
  static toTime: f64 = NaN;
}

export function readRunner(agent: F64, horizon: f64, cell: f64): void {
  Runner.x = agent[AGENT_X];
  Runner.y = agent[AGENT_Y];
  Runner.time = 0;
  Runner.radius = agent[AGENT_RADIUS];
  Runner.speed = agent[AGENT_MAX_SPEED];
  Runner.team = agent[AGENT_TEAM];
  Runner.horizon = horizon;
  Runner.rounding = 1e-15 * (Math.abs(Runner.x) + Math.abs(Runner.y) + Runner.radius);
  Runner.leeway = 1e-11 * (Runner.radius + cell) + Runner.rounding;
  confine();
}

/** Where the bounds are narrower than the runner, it keeps to their middle. */
function confine(): void {
  Runner.minX = Bounds.minX + Runner.radius;
  Runner.minY = Bounds.minY + Runner.radius;
  Runner.maxX = Bounds.maxX - Runner.radius;
  Runner.maxY = Bounds.maxY - Runner.radius;
  if (Runner.minX > Runner.maxX) Runner.minX = Runner.maxX = 0.5 * (Runner.minX + Runner.maxX);
  if (Runner.minY > Runner.maxY) Runner.minY = Runner.maxY = 0.5 * (Runner.minY + Runner.maxY);
}

/** Starts the search from the end of `TimedLeg`, which may be out of bounds. */
export function setOut(clearance: f64): void {
  Runner.x = TimedLeg.toX;
  Runner.y = TimedLeg.toY;
  Runner.time = TimedLeg.toTime;
  Runner.clearance = clearance;
  Runner.minX = minOf(Runner.minX, Runner.x);
  Runner.minY = minOf(Runner.minY, Runner.y);
  Runner.maxX = maxOf(Runner.maxX, Runner.x);
  Runner.maxY = maxOf(Runner.maxY, Runner.y);
}
