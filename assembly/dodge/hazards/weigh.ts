// What one heading comes to among hazards. Shapes cast no simple shadows, so stops are sampled, latest first, and each is
// given up as soon as it is worse than the best plan so far. Between two that different hazards rule out, a gap is sought.

import { SLACK } from "../../geometry/tolerances.ts";
import { minInt, minOf, toFloat } from "../../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../../primitives/memory.ts";
import { contactWith, sweepsConvex } from "../../world/hazards/contact.ts";
import { setLeg, setLegRadius } from "../../world/hazards/leg.ts";
import { beginTally, damageOf, NearHazards, Tally, tallyContact } from "../../world/hazards/nearby.ts";
import { Rules } from "../rules.ts";
import { Self, Trial } from "../state.ts";

const STOPS: i32 = 10;
const BISECTIONS: i32 = 3;

/** Register: what a plan has to match. */
export class Harm {
  static damage: f64 = NaN;
  static survival: f64 = NaN;
  /** At that damage, no sooner contact will do. */
  static soonest: f64 = NaN;
}

/** For each of the `NearHazards`. */
export class Weights {
  /** The agent's radius against it. */
  static radii: F64 = NO_F64;
  static damages: F64 = NO_F64;
  /** Its first contact with the trial's run. */
  static runs: F64 = NO_F64;
  /** When it is sure to have touched an agent that stops after one step, on any heading; negative until needed. */
  static dooms: F64 = NO_F64;
}

class Stops {
  /** No plan that runs this long will do. */
  static bound: f64 = NaN;
  static remaining: i32 = 0;
  /** The one of the `NearHazards` that ruled out the last stop, and most likely rules out the next. */
  static culprit: i32 = 0;
  /** The last stop that was ruled out by one hazard alone, and by which; negative if the last was not. */
  static above: f64 = NaN;
  static aboveCulprit: i32 = 0;
}

export function reserveWeights(count: i32): void {
  Weights.radii = allocF64(count);
  Weights.damages = allocF64(count);
  Weights.runs = allocF64(count);
  Weights.dooms = allocF64(count);
}

/** Weighs all of the `NearHazards` at their own damage and at this radius, and asks for a plan that touches none. */
export function weighAt(radius: f64): void {
  for (let k = 0; k < NearHazards.count; k++) {
    Weights.radii[k] = radius;
    Weights.dooms[k] = -1;
    Weights.damages[k] = damageOf(NearHazards.movers[k]);
  }
  Stops.culprit = 0;
  Harm.damage = 0;
  Harm.survival = Infinity;
  Harm.soonest = Infinity;
}

/** Whether that is less damage than `Harm`, or as much and no sooner, to within rounding. */
// @inline
function isNoWorse(damage: f64, contact: f64): bool {
  if (damage < Harm.damage * (1 - SLACK)) return true;
  return damage <= Harm.damage * (1 + SLACK) && contact >= Harm.soonest;
}

/** The leg's first contact with one of the `NearHazards`. */
export function weighedContact(k: i32): f64 {
  setLegRadius(Weights.radii[k]);
  return contactWith(NearHazards.movers[k]);
}

/** Sets the leg to the trial's run, until `stop`. */
// @inline
export function runUntil(stop: f64): void {
  setLeg(Self.x, Self.y, Trial.vx, Trial.vy, 0, minOf(stop, Rules.horizon));
}

/** Sets the leg to standing at the trial's stop. False if that is not before the horizon. */
// @inline
export function standAtStop(): bool {
  setLeg(Self.x + Trial.vx * Trial.stop, Self.y + Trial.vy * Trial.stop, 0, 0, Trial.stop, Rules.horizon);
  return Trial.stop < Rules.horizon;
}

/** Whether a hazard that rules out one stop does the earliest too, and so, if its sweep is convex, all between. */
function rulesOutAll(k: i32): bool {
  if (!sweepsConvex(NearHazards.movers[k])) return false;
  if (Weights.dooms[k] < 0) {
    const core = Weights.radii[k] - Self.speed * Rules.step;
    setLeg(Self.x, Self.y, 0, 0, Rules.step, Rules.horizon);
    setLegRadius(core);
    Weights.dooms[k] = core < 0 ? Infinity : contactWith(NearHazards.movers[k]);
  }
  if (Weights.dooms[k] < Infinity && !isNoWorse(Weights.damages[k], Weights.dooms[k])) return true;
  Trial.stop = Rules.step;
  standAtStop();
  const contact = weighedContact(k);
  return contact < Infinity && !isNoWorse(Weights.damages[k], contact);
}

