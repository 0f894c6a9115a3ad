import { Movers } from "../world/hazards/movers.ts";
import { MOVER_SIZE, TEAM } from "../world/records.ts";
import { teamOf } from "./agents.ts";
import { giveWay } from "./crowd/give-way.ts";
import { keepSolid } from "./crowd/solid.ts";
import { listReachable, surelyClear } from "./filter.ts";
import { reviewMove, reviewStop } from "./hazards/review.ts";
import { gatherNear } from "./heading.ts";
import { leaveContact } from "./leave.ts";
import { Near, TOUCH, yieldMargins } from "./near.ts";
import { measureRun, sizeUp } from "./obstacles.ts";
import { runsSafely, stopsSafely, testPlan } from "./plan.ts";
import { Rules } from "./rules.ts";
import { search } from "./search.ts";
import { fitWish } from "./slide.ts";
import { adoptTrial, Move, Self, standTouched, Trial } from "./state.ts";

/** An agent whose velocity is this share of its top speed away from its wish was dodging a moment ago. */
const SWERVE: f64 = 0.1;

/** Lists the movers that can reach the agent and do not spare it. */
export function listNear(): void {
  const near = Near.movers;
  Near.count = listReachable(near);
  const team = teamOf(Self.row);
  if (team < 0) return;
  let count = 0;
  for (let k = 0; k < Near.count; k++) {
    near[count] = near[k];
    if (Movers.records[MOVER_SIZE * near[k] + TEAM] !== team) count++;
  }
  Near.count = count;
}

/** Such an agent most likely still has to, so the quick test would be wasted on it. Its move is the same either way. */
// @inline
function wasDodging(): bool {
  const swerve = Math.abs(Self.vx - Self.wishX) + Math.abs(Self.vy - Self.wishY);
  return swerve > SWERVE * Self.speed && (Self.vx !== 0 || Self.vy !== 0);
}

function chooseMove(): void {
  fitWish();
  if (Self.wishLimit >= Rules.horizon && !wasDodging() && surelyClear()) {
    Trial.stop = Self.wishLimit;
    Trial.contact = Infinity;
    adoptTrial();
    return;
  }
  listNear();
  if (gatherNear() && yieldMargins()) standTouched();
  else search();
  if (Move.survival < Infinity) leaveContact();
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
  listNear();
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
