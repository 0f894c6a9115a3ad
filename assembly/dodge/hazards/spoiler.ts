// The hazard that a plan meets first, and the way out of its path.

import { minOf } from "../../primitives/math.ts";
import { faceHazard, paceOf } from "../../world/hazards/contact.ts";
import { endLegAt, setLeg, setLegRadius } from "../../world/hazards/leg.ts";
import { Movers } from "../../world/hazards/movers.ts";
import { NearHazards } from "../../world/hazards/nearby.ts";
import { Rim } from "../../world/hazards/passage.ts";
import { FROM, MOVER_SIZE, TO, VX, VY } from "../../world/records.ts";
import { anchorFan, Fan, leadWith } from "../fan.ts";
import { Rules } from "../rules.ts";
import { anchorOnCourse } from "../sidestep.ts";
import { Self, Trial } from "../state.ts";
import { runUntil, standAtStop, weighedContact } from "./weigh.ts";

/** A hazard lingers if it is slower than this share of the agent's top speed. */
const SLUGGISH: f64 = 0.1;

export class Spoiler {
  static mover: i32 = 0;
  static time: f64 = NaN;
  /** The way out: square to its path, on the side that the agent is on, or straight away from one that keeps pace. */
  static outX: f64 = NaN;
  static outY: f64 = NaN;
}

function meetLeg(): void {
  for (let k = 0; k < NearHazards.count; k++) {
    const contact = weighedContact(k);
    if (contact >= Spoiler.time) continue;
    Spoiler.mover = NearHazards.movers[k];
    Spoiler.time = contact;
    endLegAt(contact);
  }
}

/** Finds what the trial's plan meets first. False if it is safe. */
export function findSpoiler(): bool {
  Spoiler.time = Infinity;
  runUntil(Trial.stop);
  meetLeg();
  if (Spoiler.time === Infinity && standAtStop()) meetLeg();
  return Spoiler.time < Infinity;
}

/** Sets the `Rim` of the spoiler for the agent at true radius, at `time` on the trial's plan. */
export function faceSpoiler(time: f64): void {
  const run = minOf(time, Trial.stop);
  setLeg(Self.x + Trial.vx * run, Self.y + Trial.vy * run, 0, 0, time, time);
  setLegRadius(Self.radius);
  faceHazard(Spoiler.mover);
}

export function findWayOut(): void {
  const running = Spoiler.time > 0 && Spoiler.time <= Trial.stop;
  const passX = Movers.records[MOVER_SIZE * Spoiler.mover + VX] - (running ? Trial.vx : 0);
  const passY = Movers.records[MOVER_SIZE * Spoiler.mover + VY] - (running ? Trial.vy : 0);
  faceSpoiler(Spoiler.time);
  const direct = Spoiler.time === 0 || (passX === 0 && passY === 0);
  const side: f64 = passX * Rim.y - passY * Rim.x < 0 ? -1 : 1;
  Spoiler.outX = direct ? Rim.x : -side * passY;
  Spoiler.outY = direct ? Rim.y : side * passX;
}

/** Anchors the fan on the agent's course, with the side of the way out first; or on that way, if it has no course. */
export function aimFan(): void {
  if (anchorOnCourse()) leadWith(Fan.anchorX * Spoiler.outY - Fan.anchorY * Spoiler.outX < 0 ? -1 : 1);
  else anchorFan(Spoiler.outX, Spoiler.outY);
}

/** Whether a hazard is there now and will stay, so that waiting would not help. */
export function stays(mover: i32): bool {
  const at = MOVER_SIZE * mover;
  const lasts = Movers.records[at + FROM] === 0 && Movers.records[at + TO] === Rules.horizon;
  return lasts && paceOf(mover) < SLUGGISH * Self.speed;
}