/** The `turn`th of the `NearHazards` to test: the culprit changes places with the first. */
// @inline
function inTurn(turn: i32, culprit: i32): i32 {
  return turn === 0 ? culprit : turn === culprit ? 0 : turn;
}

/** Starts on the stops of the measured trial. */
export function openStops(): void {
  const culprit = Stops.culprit;
  Stops.bound = Infinity;
  Stops.aboveCulprit = -1;
  Stops.remaining = STOPS + 1;
  runUntil(Trial.limit);
  for (let turn = 0; turn < NearHazards.count; turn++) {
    const k = inTurn(turn, culprit);
    const contact = weighedContact(k);
    Weights.runs[k] = contact;
    if (contact === Infinity || isNoWorse(Weights.damages[k], contact)) continue;
    Stops.bound = Stops.above = contact;
    Stops.culprit = Stops.aboveCulprit = k;
    if (contact <= Rules.step || rulesOutAll(k)) {
      Stops.remaining = 0;
      return;
    }
    runUntil(contact);
  }
}

// What `weighStop` finds, unless it is one of the `NearHazards` that rules the stop out all by itself.
const NO_WORSE: i32 = -2;
const WORSE_IN_SUM: i32 = -1;

/** Weighs the trial, stopping at `stop`, against `Harm`. If it is no worse, the `Tally` is that of its whole plan. */
function weighStop(stop: f64): i32 {
  Trial.stop = stop;
  beginTally();
  for (let k = 0; k < NearHazards.count; k++) {
    if (Weights.runs[k] <= Trial.stop) tallyContact(NearHazards.movers[k], Weights.runs[k], Weights.damages[k]);
  }
  if (!isNoWorse(Tally.damage, Tally.contact)) return WORSE_IN_SUM;
  if (!standAtStop()) return NO_WORSE;
  for (let turn = 0; turn < NearHazards.count; turn++) {
    const k = inTurn(turn, Stops.culprit);
    if (Weights.runs[k] <= Trial.stop) continue;
    const contact = weighedContact(k);
    if (contact === Infinity) continue;
    tallyContact(NearHazards.movers[k], contact, Weights.damages[k]);
    if (isNoWorse(Tally.damage, Tally.contact)) continue;
    Stops.culprit = k;
    return isNoWorse(Weights.damages[k], contact) ? WORSE_IN_SUM : k;
  }
  return NO_WORSE;
}

/** Whether the whole run, to the trial's limit, is no worse than `Harm`. It is the first of the stops. */
export function runsWhole(): bool {
  Stops.remaining = minInt(Stops.remaining, STOPS);
  if (Stops.bound < Infinity) return false;
  Stops.above = Trial.limit;
  Stops.aboveCulprit = weighStop(Trial.limit);
  if (Stops.aboveCulprit >= 0 && rulesOutAll(Stops.aboveCulprit)) Stops.remaining = 0;
  return Stops.aboveCulprit === NO_WORSE;
}

/** Looks between a stop that one hazard rules out and a later one that another does. */
function findsGap(early: f64, earlyCulprit: i32, late: f64): bool {
  for (let round = 0; round < BISECTIONS; round++) {
    const culprit = weighStop(0.5 * (early + late));
    if (culprit === NO_WORSE) return true;
    if (culprit === earlyCulprit) early = Trial.stop;
    else late = Trial.stop;
    // Where the two overlap, the earlier takes the blame, and there is no gap to lose.
    Stops.culprit = earlyCulprit;
  }
  return false;
}

/** Moves the trial's stop on to the next that is no worse than `Harm`. False when there is none. */
export function nextStop(): bool {
  if (Stops.remaining > STOPS && runsWhole()) return true;
  const span = minOf(Stops.bound, Trial.limit) - Rules.step;
  if (span <= 0 || (Trial.vx === 0 && Trial.vy === 0)) return false;
  while (Stops.remaining > 0) {
    Stops.remaining--;
    const stop = Rules.step + (span * (toFloat(Stops.remaining) + 0.5)) / toFloat(STOPS);
    const above = Stops.above;
    const aboveCulprit = Stops.aboveCulprit;
    const culprit = weighStop(stop);
    Stops.above = stop;
    Stops.aboveCulprit = culprit;
    if (culprit === NO_WORSE) return true;
    if (culprit < 0 || culprit === aboveCulprit) continue;
    if (rulesOutAll(culprit)) Stops.remaining = 0;
    if (aboveCulprit >= 0 && findsGap(stop, culprit, above)) return true;
  }
  return false;
}
