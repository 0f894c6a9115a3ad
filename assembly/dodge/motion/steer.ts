// Each kind of body's step towards the velocity that it aims for. A step fills in the velocity and heading of the leg at
// `at` from those of the leg before, and says whether they differ: if not, no later step for that aim would.
import { shareLeft } from "../../geometry/motion.ts";
import { lengthOf } from "../../geometry/segment.ts";
import { VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { Rules } from "../rules.ts";
import { Chassis, VEHICLE, WALKER } from "./chassis.ts";
import { LEG_HEADING_X, LEG_HEADING_Y, LEG_SIZE, LEG_SPEED, LEG_VX, LEG_VY, Legs } from "./legs.ts";

// Cosines between a vehicle's heading and its aim.
/** It slows to turn from here, down to a crawl at `SHARP`, so that its circle shrinks faster than a goal comes near. */
const GENTLE: f64 = 0.9;
const SHARP: f64 = 0.5;
/** An aim that stays between these belongs to a goal that is being circled. */
const ABEAM: f64 = 0.1;
const ASTERN: f64 = -0.7;
/** A car that backs round goes on until here, or beside a wall until `LINED_UP`. */
const FACING: f64 = 0.7;
const LINED_UP: f64 = 0.98;

/** A share of the aim's pace. */
const CRAWL: f64 = 0.0625;
/** A ship makes no change of velocity below this share of its speed, which would be mostly rounding. */
const FAINT: f64 = 1e-5;

/** Register: the velocity aimed for. */
export class Helm {
  static x: f64 = NaN;
  static y: f64 = NaN;
  /** For a vehicle, the same as a length and a unit vector. */
  static pace: f64 = NaN;
  static wayX: f64 = NaN;
  static wayY: f64 = NaN;
  /** Whether it leads to a goal, and is to be driven with care. Otherwise it is a dash. */
  static travels: bool = false;
  /** Whether an obstacle is within a car's turning circle. */
  static cramped: bool = false;
}

export function aimAt(x: f64, y: f64): void {
  Helm.x = x;
  Helm.y = y;
  if (Chassis.kind !== VEHICLE) return;
  const pace = lengthOf(x, y);
  Helm.pace = pace < VANISHING ? 0 : pace;
  Helm.wayX = pace < VANISHING ? 0 : x / pace;
  Helm.wayY = pace < VANISHING ? 0 : y / pace;
}

// @inline
function stepWalker(at: i32): bool {
  const legs = Legs.values;
  const gapX = legs[at - LEG_SIZE + LEG_VX] - Helm.x;
  const gapY = legs[at - LEG_SIZE + LEG_VY] - Helm.y;
  const left = shareLeft(gapX * gapX + gapY * gapY, Chassis.push);
  legs[at + LEG_VX] = Helm.x + gapX * left;
  legs[at + LEG_VY] = Helm.y + gapY * left;
  return left > 0 && left < 1;
}

/** A little under the tangent of half the angle, from which a rotation follows by arithmetic. */
// @inline
export function halfTangent(angle: f64): f64 {
  const half = minOf(angle / 2, 1000);
  return half + half * half * half * (1.0 / 3);
}

/** Turns the heading towards the unit vector (x, y), by a hair under `angle` at most. True if it moved. */
// @inline
function turn(at: i32, x: f64, y: f64, angle: f64): bool {
  const legs = Legs.values;
  const oldX = legs[at - LEG_SIZE + LEG_HEADING_X];
  const oldY = legs[at - LEG_SIZE + LEG_HEADING_Y];
  const tangent = halfTangent(angle);
  const scale = 2 / (1 + tangent * tangent);
  const cos = scale - 1;
  const sin = oldX * y >= oldY * x ? scale * tangent : -scale * tangent;
  const arrives = oldX * x + oldY * y >= cos && angle > 0;
  const newX = arrives ? x : oldX * cos - oldY * sin;
  const newY = arrives ? y : oldX * sin + oldY * cos;
  legs[at + LEG_HEADING_X] = newX;
  legs[at + LEG_HEADING_Y] = newY;
  return newX !== oldX || newY !== oldY;
}

/** Whether a car makes the backward part of a three-point turn. The sign of its speed remembers which part it is in. */
// @inline
function backsRound(was: f64, ahead: f64): bool {
  if (Helm.cramped) return was < 0 ? ahead < LINED_UP : was === 0 && ahead < ABEAM;
  return ahead < (was < 0 ? FACING : ABEAM);
}

/** -1 if a vehicle makes for its aim in reverse, and else 1. `ahead` is the cosine between its heading and that. */
// @inline
export function gearFor(ahead: f64): f64 {
  const mayReverse = Helm.travels
    ? Chassis.turnRadius === 0 && Helm.pace <= -Chassis.minSpeed * 1.001
    : Chassis.minSpeed < 0;
  return ahead < 0 && mayReverse ? -1 : 1;
}

/** The share of its pace at which a vehicle travels, by the cosine between its way and its aim. */
// @inline
export function cornering(facing: f64): f64 {
  return minOf(maxOf(CRAWL, (facing - SHARP) * (1 / (GENTLE - SHARP))), 1);
}

/** The signed speed one step on from `was`. */
// @inline
export function throttle(was: f64, wanted: f64): f64 {
  const allowed = minOf(maxOf(wanted, Chassis.minSpeed), Chassis.maxSpeed);
  return minOf(maxOf(allowed, was - Chassis.push), was + Chassis.push);
}

/** One that is `balked` by a wall turns all the same: where it stands, or if it is a car, in the other gear. */
// @inline
export function stepVehicle(at: i32, balked: bool): bool {
  const legs = Legs.values;
  const was = legs[at - LEG_SIZE + LEG_SPEED];
  const ahead = Helm.wayX * legs[at - LEG_SIZE + LEG_HEADING_X] + Helm.wayY * legs[at - LEG_SIZE + LEG_HEADING_Y];
  const isCar = Chassis.turnRadius > 0;
  const gear = gearFor(ahead);
  let wanted = Helm.pace;
  let turnRate: f64 = Helm.pace > 0 ? Chassis.turnRate : 0;
  let ease: f64 = 1;
  if (Helm.travels && gear * ahead < LINED_UP) {
    wanted = minOf(wanted, maxOf(wanted * cornering(gear * ahead), Chassis.turnRadius * turnRate));
    if (isCar && Chassis.minSpeed < 0 && backsRound(was, ahead)) wanted = -wanted;
    // A wider turn on the way out of a circle moves that circle, until the goal is no longer inside it.
    else if ((isCar || Chassis.minSpeed > 0) && ahead < ABEAM && ahead > ASTERN) ease = 0.5;
  }
  if (balked) wanted = isCar ? -wanted : 0;
  const speed = throttle(was, gear * wanted);
  if (isCar) turnRate = minOf(turnRate, Math.abs(speed) / Chassis.turnRadius);
  const turned = turn(at, gear * Helm.wayX, gear * Helm.wayY, ease * turnRate * Rules.step);
  legs[at + LEG_SPEED] = speed;
  legs[at + LEG_VX] = speed * legs[at + LEG_HEADING_X];
  legs[at + LEG_VY] = speed * legs[at + LEG_HEADING_Y];
  return turned || speed !== was;
}

/** It turns towards the change of velocity that it needs, and thrusts once that is within a sixth of a turn. */
function stepShip(at: i32): bool {
  const legs = Legs.values;
  const vx = legs[at - LEG_SIZE + LEG_VX];
  const vy = legs[at - LEG_SIZE + LEG_VY];
  const faint = FAINT * Chassis.fastest;
  const gapX = Helm.x - vx;
  const gapY = Helm.y - vy;
  const gap = lengthOf(gapX, gapY);
  if (gap <= faint) return coast(at);
  const turned = turn(at, gapX / gap, gapY / gap, Chassis.turnRate * Rules.step);
  const headingX = legs[at + LEG_HEADING_X];
  const headingY = legs[at + LEG_HEADING_Y];
  const useful = gapX * headingX + gapY * headingY;
  const along = vx * headingX + vy * headingY;
  const room = Math.sqrt(along * along + maxOf(0, Chassis.maxSpeed * Chassis.maxSpeed - vx * vx - vy * vy)) - along;
  const most = minOf(useful, room);
  const thrust: f64 = useful < gap / 2 || most < faint / 2 ? 0 : minOf(most, Chassis.push);
  const arrives = thrust > gap * (1 - FAINT * FAINT * FAINT);
  legs[at + LEG_VX] = arrives ? Helm.x : vx + thrust * headingX;
  legs[at + LEG_VY] = arrives ? Helm.y : vy + thrust * headingY;
  return turned || thrust > 0;
}

export function coast(at: i32): bool {
  const legs = Legs.values;
  for (let field = LEG_VX; field < LEG_SIZE; field++) legs[at + field] = legs[at - LEG_SIZE + field];
  return false;
}

// @inline
export function steer(at: i32): bool {
  return Chassis.kind === WALKER ? stepWalker(at) : Chassis.kind === VEHICLE ? stepVehicle(at, false) : stepShip(at);
}
