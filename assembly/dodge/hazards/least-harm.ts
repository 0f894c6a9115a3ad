// The search with no margin: for a safe plan, else for the least damage, the latest first contact and the quickest way clear.

import { SLACK } from "../../geometry/tolerances.ts";
import { maxOf } from "../../primitives/math.ts";
import { setLeg, setLegRadius } from "../../world/hazards/leg.ts";
import { beginTally, NearHazards, Tally, tallyContact, tallyLeg } from "../../world/hazards/nearby.ts";
import { anchorFan, nextHeading, openFan } from "../fan.ts";
import { measureRun } from "../obstacles.ts";
import { Rules } from "../rules.ts";
import { fitHeading } from "../slide.ts";
import { adoptTrial, Move, recallMove, Self, setTrial, Trial } from "../state.ts";
import { isDashing } from "./evade.ts";
import { isTouchedAfter, timeInDanger } from "./exit.ts";
import { findSpoiler, findWayOut, Spoiler, stays } from "./spoiler.ts";
import {
  Harm,
  nextStop,
  openStops,
  runsWhole,
  runUntil,
  standAtStop,
  Weights,
  weighAt,
  weighedContact,
} from "./weigh.ts";

const COARSE_HEADINGS: i32 = 16;
/** Of plans that are hit alike, a later one is taken only if it is in danger for less than this share as long. */
const QUICKER: f64 = 0.98;

class Plight {
  /** How long the `Move` is in danger; negative until that is needed. */
  static danger: f64 = NaN;
  /** The damage of what touches the agent now, as it is weighed; negative if nothing does. */
  static taken: f64 = NaN;
}

/** Tallies the trial's whole plan at true radii and damages, and makes it the `Move`. */
export function adoptTallied(): void {
  beginTally();
  setLegRadius(Self.radius);
  runUntil(Trial.stop);
  tallyLeg();
  if (standAtStop()) tallyLeg();
  Trial.contact = Tally.contact;
  adoptTrial();
}

function holdToTally(): void {
  Harm.damage = Tally.damage;
  Harm.survival = Tally.contact;
  Harm.soonest = Tally.contact * (1 - SLACK);
  Plight.danger = -1;
}

function dangerOfMove(): f64 {
  if (Plight.danger < 0) Plight.danger = timeInDanger(Harm.survival, Move.vx, Move.vy, Move.duration);
  return Plight.danger;
}

/** A quick look at whether the trial, stopping at `stop`, could be out of danger sooner than the move. */
function mayBeQuicker(stop: f64): bool {
  const danger = dangerOfMove();
  if (danger === 0) {
    // No way out of a flash is quicker, so from now on plans that are hit alike need not be weighed.
    Harm.soonest = Harm.survival * (1 + SLACK);
    return false;
  }
  return danger === Infinity || !isTouchedAfter(Harm.survival, QUICKER * danger, Trial.vx, Trial.vy, stop);
}

/** Makes the tallied trial, which is no worse than the move, the move if it is better. */
function offer(): void {
  const alike = Tally.damage >= Harm.damage * (1 - SLACK) && Tally.contact <= Harm.survival * (1 + SLACK);
  let danger: f64 = -1;
  if (alike) {
    if (!mayBeQuicker(Trial.stop)) return;
    danger = timeInDanger(Harm.survival, Trial.vx, Trial.vy, Trial.stop);
    if (danger >= QUICKER * Plight.danger) return;
  }
  holdToTally();
  Plight.danger = danger;
  Trial.contact = Tally.contact;
  adoptTrial();
}

/** Tries each stop of the measured trial. True once the move is safe. */
function lessenHarm(): bool {
  // Where the move meets nothing more than has touched it already, only a quicker way out can be better.
  if (Harm.damage <= Plight.taken && !mayBeQuicker(Trial.limit)) return false;
  for (openStops(); Harm.survival < Infinity && nextStop(); ) {
    offer();
    if (Tally.damage <= Plight.taken) break;
  }
  return Harm.survival === Infinity;
}

function tryVelocity(vx: f64, vy: f64): bool {
  setTrial(vx, vy, Rules.longest);
  measureRun();
  return Trial.limit >= Rules.step && lessenHarm();
}

function tryFan(headings: i32, between: bool): bool {
  openFan(headings, between);
  while (nextHeading()) if (fitHeading() && lessenHarm()) return true;
  return false;
}

function tryAll(): void {
  // Of ways out that are alike the first is kept, so one that is touched holds its course, and does not dawdle on its wish.
  const touched = Plight.taken >= 0;
  if ((!touched || isDashing()) && tryVelocity(Self.vx, Self.vy)) return;
  if (tryVelocity(0, 0) || (!touched && tryVelocity(Self.wishX, Self.wishY))) return;
  anchorFan(Spoiler.outX, Spoiler.outY);
  if (tryFan(COARSE_HEADINGS, false)) return;
  // One that meets nothing but what has touched it has no narrow escape to look for.
  if (!tryFan(COARSE_HEADINGS, true) && Harm.damage > Plight.taken) tryFan(2 * COARSE_HEADINGS, true);
}

/** A last look, between all the headings so far, for a plan that is safe. Asking for no less, it costs little. */
function threadNeedle(): void {
  weighAt(Self.radius);
  openFan(4 * COARSE_HEADINGS, true);
  while (nextHeading()) {
    if (!fitHeading()) continue;
    openStops();
    if (!nextStop()) continue;
    adoptTrial();
    return;
  }
}

/** Sets `Plight.taken`, and gives the greatest damage among what touches the agent now. */
function weighHolders(): f64 {
  let worst: f64 = 0;
  beginTally();
  setLeg(Self.x, Self.y, 0, 0, 0, 0);
  for (let k = 0; k < NearHazards.count; k++) {
    if (weighedContact(k) > 0) continue;
    tallyContact(NearHazards.movers[k], 0, Weights.damages[k]);
    worst = maxOf(worst, Weights.damages[k]);
  }
  Plight.taken = Tally.count > 0 ? Tally.damage : -1;
  return worst;
}

/**
 * Amid fires that overlap, the least damage is to stay in the one that burns already, for ever. So where that leaves the
 * agent in danger past the horizon, fires that stay, and are no worse than its `worst`, count for nothing on the way out.
 */
function wadeOut(worst: f64): void {
  for (let k = 0; k < NearHazards.count; k++) {
    if (Weights.damages[k] <= worst && stays(NearHazards.movers[k])) Weights.damages[k] = 0;
  }
  weighHolders();
  // The move is weighed anew.
  recallMove();
  Trial.limit = Move.duration;
  openStops();
  if (runsWhole()) holdToTally();
  tryAll();
}

/** Starts a search from the `Move`, which is tallied. */
function beginLessening(): f64 {
  weighAt(Self.radius);
  holdToTally();
  return weighHolders();
}

/** Improves on the tallied `Move`, which is not safe. */
export function searchLeastHarm(): void {
  const worst = beginLessening();
  recallMove();
  findSpoiler();
  findWayOut();
  tryAll();
  if (Harm.survival === 0) {
    if (dangerOfMove() >= Rules.horizon) wadeOut(worst);
  } else if (Harm.survival < Infinity) {
    threadNeedle();
  }
}

/** The same, with no choice but where to stop on the measured trial. */
export function searchStops(): void {
  beginLessening();
  lessenHarm();
}
