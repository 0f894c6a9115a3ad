// The search for a threatened agent's move. Velocities are tried in the order of |v - wish|² + |v - present|², which
// keeps both progress and steadiness: first with the margin, then without it on ever finer fans, keeping the plan
// that lasts longest.

import { Doom, findDoom } from "./doom.ts";
import { nextHeading, openFan } from "./fan.ts";
import { testStand } from "./heading.ts";
import { accept, acceptedAny, forgetAccepted, isMorePolite, Manners } from "./manners.ts";
import { Near, ROOM, TOUCH } from "./near.ts";
import { measureRun } from "./obstacles.ts";
import { endure, runsSafely, stopsSafely, testPlan, WORTHWHILE } from "./plan.ts";
import { Rules } from "./rules.ts";
import { ANY_COURSE, DASH, findNear, WISH, widenNear } from "./shortlist.ts";
import { anchorAside, anchorOnCourse, chooseHand, findCulprit } from "./sidestep.ts";
import { FORWARDS, lingers, nextDetour, ON_COURSE, openDetours, slideRound, standsAlone } from "./skirt.ts";
import { fitHeading } from "./slide.ts";
import { adoptTrial, isMoving, Move, Self, setTrial, standTouched, Trial } from "./state.ts";

const COARSE_HEADINGS: i32 = 16;
const FINEST_HEADINGS: i32 = 128;

class Search {
  /** As `holdsCourse` says. */
  static dashing: bool = false;
  /** Which of the velocities that are not headings have yet to be tried. */
  static standingDue: bool = false;
  static keepingDue: bool = false;
  static presentDue: bool = false;
  /** The cost of the next heading. Costs are counted from that of standing. */
  static cost: f64 = NaN;
}

/** Tries the measured trial. True when that ends the search. */
function consider(): bool {
  if (Near.reach === TOUCH) {
    endure();
    return WORTHWHILE * Move.survival >= Doom.time;
  }
  return isMorePolite() && (runsSafely() || stopsSafely()) && accept();
}

function considerStanding(): bool {
  Search.standingDue = false;
  setTrial(0, 0, Rules.longest);
  return consider();
}

/** Keeping to the wish or to the present velocity, which cost the same, and stopping in time. */
// @inline
function considerKeeping(): bool {
  Search.keepingDue = false;
  widenNear(WISH);
  setTrial(Self.wishX, Self.wishY, Self.wishLimit);
  if (Near.reach === TOUCH) {
    if (consider()) return true;
  } else {
    Trial.contact = Self.wishContact;
    // The wish has given way already.
    Manners.jostle = 0;
    if (stopsSafely()) return accept();
  }
  return Search.presentDue && considerPresent();
}

function considerPresent(): bool {
  Search.presentDue = false;
  widenNear(DASH);
  Trial.vx = Self.vx;
  Trial.vy = Self.vy;
  measureRun();
  return Trial.limit >= Rules.step && consider();
}

/** Whether the agent is in mid-dash and getting on with it. Seeing the dash through is steadier, and usually works. */
// @inline
function holdsCourse(): bool {
  const speed2 = Self.vx * Self.vx + Self.vy * Self.vy;
  const wish2 = Self.wishX * Self.wishX + Self.wishY * Self.wishY;
  const along = Self.vx * Self.wishX + Self.vy * Self.wishY;
  const dashing = speed2 > 0.98 * Self.speed * Self.speed && isMoving(Self.vx - Self.wishX, Self.vy - Self.wishY);
  return dashing && along > 0 && along * along > ON_COURSE * ON_COURSE * speed2 * wish2;
}

/** Tries, cheapest first, those of the other velocities that cost no more than the next heading. */
function considerCheaper(): bool {
  const keeping = -(Self.wishX * Self.vx + Self.wishY * Self.vy);
  if (Search.keepingDue && keeping <= 0 && keeping <= Search.cost && considerKeeping()) return true;
  if (Search.standingDue && Search.cost >= 0 && considerStanding()) return true;
  return Search.keepingDue && keeping <= Search.cost && considerKeeping();
}

