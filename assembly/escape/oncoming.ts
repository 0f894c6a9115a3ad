// The threats that matter to one runner, and exact tests of a leg against them.

import { FULL_TURN } from "../geometry/angles.ts";
import { Turn, turnBy } from "../geometry/trig.ts";
import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../primitives/memory.ts";
import { contactWith, mayTouch, spares } from "../world/hazards/contact.ts";
import { setLeg, setLegRadius } from "../world/hazards/leg.ts";
import { Movers } from "../world/hazards/movers.ts";
import { FROM, MOVER_SIZE, RADIUS, TO, VX, VY, X, Y } from "../world/records.ts";
import { Capsule } from "./capsule.ts";
import { Lattice } from "./lattice.ts";
import { Runner, TimedLeg } from "./runner.ts";

/** The ways that a runner is taken to flee from what holds it. */
const WAYS_OUT: i32 = 16;

/** A hazard is known by its mover. */
export class Oncoming {
  static all: I32 = NO_I32;
  static count: i32 = 0;
  /** Those that are in play: all, or during the search those of one step. */
  static live: I32 = NO_I32;
  static liveCount: i32 = 0;
  /** The live ones that `nearContact` tests. */
  static near: I32 = NO_I32;
  static nearCount: i32 = 0;
}

/** Readies the test of a runner, wider by `grow`, that stands at the start of `TimedLeg` while that lasts. */
// @inline
function standWider(grow: f64): void {
  setLeg(TimedLeg.x, TimedLeg.y, 0, 0, TimedLeg.time, TimedLeg.toTime);
  setLegRadius(Runner.radius + grow + Runner.rounding);
}

/** The same, for all that is within so many `cells`, with one to spare. */
// @inline
export function standOver(cells: i32): void {
  standWider(toFloat(cells + 1) * Lattice.cell);
}

/** Keeps those of the `Movers` that the runner, starting at `TimedLeg`, could meet. */
export function collectHazards(): void {
  Oncoming.all = allocI32(Movers.threatCount);
  Oncoming.live = allocI32(Movers.threatCount);
  Oncoming.near = allocI32(Movers.threatCount);
  Oncoming.count = 0;
  standWider(Runner.speed * Runner.horizon);
  for (let hazard = 0; hazard < Movers.threatCount; hazard++) {
    if (!spares(hazard, Runner.team) && mayTouch(hazard)) Oncoming.all[Oncoming.count++] = hazard;
  }
  wakeAll();
}

/** Makes live the first `count` that were put in `Oncoming.live`. */
export function wakeListed(count: i32): void {
  Oncoming.liveCount = count;
}

export function wakeAll(): void {
  for (let k = 0; k < Oncoming.count; k++) Oncoming.live[k] = Oncoming.all[k];
  Oncoming.liveCount = Oncoming.count;
}

/** Narrows `nearContact` to the live hazards that come within `cells` of the start of `TimedLeg`. */
export function gatherHazards(cells: i32): void {
  Oncoming.nearCount = 0;
  standOver(cells);
  for (let k = 0; k < Oncoming.liveCount; k++) {
    const hazard = Oncoming.live[k];
    if (mayTouch(hazard)) Oncoming.near[Oncoming.nearCount++] = hazard;
  }
}

/** For a leg that is known to be safe. */
export function gatherNone(): void {
  Oncoming.nearCount = 0;
}

function earliestContact(hazards: I32, count: i32): f64 {
  const span = TimedLeg.toTime - TimedLeg.time;
  const vx = span > 0 ? (TimedLeg.toX - TimedLeg.x) / span : 0;
  const vy = span > 0 ? (TimedLeg.toY - TimedLeg.y) / span : 0;
  setLeg(TimedLeg.x, TimedLeg.y, vx, vy, TimedLeg.time, TimedLeg.toTime);
  setLegRadius(Runner.radius);
  let earliest = Infinity;
  for (let k = 0; k < count; k++) earliest = minOf(earliest, contactWith(hazards[k]));
  return earliest;
}

/** The first contact of `TimedLeg` with a gathered hazard, or Infinity. */
export function nearContact(): f64 {
  return earliestContact(Oncoming.near, Oncoming.nearCount);
}

/** The first contact of `TimedLeg` with a live hazard, or Infinity. */
export function legContact(): f64 {
  return earliestContact(Oncoming.live, Oncoming.liveCount);
}

/** Sets `Capsule` to all that a straight shot touches while `TimedLeg` lasts. */
export function sweep(hazard: i32): void {
  const records = Movers.records;
  const at = MOVER_SIZE * hazard;
  const young = maxOf(records[at + FROM], TimedLeg.time);
  const old = minOf(records[at + TO], TimedLeg.toTime);
  Capsule.x = records[at + X] + records[at + VX] * young;
  Capsule.y = records[at + Y] + records[at + VY] * young;
  Capsule.toX = records[at + X] + records[at + VX] * old;
  Capsule.toY = records[at + Y] + records[at + VY] * old;
  Capsule.radius = records[at + RADIUS] + Runner.radius;
}

/** Whether a hazard touches a runner at `time` that has `fled` so far from where it is, whichever way. */
function holds(hazard: i32, time: f64, fled: f64): bool {
  for (let way = 0; way < WAYS_OUT; way++) {
    turnBy((FULL_TURN * toFloat(way)) / toFloat(WAYS_OUT));
    setLeg(Runner.x + fled * Turn.cos, Runner.y + fled * Turn.sin, 0, 0, time, time);
    if (contactWith(hazard) === Infinity) return false;
  }
  return true;
}

/**
 * For a runner that is touched from the start: puts off the hazards that hold it for as long as it needs to leave them,
 * so that the search finds a short way out that is clear of the others.
 */
export function grantGrace(): void {
  let grace: f64 = 0;
  setLegRadius(Runner.radius);
  for (let k = 0; k < Oncoming.count; k++) {
    // Reckoned at two thirds of its speed, as the best way out may be barred.
    for (let time: f64 = 0; time < Runner.horizon && holds(Oncoming.all[k], time, (Runner.speed * time) / 1.5); ) {
      time += Lattice.tick;
      grace = maxOf(grace, minOf(time + Lattice.tick, Runner.horizon));
    }
  }
  // A hazard that appears on the runner meanwhile is taken for the next leg of a curving one.
  for (let k = 0; k < Oncoming.count; k++) {
    const from = MOVER_SIZE * Oncoming.all[k] + FROM;
    if (Movers.records[from] < grace && holds(Oncoming.all[k], Movers.records[from], 0)) Movers.records[from] = grace;
  }
}
