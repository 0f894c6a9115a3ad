// The agents that the agent in hand has to keep clear of.

import { maxOf } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { Movers } from "../../world/hazards/movers.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { FROM, MOVER_SIZE, RADIUS, SEEKER_SIZE, SPEED, TO, VX, VY, X, Y } from "../../world/records.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";
import { Candidates, PLACE_REACH, PLACE_X, PLACE_Y, PLACES_SIZE, placeAt } from "./candidates.ts";
import { listWithinReach } from "./within-reach.ts";

/** Only the nearest are heeded: those behind them must get past them first. Threats have no such cap. */
const MOST_NEIGHBOURS: i32 = 8;
/** Agents are neighbours if at top speed they could touch within this share of their foresight, or within a step. */
const NOTICE: f64 = 0.33;

export class Neighbours {
  /** Agent rows, nearest first. */
  static rows: I32 = NO_I32;
  static gaps: F64 = NO_F64;
  static count: i32 = 0;
  /** The candidates' movers are `list[from..)`. */
  static list: I32 = NO_I32;
  static from: i32 = 0;
}

// @inline
function noticeTime(): f64 {
  return maxOf(NOTICE * Rules.foresight, Rules.step);
}

/** How far from its centre the agent whose record is at `at` can touch within `seconds`. */
// @inline
function reachWithin(at: i32, seconds: f64): f64 {
  return Seekers.records[at + RADIUS] + Seekers.records[at + SPEED] * seconds;
}

/** Appends each agent to the movers as a still disc, so that the broad phase finds neighbours along with threats. */
export function packNeighbours(count: i32): void {
  const agents = Seekers.records;
  const movers = Movers.records;
  const notice = noticeTime();
  for (let row = 0; row < count; row++) {
    const source = SEEKER_SIZE * row;
    const at = MOVER_SIZE * (Movers.threatCount + row);
    movers[at + X] = agents[source + X];
    movers[at + Y] = agents[source + Y];
    movers[at + VX] = 0;
    movers[at + VY] = 0;
    movers[at + RADIUS] = reachWithin(source, notice);
    movers[at + FROM] = notice;
    movers[at + TO] = notice;
  }
  Neighbours.rows = allocI32(MOST_NEIGHBOURS);
  Neighbours.gaps = allocF64(MOST_NEIGHBOURS);
}

/** Makes the movers `list[from..to)` the group's candidates. */
export function loadNeighbours(list: I32, from: i32, to: i32): void {
  const agents = Seekers.records;
  const notice = noticeTime();
  const places = allocF64(PLACES_SIZE * ((to - from + 1) >> 1));
  // An odd count is padded with one that is nowhere.
  if (((to - from) & 1) === 1) places[placeAt(to - from) + PLACE_X] = Infinity;
  for (let k = from; k < to; k++) {
    const source = SEEKER_SIZE * (list[k] - Movers.threatCount);
    const at = placeAt(k - from);
    places[at + PLACE_X] = agents[source + X];
    places[at + PLACE_Y] = agents[source + Y];
    places[at + PLACE_REACH] = reachWithin(source, notice);
  }
  Candidates.places = places;
  Candidates.count = to - from;
  Candidates.found = allocI32(to - from + 2);
  Neighbours.list = list;
  Neighbours.from = from;
}

export function findNeighbours(): void {
  const places = Candidates.places;
  const rows = Neighbours.rows;
  const gaps = Neighbours.gaps;
  Candidates.ownReach = reachWithin(SEEKER_SIZE * Self.row, noticeTime());
  const count = listWithinReach();
  let kept = 0;
  for (let k = 0; k < count; k++) {
    const found = Candidates.found[k];
    const row = Neighbours.list[Neighbours.from + found] - Movers.threatCount;
    if (row === Self.row) continue;
    const x = places[placeAt(found) + PLACE_X] - Self.x;
    const y = places[placeAt(found) + PLACE_Y] - Self.y;
    const gap = Math.sqrt(x * x + y * y) - Seekers.records[SEEKER_SIZE * row + RADIUS];
    if (kept === MOST_NEIGHBOURS && gap >= gaps[kept - 1]) continue;
    if (kept < MOST_NEIGHBOURS) kept++;
    let place = kept - 1;
    for (; place > 0 && gaps[place - 1] > gap; place--) {
      gaps[place] = gaps[place - 1];
      rows[place] = rows[place - 1];
    }
    gaps[place] = gap;
    rows[place] = row;
  }
  Neighbours.count = kept;
}
