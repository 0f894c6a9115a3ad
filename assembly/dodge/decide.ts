import { type F64, type I32, mark, NO_F64, NO_I32, release } from "../primitives/memory.ts";
import { takeInHand } from "./agents.ts";
import { giveWay } from "./crowd/give-way.ts";
import { loadNeighbours } from "./crowd/neighbours.ts";
import { listReachable, loadGroup, surelyClear } from "./filter.ts";
import { gatherNear } from "./heading.ts";
import { leaveContact } from "./leave.ts";
import { Near, reserveNear, yieldMargins } from "./near.ts";
import { sizeUp } from "./obstacles.ts";
import { MOVER_SIZE, Records, TEAM } from "./records.ts";
import { search } from "./search.ts";
import { fitWish } from "./slide.ts";
import { adoptTrial, Move, Rules, Self, Trial } from "./state.ts";

/** Moves in the order of their making. Writing each straight to its row would stall on memory in a large crowd. */
export class Results {
  static count: i32 = 0;
  static rows: I32 = NO_I32;
  static vx: F64 = NO_F64;
  static vy: F64 = NO_F64;
  static duration: F64 = NO_F64;
  static survival: F64 = NO_F64;
}

/** An agent whose velocity is this share of its top speed away from its wish was dodging a moment ago. */
const SWERVE: f64 = 0.1;

/** Lists the movers that can reach the agent and do not spare it. */
function listNear(): void {
  const near = Near.movers;
  Near.count = listReachable(near);
  const team = Records.agentTable[Records.teamStart + (Self.row & Records.teamMask)];
  if (team < 0) return;
  let count = 0;
  for (let k = 0; k < Near.count; k++) {
    near[count] = near[k];
    if (Records.movers[MOVER_SIZE * near[k] + TEAM] !== team) count++;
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
  if (gatherNear() && yieldMargins()) leaveContact();
  else search();
}

/** Decides for the agents `order[first..last)`, whose `Extent` is set, among the movers `list[from..to)`. */
export function decideGroup(order: I32, first: i32, last: i32, list: I32, from: i32, to: i32): void {
  const top = mark();
  // Lists keep their order, so a group's neighbours follow its threats.
  let threatsEnd = to;
  while (threatsEnd > from && list[threatsEnd - 1] >= Records.threatCount) threatsEnd--;
  loadGroup(list, from, threatsEnd);
  reserveNear(threatsEnd - from);
  if (Rules.separate) loadNeighbours(list, threatsEnd, to);
  for (let k = first; k < last; k++) {
    const row = order[k];
    takeInHand(row);
    decide();
    const at = Results.count++;
    Results.rows[at] = row;
    // Adding 0 turns -0 into 0.
    Results.vx[at] = Move.vx + 0;
    Results.vy[at] = Move.vy + 0;
    Results.duration[at] = Move.duration;
    Results.survival[at] = Move.survival;
  }
  release(top);
}
