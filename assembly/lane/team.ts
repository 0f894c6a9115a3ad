import { type F64, type I32, mark, release } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { BestPlace, findMaximin } from "./maximin.ts";
import { Nearby, narrowNearby, packNearby } from "./nearby.ts";
import { LaneRunner, placeRunner, reachLeft, reachRight, survivalAt } from "./runner.ts";

// An agent's record. A team is a list of them, ascending by x.
export const MEMBER_X: i32 = 0;
export const MEMBER_HIT_LEFT: i32 = 1;
export const MEMBER_HIT_RIGHT: i32 = 2;
/** A negative one asks for the maximin. */
export const MEMBER_TARGET: i32 = 3;
export const MEMBER_SURVIVAL: i32 = 4;
export const MEMBER_FIELDS: i32 = 5;

function judgeMember(threats: Table, team: F64, at: i32): void {
  packNearby(threats);
  placeRunner(team[at + MEMBER_X]);
  team[at + MEMBER_HIT_LEFT] = LaneRunner.hitLeft;
  team[at + MEMBER_HIT_RIGHT] = LaneRunner.hitRight;
  if (team[at + MEMBER_TARGET] >= 0) {
    team[at + MEMBER_SURVIVAL] = survivalAt(team[at + MEMBER_TARGET], LaneRunner.times);
  } else {
    findMaximin(threats);
    team[at + MEMBER_TARGET] = BestPlace.place;
    team[at + MEMBER_SURVIVAL] = BestPlace.survival;
  }
}

/** Fills in the records from `first` up to `end`. Halving the team halves the threats, where the lane is wide. */
export function judgeMembers(threats: Table, team: F64, first: i32, end: i32, rows: I32, count: i32): void {
  const top = mark();
  const low = reachLeft(team[first * MEMBER_FIELDS + MEMBER_X]);
  narrowNearby(rows, count, low, reachRight(team[(end - 1) * MEMBER_FIELDS + MEMBER_X]));
  if (end - first === 1) {
    judgeMember(threats, team, first * MEMBER_FIELDS);
  } else {
    const kept = Nearby.rows;
    const keptCount = Nearby.count;
    judgeMembers(threats, team, first, (first + end) >> 1, kept, keptCount);
    judgeMembers(threats, team, (first + end) >> 1, end, kept, keptCount);
  }
  release(top);
}
