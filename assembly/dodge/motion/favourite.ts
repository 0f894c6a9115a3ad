// Ranks plans, and keeps the best so far.
import { SLACK } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { setLeg, setLegRadius } from "../../world/hazards/leg.ts";
import { nearbyContact, Tally, talliedDamage } from "../../world/hazards/nearby.ts";
import { Danger, narrowDanger, openDanger } from "../hazards/danger.ts";
import { Rules } from "../rules.ts";
import { Move, Self } from "../state.ts";
import { findBump } from "./bumps.ts";
import { lag, reaction } from "./chassis.ts";
import { isOpen, Verdict } from "./judge.ts";
import { END_X, END_Y, endTime, LEG_HEADING_X, LEG_HEADING_Y, LEG_SIZE, LEG_VX, LEG_VY, Legs } from "./legs.ts";

// A plan's merit is its worst flaw, plus a fraction that grows with the time until then.
const RAMS: f64 = 0;
export const TOUCHED: f64 = 1;
export const CRASHES: f64 = 2;
const BUMPS: f64 = 3;
const GRAZES: f64 = 4;
const FLAWLESS: f64 = 5;

/** A bump is to within this share of touching distance, within so many seconds. A ram is deeper, and too soon to stop. */
const BUMP_SHARE: f64 = 0.97;
const BUMP_TIME: f64 = 0.5;
const RAM_SHARE: f64 = 0.78;

const BISECTIONS: i32 = 5;

/** Register: the plan under test aims for (x, y), and unless `steps` is 0, after so many for (thenX, thenY). */
export class Scheme {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static travels: bool = false;
  static choice: i32 = 0;
  static steps: f64 = NaN;
  static thenX: f64 = NaN;
  static thenY: f64 = NaN;
  static thenTravels: bool = false;
  /** When it meets its worst flaw, so that only an earlier change of aim can mend that. */
  static flaw: f64 = NaN;
}

/** Register: the best `Scheme`. Its first step and survival are the `Move`. */
export class Favourite {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static travels: bool = false;
  static choice: i32 = 0;
  static steps: f64 = NaN;
  static thenX: f64 = NaN;
  static thenY: f64 = NaN;
  static thenTravels: bool = false;
  static headingX: f64 = NaN;
  static headingY: f64 = NaN;
  static merit: f64 = NaN;
  static culprit: i32 = 0;
  /** These only where plans are tallied: its damage, how many hazards touch it, and how soon it is clear of the first. */
  static damage: f64 = NaN;
  static touches: i32 = 0;
  static exit: f64 = NaN;
}

// @inline
function flawed(flaw: f64, time: f64): f64 {
  Scheme.flaw = time;
  return flaw + time / (2 * (Rules.horizon + Rules.step));
}

function meritOf(): f64 {
  let merit = FLAWLESS;
  if (Verdict.contact < Infinity) merit = flawed(TOUCHED, Verdict.contact);
  else if (Verdict.crash < Infinity) merit = flawed(CRASHES, Verdict.crash);
  else if (Verdict.graze < Infinity) merit = Math.floor(flawed(GRAZES, Verdict.graze));
  if (!Rules.separate || (merit <= Favourite.merit && !Verdict.tallies)) return merit;
  const stopping = reaction() + 2 * Rules.step;
  // A plan with a worse flaw is tested for a ram alone.
  if (merit >= BUMPS) {
    const bump = findBump(BUMP_SHARE, maxOf(BUMP_TIME, stopping));
    if (bump === Infinity) return merit;
    merit = flawed(BUMPS, bump);
  }
  const ram = findBump(RAM_SHARE, stopping);
  return ram < Infinity ? flawed(RAMS, ram) : merit;
}

/** Past the horizon, the plan is taken to go on and the hazards to stay as they are then. */
function isTouchedAt(time: f64): bool {
  const legs = Legs.values;
  let at = LEG_SIZE;
  while (at < Legs.last && endTime(at) < time) at += LEG_SIZE;
  const x = legs[at + END_X] + legs[at + LEG_VX] * (time - endTime(at));
  const y = legs[at + END_Y] + legs[at + LEG_VY] * (time - endTime(at));
  setLeg(x, y, 0, 0, minOf(time, Rules.horizon), minOf(time, Rules.horizon));
  setLegRadius(Self.radius);
  return nearbyContact() < Infinity;
}

/** How long after its first contact the plan is seen to be clear, if that is sooner than `limit`; else Infinity. 0 for a flash. */
function timeToExit(limit: f64): f64 {
  if (limit === 0 || (limit < Infinity && isTouchedAt(Verdict.contact + limit))) return Infinity;
  openDanger(Infinity, BISECTIONS);
  while (narrowDanger(isTouchedAt(Verdict.contact + Danger.wait)));
  return Danger.wait;
}

/** Among plans that are tallied: the least damage, then the latest contact, the fewest hazards, the quickest way clear. */
function harmsLess(merit: f64): bool {
  const damage: f64 = Rules.shaped ? talliedDamage() : 0;
  // Above 0 where the plan is the better one.
  let lead = minOf(merit, TOUCHED) - minOf(Favourite.merit, TOUCHED);
  if (lead === 0 && Math.abs(Favourite.damage - damage) > SLACK * damage) lead = Favourite.damage - damage;
  if (lead === 0) lead = merit - Favourite.merit;
  if (lead === 0) lead = Tally.count < Favourite.touches ? 1 : Tally.count > Favourite.touches ? -1 : 0;
  if (lead < 0) return false;
  const exit: f64 = Tally.count === 0 ? 0 : timeToExit(lead > 0 ? Infinity : Favourite.exit);
  if (lead === 0 && exit >= Favourite.exit) return false;
  Favourite.damage = damage;
  Favourite.touches = Tally.count;
  Favourite.exit = exit;
  Verdict.mostDamage = merit < TOUCHED ? Infinity : damage;
  Verdict.leastSurvival = Verdict.contact < Infinity ? Verdict.contact : 0;
  return true;
}

/** Makes the first leg the `Move`. */
export function adoptLegs(): void {
  const legs = Legs.values;
  Favourite.headingX = legs[LEG_SIZE + LEG_HEADING_X];
  Favourite.headingY = legs[LEG_SIZE + LEG_HEADING_Y];
  Favourite.culprit = Verdict.culprit;
  Move.vx = legs[LEG_SIZE + LEG_VX];
  Move.vy = legs[LEG_SIZE + LEG_VY];
  Move.duration = endTime(LEG_SIZE);
  Move.survival = Verdict.contact;
}

/** Makes the plan that has been rolled out the favourite if it is better. True if that ends the search. */
export function offerPlan(): bool {
  if (Verdict.tallies && !isOpen()) return false;
  const merit = meritOf();
  if (Verdict.tallies ? !harmsLess(merit) : merit <= Favourite.merit) return false;
  Favourite.x = Scheme.x;
  Favourite.y = Scheme.y;
  Favourite.travels = Scheme.travels;
  Favourite.choice = Scheme.choice;
  Favourite.steps = Scheme.steps;
  Favourite.thenX = Scheme.thenX;
  Favourite.thenY = Scheme.thenY;
  Favourite.thenTravels = Scheme.thenTravels;
  Favourite.merit = merit;
  adoptLegs();
  // Where all that touches it is there now, and gone before a change of aim could tell, no plan does better.
  const passes = Verdict.tallies && merit === TOUCHED && Verdict.lastContact === 0 && Favourite.exit < lag(Self.radius);
  return merit === FLAWLESS || passes;
}

export function forgetFavourite(): void {
  Favourite.merit = -1;
  Favourite.damage = 0;
}
