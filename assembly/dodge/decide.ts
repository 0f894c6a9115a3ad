import { type F64, type I32, mark, NO_F64, release } from "../primitives/memory.ts";
import { takeInHand } from "./agents.ts";
import { listReachable, loadGroup, surelyClear } from "./filter.ts";
import { gatherNear } from "./lane.ts";
import { leaveContact } from "./leave.ts";
import { Near, reserveNear } from "./near.ts";
import { MOVER_SIZE, Records, TEAM } from "./records.ts";
import { search } from "./search.ts";
import { fitWish } from "./slide.ts";
import { adoptTrial, Move, Rules, Self, Trial } from "./state.ts";

export class Results {
  static vx: F64 = NO_F64;
  static vy: F64 = NO_F64;
  static duration: F64 = NO_F64;
  static survival: F64 = NO_F64;
}

/** Lists the movers that can reach the agent and do not spare it; the group's threats start at `list[from]`. */
function listNear(list: I32, from: i32): void {
  const near = Near.movers;
  const movers = Records.movers;
  const reachable = listReachable(near);
  let count = 0;
  for (let k = 0; k < reachable; k++) {
    const mover = list[from + near[k]];
    near[count] = mover;
    if (movers[MOVER_SIZE * mover + TEAM] !== Self.team) count++;
  }
  Near.count = count;
}

function decide(list: I32, from: i32): void {
  fitWish();
  if (Self.wishLimit >= Rules.horizon && surelyClear()) {
    Trial.stop = Self.wishLimit;
    Trial.contact = Infinity;
    adoptTrial();
    return;
  }
  listNear(list, from);
  gatherNear();
  if (Near.touching) leaveContact();
  else search();
}

/** Decides for the agents `order[first..last)`, whose `Extent` is set, among the movers `list[from..to)`. */
export function decideGroup(order: I32, first: i32, last: i32, list: I32, from: i32, to: i32): void {
  const top = mark();
  loadGroup(list, from, to);
  reserveNear(to - from);
  for (let k = first; k < last; k++) {
    const row = order[k];
    takeInHand(row);
    decide(list, from);
    // Adding 0 turns -0 into 0.
    Results.vx[row] = Move.vx + 0;
    Results.vy[row] = Move.vy + 0;
    Results.duration[row] = Move.duration;
    Results.survival[row] = Move.survival;
  }
  release(top);
}
