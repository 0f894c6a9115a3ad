// The contacts as they are found, in no order, and then sorted.

import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { countUp } from "../world/pairs/broad-phase.ts";
import { accumulate } from "../world/pairs/cells.ts";
import { FIRST_OF_BODY, FIRST_OF_THREAT } from "./slots.ts";

const FIRST_ROOM: i32 = 1024;

/** Each is between a seeker, and a hazard by its number in `Movers.rows`. Both count in the order of their rows. */
export class Findings {
  static seekers: I32 = NO_I32;
  static hazards: I32 = NO_I32;
  static times: F64 = NO_F64;
  static count: i32 = 0;
  static room: i32 = 0;
  static seekerCount: i32 = 0;
  static hazardCount: i32 = 0;
  /** As `OPTION_FIRST`; and then the finding of each hazard or seeker, or -1. */
  static first: f64 = NaN;
  static kept: I32 = NO_I32;
  /** Once sorted, the `count` findings that stand. */
  static order: I32 = NO_I32;
}

function makeRoom(room: i32): void {
  const seekers = allocI32(room);
  const hazards = allocI32(room);
  const times = allocF64(room);
  for (let k = 0; k < Findings.count; k++) {
    seekers[k] = Findings.seekers[k];
    hazards[k] = Findings.hazards[k];
    times[k] = Findings.times[k];
  }
  Findings.seekers = seekers;
  Findings.hazards = hazards;
  Findings.times = times;
  Findings.room = room;
}

export function beginFindings(seekerCount: i32, hazardCount: i32, first: f64): void {
  const keys = first === FIRST_OF_BODY ? seekerCount : first === FIRST_OF_THREAT ? hazardCount : 0;
  Findings.count = 0;
  Findings.seekerCount = seekerCount;
  Findings.hazardCount = hazardCount;
  Findings.first = first;
  Findings.kept = allocI32(keys);
  Findings.kept.fill(-1, 0, keys);
  makeRoom(FIRST_ROOM);
}

/** The finding that this contact would have to beat, or -1. */
// @inline
function rivalOf(seeker: i32, hazard: i32): i32 {
  return Findings.first > 0 ? Findings.kept[Findings.first === FIRST_OF_BODY ? seeker : hazard] : -1;
}

export function addFinding(seeker: i32, hazard: i32, time: f64): void {
  let at = rivalOf(seeker, hazard);
  if (at < 0) {
    if (Findings.count === Findings.room) makeRoom(2 * Findings.room);
    at = Findings.count++;
    if (Findings.first > 0) Findings.kept[Findings.first === FIRST_OF_BODY ? seeker : hazard] = at;
  } else {
    const comesFirst = seeker < Findings.seekers[at] || hazard < Findings.hazards[at];
    if (time > Findings.times[at] || (time === Findings.times[at] && !comesFirst)) return;
  }
  Findings.seekers[at] = seeker;
  Findings.hazards[at] = hazard;
  Findings.times[at] = time;
}

/** The findings of `order`, by their `keys`, which are below `keyCount`. Equal ones keep their order. */
function sortedBy(keys: I32, keyCount: i32, order: I32): I32 {
  const count = Findings.count;
  let ordered = 1;
  while (ordered < count && keys[order[ordered - 1]] <= keys[order[ordered]]) ordered++;
  if (ordered >= count) return order;
  const sorted = allocI32(count);
  const ends = allocI32(keyCount);
  ends.fill(0, 0, keyCount);
  for (let k = 0; k < count; k++) ends[keys[k]]++;
  accumulate(ends, keyCount, 0);
  for (let k = 0; k < count; k++) {
    const key = keys[order[k]];
    sorted[ends[key]] = order[k];
    ends[key]++;
  }
  return sorted;
}

// @inline
function samePair(one: i32, other: i32): bool {
  return Findings.seekers[one] === Findings.seekers[other] && Findings.hazards[one] === Findings.hazards[other];
}

/** Orders the findings by seeker and then by hazard, and keeps the earliest of a pair that a shot's bounces repeat. */
export function sortFindings(): void {
  const byHazard = sortedBy(Findings.hazards, Findings.hazardCount, countUp(Findings.count));
  const order = sortedBy(Findings.seekers, Findings.seekerCount, byHazard);
  let count = 0;
  for (let k = 0; k < Findings.count; k++) {
    const at = order[k];
    if (count === 0 || !samePair(at, order[count - 1])) order[count++] = at;
    else if (Findings.times[at] < Findings.times[order[count - 1]]) order[count - 1] = at;
  }
  Findings.order = order;
  Findings.count = count;
}
