// A blast is touched on its ring within its angle, or on one of its two straight edges. All of these grow evenly, so each
// contact is a root. Shelter begins and ends where a wall's end crosses the line from the blast to the leg: roots again.

import { firstContact } from "../../geometry/contact.ts";
import { lengthOf } from "../../geometry/segment.ts";
import { timeToCircle, timeToVanish } from "../../geometry/shapes.ts";
import { BLUR, GRID_ROUNDING, SLACK } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { RADIUS, VX, VY } from "../records.ts";
import { HazardLeg } from "./leg.ts";
import { advanceTo, Passage, setRim, shapeField, turnRim } from "./passage.ts";
import { findScreen, leastNudge, Screening } from "./screen.ts";
import { AXIS_X, AXIS_Y, EDGE_COS, EDGE_SIN, GROWTH, INNER } from "./shapes.ts";

/** The leg along a blast's axis and to its left, and the blast's two distances, for as long as neither comes to 0 or leaves it. */
class BlastFrame {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  static near: f64 = NaN;
  static far: f64 = NaN;
  static nearGrowth: f64 = NaN;
  static farGrowth: f64 = NaN;
  /** The leg's radius, and enough more that no rounding lets a graze by. */
  static reach: f64 = NaN;
}

function placeFrame(): void {
  const axisX = shapeField(AXIS_X);
  const axisY = shapeField(AXIS_Y);
  BlastFrame.x = axisX * Passage.x + axisY * Passage.y;
  BlastFrame.y = axisX * Passage.y - axisY * Passage.x;
  BlastFrame.vx = axisX * Passage.vx + axisY * Passage.vy;
  BlastFrame.vy = axisX * Passage.vy - axisY * Passage.vx;
  BlastFrame.near = maxOf(0, shapeField(INNER) + shapeField(GROWTH) * Passage.age);
  BlastFrame.far = maxOf(0, shapeField(RADIUS) + shapeField(GROWTH) * Passage.age);
  BlastFrame.reach = HazardLeg.radius * (1 + BLUR) + GRID_ROUNDING * (Math.abs(Passage.x) + Math.abs(Passage.y));
}

/** Whether the leg's centre is within the blast's angle after `wait`. On an edge, it is the edge that is touched. */
// @inline
function isWithinAngle(wait: f64): bool {
  const x = BlastFrame.x + BlastFrame.vx * wait;
  const y = BlastFrame.y + BlastFrame.vy * wait;
  return shapeField(EDGE_SIN) < 0 || x * shapeField(EDGE_SIN) > Math.abs(y) * shapeField(EDGE_COS);
}

/** How long until the leg crosses a circle, in the given `way`, within the blast's angle; or Infinity. */
function waitForCircle(radius: f64, growth: f64, way: f64): f64 {
  const wait = timeToCircle(BlastFrame.x, BlastFrame.y, BlastFrame.vx, BlastFrame.vy, radius, growth, way);
  return wait >= 0 && radius + growth * wait >= -BLUR * Math.abs(radius) && isWithinAngle(wait) ? wait : Infinity;
}

function waitForRing(): f64 {
  const distance2 = BlastFrame.x * BlastFrame.x + BlastFrame.y * BlastFrame.y;
  const outside = BlastFrame.far + BlastFrame.reach;
  const hole = BlastFrame.near - BlastFrame.reach;
  if (distance2 <= outside * outside && distance2 >= hole * Math.abs(hole) && isWithinAngle(0)) return 0;
  return minOf(waitForCircle(outside, BlastFrame.farGrowth, -1), waitForCircle(hole, BlastFrame.nearGrowth, 1));
}

/** The same for the straight edge along (cos, sin): at either end, or between them. */
function waitForEdge(cos: f64, sin: f64): f64 {
  const along = cos * BlastFrame.x + sin * BlastFrame.y;
  const aside = cos * BlastFrame.y - sin * BlastFrame.x;
  const alongRate = cos * BlastFrame.vx + sin * BlastFrame.vy;
  const asideRate = cos * BlastFrame.vy - sin * BlastFrame.vx;
  const pastNear = along - BlastFrame.near;
  const pastFar = along - BlastFrame.far;
  const nearRate = alongRate - BlastFrame.nearGrowth;
  const farRate = alongRate - BlastFrame.farGrowth;
  const ends = minOf(
    firstContact(pastNear, aside, nearRate, asideRate, BlastFrame.reach, 0, Infinity),
    firstContact(pastFar, aside, farRate, asideRate, BlastFrame.reach, 0, Infinity),
  );
  const gap = Math.abs(aside) - BlastFrame.reach;
  const wait: f64 = gap <= 0 ? 0 : gap / (aside < 0 ? asideRate : -asideRate);
  return wait >= 0 && pastNear + nearRate * wait >= 0 && pastFar + farRate * wait <= 0 ? minOf(wait, ends) : ends;
}

