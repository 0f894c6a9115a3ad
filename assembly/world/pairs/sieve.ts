// Where there are more rows than movers, and a frame is short, most rows have no mover anywhere near. Movers mark their
// footprints on a fine map of bits, and only the rows that stand on a mark are kept. Those rows then mark their cells,
// and only the movers whose footprints hold one are left. Unless they crowd, those marks also pair rows with movers.

import { lengthOf } from "../../geometry/segment.ts";
import { BLUR } from "../../geometry/tolerances.ts";
import { countIf, lowestBit, maxOf, minInt } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, NO_I32 } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import { THREAT_RADIUS, THREAT_START, THREAT_VX, THREAT_VY, THREAT_X, THREAT_Y } from "../fields.ts";
import { countUp } from "./broad-phase.ts";
import { coarsen, FOOTPRINT_SIZE, layCells } from "./cells.ts";
import { Extent } from "./extent.ts";
import {
  keepMarkedPatches,
  mapWords,
  markCells,
  markFootprints,
  PATCH_COLUMNS,
  PATCH_MOVER,
  PATCH_ROWS,
  PATCH_SIZE,
  PATCH_WORD,
  Patches,
} from "./marks.ts";
import { ColumnRange, clearWords, listMarked, measureColumn, traceRows } from "./sieve-loops.ts";
import { traceFootprints } from "./survey.ts";

const CELLS_PER_MOVER: i32 = 128;
/** Keeps the map to about 2 MiB, unless it is narrower than a strip. */
const MOST_MOVERS: i32 = 131072;
const SLOTS_PER_ROW: i32 = 4;
/** With more pairs than this to each row and patch that is left, the broad phase costs less than testing them. */
const STEPS_PER_SURVIVOR: i32 = 2;

/** What has passed the sieve, in order. */
export class Sifted {
  static rows: I32 = NO_I32;
  static rowCount: i32 = 0;
  static movers: I32 = NO_I32;
  static moverCount: i32 = 0;
  /** Each is a place in `rows` and one in `movers`. The count is -1 where pairing is left to the broad phase. */
  static pairs: I32 = NO_I32;
  static pairCount: i32 = 0;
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

/** Keeps the movers that have a patch, and numbers them in the `Patches` by their places in that list. */
function listMovers(): void {
  const patches = Patches.records;
  const movers = allocI32(Patches.count);
  let kept = 0;
  let last = -1;
  for (let at = 0; at < PATCH_SIZE * Patches.count; at += PATCH_SIZE) {
    const mover = patches[at + PATCH_MOVER];
    kept += countIf(mover !== last);
    movers[kept - 1] = last = mover;
    patches[at + PATCH_MOVER] = kept - 1;
  }
  Sifted.movers = movers;
  Sifted.moverCount = kept;
}

/** Pairs the mover of each patch with the rows in its marked cells. It gives up where they crowd. */
function listPairs(bits: I32, cells: I32): void {
  Sifted.pairCount = -1;
  // Rows are chained by the low bits of their cells. A link is a place in `Sifted.rows` plus 1.
  let slots = 1;
  while (slots < SLOTS_PER_ROW * Sifted.rowCount) slots *= 2;
  const heads = allocI32(slots);
  const next = allocI32(Sifted.rowCount);
  clearWords(heads, slots);
  for (let k = 0; k < Sifted.rowCount; k++) {
    next[k] = heads[cells[k] & (slots - 1)];
    heads[cells[k] & (slots - 1)] = k + 1;
  }
  const patches = Patches.records;
  let steps = STEPS_PER_SURVIVOR * (Sifted.rowCount + Patches.count);
  const pairs = allocI32(2 * steps);
  let count = 0;
  for (let at = 0; at < PATCH_SIZE * Patches.count; at += PATCH_SIZE) {
    for (let lines = patches[at + PATCH_ROWS]; lines !== 0; lines &= lines - 1) {
      const word = patches[at + PATCH_WORD] + lowestBit(lines);
      for (let marks = bits[word] & patches[at + PATCH_COLUMNS]; marks !== 0; marks ^= marks & -marks) {
        const cell = (word << 5) + lowestBit(marks);
        for (let k = heads[cell & (slots - 1)] - 1; k >= 0; k = next[k] - 1) {
          if (steps-- === 0) return;
          pairs[2 * count] = k;
          pairs[2 * count + 1] = patches[at + PATCH_MOVER];
          count += countIf(cells[k] === cell);
        }
      }
    }
  }
  Sifted.pairs = pairs;
  Sifted.pairCount = count;
}

/** Lays the map for `count` movers over the `Extent`. False where sifting would not pay. */
function layMap(table: Table, count: i32): bool {
  return count > 0 && count < table.count && layCells(CELLS_PER_MOVER * minInt(count, MOST_MOVERS), 1);
}

function sift(table: Table, footprints: I32, count: i32): void {
  const covered = coarsen(footprints, count);
  const bits = allocI32(mapWords());
  const cells = allocI32(table.count + 4);
  markFootprints(bits, footprints, count, covered);
  Sifted.rows = allocI32(table.count + 4);
  Sifted.rowCount = listMarked(table, bits, Sifted.rows, cells);
  markCells(bits, cells, Sifted.rowCount);
  keepMarkedPatches(bits);
  listMovers();
  listPairs(bits, cells);
}

/** After `measureRows`, keeps as `Sifted` those of the rows, and of the first `count` of `movers`, that may touch. */
export function siftMovers(table: Table, movers: F64, count: i32): void {
  Sifted.movers = countUp(count);
  if (layMap(table, count)) {
    const footprints = allocI32(FOOTPRINT_SIZE * count);
    sift(table, footprints, traceFootprints(movers, Sifted.movers, 0, count, footprints));
    return;
  }
  Sifted.rowCount = count > 0 ? table.count : 0;
  Sifted.rows = countUp(Sifted.rowCount);
  Sifted.moverCount = count;
  Sifted.pairCount = -1;
}

/** The same for plain `threats` that are not movers yet: `Sifted.movers` are their rows. False if it would not pay. */
export function siftThreats(table: Table, threats: Table, horizon: f64): bool {
  if (!layMap(table, threats.count)) return false;
  const footprints = allocI32(FOOTPRINT_SIZE * (threats.count + 1));
  sift(table, footprints, traceRows(threats, horizon, footprints));
  return true;
}

/** Once those rows have been made movers, in order, `Sifted.movers` are their new numbers. */
export function renumberSifted(): void {
  Sifted.movers = countUp(Sifted.moverCount);
}
