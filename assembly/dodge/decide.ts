import { mark, release } from "../primitives/memory.ts";
import { Movers } from "../world/hazards/movers.ts";
import { Group } from "../world/pairs/broad-phase.ts";
import { MOVER_SIZE, TEAM } from "../world/records.ts";
import { takeInHand, teamOf } from "./agents.ts";
import { giveWay } from "./crowd/give-way.ts";
import { loadNeighbours } from "./crowd/neighbours.ts";
import { listReachable, loadGroup, surelyClear } from "./filter.ts";
import { gatherNear } from "./heading.ts";
import { leaveContact } from "./leave.ts";
import { Near, reserveNear, yieldMargins } from "./near.ts";
import { sizeUp } from "./obstacles.ts";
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

function decide(): void {
  sizeUp();
  if (Rules.separate) giveWay();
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

/** Decides for the agents of the `Group`. */
export function decideGroup(): void {
  const list = Group.lists;
  const from = Group.from;
  const to = Group.to;
  const top = mark();
  // Lists keep their order, so a group's neighbours follow its threats.
  let threatsEnd = to;
  while (threatsEnd > from && list[threatsEnd - 1] >= Movers.threatCount) threatsEnd--;
  loadGroup(list, from, threatsEnd);
  reserveNear(threatsEnd - from);
  if (Rules.separate) loadNeighbours(list, threatsEnd, to);
  for (let k = Group.first; k < Group.last; k++) {
    takeInHand(Group.order[k]);
    decide();
    keepMove();
  }
  release(top);
}
