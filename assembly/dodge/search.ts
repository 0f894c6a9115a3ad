// The search for a threatened agent's move. Velocities are tried in the order of |v - wish|² + |v - present|², which
// keeps both progress and steadiness: first with the margin, then without it on ever finer fans, keeping the plan
// that lasts longest.
import { nextHeading, openFan } from "./fan.ts";
import { Near, ROOM, TOUCH } from "./near.ts";
import { measureRun } from "./obstacles.ts";
import { endure, findSafeStop, testPlan } from "./plan.ts";
import { aimFan } from "./sidestep.ts";
import { fitHeading } from "./slide.ts";
import { adoptTrial, Move, Rules, Self, Trial } from "./state.ts";

const COARSE_HEADINGS: i32 = 16;
const FINEST_HEADINGS: i32 = 128;

class Search {
  /** Which of the velocities that are not headings have yet to be tried. */
  static standingDue: bool = false;
  static keepingDue: bool = false;
  /** A safe stop on the wish, with the margin; negative if there is none. */
  static wishStop: f64 = 0;
  /** The cost of the next heading. Costs are counted from that of standing. */
  static cost: f64 = 0;
}

// @inline
function setTrial(vx: f64, vy: f64, limit: f64): void {
  Trial.vx = vx;
  Trial.vy = vy;
  Trial.limit = limit;
}

/** Tries the measured trial. True when that ends the search. */
function consider(): bool {
  if (Near.reach === TOUCH) {
    endure();
    return Move.survival === Infinity;
  }
  if (!findSafeStop()) return false;
  adoptTrial();
  return true;
}

function considerStanding(): bool {
  Search.standingDue = false;
  setTrial(0, 0, Rules.longest);
  return consider();
}

/** Keeping to the wish or to the present velocity, which cost the same, and stopping in time. */
function considerKeeping(): bool {
  Search.keepingDue = false;
  setTrial(Self.wishX, Self.wishY, Self.wishLimit);
  if (Near.reach === TOUCH) {
    if (consider()) return true;
  } else if (Search.wishStop >= 0) {
    Trial.stop = Search.wishStop;
    Trial.contact = Infinity;
    adoptTrial();
    return true;
  }
  if ((Self.vx === Self.wishX && Self.vy === Self.wishY) || (Self.vx === 0 && Self.vy === 0)) return false;
  Trial.vx = Self.vx;
  Trial.vy = Self.vy;
  measureRun();
  return Trial.limit >= Rules.step && consider();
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
  // Often something cheaper than the cheapest heading will do, and the fan need not be aimed at all.
  Search.cost = Self.speed * (Self.speed * (1 + 1e-9) - Math.sqrt(sumX * sumX + sumY * sumY));
  if (considerCheaper()) return true;
  if (Near.reach === ROOM) aimFan();
  openFan(COARSE_HEADINGS, false);
  while (nextHeading()) {
    const vx = Trial.vx;
    const vy = Trial.vy;
    Search.cost = Self.speed * Self.speed - (vx * sumX + vy * sumY);
    if (considerCheaper()) return true;
    Trial.vx = vx;
    Trial.vy = vy;
    if (fitHeading() && consider()) return true;
  }
  return false;
}

function searchFinely(): void {
  for (let headings = COARSE_HEADINGS; headings < FINEST_HEADINGS; headings *= 2) {
    openFan(headings, true);
    while (nextHeading()) if (fitHeading() && consider()) return;
  }
}

/** Finds the move of an agent that nothing touches yet. The trial is its wish. */
export function search(): void {
  Near.reach = ROOM;
  Trial.earliest = Rules.step;
  Search.wishStop = findSafeStop() ? Trial.stop : -1;
  if (Search.wishStop === Self.wishLimit) {
    adoptTrial();
    return;
  }
  if (Self.speed > 0 && searchCoarsely()) return;

  Near.reach = TOUCH;
  setTrial(0, 0, Rules.longest);
  Trial.stop = 0;
  testPlan();
  adoptTrial();
  if (Move.survival === Infinity || Self.speed === 0) return;
  if (!searchCoarsely()) searchFinely();
}
