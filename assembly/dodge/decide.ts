import { mark, release } from "../primitives/memory.ts";
import { Movers } from "../world/hazards/movers.ts";
import { Group } from "../world/pairs/broad-phase.ts";
import { MOVER_SIZE, TEAM } from "../world/records.ts";
import { takeInHand, teamOf } from "./agents.ts";
import { giveWay } from "./crowd/give-way.ts";
import { loadNeighbours } from "./crowd/neighbours.ts";
import { keepSolid } from "./crowd/solid.ts";
import { listReachable, loadGroup, surelyClear } from "./filter.ts";
import { loadGroupHazards, reviewMove, reviewStop } from "./hazards/review.ts";
import { gatherNear } from "./heading.ts";
import { leaveContact } from "./leave.ts";
import { Near, reserveNear, TOUCH, yieldMargins } from "./near.ts";
import { loadNearbyWalls } from "./nearby-walls.ts";
import { measureRun, sizeUp } from "./obstacles.ts";
import { runsSafely, stopsSafely, testPlan } from "./plan.ts";
import { keepMove } from "./results.ts";
import { Rules } from "./rules.ts";
import { search } from "./search.ts";
import { fitWish } from "./slide.ts";
import { adoptTrial, Move, Self, standTouched, Trial } from "./state.ts";

/** An agent whose velocity is this share of its top speed away from its wish was dodging a moment ago. */
const SWERVE: f64 = 0.1;

/** Lists the movers that can reach the agent and do not spare it. */
function listNear(): void {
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

function decide(): void {
  sizeUp();
  if (Rules.separate) giveWay();
  chooseMove();
  if (Rules.shaped) reviewMove();
  if (Rules.separate && keepSolid()) amendMove();
}

/** Decides for the agents of the `Group`. */
export function decideGroup(): void {
  const list = Group.lists;
  const from = Group.from;
  const to = Group.to;
  const top = mark();
  // Lists keep their order, so a group's neighbours follow its threats.
  let threatsEnd = to;
  while (threatsEnd > from && list[threatsEnd - 1] >= Movers.threatCount) threatsEnd--;
  loadGroup(list, from, Rules.shaped ? loadGroupHazards(list, from, threatsEnd) : threatsEnd);
  loadNearbyWalls(Group.last - Group.first);
  reserveNear(threatsEnd - from);
  if (Rules.separate) loadNeighbours(list, threatsEnd, to);
  for (let k = Group.first; k < Group.last; k++) {
    takeInHand(Group.order[k]);
    decide();
    keepMove();
  }
  release(top);
}
