// The threats that matter to one runner, and exact tests of a leg against them.
import { firstContact } from "../geometry/contact.ts";
import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { THREAT_RADIUS, THREAT_START, THREAT_TEAM, THREAT_VX, THREAT_VY, THREAT_X, THREAT_Y } from "../world/fields.ts";
import { threatEnd } from "../world/hazards/ending.ts";
import { Capsule } from "./capsule.ts";
import { Lattice } from "./lattice.ts";
import { Runner, TimedLeg } from "./runner.ts";

// A hazard is known by the index of its record. It is at (X, Y) at START, and dangerous from FROM to TO.
const X: i32 = 0;
const Y: i32 = 1;
const VX: i32 = 2;
const VY: i32 = 3;
const START: i32 = 4;
/** Its radius and the runner's. */
const REACH: i32 = 5;
export const FROM: i32 = 6;
export const TO: i32 = 7;
export const RECORD: i32 = 8;

export class Oncoming {
  static records: F64 = NO_F64;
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
  const records = allocF64(RECORD * threats.count);
  const travel = Runner.speed * Runner.horizon + Runner.rounding;
  Oncoming.records = records;
  Oncoming.live = allocI32(threats.count);
  Oncoming.near = allocI32(threats.count);
  Oncoming.count = 0;
  for (let row = 0; row < threats.count; row++) {
    if (Runner.team >= 0 && threats.at(THREAT_TEAM, row) === Runner.team) continue;
    const hazard = RECORD * Oncoming.count;
    records[hazard + X] = threats.at(THREAT_X, row);
    records[hazard + Y] = threats.at(THREAT_Y, row);
    records[hazard + VX] = threats.at(THREAT_VX, row);
    records[hazard + VY] = threats.at(THREAT_VY, row);
    records[hazard + START] = threats.at(THREAT_START, row);
    records[hazard + REACH] = threats.at(THREAT_RADIUS, row) + Runner.radius;
    records[hazard + FROM] = maxOf(records[hazard + START], 0);
    records[hazard + TO] = threatEnd(threats, row, Runner.horizon);
    if (contactWith(hazard, 0, 0, travel) < Infinity) Oncoming.count++;
  }
  wakeAll();
}

export function wakeAll(): void {
  for (let k = 0; k < Oncoming.count; k++) Oncoming.live[k] = RECORD * k;
  Oncoming.liveCount = Oncoming.count;
}

/** When a runner that starts `TimedLeg` at (vx, vy), made larger by `grow`, first touches a hazard; else Infinity. */
function contactWith(hazard: i32, vx: f64, vy: f64, grow: f64): f64 {
  const records = Oncoming.records;
  const from = maxOf(records[hazard + FROM], TimedLeg.time);
  const to = minOf(records[hazard + TO], TimedLeg.toTime);
  if (from > to) return Infinity;
  const age = from - records[hazard + START];
  const x = records[hazard + X] - TimedLeg.x + records[hazard + VX] * age - vx * (from - TimedLeg.time);
  const y = records[hazard + Y] - TimedLeg.y + records[hazard + VY] * age - vy * (from - TimedLeg.time);
  const reach = records[hazard + REACH] + grow;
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
  const records = Oncoming.records;
  const young = maxOf(records[hazard + FROM], TimedLeg.time) - records[hazard + START];
  const old = minOf(records[hazard + TO], TimedLeg.toTime) - records[hazard + START];
  Capsule.x = records[hazard + X] + records[hazard + VX] * young;
  Capsule.y = records[hazard + Y] + records[hazard + VY] * young;
  Capsule.toX = records[hazard + X] + records[hazard + VX] * old;
  Capsule.toY = records[hazard + Y] + records[hazard + VY] * old;
  Capsule.radius = records[hazard + REACH];
}

/**
 * For a runner that is touched from the start, and stands on `TimedLeg`: puts off the hazards that hold it for as long as
 * it needs to leave them, so that the search finds a short way out that is clear of the others.
 */
export function grantGrace(): void {
  const records = Oncoming.records;
  let grace: f64 = 0;
  for (let hazard = 0; hazard < RECORD * Oncoming.count; hazard += RECORD) {
    TimedLeg.time = 0;
    TimedLeg.toTime = 0;
    // Reckoned at two thirds of its speed, as the best way out may be barred.
    while (TimedLeg.time < Runner.horizon) {
      const fled = (Runner.speed * TimedLeg.time) / 1.5;
      if (fled > records[hazard + REACH] || contactWith(hazard, 0, 0, -fled) === Infinity) break;
      TimedLeg.time += Lattice.tick;
      TimedLeg.toTime = TimedLeg.time;
      grace = maxOf(grace, minOf(TimedLeg.time + Lattice.tick, Runner.horizon));
    }
  }
  // A hazard that appears on the runner meanwhile is taken for the next leg of a curving one.
  for (let hazard = 0; hazard < RECORD * Oncoming.count; hazard += RECORD) {
    TimedLeg.time = records[hazard + FROM];
    TimedLeg.toTime = TimedLeg.time;
    if (TimedLeg.time < grace && contactWith(hazard, 0, 0, 0) < Infinity) records[hazard + FROM] = grace;
  }
}
