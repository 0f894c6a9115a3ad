// Giving way, in three layers. From afar, reciprocal avoidance bends the wish round each neighbour. At close quarters,
// where that alone jams, one of each pair has the right of way and the other backs off. And however pressed, neither
// uses more than its share of the gap between them. All of it reads only the state before the step.

import { lengthOf } from "../../geometry/segment.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { constrainTrial, excessOver, keepPlanes, Planes } from "../half-planes.ts";
import { Self, Trial } from "../state.ts";
import { Bodies } from "./bodies.ts";
import { compromise } from "./compromise.ts";
import { detour } from "./detour.ts";
import { introduceSelf, isFixed, Own } from "./encounter.ts";
import { Demands, heedNeighbours, RETREAT } from "./heed.ts";
import { findNeighbours, forgetNeighbours, Neighbours } from "./neighbours.ts";
import { Contacts, confineTrial, keepAhead, listContacts, pushWallPlanes } from "./solid.ts";

/** An agent that keeps this share of its progress does not veer. */
const UNHINDERED: f64 = 0.95;
/** The slope by which one veers that is stopped dead. Beside a wall there is one way round, and the turn is sharper. */
const VEER: f64 = 0.6;
const WALL_VEER: f64 = 1.2;
/** A slide along a wall at less than this share of the wish has no direction to trust. */
const LEAST_SLIDE: f64 = 0.05;
/** Neighbours all react to each other at once, and would overshoot. So a change takes this many seconds, or steps. */
const SMOOTHING_TIME: f64 = 0.15;
const SMOOTHING_STEPS: f64 = 4;
/** One that is overlapped by this share of the touching distance reacts at once. */
const URGENT: f64 = 0.15;
const BRAKE: f64 = 0.5;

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
  const excess = -(Trial.vx * Self.wishX + Trial.vy * Self.wishY) - RETREAT * Self.speed * Own.wishSpeed;
  if (excess > 0 && !Demands.shoved) {
    Trial.vx += (excess / Own.wishSpeed) * (Self.wishX / Own.wishSpeed);
    Trial.vy += (excess / Own.wishSpeed) * (Self.wishY / Own.wishSpeed);
  }
  limitSpeed();
  compromise();
}

/** Makes the trial the wish turned clockwise by `slope`. One that slides along a wall turns from the way that it can go. */
function turnWish(slope: f64): void {
  Trial.vx = Self.wishX;
  Trial.vy = Self.wishY;
  if (Planes.count > 0) constrainTrial(0, Planes.count);
  const slides = lengthOf(Trial.vx, Trial.vy) > LEAST_SLIDE * Own.wishSpeed;
  const x = slides ? Trial.vx : Self.wishX;
  const y = slides ? Trial.vy : Self.wishY;
  const scale = Own.wishSpeed / Math.sqrt((x * x + y * y) * (1 + slope * slope));
  Trial.vx = (x + slope * y) * scale;
  Trial.vy = (y - slope * x) * scale;
}

/**
 * The more the agent is held up, the more it bears to a fixed side, unless a wall is there. With one rule for all,
 * opposed streams form lanes and a jam turns like a roundabout.
 */
function veer(): void {
  const vx = Trial.vx;
  const vy = Trial.vy;
  limitSpeed();
  confineTrial();
  const lost = UNHINDERED - (Trial.vx * Self.wishX + Trial.vy * Self.wishY) / (Own.wishSpeed * Own.wishSpeed);
  if (lost > 0) turnWish((Planes.count > 0 ? WALL_VEER : VEER) * minOf(1, lost) * Own.zeal);
  if (lost > 0 && excessOver(0, Planes.count) === 0) {
    negotiate();
  } else {
    Trial.vx = vx;
    Trial.vy = vy;
  }
}

// @inline
function smooth(): void {
  const speed = lengthOf(Self.vx, Self.vy);
  // One that brakes for its goal would overshoot it.
  if (Demands.shoved || (speed > BRAKE * Self.speed && Own.wishSpeed < BRAKE2 * speed)) return;
  const rate = minOf(Bodies.step / SMOOTHING_TIME, 1 / SMOOTHING_STEPS);
  const kept = maxOf(0, 1 - rate - Contacts.pressure / URGENT);
  Trial.vx += kept * (Self.vx - Trial.vx);
  Trial.vy += kept * (Self.vy - Trial.vy);
}
const BRAKE2: f64 = 0.95;

/** Makes the trial the velocity that avoids the neighbours. */
function avoid(): void {
  introduceSelf();
  detour();
  heedNeighbours();
  Trial.vx = Self.wishX;
  Trial.vy = Self.wishY;
  negotiate();
  if (Demands.crossed && Own.wishSpeed > 0) veer();
  Trial.vx += Demands.partX;
  Trial.vy += Demands.partY;
  smooth();
  keepAhead();
  limitSpeed();
}

/** Bends the wish round the agent's neighbours, to one that takes it into none of them. */
export function giveWay(): void {
  if (Self.speed === 0) {
    Self.vx = 0;
    Self.vy = 0;
    forgetNeighbours();
  } else {
    findNeighbours();
  }
  listContacts(Neighbours.touchable, Neighbours.touchableCount);
  if (Neighbours.heededCount === 0 || isFixed(Self.row)) return;
  pushWallPlanes();
  avoid();
  if (Contacts.count > 0) confineTrial();
  keepPlanes(0);
  Self.wishX = Trial.vx;
  Self.wishY = Trial.vy;
}
