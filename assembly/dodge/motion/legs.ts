// The plan under test, as legs of whole steps. The first record is the present, so each leg starts from the one before.
import { MOST_LEGS, SPARE_LEGS, stepsWithin } from "../../geometry/motion.ts";
import { maxOf, minOf, toFloat, toInt } from "../../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../../primitives/memory.ts";
import { HazardLeg, setLeg } from "../../world/hazards/leg.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";
import { Chassis } from "./chassis.ts";

/** Where it ends, and after how many steps from now. */
export const END_X: i32 = 0;
export const END_Y: i32 = 1;
export const END_STEP: i32 = 2;
export const LEG_VX: i32 = 3;
export const LEG_VY: i32 = 4;
/** These only for a body that turns, and the last, its signed speed, only for a vehicle. */
export const LEG_HEADING_X: i32 = 5;
export const LEG_HEADING_Y: i32 = 6;
export const LEG_SPEED: i32 = 7;
export const LEG_SIZE: i32 = 8;

/** Register. */
export class Legs {
  static values: F64 = NO_F64;
  /** Where the last leg so far lies. */
  static last: i32 = 0;
  /** A whole plan has so many steps, which reach the horizon. */
  static steps: f64 = NaN;
}

export function reserveLegs(): void {
  Legs.steps = stepsWithin(Rules.horizon, Rules.step);
  Legs.values = allocF64(LEG_SIZE * (toInt(minOf(Legs.steps, toFloat(MOST_LEGS))) + SPARE_LEGS));
}

export function startLegs(): void {
  const legs = Legs.values;
  legs[END_X] = Self.x;
  legs[END_Y] = Self.y;
  legs[END_STEP] = 0;
  legs[LEG_VX] = Chassis.vx;
  legs[LEG_VY] = Chassis.vy;
  legs[LEG_HEADING_X] = Chassis.headingX;
  legs[LEG_HEADING_Y] = Chassis.headingY;
  legs[LEG_SPEED] = Chassis.vx * Chassis.headingX + Chassis.vy * Chassis.headingY;
  Legs.last = 0;
}

/** Ends the leg at `at`, whose velocity is set, after so many steps. */
// @inline
export function endLeg(at: i32, steps: f64): void {
  const legs = Legs.values;
  legs[at + END_X] = legs[at - LEG_SIZE + END_X] + legs[at + LEG_VX] * (steps * Rules.step);
  legs[at + END_Y] = legs[at - LEG_SIZE + END_Y] + legs[at + LEG_VY] * (steps * Rules.step);
  legs[at + END_STEP] = legs[at - LEG_SIZE + END_STEP] + steps;
}

/** Cuts the plan back to so many steps, which is at least one. */
export function cutLegs(steps: f64): void {
  const legs = Legs.values;
  while (legs[Legs.last - LEG_SIZE + END_STEP] >= steps) Legs.last -= LEG_SIZE;
  endLeg(Legs.last, steps - legs[Legs.last - LEG_SIZE + END_STEP]);
}

// @inline
export function endTime(at: i32): f64 {
  return Legs.values[at + END_STEP] * Rules.step;
}

/** Makes the `HazardLeg` the straight line from the end of the leg at `from` to the end of that at `to`. */
// @inline
export function setChord(from: i32, to: i32): void {
  const legs = Legs.values;
  const perTime = 1 / (endTime(to) - endTime(from));
  const vx = (legs[to + END_X] - legs[from + END_X]) * perTime;
  const vy = (legs[to + END_Y] - legs[from + END_Y]) * perTime;
  setLeg(legs[from + END_X], legs[from + END_Y], vx, vy, endTime(from), endTime(to));
}

/** After `setChord`, how far those legs stray from it. */
// @inline
export function sagOf(from: i32, to: i32): f64 {
  const legs = Legs.values;
  let sag2: f64 = 0;
  for (let at = from + LEG_SIZE; at < to; at += LEG_SIZE) {
    const x = legs[at + END_X] - HazardLeg.x - HazardLeg.vx * (endTime(at) - HazardLeg.from);
    const y = legs[at + END_Y] - HazardLeg.y - HazardLeg.vy * (endTime(at) - HazardLeg.from);
    sag2 = maxOf(sag2, x * x + y * y);
  }
  return Math.sqrt(sag2);
}
