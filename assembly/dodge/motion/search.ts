// The search for a body's plan. A plan aims for one velocity, and perhaps later for a second. The wish comes first, then
// others in the order of |v - wish|² + |v - present|², and the first plan that has no flaw ends the search.
import { LATEST_SWITCH, SWITCHES, steadinessOf } from "../../geometry/motion.ts";
import { minInt } from "../../primitives/math.ts";
import { Movers } from "../../world/hazards/movers.ts";
import { gatherNearby, leastNearbyDamage, Tally } from "../../world/hazards/nearby.ts";
import { FROM, MOVER_SIZE } from "../../world/records.ts";
import { anchorFan, leadWith, nextHeading, openFan } from "../fan.ts";
import { stays } from "../hazards/spoiler.ts";
import { Near } from "../near.ts";
import { Rules } from "../rules.ts";
import { FORWARDS } from "../skirt.ts";
import { Move, Self, Trial } from "../state.ts";
import { Chassis, lag, WALKER } from "./chassis.ts";
import { CRASHES, Favourite, forgetFavourite, offerPlan, Scheme, TOUCHED } from "./favourite.ts";
import { Guard } from "./guard.ts";
import { tallyAll, Verdict } from "./judge.ts";
import { Legs } from "./legs.ts";
import { nextChoice, Pad, padX, padY, rankChoices } from "./pad.ts";
import { rollOut } from "./roll.ts";
import { forgetTurns, leaveTurn, noteDash, repeatsDash, repeatsSwitch } from "./turns.ts";

// The rounds of the search, by the aims that they try and what may follow those.
/** Ways round a threat that will not pass, held at the wish's pace. */
const DETOUR: i32 = 0;
/** Dashes that are near the wish and lose no progress, held. */
const ONWARDS: i32 = 1;
/** Any aim, and then the wish or rest. */
const RETURN: i32 = 2;
/** Any dash, and then another. */
const SWERVE: i32 = 3;

/** A dash onwards makes this share of the wish's progress, and its squared distance from the wish is within this share of its square. */
const LEAST_PROGRESS: f64 = 0.9;
const MOST_STRAYING: f64 = 1.5;
const HEADINGS: i32 = 16;
/** A swerve is to one of so many headings, or of a pad's first pairs twice as many. */
const SWERVES: i32 = 8;

/** Rolls out and offers the plan that holds the aim (x, y). */
function tryHolding(x: f64, y: f64, travels: bool): bool {
  Scheme.x = x;
  Scheme.y = y;
  Scheme.travels = travels;
  Scheme.steps = 0;
  Scheme.flaw = 0;
  leaveTurn();
  rollOut(0, x, y, travels);
  return !Guard.refused && offerPlan();
}

function trySwitching(x: f64, y: f64, travels: bool): bool {
  if (x === Scheme.x && y === Scheme.y) return false;
  Scheme.thenX = x;
  Scheme.thenY = y;
  Scheme.thenTravels = travels;
  rollOut(Scheme.steps, x, y, travels);
  return offerPlan();
}

function trySwerves(): bool {
  const speed = Chassis.maxSpeed;
  for (let k = 0; k < minInt(Pad.count, 2 * SWERVES); k++) {
    if (trySwitching(speed * padX(k), speed * padY(k), false)) return true;
  }
  let x = Scheme.x;
  let y = Scheme.y;
  for (let k = 1; k < SWERVES && Pad.count === 0; k++) {
    const turnedX = (x - y) * Math.SQRT1_2;
    y = (x + y) * Math.SQRT1_2;
    x = turnedX;
    if (trySwitching(x, y, false)) return true;
  }
  return false;
}

/** After `tryHolding`, tries changes of aim. The latest comes first, so that each plan starts from the legs of the last. */
function trySequels(round: i32): bool {
  // What touches it only once is best left by the way that it has taken.
  if (Guard.refused || (Verdict.tallies && Tally.count < 2 && !Rules.shaped)) return false;
  const flaw = Verdict.tallies ? Verdict.lastContact : Scheme.flaw;
  let before = (Verdict.contact < Infinity ? flaw - lag(Self.radius) : flaw) / Rules.step;
  let share = LATEST_SWITCH;
  for (let k = 0; k < SWITCHES; k++, share /= 2) {
    const steps = Math.ceil(share * Legs.steps);
    if (steps >= before || steps >= Legs.steps) continue;
    before = steps;
    if (repeatsSwitch(k, steps)) continue;
    Scheme.steps = steps;
    if (round === SWERVE ? trySwerves() : trySwitching(Self.wishX, Self.wishY, true) || trySwitching(0, 0, false)) {
      return true;
    }
  }
  return false;
}

function tryDash(x: f64, y: f64, round: i32): bool {
  if (repeatsDash(x, y)) return false;
  if (tryHolding(x, y, false)) return true;
  noteDash(x, y);
  return trySequels(round);
}

function tryAim(x: f64, y: f64, round: i32): bool {
  if (round >= RETURN) return tryDash(x, y, round);
  const wish2 = Self.wishX * Self.wishX + Self.wishY * Self.wishY;
  const aim2 = x * x + y * y;
  const along = x * Self.wishX + y * Self.wishY;
  if (round === ONWARDS) {
    return (
      along > LEAST_PROGRESS * wish2 && aim2 - 2 * along + wish2 < MOST_STRAYING * wish2 && tryHolding(x, y, false)
    );
  }
  const scale: f64 = Pad.count > 0 ? 1 : Math.sqrt(wish2 / aim2);
  return along > FORWARDS * Math.sqrt(wish2 * aim2) && tryHolding(x * scale, y * scale, true);
}

