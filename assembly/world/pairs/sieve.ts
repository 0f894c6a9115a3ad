// Where there are more rows than movers, and a frame is short, most rows have no mover anywhere near. Movers mark their
// footprints on a fine map of bits, and only the rows that stand on a mark need records and the broad phase.

import { lengthOf } from "../../geometry/segment.ts";
import { BLUR } from "../../geometry/tolerances.ts";
import { maxOf, minInt } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, mark, release } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import { THREAT_RADIUS, THREAT_START, THREAT_VX, THREAT_VY, THREAT_X, THREAT_Y } from "../fields.ts";
import { countUp } from "./broad-phase.ts";
import { BOTTOM, Cells, coarsen, FOOTPRINT_SIZE, LEFT, layCells, RIGHT, TOP } from "./cells.ts";
import { Extent } from "./extent.ts";
import { ColumnRange, listMarked, measureColumn } from "./sieve-loops.ts";
import { traceFootprints } from "./survey.ts";

const CELLS_PER_MOVER: i32 = 64;
/** Keeps the map within 2 MiB. */
const MOST_MOVERS: i32 = 262144;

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

function markFootprints(footprints: I32, count: i32, bits: I32): void {
  const shift = Cells.shift;
  const columns = Cells.columns;
  for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) {
    const left = footprints[at + LEFT] >> shift;
    const right = footprints[at + RIGHT] >> shift;
    const bottom = columns * (footprints[at + BOTTOM] >> shift);
    for (let row = columns * (footprints[at + TOP] >> shift); row <= bottom; row += columns) {
      let word = (row + left) >> 5;
      let mask = -1 << ((row + left) & 31);
      for (; word < (row + right) >> 5; word++) {
        bits[word] |= mask;
        mask = -1;
      }
      bits[word] |= mask & ~(-2 << ((row + right) & 31));
    }
  }
}

/** After `measureRows`, lists in order the rows that the first `count` of `movers` may touch, and gives how many. */
export function siftRows(table: Table, movers: F64, count: i32, into: I32): i32 {
  if (count === 0) return 0;
  if (count >= table.count || !layCells(CELLS_PER_MOVER * minInt(count, MOST_MOVERS), 1)) {
    for (let row = 0; row < table.count; row++) into[row] = row;
    return table.count;
  }
  const top = mark();
  const footprints = allocI32(FOOTPRINT_SIZE * count);
  const traced = traceFootprints(movers, countUp(count), 0, count, footprints);
  coarsen(footprints, traced);
  const words = ((Cells.columns * Cells.rows) >> 5) + 1;
  const bits = allocI32(words);
  bits.fill(0, 0, words);
  markFootprints(footprints, traced, bits);
  const found = listMarked(table, bits, into);
  release(top);
  return found;
}