/** The first contact from the `Passage`'s time on, if there were no walls. */
function openContact(): f64 {
  const growth = shapeField(GROWTH);
  // When each distance is 0. With no growth these are not finite, and the whole life is one stretch.
  const nearZero = Passage.time - Passage.age - shapeField(INNER) / growth;
  const farZero = Passage.time - Passage.age - shapeField(RADIUS) / growth;
  while (true) {
    const time = Passage.time;
    placeFrame();
    BlastFrame.nearGrowth = growth > 0 === time >= nearZero ? growth : 0;
    BlastFrame.farGrowth = growth > 0 === time >= farZero ? growth : 0;
    const until = minOf(minOf(Passage.to, nearZero > time ? nearZero : Infinity), farZero > time ? farZero : Infinity);
    let wait = waitForRing();
    if (wait > 0 && shapeField(EDGE_SIN) >= 0) {
      wait = minOf(wait, waitForEdge(shapeField(EDGE_COS), shapeField(EDGE_SIN)));
      wait = minOf(wait, waitForEdge(shapeField(EDGE_COS), -shapeField(EDGE_SIN)));
    }
    if (time + wait <= until) return time + wait;
    if (until === Passage.to) return Infinity;
    advanceTo(until);
  }
}

/** How long a wall's end, at (x, y) from the blast, stays on its `side` of the line to the leg. */
function timeToPass(x: f64, y: f64, side: f64): f64 {
  const vx = shapeField(VX);
  const vy = shapeField(VY);
  const rate = Passage.vx * y - Passage.vy * x - (Passage.x * vy - Passage.y * vx);
  return timeToVanish(Passage.x * y - Passage.y * x, rate, side, 2 * side * (Passage.vx * vy - Passage.vy * vx));
}

/** How long the `Screening` wall stays between the blast and the leg. */
function timeSheltered(): f64 {
  const edgeX = Screening.ax - Screening.bx;
  const edgeY = Screening.ay - Screening.by;
  const crossing = Passage.x * edgeY - Passage.y * edgeX;
  const side: f64 = crossing < 0 ? -1 : 1;
  let time = minOf(timeToPass(Screening.ax, Screening.ay, side), timeToPass(Screening.bx, Screening.by, -side));
  // Either of the two may go through the wall's line.
  const blastRate = shapeField(VY) * edgeX - shapeField(VX) * edgeY;
  const legRate = HazardLeg.vx * edgeY - HazardLeg.vy * edgeX;
  time = minOf(time, timeToVanish(Screening.at * crossing, blastRate, side, 0));
  time = minOf(time, timeToVanish((1 - Screening.at) * crossing, legRate, side, 0));
  const distance = lengthOf(Passage.x, Passage.y);
  if (side * crossing > SLACK * distance * lengthOf(edgeX, edgeY)) return time;
  // End on, either may pass the wall's tip instead.
  time = minOf(time, (Screening.at * distance) / lengthOf(shapeField(VX), shapeField(VY)));
  return minOf(time, ((1 - Screening.at) * distance) / lengthOf(HazardLeg.vx, HazardLeg.vy));
}

/** When no wall shelters the leg any more, from the `Passage`'s time on; Infinity if one does to the end. */
function firstExposure(): f64 {
  const pace = lengthOf(HazardLeg.vx, HazardLeg.vy) + lengthOf(shapeField(VX), shapeField(VY));
  let exposed = Passage.time;
  let wall = -1;
  for (let nudge: f64 = 0; findScreen(Passage.x, Passage.y, 1); advanceTo(exposed + nudge)) {
    const wait = timeSheltered();
    exposed = Passage.time + wait;
    if (!(exposed <= Passage.to)) return Infinity;
    // The same wall again means that the last nudge was not enough.
    nudge = maxOf(Screening.wall === wall ? 2 * nudge : 0, leastNudge(wait, pace));
    wall = Screening.wall;
  }
  return exposed;
}

export function blastContact(walled: bool): f64 {
  let contact = openContact();
  while (walled && contact < Infinity) {
    advanceTo(contact);
    const exposed = firstExposure();
    if (exposed === contact || exposed === Infinity) return exposed;
    advanceTo(exposed);
    contact = openContact();
    if (contact === exposed) break;
  }
  return contact;
}

export function faceBlast(): void {
  placeFrame();
  const x = BlastFrame.x;
  const y = BlastFrame.y;
  if (isWithinAngle(0)) {
    const distance = lengthOf(x, y);
    const inwards = BlastFrame.near > 0 && 2 * distance < BlastFrame.near + BlastFrame.far;
    if (inwards) setRim(-x, -y, 2 * distance - BlastFrame.near + HazardLeg.radius);
    else setRim(x, y, BlastFrame.far + HazardLeg.radius);
  } else {
    const cos = shapeField(EDGE_COS);
    const sin = y < 0 ? -shapeField(EDGE_SIN) : shapeField(EDGE_SIN);
    const along = minOf(maxOf(x * cos + y * sin, BlastFrame.near), BlastFrame.far);
    setRim(x - along * cos, y - along * sin, HazardLeg.radius);
  }
  turnRim(shapeField(AXIS_X), shapeField(AXIS_Y));
}