/** Tries a pad's pairs; or else so many even headings at top speed, or those `between` them, and rest. */
function tryRound(headings: i32, between: bool, round: i32): bool {
  const speed = Chassis.maxSpeed;
  const steadiness = steadinessOf(Chassis.push, speed);
  const sumX = 2 * Self.wishX + steadiness * (Self.vx - Self.wishX);
  const sumY = 2 * Self.wishY + steadiness * (Self.vy - Self.wishY);
  if (!between) forgetTurns();
  if (Pad.count > 0) {
    rankChoices(sumX / 2, sumY / 2, speed);
    while (!between) {
      Scheme.choice = nextChoice();
      if (Scheme.choice < 0) break;
      if (tryAim(speed * padX(Scheme.choice), speed * padY(Scheme.choice), round)) return true;
    }
    return false;
  }
  if (round === DETOUR) anchorFan(Self.wishX, Self.wishY);
  else if (sumX !== 0 || sumY !== 0 || Chassis.kind === WALKER) anchorFan(sumX, sumY);
  else anchorFan(Chassis.headingX, Chassis.headingY);
  // The side that it is swerving to already.
  leadWith(Self.wishX * Self.vy < Self.wishY * Self.vx ? -1 : 1);
  let restDue = !between && round === RETURN;
  for (openFan(headings, between); nextHeading(); ) {
    const x = Trial.vx * (speed / Self.speed);
    const y = Trial.vy * (speed / Self.speed);
    if (restDue && x * sumX + y * sumY <= speed * speed) {
      restDue = false;
      if (tryHolding(0, 0, false) || trySequels(round)) return true;
    }
    if (tryAim(x, y, round)) return true;
  }
  return false;
}

/** Tries holding the wish. That of a pad is the nearest pair that walls allow. */
export function tryWish(): bool {
  forgetFavourite();
  Verdict.tallies = false;
  if (Pad.count === 0) return tryHolding(Self.wishX, Self.wishY, true);
  rankChoices(Self.wishX, Self.wishY, Chassis.maxSpeed);
  let flawless = false;
  do {
    Scheme.choice = nextChoice();
    Self.wishX = Chassis.maxSpeed * padX(Scheme.choice);
    Self.wishY = Chassis.maxSpeed * padY(Scheme.choice);
    flawless = tryHolding(Self.wishX, Self.wishY, true);
  } while (Guard.refused);
  return flawless;
}

/** After `tryWish`, looks for a plan that is not touched, and else for the one that lasts longest. */
export function searchPlans(): void {
  if (Verdict.graze < Infinity) {
    const choice = Scheme.choice;
    if (Move.survival < Infinity && stays(Favourite.culprit) && tryRound(2 * HEADINGS, false, DETOUR)) return;
    if (tryRound(HEADINGS, false, ONWARDS)) return;
    Scheme.choice = choice;
    tryHolding(Self.wishX, Self.wishY, true);
  }
  if (trySequels(RETURN) || tryRound(HEADINGS, false, RETURN) || Favourite.merit >= CRASHES) return;
  if (tryRound(HEADINGS, true, RETURN) || Favourite.merit >= CRASHES) return;
  if (Move.survival > 2 * lag(Self.radius)) tryRound(SWERVES, false, SWERVE);
}

/** Rolls the favourite out again, as the `Scheme`. */
export function replayFavourite(): void {
  Scheme.x = Favourite.x;
  Scheme.y = Favourite.y;
  Scheme.travels = Favourite.travels;
  Scheme.choice = Favourite.choice;
  Scheme.steps = Favourite.steps;
  Scheme.thenX = Favourite.thenX;
  Scheme.thenY = Favourite.thenY;
  Scheme.thenTravels = Favourite.thenTravels;
  tallyAll();
  rollOut(0, Scheme.x, Scheme.y, Scheme.travels);
  if (Scheme.steps > 0) rollOut(Scheme.steps, Scheme.thenX, Scheme.thenY, Scheme.thenTravels);
}

/** Whether the tallied favourite, which outlasts all other plans, harms least of them too. */
function harmsLeast(tied: bool): bool {
  if (tied && Favourite.exit > 0) return false;
  return Rules.shaped && Favourite.merit >= TOUCHED && Favourite.damage <= leastNearbyDamage();
}

/**
 * Where the favourite is touched, and lasting longest is not all that counts, tallies it. If the body `searches`, looks
 * for the plan that harms least. The favourite `outlasts` the others if `searchPlans` has chosen it.
 */
export function lessenHarm(searches: bool, outlasts: bool): void {
  // A threat that is there already, or appears all round the body, touches many plans at the same instant.
  const tied = Move.survival <= Movers.records[MOVER_SIZE * Favourite.culprit + FROM];
  if (!Rules.shaped && !tied) return;
  gatherNearby(Near.movers, 0, Near.count, Self.x, Self.y, Self.radius + Self.margin, Self.speed, -1);
  replayFavourite();
  forgetFavourite();
  if (!offerPlan() && searches && !(outlasts && harmsLeast(tied))) tryRound(HEADINGS, false, RETURN);
}
