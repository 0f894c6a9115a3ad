// The agents that may be neighbours of a group's members, two to a block so that WASM loads a field of both at once.
import { countIf } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { Movers } from "../../world/hazards/movers.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, X, Y } from "../../world/records.ts";
import { Bodies, noticeOf } from "./bodies.ts";

export const PLACE_X: i32 = 0;
export const PLACE_Y: i32 = 2;
/** Its radius and its notice. */
export const PLACE_REACH: i32 = 4;
export const PLACES_SIZE: i32 = 6;

export class Candidates {
  static places: F64 = NO_F64;
  static rows: I32 = NO_I32;
  static count: i32 = 0;
  /** Those that are buried come last. */
  static firstBuried: i32 = 0;
}

// @inline
export function placeAt(k: i32): i32 {
  return PLACES_SIZE * (k >> 1) + (k & 1);
}

/** Makes the movers `list[from..to)` the group's candidates. */
export function loadCandidates(list: I32, from: i32, to: i32): void {
  const agents = Seekers.records;
  const count = to - from;
  const places = allocF64(PLACES_SIZE * ((count >> 1) + 1));
  const rows = allocI32(count + 2);
  let firstBuried = 0;
  for (let k = 0; k < count; k++) {
    const body = list[from + k] - Movers.threatCount;
    // Its own record, not its mover's, since that is the one that its neighbours will read.
    const source = SEEKER_SIZE * Bodies.rows[body];
    const at = placeAt(k);
    rows[k] = Bodies.rows[body];
    places[at + PLACE_X] = agents[source + X];
    places[at + PLACE_Y] = agents[source + Y];
    places[at + PLACE_REACH] = agents[source + RADIUS] + noticeOf(source);
    firstBuried += countIf(body < Bodies.firstBuried);
  }
  // An odd count is padded with one that is nowhere.
  places[placeAt(count) + PLACE_X] = Infinity;
  places[placeAt(count) + PLACE_Y] = 0;
  places[placeAt(count) + PLACE_REACH] = 0;
  Candidates.places = places;
  Candidates.rows = rows;
  Candidates.count = count;
  Candidates.firstBuried = firstBuried;
}
