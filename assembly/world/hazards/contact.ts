// The `HazardLeg` against one mover, of any shape. Every feature's contacts are these.

import { firstContact } from "../../geometry/contact.ts";
import { lengthOf } from "../../geometry/segment.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { FROM, MOVER_SIZE, RADIUS, TEAM, TO, VX, VY, X, Y } from "../records.ts";
import { arcContact, faceArc } from "./arc.ts";
import { beamContact, faceBeam } from "./beam.ts";
import { blastContact, faceBlast } from "./blast.ts";
import { HazardLeg } from "./leg.ts";
import { Movers } from "./movers.ts";
import { beginPassage, setRim, shapeField } from "./passage.ts";
import { ARC, BEAM, CONVEX, FORM, PACE, Shapes, shapeOf, WALLED } from "./shapes.ts";

// @inline
export function spares(mover: i32, team: f64): bool {
  return team >= 0 && Movers.records[MOVER_SIZE * mover + TEAM] === team;
}

/** No point of a mover's hazard is faster than this. */
export function paceOf(mover: i32): f64 {
  if (mover >= Movers.straightCount) return Shapes.records[shapeOf(mover) + PACE];
  return lengthOf(Movers.records[MOVER_SIZE * mover + VX], Movers.records[MOVER_SIZE * mover + VY]);
}

export function sweepsConvex(mover: i32): bool {
  return mover < Movers.straightCount || Shapes.records[shapeOf(mover) + CONVEX] > 0;
}

/** The first contact with the mover's own disc. */
// @inline
function discContact(mover: i32): f64 {
  const movers = Movers.records;
  const at = MOVER_SIZE * mover;
  const from = maxOf(movers[at + FROM], HazardLeg.from);
  const to = minOf(movers[at + TO], HazardLeg.to);
  const x = movers[at + X] - HazardLeg.x + HazardLeg.vx * HazardLeg.from;
  const y = movers[at + Y] - HazardLeg.y + HazardLeg.vy * HazardLeg.from;
  const vx = movers[at + VX] - HazardLeg.vx;
  const vy = movers[at + VY] - HazardLeg.vy;
  const reach = movers[at + RADIUS] + HazardLeg.radius;
  // Most are far off, and this one branch is easier to predict than those of the exact test.
  const range = reach + maxOf(Math.abs(vx), Math.abs(vy)) * (to - from);
  if (maxOf(Math.abs(x + vx * from), Math.abs(y + vy * from)) > 1.001 * range) return Infinity;
  return firstContact(x, y, vx, vy, reach, from, to);
}

function shapeContact(mover: i32, from: f64, heedsWalls: bool): f64 {
  beginPassage(mover, from);
  if (shapeField(FORM) === ARC) return arcContact();
  const walled = heedsWalls && shapeField(WALLED) > 0;
  return shapeField(FORM) === BEAM ? beamContact(walled) : blastContact(walled);
}

// @inline
function meet(mover: i32, heedsWalls: bool): f64 {
  const contact = discContact(mover);
  return mover < Movers.straightCount || contact === Infinity ? contact : shapeContact(mover, contact, heedsWalls);
}

/** When the leg first touches a mover's hazard, or Infinity. It is never late, and early by a hair at most. */
// @inline
export function contactWith(mover: i32): f64 {
  return meet(mover, true);
}

/** Whether the leg would touch it if walls neither cut nor sheltered: so a wider leg stands for all that are within it. */
// @inline
export function mayTouch(mover: i32): bool {
  return meet(mover, false) < Infinity;
}

/** Sets the `Rim` for the start of the leg, when the mover exists, as if walls neither cut nor sheltered. */
export function faceHazard(mover: i32): void {
  if (mover < Movers.straightCount) {
    const movers = Movers.records;
    const at = MOVER_SIZE * mover;
    const x = HazardLeg.x - movers[at + X] - movers[at + VX] * HazardLeg.from;
    const y = HazardLeg.y - movers[at + Y] - movers[at + VY] * HazardLeg.from;
    setRim(x, y, movers[at + RADIUS] + HazardLeg.radius);
    return;
  }
  beginPassage(mover, HazardLeg.from);
  if (shapeField(FORM) === ARC) faceArc();
  else if (shapeField(FORM) === BEAM) faceBeam();
  else faceBlast();
}
