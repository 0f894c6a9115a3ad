// In its own frame a beam is a still box, and the leg a curve that bends no more than the spin allows. As with an arc,
// each step goes to the earliest time at which that curve could cross the tangent at the box's nearest point.

import { lengthOf } from "../../geometry/segment.ts";
import { timeToClose, timeToVanish } from "../../geometry/shapes.ts";
import { SLACK } from "../../geometry/tolerances.ts";
import { Turn, turnBy } from "../../geometry/trig.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { VX, VY } from "../records.ts";
import { HazardLeg } from "./leg.ts";
import {
  advanceTo,
  leastWait,
  NEAR_ENOUGH,
  Passage,
  passageReach,
  Rim,
  setRim,
  shapeField,
  turnRim,
} from "./passage.ts";
import { findScreen, leastNudge, Screening } from "./screen.ts";
import { AXIS_X, AXIS_Y, HALF_WIDTH, LENGTH, SPIN } from "./shapes.ts";

/** A gap of this share of the leg's radius is a contact too, which bounds the steps of a long graze: 2⁻¹². */
const GRAZE: f64 = 0.000244140625;

/** The beam's direction at the `Passage`'s time, and the leg's place along it and to its left. */
class BeamFrame {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static along: f64 = NaN;
  static across: f64 = NaN;
}

// @inline
function turnFrame(): void {
  let x = shapeField(AXIS_X);
  let y = shapeField(AXIS_Y);
  const angle = shapeField(SPIN) * Passage.age;
  if (angle !== 0) {
    turnBy(angle);
    x = shapeField(AXIS_X) * Turn.cos - shapeField(AXIS_Y) * Turn.sin;
    y = shapeField(AXIS_Y) * Turn.cos + shapeField(AXIS_X) * Turn.sin;
  }
  BeamFrame.x = x;
  BeamFrame.y = y;
  BeamFrame.along = x * Passage.x + y * Passage.y;
  BeamFrame.across = x * Passage.y - y * Passage.x;
}

/** Sets the `Rim`, in the beam's frame, for a box of this length. */
// @inline
function faceBox(length: f64): void {
  const half = shapeField(HALF_WIDTH);
  const along = BeamFrame.along - minOf(maxOf(BeamFrame.along, 0), length);
  const across = BeamFrame.across - minOf(maxOf(BeamFrame.across, -half), half);
  if (along !== 0) {
    setRim(along, across, passageReach());
    return;
  }
  Rim.x = 0;
  Rim.y = BeamFrame.across < 0 ? -1 : 1;
  Rim.gap = Math.abs(across) - passageReach();
}

export function faceBeam(): void {
  turnFrame();
  faceBox(shapeField(LENGTH));
  turnRim(BeamFrame.x, BeamFrame.y);
}

/** Bounds the acceleration in the beam's frame, during the next radian, of a point at `distance` that moves at `speed`. */
// @inline
function swerveOf(distance: f64, speed: f64): f64 {
  const spin = Math.abs(shapeField(SPIN));
  return spin * (3 * speed + spin * distance);
}

/** How long the leg is sure to stay behind the `Rim`'s tangent; Infinity if that is to its end. */
// @inline
function timeToRim(swerve: f64): f64 {
  const spin = shapeField(SPIN);
  const alongRate = BeamFrame.x * Passage.vx + BeamFrame.y * Passage.vy + spin * BeamFrame.across;
  const acrossRate = BeamFrame.x * Passage.vy - BeamFrame.y * Passage.vx - spin * BeamFrame.along;
  const closing = -(Rim.x * alongRate + Rim.y * acrossRate);
  const left = Passage.to - Passage.time;
  // Most legs end first, which takes no root to tell.
  if (Math.abs(spin) * left <= 1 && (closing + 0.5 * swerve * left) * left < 0.999 * Rim.gap) return Infinity;
  const time = timeToClose(Rim.gap, closing, swerve);
  return Math.abs(spin) * time > 1 ? 1 / Math.abs(spin) : time;
}

/** How long a wall's end, at (x, y) from the pivot, is sure to stay on its `side` of the beam. */
function timeToEnd(x: f64, y: f64, side: f64): f64 {
  const drift = BeamFrame.y * shapeField(VX) - BeamFrame.x * shapeField(VY);
  const rate = drift - shapeField(SPIN) * (BeamFrame.x * x + BeamFrame.y * y);
  const swerve = swerveOf(lengthOf(x, y), lengthOf(shapeField(VX), shapeField(VY)));
  return timeToVanish(BeamFrame.x * y - BeamFrame.y * x, rate, side, swerve);
}

/** How long the `Screening` wall is sure to go on cutting the beam, and no more than `spare` further out. */
function timeCut(spare: f64): f64 {
  const spin = shapeField(SPIN);
  const edgeX = Screening.ax - Screening.bx;
  const edgeY = Screening.ay - Screening.by;
  // The wall's length times the sine at which they cross, and times how fast the pivot backs away from its line.
  const crossing = BeamFrame.x * edgeY - BeamFrame.y * edgeX;
  const side: f64 = crossing < 0 ? -1 : 1;
  const backing = side * (shapeField(VY) * edgeX - shapeField(VX) * edgeY);
  const steepening = -side * spin * (BeamFrame.x * edgeX + BeamFrame.y * edgeY);
  const length = lengthOf(edgeX, edgeY);
  const reach = Screening.at + spare;
  let time = timeToClose(spare * side * crossing, backing - reach * steepening, reach * length * spin * spin);
  time = minOf(time, timeToClose(Screening.at * side * crossing, -backing, 0));
  // End on, the cut is at the wall's tip, of which its line says nothing.
  if (side * crossing <= SLACK * length) time = minOf(time, spare / lengthOf(shapeField(VX), shapeField(VY)));
  return minOf(time, minOf(timeToEnd(Screening.ax, Screening.ay, side), timeToEnd(Screening.bx, Screening.by, -side)));
}

export function beamContact(walled: bool): f64 {
  const length = shapeField(LENGTH);
  const speed = Math.abs(Passage.vx) + Math.abs(Passage.vy);
  let safeUntil = Passage.time;
  let next = safeUntil;
  let nudge: f64 = 0;
  while (next <= Passage.to) {
    advanceTo(next);
    turnFrame();
    faceBox(length);
    const distance = Math.abs(Passage.x) + Math.abs(Passage.y);
    const graze = GRAZE * HazardLeg.radius + NEAR_ENOUGH * distance;
    let cut: f64 = Infinity;
    if (Rim.gap <= graze) {
      const abreast = minOf(maxOf(BeamFrame.along, 0), length);
      if (!(walled && findScreen(BeamFrame.x, BeamFrame.y, abreast))) return safeUntil;
      faceBox(Screening.at);
      if (Rim.gap <= graze) return safeUntil;
      // Half of the gap is the leg's to close, and half the beam's as its cut moves out.
      const spare = 0.5 * Rim.gap;
      faceBox(Screening.at + spare);
      cut = timeCut(spare);
      const pace = lengthOf(shapeField(VX), shapeField(VY)) + Math.abs(shapeField(SPIN)) * distance;
      // Where the last nudge was not enough, it doubles.
      nudge = cut < nudge ? 2 * nudge : leastNudge(cut, pace);
    }
    const clear = timeToRim(swerveOf(distance, speed));
    if (clear <= leastWait()) return safeUntil;
    safeUntil = next + minOf(clear, cut);
    next += minOf(clear, cut + nudge);
  }
  return Infinity;
}
