// What a body can do in one step.
import { ANY_PUSH, canBrake, pushOf, speedBound } from "../../geometry/motion.ts";
import { lengthOf } from "../../geometry/segment.ts";
import { VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import {
  AGENT_DRIFT,
  AGENT_HEADING_X,
  AGENT_HEADING_Y,
  AGENT_MAX_ACCEL,
  AGENT_MAX_SPEED,
  AGENT_MIN_SPEED,
  AGENT_TURN_RADIUS,
  AGENT_TURN_RATE,
  AGENT_VX,
  AGENT_VY,
} from "../../world/fields.ts";
import { Rules } from "../rules.ts";
import { Pad } from "./pad.ts";

export const WALKER: i32 = 0;
export const VEHICLE: i32 = 1;
export const SHIP: i32 = 2;

/** Radians: a quarter turn, and some to spare. */
const TURN_AWAY: f64 = 2;

/** The body in hand. Those of its last two groups of fields that it does not have are 0. */
export class Chassis {
  static kind: i32 = 0;
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  static maxSpeed: f64 = NaN;
  /** No step is faster. It is above `maxSpeed` for a fast diagonal, and for a body that is too fast now. */
  static fastest: f64 = NaN;
  /** The greatest change of velocity in a step. */
  static push: f64 = NaN;
  /** Whether it can stop in a straight line. */
  static brakes: bool = false;

  /** A unit vector. */
  static headingX: f64 = NaN;
  static headingY: f64 = NaN;
  static turnRate: f64 = NaN;

  static minSpeed: f64 = NaN;
  static turnRadius: f64 = NaN;
}

/** Register. */
export class Heft {
  /** By row: how far a body goes before it has stopped or turned away, and so how far off it must notice others. */
  static berths: F64 = NO_F64;
}

/** Whether a row can take any velocity at once. */
// @inline
export function isWeightless(agents: Table, row: i32): bool {
  return Pad.count === 0 && minOf(agents.at(AGENT_MAX_ACCEL, row), agents.at(AGENT_TURN_RATE, row)) === Infinity;
}

function loadTurning(agents: Table, row: i32): void {
  const x = agents.at(AGENT_HEADING_X, row);
  const y = agents.at(AGENT_HEADING_Y, row);
  // The square of a tiny heading would underflow.
  const size = maxOf(Math.abs(x), Math.abs(y));
  const length = size < VANISHING ? size * lengthOf(x / size, y / size) : lengthOf(x, y);
  Chassis.headingX = x / length;
  Chassis.headingY = y / length;
  Chassis.turnRate = agents.at(AGENT_TURN_RATE, row);
  if (Chassis.kind === SHIP) return;
  Chassis.minSpeed = maxOf(agents.at(AGENT_MIN_SPEED, row), -Chassis.maxSpeed);
  Chassis.turnRadius = agents.at(AGENT_TURN_RADIUS, row);
}

export function loadChassis(agents: Table, row: i32): void {
  const maxSpeed: f64 = agents.at(AGENT_MAX_SPEED, row) < VANISHING ? 0 : agents.at(AGENT_MAX_SPEED, row);
  // Its velocity is not its own, but what its neighbours are to believe.
  const carried = Rules.separate && maxSpeed === 0;
  const turns = Rules.inertia && agents.at(AGENT_TURN_RATE, row) < Infinity;
  Chassis.kind = !turns ? WALKER : agents.at(AGENT_DRIFT, row) > 0 && !carried ? SHIP : VEHICLE;
  Chassis.vx = agents.at(AGENT_VX, row);
  Chassis.vy = agents.at(AGENT_VY, row);
  Chassis.maxSpeed = maxSpeed;
  Chassis.push = Rules.inertia && !carried ? pushOf(agents.at(AGENT_MAX_ACCEL, row), Rules.step) : ANY_PUSH;
  const speed = lengthOf(Chassis.vx, Chassis.vy);
  Chassis.fastest = speedBound(speed, maxSpeed * Pad.fastest, Chassis.kind === SHIP ? 0 : Chassis.push);
  Chassis.headingX = Chassis.headingY = Chassis.turnRate = Chassis.minSpeed = Chassis.turnRadius = 0;
  if (turns) loadTurning(agents, row);
  Chassis.brakes = Chassis.kind !== SHIP && Chassis.minSpeed <= 0 && canBrake(Chassis.fastest, Chassis.push);
}

/** Seconds in which its fastest speed covers any plan, and the braking after it. */
export function foresight(): f64 {
  return Rules.horizon + Rules.step * (Chassis.brakes ? 2 + Chassis.fastest / Chassis.push : 2);
}

/** Seconds that it takes to stop from its fastest, or to turn away if it cannot. */
export function reaction(): f64 {
  const stopping = Rules.step * (Chassis.fastest / Chassis.push);
  return Chassis.brakes ? stopping : TURN_AWAY / Chassis.turnRate + (Chassis.kind === SHIP ? stopping : 0);
}

/** Seconds in which a change of aim moves it by about half its `radius`. A later change mends little. */
export function lag(radius: f64): f64 {
  const swing: f64 = Chassis.kind === VEHICLE ? Chassis.fastest * Chassis.turnRate : 0;
  return Math.sqrt(radius / (Chassis.push / Rules.step + swing));
}
