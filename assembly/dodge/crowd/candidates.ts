// The agents that may be neighbours of a group's members.
import { BLUR } from "../../geometry/tolerances.ts";
import { countIf } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { Extent, Seekers } from "../../world/pairs/extent.ts";
import { SEEKER_SIZE, X, Y } from "../../world/records.ts";
import { allocBoxes, boxDisc, listMeeting } from "../boxes.ts";
import { Self } from "../state.ts";
import { haloOf } from "./bodies.ts";
import { isBuried } from "./heaps.ts";
import { Neighbours } from "./state.ts";

class Candidates {
  static rows: I32 = NO_I32;
  /** Round each one's halo. */
  static boxes: F64 = NO_F64;
  static count: i32 = 0;
  /** Those that are buried come last. */
  static firstBuried: i32 = 0;
}

/** Makes the seekers that are listed in `list[from..to)` the group's candidates. */
export function loadCandidates(list: I32, from: i32, to: i32): void {
  const count = to - from;
  const boxes = allocBoxes(count, Extent.radius + Extent.speed * Seekers.lead);
  const rows = allocI32(count);
  for (let k = 0; k < count; k++) {
    const row = list[from + k] - Seekers.firstListed;
    rows[k] = row;
    boxDisc(boxes, k, Seekers.records, SEEKER_SIZE * row + X, haloOf(row) * (1 + BLUR));
  }
  let firstBuried = count;
  while (firstBuried > 0 && isBuried(rows[firstBuried - 1])) firstBuried--;
  Candidates.boxes = boxes;
  Candidates.rows = rows;
  Candidates.count = count;
  Candidates.firstBuried = firstBuried;
}

/** Lists as noticed the candidates whose halos overlap that of the agent in hand. */
// @inline
export function noticeNeighbours(): void {
  const agents = Seekers.records;
  const noticed = Neighbours.noticed;
  const halo = haloOf(Self.row);
  const heeded = isBuried(Self.row) ? Candidates.firstBuried : Candidates.count;
  const pad = halo + BLUR * (halo + Math.abs(Self.x) + Math.abs(Self.y));
  const near = listMeeting(Candidates.boxes, Candidates.rows, heeded, Self.x, Self.y, Self.x, Self.y, pad, noticed);
  let count = 0;
  for (let k = 0; k < near; k++) {
    const row = noticed[k];
    const x = agents[SEEKER_SIZE * row + X] - Self.x;
    const y = agents[SEEKER_SIZE * row + Y] - Self.y;
    const reach = haloOf(row) + halo;
    noticed[count] = row;
    count += countIf(x * x + y * y < reach * reach) & countIf(row !== Self.row);
  }
  Neighbours.noticedCount = count;
}
