// The search for a plan that is safe with the margin, in the order of search.ts: nearest the wish and the present first.

import { lengthOf } from "../../geometry/segment.ts";
import { minOf } from "../../primitives/math.ts";
import { setLeg } from "../../world/hazards/leg.ts";
import { Movers } from "../../world/hazards/movers.ts";
import { NearHazards } from "../../world/hazards/nearby.ts";
import { Rim } from "../../world/hazards/passage.ts";
import { MOVER_SIZE, VX, VY, X, Y } from "../../world/records.ts";
import { nextHeading, openFan } from "../fan.ts";
import { accept, acceptedAny, forgetAccepted, isMorePolite } from "../manners.ts";
import { measureRun } from "../obstacles.ts";
import { Rules } from "../rules.ts";
import { FORWARDS, nextDetour, ON_COURSE, openDetours, slideAlong } from "../skirt.ts";
import { fitHeading } from "../slide.ts";
import { adoptTrial, Self, setTrial, Trial } from "../state.ts";
import { aimFan, faceSpoiler, findSpoiler, findWayOut, Spoiler, stays } from "./spoiler.ts";
import { nextStop, openStops, runsWhole, Weights, weighAt, weighedContact } from "./weigh.ts";

const HEADINGS: i32 = 16;
const BISECTIONS: i32 = 8;

/** Weighs the `NearHazards` with the margin, or with what is left of it from those that are closer now. False if one touches. */
export function weighWithMargin(): bool {
  weighAt(Self.radius + Self.margin);
  setLeg(Self.x, Self.y, 0, 0, 0, 0);
  for (let k = 0; k < NearHazards.count; k++) {
    if (weighedContact(k) === Infinity) continue;
    Weights.radii[k] = Self.radius;
    if (weighedContact(k) === 0) return false;
    let gain = Self.margin;
    for (let round = 0; round < BISECTIONS; round++) {
      const clear = Weights.radii[k];
      gain /= 2;
      Weights.radii[k] = clear + gain;
      if (weighedContact(k) === 0) Weights.radii[k] = clear;
    }
  }
  return true;
}

/** Tries the measured trial: the whole run, and `stopping` on it too. True when that ends the search. */
function consider(stopping: bool): bool {
  if (Trial.limit < Rules.step || !isMorePolite()) return false;
  openStops();
  Trial.contact = Infinity;
  return (stopping ? nextStop() : Trial.limit >= Rules.horizon && runsWhole()) && accept();
}

function considerVelocity(vx: f64, vy: f64): bool {
  setTrial(vx, vy, Rules.longest);
  measureRun();
  return consider(true);
}

/**
 * Turns a slide along a rim, which lies along (inX, inY), to go the way that it would round a disc with the spoiler's
 * centre. On a flat side, the wish alone would bring the agent to rest in front of its goal.
 */
function slideAboutCentre(inX: f64, inY: f64, driftX: f64, driftY: f64): void {
  const vx = Trial.vx;
  const vy = Trial.vy;
  const x = Movers.records[MOVER_SIZE * Spoiler.mover + X] - Self.x;
  const y = Movers.records[MOVER_SIZE * Spoiler.mover + Y] - Self.y;
  const distance = lengthOf(x, y);
  if (!(x * inX + y * inY > 0 && slideAlong(x / distance, y / distance, 0, driftX, driftY))) return;
  const more =
    (x * (Trial.vy - driftY) - y * (Trial.vx - driftX)) / distance - (inX * (vy - driftY) - inY * (vx - driftX));
  const cut = minOf(1, Self.speed / lengthOf(vx - more * inY, vy + more * inX));
  setTrial((vx - more * inY) * cut, (vy + more * inX) * cut, Rules.longest);
}

/** Gets round a spoiler that stays, once at its rim, as skirt.ts does round a disc. */
function skirt(): bool {
  const driftX = Movers.records[MOVER_SIZE * Spoiler.mover + VX];
  const driftY = Movers.records[MOVER_SIZE * Spoiler.mover + VY];
  faceSpoiler(0);
  const gap = Rim.gap - (0.001 * Self.radius + 1.5 * Self.margin);
  // One that is deep in a shape is behind a wall, whose shadow has no rim to slide along.
  if (Rim.gap < 0 || !slideAlong(-Rim.x, -Rim.y, gap, driftX, driftY)) return false;
  slideAboutCentre(-Rim.x, -Rim.y, driftX, driftY);
  if (considerVelocity(Trial.vx, Trial.vy)) return true;
  aimFan();
  for (openDetours(); nextDetour(FORWARDS); ) if (consider(false)) return true;
  return false;
}

export function isDashing(): bool {
  return lengthOf(Self.vx, Self.vy) > 0.99 * Self.speed;
}

/** Whether the agent is in mid-dash, and not against its wish. Seeing the dash through is steadier. */
function dashesOnCourse(): bool {
  const along = Self.vx * Self.wishX + Self.vy * Self.wishY;
  return isDashing() && along >= ON_COURSE * Self.speed * lengthOf(Self.wishX, Self.wishY);
}

function searchFan(): bool {
  const sumX = Self.wishX + Self.vx;
  const sumY = Self.wishY + Self.vy;
  let standingDue = Self.wishX !== 0 || Self.wishY !== 0;
  aimFan();
  openFan(HEADINGS, false);
  while (nextHeading()) {
    const vx = Trial.vx;
    const vy = Trial.vy;
    if (standingDue && vx * sumX + vy * sumY <= Self.speed * Self.speed) {
      standingDue = false;
      if (considerVelocity(0, 0)) return true;
      setTrial(vx, vy, Rules.longest);
    }
    if (fitHeading() && consider(true)) return true;
  }
  return false;
}

/** After `weighWithMargin`, makes the `Move` a plan that is safe so. False if it finds none. */
export function evade(): bool {
  setTrial(Self.wishX, Self.wishY, Self.wishLimit);
  Trial.stop = Self.wishLimit;
  if (!findSpoiler()) {
    Trial.contact = Infinity;
    adoptTrial();
    return true;
  }
  findWayOut();
  forgetAccepted();
  const wishes = Self.wishX !== 0 || Self.wishY !== 0;
  if (wishes && stays(Spoiler.mover) && skirt()) return true;
  if (dashesOnCourse() && considerVelocity(Self.vx, Self.vy)) return true;
  setTrial(Self.wishX, Self.wishY, Self.wishLimit);
  return (wishes && consider(true)) || searchFan() || acceptedAny();
}
