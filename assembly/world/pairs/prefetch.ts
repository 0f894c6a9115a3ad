// Groups visit their seekers and movers out of order, and in a large crowd each visit would wait for memory on its own.
// So as the groups reach a row of cells, a word is read of each record that is new to that row, and the processor
// fetches them side by side.

import { minInt, toFloat } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { MOVER_SIZE, SEEKER_SIZE } from "../records.ts";
import { accumulate, Cells, FOOTPRINT_SIZE, MOVER, TOP } from "./cells.ts";
import { Seekers } from "./extent.ts";

/** Fewer records than this stay in the cache. */
const MANY_RECORDS: i32 = 4096;
const WORDS_A_LINE: i32 = 16;

class Prefetch {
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
  /** Keeps the reads from being optimised away. */
  static sum: f64 = NaN;
}

/** Reads a word of each of the records `list[from..to)`. */
// @inline
export function prefetch(records: F64, size: i32, list: I32, from: i32, to: i32): void {
  let sum: f64 = 0;
  for (let k = from; k < to; k++) sum += records[size * list[k]];
  Prefetch.sum = sum;
}

export function cancelPrefetch(): void {
  Prefetch.rowStart = 0x7fffffff;
}

/** Plans for the `Cells`, whose seekers are `order[first..)` up to each of `seekerEnds`. */
export function planPrefetch(order: I32, first: i32, seekerEnds: I32, moverEnds: I32, movers: F64, footprints: I32, count: i32): void {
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
  Prefetch.order = order;
  Prefetch.seekerEnds = seekerEnds;
  Prefetch.moverEnds = moverEnds;
  Prefetch.movers = movers;
  Prefetch.arrivals = arrivals;
  Prefetch.arrivalStarts = starts;
  Prefetch.columns = Cells.columns;
  Prefetch.rows = rows;
  Prefetch.row = 0;
  Prefetch.rowStart = first;
}

// @inline
function endOfRow(ends: I32, row: i32): i32 {
  return ends[Prefetch.columns * minInt(row + 1, Prefetch.rows) - 1];
}

/** Reads a word of each cache line of `list[from..to)`. */
// @inline
function prefetchList(list: I32, from: i32, to: i32): void {
  let sum: f64 = 0;
  for (let k = from; k < to; k += WORDS_A_LINE) sum += toFloat(list[k]);
  Prefetch.sum = sum;
}

/**
 * Fetches for the rows up to that of a group, which starts at `order[first]` and at `lists[from]`. Seekers come a row
 * early, since they may be neighbours.
 */
export function prefetchUpTo(first: i32, lists: I32, from: i32): void {
  while (Prefetch.rowStart <= first) {
    const row = Prefetch.row++;
    const starts = Prefetch.arrivalStarts;
    const end = endOfRow(Prefetch.seekerEnds, row);
    prefetch(Seekers.records, SEEKER_SIZE, Prefetch.order, end, endOfRow(Prefetch.seekerEnds, row + 1));
    prefetch(Prefetch.movers, MOVER_SIZE, Prefetch.arrivals, starts[row], starts[row + 1]);
    prefetchList(lists, from, endOfRow(Prefetch.moverEnds, row));
    if (Prefetch.row < Prefetch.rows) Prefetch.rowStart = end;
    else cancelPrefetch();
  }
}
