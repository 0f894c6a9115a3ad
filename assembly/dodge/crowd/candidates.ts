// The agents that may be neighbours of a group's members.
import { BLUR } from "../../geometry/tolerances.ts";
import { allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { blurOfPlaces, Extent, Seekers } from "../../world/pairs/extent.ts";
import { SEEKER_SIZE, X } from "../../world/records.ts";
import { allocBoxes, boxDisc, listMeeting } from "../boxes.ts";
import { Self } from "../state.ts";
import { isBuried } from "./heaps.ts";

export class Candidates {
  static rows: I32 = NO_I32;
  /** Round each one's halo. */
  static boxes: F64 = NO_F64;
  static count: i32 = 0;
  /** Those that are buried come last. */
  static firstBuried: i32 = 0;
  static blur: f64 = NaN;
  /** The rows of the others whose boxes meet that of the agent in hand. */
  static near: I32 = NO_I32;
  static nearCount: i32 = 0;
}

/** Makes the seekers that are listed in `list[from..to)` the group's candidates. */
export function loadCandidates(list: I32, from: i32, to: i32): void {
  const count = to - from;
  const boxes = allocBoxes(count, Extent.radius + Extent.speed * Seekers.lead);
  const rows = allocI32(count);
  for (let k = 0; k < count; k++) {
    const row = list[from + k] - Seekers.firstListed;
    rows[k] = row;
    boxDisc(boxes, k, Seekers.records, SEEKER_SIZE * row + X, Seekers.halos[row] * (1 + BLUR));
  }
  let firstBuried = count;
  while (firstBuried > 0 && isBuried(rows[firstBuried - 1])) firstBuried--;
  Candidates.rows = rows;
  Candidates.boxes = boxes;
  Candidates.count = count;
  Candidates.firstBuried = firstBuried;
  Candidates.blur = blurOfPlaces(0);
  Candidates.near = allocI32(count + 1);
}

/** Lists the candidates that are near the agent in hand. False if there is none. */
// @inline
export function listNearCandidates(): bool {
  const heeded = isBuried(Self.row) ? Candidates.firstBuried : Candidates.count;
  const pad = Seekers.halos[Self.row] * (1 + BLUR) + Candidates.blur;
  const x = Self.x;
  const y = Self.y;
  Candidates.nearCount = listMeeting(
    Candidates.boxes,
    Candidates.rows,
    heeded,
    Self.row,
    x,
    y,
    x,
    y,
    pad,
    Candidates.near,
  );
  return Candidates.nearCount > 0;
}
