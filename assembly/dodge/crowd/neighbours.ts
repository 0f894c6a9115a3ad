// The agents that the agent in hand has to keep clear of.

import { allocF64, allocI32, type I32 } from "../../primitives/memory.ts";
import { SEEKER_SIZE } from "../../world/records.ts";
import { Self } from "../state.ts";
import { noticeOf } from "./bodies.ts";
import { Candidates, loadCandidates } from "./candidates.ts";
import { isBuried } from "./heaps.ts";
import { listNoticed, sortNoticed } from "./notice.ts";
import { dropScreened } from "./screens.ts";
import { ENCOUNTERS_SIZE, Encounters, Neighbours, Own } from "./state.ts";

/** With so many at close quarters it looks no further: the rest must get past those first. */
const HEMMED_IN: i32 = 4;

/** Prepares for a group whose neighbours are among the movers `list[from..to)`. */
export function loadNeighbours(list: I32, from: i32, to: i32): void {
  loadCandidates(list, from, to);
  // Vector loops write a pair past the end.
  const room = to - from + 2;
  Neighbours.noticed = allocI32(room);
  Neighbours.close = allocI32(room);
  Neighbours.ahead = allocI32(room);
  Encounters.pairs = allocF64(ENCOUNTERS_SIZE * (room >> 1));
}

// @inline
export function noticeNeighbours(): void {
  Own.reach = Self.radius + noticeOf(SEEKER_SIZE * Self.row);
  listNoticed(isBuried(Self.row) ? Candidates.firstBuried : Candidates.count);
}

/** Lists in `Neighbours.close` all of the noticed that the agent heeds: `Encounters.count` of them, the close first. */
// @inline
export function pickNeighbours(): void {
  sortNoticed();
  const close = dropScreened(Neighbours.close, Neighbours.closeCount);
  const ahead = close < HEMMED_IN ? dropScreened(Neighbours.ahead, Neighbours.aheadCount) : 0;
  for (let k = 0; k < ahead; k++) Neighbours.close[close + k] = Neighbours.ahead[k];
  Neighbours.closeCount = close;
  Encounters.count = close + ahead;
}
