// The threats that matter to one runner, and exact tests of a leg against them.

import { firstContact } from "../geometry/contact.ts";
import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { loadThreats, Movers } from "../world/hazards/movers.ts";
import { extendRound } from "../world/pairs/extent.ts";
import { FROM, MOVER_SIZE, RADIUS, TEAM, TO, VX, VY, X, Y } from "../world/records.ts";
import { Capsule } from "./capsule.ts";
import { Lattice } from "./lattice.ts";
import { Runner, TimedLeg } from "./runner.ts";

/** A hazard is known by where its mover's record starts. */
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

/** Keeps the threats that the runner, starting at `TimedLeg`, could meet. */
export function collectHazards(threats: Table): void {
  extendRound(Runner.x, Runner.y, Runner.radius + Runner.rounding, Runner.speed);
  loadThreats(threats, Runner.horizon, 0);
  const travel = Runner.speed * Runner.horizon + Runner.rounding;
  Oncoming.all = allocI32(Movers.threatCount);
  Oncoming.live = allocI32(Movers.threatCount);
  Oncoming.near = allocI32(Movers.threatCount);
  Oncoming.count = 0;
  for (let hazard = 0; hazard < MOVER_SIZE * Movers.threatCount; hazard += MOVER_SIZE) {
    if (Runner.team >= 0 && Movers.records[hazard + TEAM] === Runner.team) continue;
    if (contactWith(hazard, 0, 0, travel) < Infinity) Oncoming.all[Oncoming.count++] = hazard;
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

/** When a runner that starts `TimedLeg` at (vx, vy), made larger by `grow`, first touches a hazard; else Infinity. */
function contactWith(hazard: i32, vx: f64, vy: f64, grow: f64): f64 {
  const records = Movers.records;
  const from = maxOf(records[hazard + FROM], TimedLeg.time);
  const to = minOf(records[hazard + TO], TimedLeg.toTime);
  if (from > to) return Infinity;
  const x = records[hazard + X] - TimedLeg.x + records[hazard + VX] * from - vx * (from - TimedLeg.time);
  const y = records[hazard + Y] - TimedLeg.y + records[hazard + VY] * from - vy * (from - TimedLeg.time);
  const reach = records[hazard + RADIUS] + Runner.radius + grow;
  const driftX = records[hazard + VX] - vx;
  const driftY = records[hazard + VY] - vy;
  // Most are far off, and this one branch is easier to predict than those of the exact test.
  const range = reach + maxOf(Math.abs(driftX), Math.abs(driftY)) * (to - from);
  if (maxOf(Math.abs(x), Math.abs(y)) > 1.001 * range) return Infinity;
  return from + firstContact(x, y, driftX, driftY, reach, 0, to - from);
}

/** Whether a hazard could touch a runner within `cells` of the start of `TimedLeg`, with one to spare, while it lasts. */
export function comesWithin(hazard: i32, cells: i32): bool {
  return contactWith(hazard, 0, 0, toFloat(cells + 1) * Lattice.cell + Runner.rounding) < Infinity;
}

/** Narrows `nearContact` to the live hazards that come within `cells`. */
export function gatherHazards(cells: i32): void {
  Oncoming.nearCount = 0;
  for (let k = 0; k < Oncoming.liveCount; k++) {
    const hazard = Oncoming.live[k];
    if (comesWithin(hazard, cells)) Oncoming.near[Oncoming.nearCount++] = hazard;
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
  let earliest = Infinity;
  for (let k = 0; k < count; k++) earliest = minOf(earliest, contactWith(hazards[k], vx, vy, 0));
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

/** Sets `Capsule` to all that a hazard touches while `TimedLeg` lasts. */
export function sweep(hazard: i32): void {
  const records = Movers.records;
  const early = maxOf(records[hazard + FROM], TimedLeg.time);
  const late = minOf(records[hazard + TO], TimedLeg.toTime);
  Capsule.x = records[hazard + X] + records[hazard + VX] * early;
  Capsule.y = records[hazard + Y] + records[hazard + VY] * early;
  Capsule.toX = records[hazard + X] + records[hazard + VX] * late;
  Capsule.toY = records[hazard + Y] + records[hazard + VY] * late;
  Capsule.radius = records[hazard + RADIUS] + Runner.radius;
}

/**
 * For a runner that is touched from the start, and stands on `TimedLeg`: puts off the hazards that hold it for as long as
 * it needs to leave them, so that the search finds a short way out that is clear of the others.
 */
export function grantGrace(): void {
  const records = Movers.records;
  let grace: f64 = 0;
  for (let k = 0; k < Oncoming.count; k++) {
    const hazard = Oncoming.all[k];
    TimedLeg.time = 0;
    TimedLeg.toTime = 0;
    // Reckoned at two thirds of its speed, as the best way out may be barred.
    while (TimedLeg.time < Runner.horizon) {
      const fled = (Runner.speed * TimedLeg.time) / 1.5;
      if (fled > records[hazard + RADIUS] + Runner.radius || contactWith(hazard, 0, 0, -fled) === Infinity) break;
      TimedLeg.time += Lattice.tick;
      TimedLeg.toTime = TimedLeg.time;
      grace = maxOf(grace, minOf(TimedLeg.time + Lattice.tick, Runner.horizon));
    }
  }
  // A hazard that appears on the runner meanwhile is taken for the next leg of a curving one.
  for (let k = 0; k < Oncoming.count; k++) {
    const hazard = Oncoming.all[k];
    TimedLeg.time = records[hazard + FROM];
    TimedLeg.toTime = TimedLeg.time;
    if (TimedLeg.time < grace && contactWith(hazard, 0, 0, 0) < Infinity) records[hazard + FROM] = grace;
  }
}
