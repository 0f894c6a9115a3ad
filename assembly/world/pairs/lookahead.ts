// Groups visit their seekers and movers out of order, and in a large crowd each visit would wait for memory on its own.
// So as the groups reach a row of cells, the records that are new to that row are fetched together.

import { minInt } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { prefetchI32, prefetchRecords } from "../../primitives/prefetch.ts";
import { MOVER_SIZE, SEEKER_SIZE } from "../records.ts";
import { accumulate, Cells, FOOTPRINT_SIZE, MOVER, TOP } from "./cells.ts";
import { Seekers } from "./extent.ts";

/** Fewer records than this stay in the cache. */
const MANY_RECORDS: i32 = 4096;

class Lookahead {
  static order: I32 = NO_I32;
  /** Where each cell's part of `order` ends, and its list of movers. */
  static seekerEnds: I32 = NO_I32;
  static moverEnds: I32 = NO_I32;
  static movers: F64 = NO_F64;
  /** The movers by the first row that each lies in, and where each row's part of that starts. */
  static arrivals: I32 = NO_I32;
  static arrivalStarts: I32 = NO_I32;
  static columns: i32 = 0;
  static rows: i32 = 0;
  /** The next row, and where it starts in `order`. */
  static row: i32 = 0;
  static rowStart: i32 = 0;
}

export function cancelLookahead(): void {
  Lookahead.rowStart = 0x7fffffff;
}

/** Plans for the `Cells`, whose seekers are `order[first..)` up to each of `seekerEnds`. */
export function planLookahead(
  order: I32,
  first: i32,
  seekerEnds: I32,
  moverEnds: I32,
  movers: F64,
  footprints: I32,
  count: i32,
): void {
  const rows = Cells.rows;
  if (seekerEnds[Cells.columns * rows - 1] - first + count < MANY_RECORDS) return;
  const arrivals = allocI32(count);
  const starts = allocI32(rows + 1);
  starts.fill(0, 0, rows + 1);
  for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) starts[footprints[at + TOP] + 1]++;
  accumulate(starts, rows + 1, 0);
  for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) {
    arrivals[starts[footprints[at + TOP] + 1]++] = footprints[at + MOVER];
  }
  Lookahead.order = order;
  Lookahead.seekerEnds = seekerEnds;
  Lookahead.moverEnds = moverEnds;
  Lookahead.movers = movers;
  Lookahead.arrivals = arrivals;
  Lookahead.arrivalStarts = starts;
  Lookahead.columns = Cells.columns;
  Lookahead.rows = rows;
  Lookahead.row = 0;
  Lookahead.rowStart = first;
}

// @inline
function endOfRow(ends: I32, row: i32): i32 {
  return ends[Lookahead.columns * minInt(row + 1, Lookahead.rows) - 1];
}

/**
 * Fetches for the rows up to that of a group, which starts at `order[first]` and at `lists[from]`. Seekers come a row
 * early, since they may be neighbours.
 */
export function fetchRowsUpTo(first: i32, lists: I32, from: i32): void {
  while (Lookahead.rowStart <= first) {
    const row = Lookahead.row++;
    const starts = Lookahead.arrivalStarts;
    const end = endOfRow(Lookahead.seekerEnds, row);
    prefetchRecords(Seekers.records, SEEKER_SIZE, Lookahead.order, end, endOfRow(Lookahead.seekerEnds, row + 1));
    prefetchRecords(Lookahead.movers, MOVER_SIZE, Lookahead.arrivals, starts[row], starts[row + 1]);
    prefetchI32(lists, from, endOfRow(Lookahead.moverEnds, row));
    if (Lookahead.row < Lookahead.rows) Lookahead.rowStart = end;
    else cancelLookahead();
  }
}
