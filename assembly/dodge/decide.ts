import { minOf } from "../primitives/math.ts";
import { giveWay } from "./crowd/give-way.ts";
import { keepSolid } from "./crowd/solid.ts";
import { surelyClear } from "./filter.ts";
import { reviewMove, reviewStop } from "./hazards/review.ts";
import { gatherNear } from "./heading.ts";
import { leaveContact } from "./leave.ts";
import { Near, TOUCH } from "./near.ts";
import { measureRun, sizeUp } from "./obstacles.ts";
import { runsSafely, stopsSafely, testPlan } from "./plan.ts";
import { Rules } from "./rules.ts";
import { search } from "./search.ts";
import { ANY_COURSE, listNear, widenNear } from "./shortlist.ts";
import { fitWish } from "./slide.ts";
import { adoptTrial, Move, Self, Trial } from "./state.ts";

/** An agent whose velocity is this share of its top speed away from its wish was dodging a moment ago. */
const SWERVE: f64 = 0.1;

/** Such an agent most likely still has to, so the quick test would be wasted on it. Its move is the same either way. */
// @inline
function wasDodging(): bool {
  const swerve = Math.abs(Self.vx - Self.wishX) + Math.abs(Self.vy - Self.wishY);
  return minOf(swerve, Math.abs(Self.vx) + Math.abs(Self.vy)) > SWERVE * Self.speed;
}

// @inline
function chooseMove(): void {
  fitWish();
  if (Self.wishLimit >= Rules.horizon && !wasDodging() && surelyClear()) {
    Trial.stop = Self.wishLimit;
    Trial.contact = Infinity;
    adoptTrial();
    return;
  }
  search();
  if (Move.survival === Infinity) return;
  widenNear(ANY_COURSE);
  leaveContact();
}

/** Makes the trial's velocity the move instead, with a safe stop if it has one, and with its true survival. */
function amendMove(): void {
  measureRun();
  if (Trial.limit < Rules.step) {
    // Slowed, not slid, so that it stays within whatever limited it.
    Trial.vx *= Trial.limit / Rules.step;
    Trial.vy *= Trial.limit / Rules.step;
    Trial.limit = Rules.step;
  }
  listNear(ANY_COURSE);
  gatherNear();
  Near.reach = TOUCH;
  Trial.earliest = Rules.step;
  if (!runsSafely() && !stopsSafely()) {
    Trial.stop = Trial.limit;
    testPlan();
  }
  adoptTrial();
  if (Rules.shaped) reviewStop();
}

/** Finds the `Move` of the agent in hand, which can take any velocity at once. */
export function decide(): void {
  sizeUp();
  if (Rules.separate) giveWay();
  chooseMove();
  if (Rules.shaped) reviewMove();
  if (Rules.separate && keepSolid()) amendMove();
}
