// A plan against the threats. A run of legs is first tested as its chord, widened to hold them all, and only what comes
// near that is tested leg by leg.
import { BLUR, SLACK, VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { contactWith, mayTouch } from "../../world/hazards/contact.ts";
import { endLegAt, HazardLeg, setLeg, setLegRadius } from "../../world/hazards/leg.ts";
import { Movers } from "../../world/hazards/movers.ts";
import { damageOf, Tally, tallyContact } from "../../world/hazards/nearby.ts";
import { gatherNear } from "../heading.ts";
import { NEAR_VX, NEAR_VY, NEAR_X, NEAR_Y, Near, nearAt, TOUCH } from "../near.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";
import { END_X, END_Y, endTime, LEG_SIZE, LEG_VX, LEG_VY, Legs, sagOf, setChord } from "./legs.ts";
import { listSuspects } from "./suspects.ts";

/** A body that is inside a threat's margin already halves it until it is not, or so many times and then gives it up. */
const HALVINGS: i32 = 4;

/** Register: when the plan, as far as it has been judged, first goes wrong in each way; else Infinity. */
export class Verdict {
  /** It is touched, by this mover. */
  static contact: f64 = NaN;
  static culprit: i32 = 0;
  /** It comes within the margin of a threat. */
  static graze: f64 = NaN;
  /** It cannot brake, and meets a wall or the bounds. */
  static crash: f64 = NaN;
  /** Whether every contact goes to the `Tally`. Otherwise a plan is dropped at its first. */
  static tallies: bool = false;
  /** Then, the last of those contacts. */
  static lastContact: f64 = NaN;
  /** A plan is dropped once it has taken more than this damage, or as much with a sooner contact than this. */
  static mostDamage: f64 = NaN;
  static leastSurvival: f64 = NaN;
}

/** From now on, plans are judged to their ends. */
export function tallyAll(): void {
  Verdict.tallies = true;
  Verdict.mostDamage = Infinity;
  Verdict.leastSurvival = 0;
}

/** Whether the rest of the plan still matters. */
// @inline
export function isOpen(): bool {
  if (!Verdict.tallies) return Verdict.contact === Infinity;
  if (Tally.damage < Verdict.mostDamage * (1 - SLACK)) return true;
  return Tally.damage <= Verdict.mostDamage * (1 + SLACK) && Verdict.contact >= Verdict.leastSurvival;
}

class Docket {
  /** The body's radius with its margin, against each of `Near.movers`. */
  static rooms: F64 = NO_F64;
  static suspects: I32 = NO_I32;
  /** For each suspect, the first and last time at which it can be near the chord. */
  static windows: F64 = NO_F64;
}

export function reserveDocket(count: i32): void {
  Docket.rooms = allocF64(count);
  Docket.suspects = allocI32(count + 1);
  Docket.windows = allocF64(2 * count);
}

/** Makes `Near.movers` the threats to judge by. */
export function openDocket(): void {
  const close = gatherNear();
  Docket.rooms.fill(Self.radius + Self.margin, 0, Near.count);
  setLeg(Self.x, Self.y, 0, 0, 0, 0);
  for (let k = 0; k < Near.count && close; k++) {
    let margin = Self.margin;
    for (let round = 0; margin > 0; round++) {
      setLegRadius(Self.radius + margin);
      if (contactWith(Near.movers[k]) === Infinity) break;
      margin = round < HALVINGS ? margin / 2 : 0;
    }
    Docket.rooms[k] = Self.radius + margin;
  }
}

/** Tests the legs after `from`, up to `to`, against one of the suspects. */
// @inline
function meetLegs(from: i32, to: i32, suspect: i32): void {
  const legs = Legs.values;
  const k = Docket.suspects[suspect];
  const mover = Near.movers[k];
  const until = minOf(Verdict.tallies ? Infinity : Verdict.contact, Docket.windows[2 * suspect + 1]);
  while (from < to && endTime(from + LEG_SIZE) < Docket.windows[2 * suspect]) from += LEG_SIZE;
  for (let at = from; at < to && endTime(at) <= until; at += LEG_SIZE) {
    const next = at + LEG_SIZE;
    const end = minOf(endTime(next), Rules.horizon);
    setLeg(legs[at + END_X], legs[at + END_Y], legs[next + LEG_VX], legs[next + LEG_VY], endTime(at), end);
    setLegRadius(Docket.rooms[k]);
    const graze = contactWith(mover);
    if (graze === Infinity) continue;
    Verdict.graze = minOf(Verdict.graze, graze);
    setLegRadius(Self.radius);
    const contact = contactWith(mover);
    if (contact === Infinity) continue;
    if (contact < Verdict.contact) Verdict.culprit = mover;
    Verdict.contact = minOf(Verdict.contact, contact);
    Verdict.lastContact = maxOf(Verdict.lastContact, contact);
    if (Verdict.tallies) tallyContact(mover, contact, Rules.shaped ? damageOf(mover) : 0);
    return;
  }
}

/** When the near threat at `at` is level with the chord, give or take their reach. NaN, for always, if it keeps pace. */
// @inline
function findWindow(at: i32, window: i32): void {
  const near = Near.pairs;
  const x = near[at + NEAR_X] - (HazardLeg.x - Self.x - HazardLeg.vx * HazardLeg.from);
  const y = near[at + NEAR_Y] - (HazardLeg.y - Self.y - HazardLeg.vy * HazardLeg.from);
  const vx = HazardLeg.vx - near[at + NEAR_VX];
  const vy = HazardLeg.vy - near[at + NEAR_VY];
  const speed2 = vx * vx + vy * vy;
  const perSpeed2: f64 = speed2 > VANISHING * VANISHING ? 1 / speed2 : NaN;
  const reach = near[at + TOUCH] + HazardLeg.radius - Self.radius + BLUR * (Math.abs(x) + Math.abs(y));
  const along = x * vx + y * vy;
  const spread = reach * (Math.abs(vx) + Math.abs(vy));
  Docket.windows[window] = (along - spread) * perSpeed2;
  Docket.windows[window + 1] = (along + spread) * perSpeed2;
}

/** Adds the legs after `from`, up to `to`, to the `Verdict`. */
export function judgeLegs(from: i32, to: i32): void {
  const suspects = Docket.suspects;
  if (from === to || Near.count === 0) return;
  setChord(from, to);
  const sag = sagOf(from, to);
  const size = Math.abs(Self.x) + Math.abs(Self.y) + Self.radius + Self.speed * HazardLeg.to;
  endLegAt(minOf(HazardLeg.to, Rules.horizon));
  setLegRadius(Self.radius + Self.margin + sag + BLUR * size);
  let count = 0;
  for (let k = 0, found = listSuspects(suspects); k < found; k++) {
    const mover = Near.movers[suspects[k]];
    if (mover >= Movers.straightCount && !mayTouch(mover)) continue;
    findWindow(nearAt(suspects[k]), 2 * count);
    suspects[count++] = suspects[k];
  }
  for (let k = 0; k < count; k++) meetLegs(from, to, k);
}
