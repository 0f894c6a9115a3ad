// The agents that may be neighbours of a group's members.
import { BLUR } from "../../geometry/tolerances.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { blurOfPlaces, Extent, Seekers } from "../../world/pairs/extent.ts";
import { SEEKER_SIZE, X } from "../../world/records.ts";
import { allocBoxes, boxDisc, listMeeting } from "../boxes.ts";
import { Self } from "../state.ts";
import { haloOf } from "./bodies.ts";
import { isBuried } from "./heaps.ts";

export class Candidates {
  static rows: I32 = NO_I32;
  static halos: F64 = NO_F64;
  /** Round each one's halo. */
  static boxes: F64 = NO_F64;
  static count: i32 = 0;
  /** Those that are buried come last. */
  static firstBuried: i32 = 0;
  static blur: f64 = NaN;
  /** The places in `rows` of those whose boxes meet that of the agent in hand, which has this halo. */
  static near: I32 = NO_I32;
  static nearCount: i32 = 0;
  static ownHalo: f64 = NaN;
}

/** Makes the seekers that are listed in `list[from..to)` the group's candidates. */
export function loadCandidates(list: I32, from: i32, to: i32): void {
  const count = to - from;
  const boxes = allocBoxes(count, Extent.radius + Extent.speed * Seekers.lead);
  const rows = allocI32(count);
  const halos = allocF64(count);
  for (let k = 0; k < count; k++) {
    const row = list[from + k] - Seekers.firstListed;
    const halo = haloOf(row);
    rows[k] = row;
    halos[k] = halo;
    boxDisc(boxes, k, Seekers.records, SEEKER_SIZE * row + X, halo * (1 + BLUR));
  }
  let firstBuried = count;
  while (firstBuried > 0 && isBuried(rows[firstBuried - 1])) firstBuried--;
  Candidates.rows = rows;
  Candidates.halos = halos;
  Candidates.boxes = boxes;
  Candidates.count = count;
  Candidates.firstBuried = firstBuried;
  Candidates.blur = blurOfPlaces(0);
  Candidates.near = allocI32(count + 1);
}

/** Lists the candidates that are near the agent in hand. False if there is none but itself. */
// @inline
export function listNearCandidates(): bool {
  const halo = haloOf(Self.row);
  const buried = isBuried(Self.row);
  const heeded = buried ? Candidates.firstBuried : Candidates.count;
  const pad = halo * (1 + BLUR) + Candidates.blur;
  Candidates.ownHalo = halo;
  Candidates.nearCount = listMeeting(Candidates.boxes, heeded, Self.x, Self.y, Self.x, Self.y, pad, Candidates.near);
  return Candidates.nearCount > (buried ? 0 : 1);
}
