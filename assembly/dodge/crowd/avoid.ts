// The velocity that avoids the neighbours, made up of all that they ask. It promises nothing: solid.ts does.

import { lengthOf } from "../../geometry/segment.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { constrainTrial, excessOver, Planes } from "../half-planes.ts";
import { Rules } from "../rules.ts";
import { Self, Trial } from "../state.ts";
import { compromise } from "./compromise.ts";
import { RETREAT } from "./etiquette.ts";
import { foreseeCollisions } from "./foresee.ts";
import { pressNeighbours } from "./press.ts";
import { confineTrial, keepAhead, Squeeze } from "./solid.ts";
import { clearBacking, Demands, Neighbours, Own } from "./state.ts";

/** An agent that keeps this share of its progress does not veer. */
const UNHINDERED: f64 = 0.95;
/** The slope by which one veers that is stopped dead. */
const VEER: f64 = 0.7;
/** One that moves sideways at this share of its wish veers no more, or a formation would swirl round its places. */
const SWIRL: f64 = 0.42;
/** A slide along a wall at less than this share of the wish has no direction to trust. */
const LEAST_SLIDE: f64 = 0.05;
/** Neighbours all react to each other at once, and would overshoot. So a change takes this many seconds, or steps. */
const SMOOTHING_TIME: f64 = 0.135;
const SMOOTHING_STEPS: f64 = 3.5;
/** So many steps more at top speed. One that eases into its place cannot afford them. */
const CRUISING_STEPS: f64 = 2.5;
/** Less of it is smoothed under a shove, and none by an overlap of this share of the touching distance. */
const SHOVED_HASTE: f64 = 0.3;
const URGENT_DEPTH: f64 = 0.15;
/** Braking is not smoothed down to this share of top speed, so that agents do not overshoot their places. */
const CRAWL: f64 = 0.1;
/** One that its neighbours hold to this share of its top speed stands. */
const STILL: f64 = 0.01;

/** The way that walls let the agent go, of all that it wishes. */
class Slide {
  static x: f64 = NaN;
  static y: f64 = NaN;
}

// @inline
function limitSpeed(): void {
  const speed2 = Trial.vx * Trial.vx + Trial.vy * Trial.vy;
  if (speed2 <= Self.speed * Self.speed) return;
  const cut = Self.speed / Math.sqrt(speed2);
  Trial.vx *= cut;
  Trial.vy *= cut;
}

/** Takes the trial as what the agent wants, and makes it the best velocity given what its neighbours ask. */
function negotiate(): void {
  Trial.vx += Demands.backX;
  Trial.vy += Demands.backY;
  // A walker yields by stopping or stepping aside. Backing away at speed would send waves through the crowd.
  const retreat = (RETREAT + Demands.shoved) * Self.speed;
  const excess = -(Trial.vx * Self.wishX + Trial.vy * Self.wishY) - retreat * Own.wishSpeed;
  if (excess > 0) {
    Trial.vx += (excess / Own.wishSpeed) * (Self.wishX / Own.wishSpeed);
    Trial.vy += (excess / Own.wishSpeed) * (Self.wishY / Own.wishSpeed);
  }
  limitSpeed();
  compromise();
}

/**
 * The more the agent is held up, the more it bears to a fixed side, unless a wall is there. With one rule for all,
 * opposed streams form lanes and a jam turns like a roundabout.
 */
function veer(): void {
  // One that slides along a wall turns from the way that it can go.
  const slide = lengthOf(Slide.x, Slide.y);
  const slides = slide > LEAST_SLIDE * Own.wishSpeed;
  const perWish = 1 / Own.wishSpeed;
  const x = slides ? Slide.x / slide : Self.wishX * perWish;
  const y = slides ? Slide.y / slide : Self.wishY * perWish;
  const will = 1 - Math.abs(Self.vx * y - Self.vy * x) * perWish * (1 / SWIRL);
  if (will <= 0) return;
  const vx = Trial.vx;
  const vy = Trial.vy;
  limitSpeed();
  confineTrial();
  const lost = minOf(1, UNHINDERED - (Trial.vx * Self.wishX + Trial.vy * Self.wishY) * perWish * perWish);
  const slope = VEER * lost * will * Own.zeal * Demands.crossed;
  const scale = Own.wishSpeed / Math.sqrt(1 + slope * slope);
  Trial.vx = (x + slope * y) * scale;
  Trial.vy = (y - slope * x) * scale;
  if (lost > 0 && excessOver(0, Planes.count) === 0) {
    negotiate();
  } else {
    Trial.vx = vx;
    Trial.vy = vy;
  }
}

/** Moves the trial most of the way back to the present velocity. */
// @inline
function smooth(): void {
  const speed = lengthOf(Self.vx, Self.vy);
  const wanted = lengthOf(Trial.vx, Trial.vy);
  if (maxOf(speed, wanted) < STILL * Self.speed) {
    if (Trial.vx === Self.wishX && Trial.vy === Self.wishY) return;
    Trial.vx = 0;
    Trial.vy = 0;
    return;
  }
  const steps = SMOOTHING_STEPS + (CRUISING_STEPS * Own.wishSpeed) / Self.speed;
  const rate = minOf(Rules.step * (1 / SMOOTHING_TIME), 1 / steps);
  const kept = maxOf(0, 1 - rate - Squeeze.depth * (1 / URGENT_DEPTH) - SHOVED_HASTE * Demands.shoved);
  const braked = minOf(1, maxOf(maxOf(Own.wishSpeed, CRAWL * Self.speed), wanted) / speed);
  Trial.vx += kept * (braked * Self.vx - Trial.vx);
  Trial.vy += kept * (braked * Self.vy - Trial.vy);
}

/** Makes the trial the velocity that avoids the `Encounters`. The planes on the stack are those of walls. */
// @inline
export function avoid(): void {
  if (Neighbours.closeCount > 0) pressNeighbours();
  else clearBacking();
  foreseeCollisions();
  Trial.vx = Self.wishX;
  Trial.vy = Self.wishY;
  // Two at the jambs of a door would otherwise each step aside into the wall, and wait for the other for ever.
  if (Planes.count > 0) constrainTrial(0, Planes.count);
  Slide.x = Trial.vx;
  Slide.y = Trial.vy;
  negotiate();
  if (Demands.crossed > 0 && Own.wishSpeed > 0) veer();
  Trial.vx += Demands.partX;
  Trial.vy += Demands.partY;
  smooth();
  keepAhead();
  limitSpeed();
}
