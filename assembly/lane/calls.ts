// What the facade calls. `call` holds the lane's settings, then the numbers that go in and come out.
import { maxOf, minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { CALL_SURVIVAL, CALL_TARGET, CALL_X, Court, setCourt } from "./court.ts";
import { findOffer } from "./decide.ts";
import { sweepGaps } from "./gaps.ts";
import { BestPlace, findMaximin } from "./maximin.ts";
import { findNearby, Nearby, packNearby } from "./nearby.ts";
import { LaneRunner, placeRunner, reachLeft, reachRight, survivalAt } from "./runner.ts";
import { judgeMembers } from "./team.ts";
import { castShadows, contactWindows } from "./threat-loops.ts";

export function laneWindows(call: F64, threats: Table, enters: F64, exits: F64): void {
  setCourt(call);
  contactWindows(threats, call[CALL_X], enters, exits);
}

export function laneShadows(call: F64, threats: Table, lefts: F64, rights: F64): void {
  setCourt(call);
  castShadows(threats, 0, 0, lefts, rights);
}

/** Gives the number of gaps. The arrays have room for one more than there are threats. */
export function laneGaps(call: F64, threats: Table, froms: F64, tos: F64): i32 {
  setCourt(call);
  return sweepGaps(threats, 0, Court.width, froms, tos);
}

export function laneSurvival(call: F64, threats: Table): f64 {
  setCourt(call);
  findNearby(threats, minOf(call[CALL_X], call[CALL_TARGET]), maxOf(call[CALL_X], call[CALL_TARGET]));
  packNearby(threats);
  placeRunner(call[CALL_X]);
  return survivalAt(call[CALL_TARGET], LaneRunner.times);
}

/** Sets the call's target and survival, and says whether a gap offered them. */
export function laneDecide(call: F64, threats: Table, tryGaps: bool): bool {
  setCourt(call);
  findNearby(threats, reachLeft(call[CALL_X]), reachRight(call[CALL_X]));
  packNearby(threats);
  placeRunner(call[CALL_X]);
  const offered = tryGaps && findOffer(threats);
  if (!offered) findMaximin(threats);
  call[CALL_TARGET] = BestPlace.place;
  call[CALL_SURVIVAL] = BestPlace.survival;
  return offered;
}

/** Fills in the records of a team of one or more. */
export function laneTeam(call: F64, threats: Table, team: F64, members: i32): void {
  setCourt(call);
  findNearby(threats, 0, Court.width);
  judgeMembers(threats, team, 0, members, Nearby.rows, Nearby.count);
}
