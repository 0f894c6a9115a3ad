// Where there are more rows than movers, and a frame is short, most rows have no mover anywhere near. Movers mark their
// footprints on a fine map of bits, and only the rows that stand on a mark need records and the broad phase. Those rows
// then mark their cells, and only the movers whose footprints hold one are left.

import { lengthOf } from "../../geometry/segment.ts";
import { BLUR } from "../../geometry/tolerances.ts";
import { countIf, maxOf, minInt } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, mark, NO_I32, release } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import { THREAT_RADIUS, THREAT_START, THREAT_VX, THREAT_VY, THREAT_X, THREAT_Y } from "../fields.ts";
import { countUp } from "./broad-phase.ts";
import { BOTTOM, Cells, coarsen, FOOTPRINT_SIZE, LEFT, layCells, MOVER, RIGHT, TOP } from "./cells.ts";
import { Extent } from "./extent.ts";
import { ColumnRange, listMarked, measureColumn } from "./sieve-loops.ts";
import { traceFootprints } from "./survey.ts";

const CELLS_PER_MOVER: i32 = 64;
/** Keeps the map within 2 MiB. */
const MOST_MOVERS: i32 = 262144;

/** What has passed the sieve, in order. */
export class Sifted {
  static rows: I32 = NO_I32;
  static rowCount: i32 = 0;
  static movers: I32 = NO_I32;
  static moverCount: i32 = 0;
}

function greatestSize(table: Table, field: i32): f64 {
  measureColumn(table, field);
  return maxOf(-ColumnRange.least, ColumnRange.greatest);
}

/** Sets the `Extent` to hold the rows of a table of threats, which is not empty, as they move until the horizon. */
export function measureRows(table: Table, horizon: f64): void {
  Extent.speed = lengthOf(greatestSize(table, THREAT_VX), greatestSize(table, THREAT_VY));
  Extent.radius = greatestSize(table, THREAT_RADIUS);
  measureColumn(table, THREAT_START);
  Extent.radius = (Extent.radius + Extent.speed * maxOf(0, -ColumnRange.least)) * (1 + BLUR);
  Extent.meanReach = 2 * (Extent.radius + Extent.speed * horizon);
  measureColumn(table, THREAT_X);
  Extent.minX = ColumnRange.least;
  Extent.maxX = ColumnRange.greatest;
  measureColumn(table, THREAT_Y);
  Extent.minY = ColumnRange.least;
  Extent.maxY = ColumnRange.greatest;
}

/** Sets the bits of `run` from `cell` on if `marking`; and otherwise gives those of them that are set. */
// @inline
function visitRun(bits: I32, cell: i32, run: i32, marking: bool): i32 {
  const word = cell >> 5;
  const low = run << (cell & 31);
  const high = (run >> 1) >> (~cell & 31);
  if (!marking) return (bits[word] & low) | (bits[word + 1] & high);
  bits[word] |= low;
  bits[word + 1] |= high;
  return 0;
}

/** The same for a footprint's cells. They go by 3 rows of 30, so that nearly all take one turn, with no branch to miss. */
// @inline
function visitFootprint(footprints: I32, at: i32, bits: I32, marking: bool): bool {
  const shift = Cells.shift;
  const columns = Cells.columns;
  const right = footprints[at + RIGHT] >> shift;
  const top = columns * (footprints[at + TOP] >> shift);
  const bottom = columns * (footprints[at + BOTTOM] >> shift);
  let marks = 0;
  for (let left = footprints[at + LEFT] >> shift; left <= right; left += 30) {
    const run = (2 << minInt(right - left, 29)) - 1;
    for (let row = top; row <= bottom; row += 3 * columns) {
      marks |= visitRun(bits, row + left, run, marking);
      marks |= visitRun(bits, minInt(row + columns, bottom) + left, run, marking);
      marks |= visitRun(bits, minInt(row + 2 * columns, bottom) + left, run, marking);
    }
  }
  return marks !== 0;
}

function siftOnMap(table: Table, footprints: I32, count: i32): void {
  const words = ((Cells.columns * Cells.rows) >> 5) + 2;
  const bits = allocI32(words);
  const cells = allocI32(table.count + 4);
  bits.fill(0, 0, words);
  for (let k = 0; k < count; k++) visitFootprint(footprints, FOOTPRINT_SIZE * k, bits, true);
  Sifted.rowCount = listMarked(table, bits, Sifted.rows, cells);
  bits.fill(0, 0, words);
  for (let k = 0; k < Sifted.rowCount; k++) bits[cells[k] >> 5] |= 1 << (cells[k] & 31);
  let kept = 0;
  for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) {
    Sifted.movers[kept] = footprints[at + MOVER];
    kept += countIf(visitFootprint(footprints, at, bits, false));
  }
  Sifted.moverCount = kept;
}

/** After `measureRows`, keeps as `Sifted` those of the rows, and of the first `count` of `movers`, that may touch. */
export function siftPairs(table: Table, movers: F64, count: i32): void {
  const worthwhile = count > 0 && count < table.count && layCells(CELLS_PER_MOVER * minInt(count, MOST_MOVERS), 1);
  Sifted.rows = worthwhile ? allocI32(table.count + 4) : countUp(table.count);
  Sifted.rowCount = count > 0 ? table.count : 0;
  Sifted.movers = countUp(count);
  Sifted.moverCount = count;
  if (!worthwhile) return;
  const top = mark();
  const footprints = allocI32(FOOTPRINT_SIZE * count);
  const traced = traceFootprints(movers, Sifted.movers, 0, count, footprints);
  coarsen(footprints, traced);
  siftOnMap(table, footprints, traced);
  release(top);
}
