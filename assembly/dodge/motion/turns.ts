// A vehicle that dashes turns as hard as it can until it faces its aim. So the dashes to one side, in one gear, all
// begin alike, and what has been tried of one before it straightened out need not be tried of another.
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { Rules } from "../rules.ts";
import { Chassis, VEHICLE } from "./chassis.ts";
import { Favourite } from "./favourite.ts";
import { Guard } from "./guard.ts";
import { Verdict } from "./judge.ts";
import { END_STEP, LEG_HEADING_X, LEG_HEADING_Y, LEG_SIZE, Legs } from "./legs.ts";

/** Left or right, forwards or in reverse. */
const KINDS: i32 = 4;
/** A heading whose cosine to the aim is above this has got there. */
const STRAIGHT: f64 = 0.999999;

class Turns {
  /** By kind: the cosine of the turn by which a dash was settled, and a bit for each switch that has been tried. */
  static settled: F64 = NO_F64;
  static switches: I32 = NO_I32;
  /** The plan in hand is of this kind for so many steps. */
  static kind: i32 = 0;
  static steps: f64 = NaN;
}

export function reserveTurns(): void {
  Turns.settled = allocF64(KINDS);
  Turns.switches = allocI32(KINDS);
}

export function forgetTurns(): void {
  Turns.settled.fill(-Infinity, 0, KINDS);
  Turns.switches.fill(0, 0, KINDS);
}

/** Says that the plan in hand is no such dash. */
// @inline
export function leaveTurn(): void {
  Turns.steps = 0;
}

// @inline
function gearTo(x: f64, y: f64): f64 {
  return Chassis.minSpeed < 0 && x * Chassis.headingX + y * Chassis.headingY < 0 ? -1 : 1;
}

// @inline
function kindOf(x: f64, y: f64): i32 {
  return (gearTo(x, y) < 0 ? 2 : 0) + (Chassis.headingX * y < Chassis.headingY * x ? 1 : 0);
}

/** Whether a dash at (x, y), which is at top speed, would only repeat one that has been tried. */
export function repeatsDash(x: f64, y: f64): bool {
  const facing = gearTo(x, y) * (x * Chassis.headingX + y * Chassis.headingY);
  return facing < Turns.settled[kindOf(x, y)] * Chassis.maxSpeed;
}

/** Takes in such a dash, which has just been held. */
export function noteDash(x: f64, y: f64): void {
  if (Chassis.kind !== VEHICLE) return;
  const legs = Legs.values;
  const gear = gearTo(x, y);
  // What follows its contacts, and the way clear of them, can only make it worse.
  const settles = Verdict.tallies ? maxOf(Verdict.lastContact, Verdict.contact + Favourite.exit) : Verdict.contact;
  const last = minOf(settles / Rules.step, Legs.steps);
  Turns.kind = kindOf(x, y);
  for (let at = LEG_SIZE; at <= Legs.last && at < Guard.firstBent; at += LEG_SIZE) {
    const headingX = legs[at + LEG_HEADING_X];
    const headingY = legs[at + LEG_HEADING_Y];
    if (gear * (x * headingX + y * headingY) > STRAIGHT * Chassis.maxSpeed) return;
    Turns.steps = legs[at + END_STEP];
    if (Turns.steps < last && at < Legs.last) continue;
    Turns.settled[Turns.kind] = headingX * Chassis.headingX + headingY * Chassis.headingY;
    return;
  }
}

/** Whether switch number `k`, after so many steps, has been tried from this very state. From now on it has. */
export function repeatsSwitch(k: i32, steps: f64): bool {
  if (steps > Turns.steps) return false;
  const tried = Turns.switches[Turns.kind];
  Turns.switches[Turns.kind] = tried | (1 << k);
  return (tried & (1 << k)) !== 0;
}
