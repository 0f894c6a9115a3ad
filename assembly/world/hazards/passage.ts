import { LAST_PLACES } from "../../geometry/tolerances.ts";
import { minOf } from "../../primitives/math.ts";
import { MOVER_SIZE, RADIUS, TO, VX, VY, X, Y } from "../records.ts";
import { HazardLeg } from "./leg.ts";
import { Movers } from "./movers.ts";
import { Shapes, START, shapeOf } from "./shapes.ts";

/** A search that closes in on a contact stops at a gap of this share of the shape's size: 2⁻²². */
export const NEAR_ENOUGH: f64 = 2.384185791015625e-7;

/**
 * Register: the leg as it passes one shape, while both exist. At `time` it is at (x, y) from the shape's own moving
 * (x, y), which has then moved for `age`.
 */
export class Passage {
  /** Where the shape's record starts. */
  static shape: i32 = 0;
  static time: f64 = NaN;
  static to: f64 = NaN;
  static age: f64 = NaN;
  static x: f64 = NaN;
  static y: f64 = NaN;
  static vx: f64 = NaN;
  static vy: f64 = NaN;
}

/** Register: the unit vector out of a shape at the `Passage`'s place, and the leg's gap to touching it. */
export class Rim {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static gap: f64 = NaN;
}

// @inline
export function shapeField(field: i32): f64 {
  return Shapes.records[Passage.shape + field];
}

/** The leg's radius and the shape's. */
// @inline
export function passageReach(): f64 {
  return HazardLeg.radius + shapeField(RADIUS);
}

// @inline
export function advanceTo(time: f64): void {
  const age = time - shapeField(START);
  const run = time - HazardLeg.from;
  Passage.time = time;
  Passage.age = age;
  Passage.x = HazardLeg.x - shapeField(X) + (HazardLeg.vx * run - shapeField(VX) * age);
  Passage.y = HazardLeg.y - shapeField(Y) + (HazardLeg.vy * run - shapeField(VY) * age);
}

/** A shorter wait than this is lost in the rounding of times. A gap that may close so soon is a contact. */
// @inline
export function leastWait(): f64 {
  return LAST_PLACES * (Passage.time + Passage.age + (Passage.time - HazardLeg.from));
}

/** Starts the passage of a mover that is not straight. Both it and the leg exist at `from`. */
// @inline
export function beginPassage(mover: i32, from: f64): void {
  Passage.to = minOf(Movers.records[MOVER_SIZE * mover + TO], HazardLeg.to);
  Passage.shape = shapeOf(mover);
  Passage.vx = HazardLeg.vx - shapeField(VX);
  Passage.vy = HazardLeg.vy - shapeField(VY);
  advanceTo(from);
}

/** Sets the `Rim` from an offset from the nearest point of something that touches at `reach`. */
// @inline
export function setRim(x: f64, y: f64, reach: f64): void {
  const distance = Math.sqrt(x * x + y * y);
  Rim.x = distance > 0 ? x / distance : 1;
  Rim.y = distance > 0 ? y / distance : 0;
  Rim.gap = distance - reach;
}

/** Turns the `Rim` from a frame whose x axis is (axisX, axisY) into the world's. */
export function turnRim(axisX: f64, axisY: f64): void {
  const x = Rim.x;
  Rim.x = x * axisX - Rim.y * axisY;
  Rim.y = x * axisY + Rim.y * axisX;
}