/** Tries every velocity of the coarse search in order of cost. */
function searchCoarsely(): bool {
  const sumX = Self.wishX + Self.vx;
  const sumY = Self.wishY + Self.vy;
  Search.standingDue = true;
  Search.keepingDue = true;
  Search.presentDue = isMoving(Self.vx - Self.wishX, Self.vy - Self.wishY) && isMoving(Self.vx, Self.vy);
  if (Near.reach === ROOM && Search.dashing && considerPresent()) return true;
  // Often something cheaper than the cheapest heading will do, and the fan need not be aimed at all.
  Search.cost = Self.speed * (Self.speed * (1 + 1e-9) - Math.sqrt(sumX * sumX + sumY * sumY));
  if (considerCheaper()) return true;
  widenNear(ANY_COURSE);
  const careful = Near.reach === ROOM;
  const handless = careful && anchorOnCourse();
  if (careful && !handless) anchorAside();
  openFan(COARSE_HEADINGS, false);
  for (let heading = 0; nextHeading(); heading++) {
    const vx = Trial.vx;
    const vy = Trial.vy;
    Search.cost = Self.speed * Self.speed - (vx * sumX + vy * sumY);
    if (considerCheaper()) return true;
    Trial.vx = vx;
    Trial.vy = vy;
    if (fitHeading() && consider()) return true;
    if (handless && heading === 0) chooseHand();
    // Most agents have found a way by now, and are spared this test.
    if (careful && heading === 4 && findDoom()) return false;
  }
  return false;
}

/** Looks for a clear run at the wish's pace, whose cosine to the wish is above `least`. */
function searchDetour(least: f64): bool {
  if (!anchorOnCourse()) return false;
  chooseHand();
  for (openDetours(); nextDetour(least); ) if (isMorePolite() && runsSafely() && accept()) return true;
  return false;
}

/** Gets round a culprit that lingers. Sliding along one that adjoins something may lead into a pocket, so it bears off early. */
function searchRoundLingerer(): bool {
  widenNear(ANY_COURSE);
  const culprit = findCulprit();
  if (!lingers(culprit)) return false;
  if (!slideRound(culprit)) return !standsAlone(culprit) && searchDetour(ON_COURSE);
  measureRun();
  return (Trial.limit >= Rules.step && consider()) || searchDetour(FORWARDS);
}

function searchFinely(): void {
  for (let headings = COARSE_HEADINGS; headings < FINEST_HEADINGS; headings *= 2) {
    openFan(headings, true);
    while (nextHeading()) if (fitHeading() && consider()) return;
  }
}

/** Finds the move of an agent that may be threatened. The trial is its wish. */
export function search(): void {
  Search.dashing = holdsCourse();
  if (findNear(!Search.dashing ? WISH : Self.wishLimit >= Rules.horizon ? DASH : ANY_COURSE)) {
    standTouched();
    return;
  }
  Near.reach = ROOM;
  Trial.earliest = Rules.step;
  const through = runsSafely();
  Self.wishContact = Trial.contact;
  // A wish that ends at a wall is safe if standing there is.
  if (!through && Trial.contact === Infinity) testStand();
  Self.wishSpoiled = Trial.contact;
  if (Trial.contact === Infinity) {
    adoptTrial();
    return;
  }
  forgetAccepted();
  if (Self.speed > 0 && Near.dwell > Rules.horizon && searchRoundLingerer()) return;
  if (Self.speed > 0 && (searchCoarsely() || acceptedAny())) return;

  widenNear(ANY_COURSE);
  Near.reach = TOUCH;
  Near.soon = -1;
  setTrial(0, 0, Rules.longest);
  Trial.stop = 0;
  testPlan();
  adoptTrial();
  if (Move.survival === Infinity || Self.speed === 0) return;
  if (!searchCoarsely()) searchFinely();
}
