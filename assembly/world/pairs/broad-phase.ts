// Sorts seekers into small groups, each with only the movers that can reach it. A grid is laid over the seekers
// themselves, and a crowded cell gets a grid of its own, so the cost does not depend on how far apart things are.

import { allocI32, type F64, type I32, mark, NO_F64, NO_I32, release } from "../../primitives/memory.ts";
import { binMovers, binSeekers, Cells, coarsen, FOOTPRINT_SIZE, layCells } from "./cells.ts";
import { Extent, endOfMovers, reachOf, Seekers } from "./extent.ts";
import { cancelLookahead, fetchRowsUpTo, planLookahead } from "./lookahead.ts";
import { measure, traceFootprints, traceHalos } from "./survey.ts";

/** With this few movers, sorting them costs more than testing them. */
const FEW_MOVERS: i32 = 16;
/** Only seekers spread over dozens of orders of magnitude get this deep. */
const DEEPEST: i32 = 48;
/** A pending group is its `first`, `last`, `from`, `to`, `depth` and `listsEnd`. */
const PENDING_SIZE: i32 = 6;

/** The seekers `order[first..last)`, whom only the movers `lists[from..to)` can reach. Both keep their old order. */
export class Group {
  static order: I32 = NO_I32;
  static first: i32 = 0;
  static last: i32 = 0;
  static lists: I32 = NO_I32;
  static from: i32 = 0;
  static to: i32 = 0;
}

class Sorting {
  static movers: F64 = NO_F64;
  static groupSize: i32 = 0;
  static depth: i32 = 0;
  /** `Group.lists` is a stack, in use up to here. */
  static listsEnd: i32 = 0;
  static listsRoom: i32 = 0;
  static pending: I32 = NO_I32;
  static pendingEnd: i32 = 0;
  static footprints: I32 = NO_I32;
}

// @inline
function postpone(first: i32, last: i32, from: i32, to: i32): void {
  if (first === last) return;
  const pending = Sorting.pending;
  const at = Sorting.pendingEnd;
  pending[at] = first;
  pending[at + 1] = last;
  pending[at + 2] = from;
  pending[at + 3] = to;
  pending[at + 4] = Sorting.depth + 1;
  pending[at + 5] = Sorting.listsEnd;
  Sorting.pendingEnd += PENDING_SIZE;
}

// @inline
function resume(): void {
  const pending = Sorting.pending;
  Sorting.pendingEnd -= PENDING_SIZE;
  const at = Sorting.pendingEnd;
  Group.first = pending[at];
  Group.last = pending[at + 1];
  Group.from = pending[at + 2];
  Group.to = pending[at + 3];
  Sorting.depth = pending[at + 4];
  Sorting.listsEnd = pending[at + 5];
}

/** Takes room for `count` more movers on the stack of lists, and returns where that starts. */
function extendLists(count: i32): i32 {
  const start = Sorting.listsEnd;
  Sorting.listsEnd += count;
  if (Sorting.listsEnd <= Sorting.listsRoom) return start;
  const old = Group.lists;
  Sorting.listsRoom = Sorting.listsEnd + (Sorting.listsEnd >> 1);
  Group.lists = allocI32(Sorting.listsRoom);
  for (let k = 0; k < start; k++) Group.lists[k] = old[k];
  return start;
}

/** One seeker that reaches far must not widen the search for the rest. True if there were some to set apart. */
function divideByReach(): bool {
  if (Extent.radius + Extent.speed * Seekers.horizon <= 4 * Extent.meanReach) return false;
  const order = Group.order;
  let end = Group.first;
  for (let k = end; k < Group.last; k++) {
    const seeker = order[k];
    if (reachOf(seeker) <= 1.5 * Extent.meanReach) continue;
    order[k] = order[end];
    order[end++] = seeker;
  }
  if (end === Group.first || end === Group.last) return false;
  postpone(end, Group.last, Group.from, Group.to);
  postpone(Group.first, end, Group.from, Group.to);
  return true;
}

/** False where one cell would hold them all. */
function divideIntoCells(): bool {
  const first = Group.first;
  if (!layCells(Group.last - first, Sorting.groupSize)) return false;
  const footprints = Sorting.footprints;
  const list = Group.lists;
  const split = endOfMovers(list, Group.from, Group.to);
  const moverCount = Group.from < split ? traceFootprints(Sorting.movers, list, Group.from, split, footprints) : 0;
  const count = split < Group.to ? traceHalos(list, split, Group.to, footprints, moverCount) : moverCount;
  const from = extendLists(coarsen(footprints, count));
  const cells = Cells.columns * Cells.rows;
  const seekerEnds = allocI32(cells);
  const moverEnds = allocI32(cells);
  const top = mark();
  binMovers(footprints, count, Group.lists, from, moverEnds);
  binSeekers(Group.order, first, Group.last, seekerEnds);
  for (let cell = cells - 1; cell > 0; cell--) {
    postpone(seekerEnds[cell - 1], seekerEnds[cell], moverEnds[cell - 1], moverEnds[cell]);
  }
  postpone(first, seekerEnds[0], from, moverEnds[0]);
  release(top);
  planLookahead(Group.order, first, seekerEnds, moverEnds, Sorting.movers, footprints, moverCount);
  return true;
}

/**
 * Starts on the first `count` of the `Seekers` in `order`, which it reorders, and whose `Extent` is set. They seek the
 * first `listed` of `list`. Groups come to about `groupSize`: larger ones cost less to form and more to search.
 */
export function beginGroups(order: I32, count: i32, movers: F64, list: I32, listed: i32, groupSize: i32): void {
  Group.order = order;
  Sorting.movers = movers;
  Sorting.groupSize = groupSize;
  Sorting.pending = allocI32(PENDING_SIZE * count);
  Sorting.pendingEnd = 0;
  Sorting.footprints = allocI32(FOOTPRINT_SIZE * listed);
  Sorting.depth = -1;
  cancelLookahead();
  Sorting.listsEnd = listed;
  Sorting.listsRoom = listed;
  Group.lists = list;
  postpone(0, count, 0, listed);
}

/** Sets `Group` and its `Extent`; false when all are done. It may allocate, so release nothing across it. */
export function nextGroup(): bool {
  while (Sorting.pendingEnd > 0) {
    resume();
    fetchRowsUpTo(Group.first, Group.lists, Group.from);
    if (Sorting.depth > 0) measure(Group.order, Group.first, Group.last);
    const crowded = Group.last - Group.first > 2 * Sorting.groupSize && Group.to - Group.from > FEW_MOVERS;
    if (!(crowded && Sorting.depth < DEEPEST && (divideByReach() || divideIntoCells()))) return true;
  }
  return false;
}

/** The numbers from 0 up to `length`. */
export function countUp(length: i32): I32 {
  const list = allocI32(length);
  for (let k = 0; k < length; k++) list[k] = k;
  return list;
}
