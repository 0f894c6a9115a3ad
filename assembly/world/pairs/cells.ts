// One level of the broad phase: a grid over some seekers, with the seekers and movers of each cell.

import { VANISHING } from "../../geometry/tolerances.ts";
import { maxInt, maxOf, toFloat, toInt } from "../../primitives/math.ts";
import { allocI32, type I32 } from "../../primitives/memory.ts";
import { SEEKER_SIZE, X, Y } from "../records.ts";
import { Extent, Seekers } from "./extent.ts";

// A mover's footprint is the box of cells from which a seeker can reach it.
export const LEFT: i32 = 0;
export const TOP: i32 = 1;
export const RIGHT: i32 = 2;
export const BOTTOM: i32 = 3;
export const MOVER: i32 = 4;
export const FOOTPRINT_SIZE: i32 = 5;

/** Cells are merged until a mover lies in no more than this many on average, which bounds the memory. */
const CELLS_PER_MOVER: f64 = 10;

/** Square cells over the `Extent`. */
export class Cells {
  static perLength: f64 = NaN;
  static columns: i32 = 0;
  static rows: i32 = 0;
  /** 2 to this power of those cells, each way, are merged into one. */
  static shift: i32 = 0;
}

/** Merges cells until the footprints cover few enough, and returns how many they then cover. */
export function coarsen(footprints: I32, count: i32): i32 {
  let covered: f64 = 0;
  for (Cells.shift = 0; ; Cells.shift++) {
    const shift = Cells.shift;
    covered = 0;
    for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) {
      const across = (footprints[at + RIGHT] >> shift) - (footprints[at + LEFT] >> shift) + 1;
      covered += toFloat(across * ((footprints[at + BOTTOM] >> shift) - (footprints[at + TOP] >> shift) + 1));
    }
    if (covered <= CELLS_PER_MOVER * toFloat(count)) break;
    Cells.columns = (Cells.columns + 1) >> 1;
    Cells.rows = (Cells.rows + 1) >> 1;
  }
  return toInt(covered);
}

/** Turns counts into `sum` plus those before them. */
export function accumulate(counts: I32, length: i32, sum: i32): void {
  for (let k = 0; k < length; k++) {
    const count = counts[k];
    counts[k] = sum;
    sum += count;
  }
}

/** Lists each cell's movers, in their old order, from `binned[from]` on, and leaves in `ends` where each cell's list ends. */
export function binMovers(footprints: I32, count: i32, binned: I32, from: i32, ends: I32): void {
  const shift = Cells.shift;
  const columns = Cells.columns;
  const rows = Cells.rows;
  // Counted by the corners of each box and a running sum, which costs the same for a box of any size.
  const stride = columns + 1;
  const corners = allocI32(stride * (rows + 1));
  corners.fill(0, 0, stride * (rows + 1));
  for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) {
    const left = footprints[at + LEFT] >> shift;
    const right = (footprints[at + RIGHT] >> shift) + 1;
    const top = stride * (footprints[at + TOP] >> shift);
    const bottom = stride * ((footprints[at + BOTTOM] >> shift) + 1);
    corners[top + left]++;
    corners[top + right]--;
    corners[bottom + left]--;
    corners[bottom + right]++;
  }
  for (let row = 0; row < rows; row++) {
    let inRow = 0;
    for (let column = 0; column < columns; column++) {
      const cell = row * columns + column;
      inRow += corners[row * stride + column];
      ends[cell] = inRow + (row > 0 ? ends[cell - columns] : 0);
    }
  }
  accumulate(ends, columns * rows, from);
  for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) {
    const left = footprints[at + LEFT] >> shift;
    const right = footprints[at + RIGHT] >> shift;
    const bottom = columns * (footprints[at + BOTTOM] >> shift);
    const mover = footprints[at + MOVER];
    for (let row = columns * (footprints[at + TOP] >> shift); row <= bottom; row += columns) {
      for (let cell = row + left; cell <= row + right; cell++) {
        const end = ends[cell];
        binned[end] = mover;
        ends[cell] = end + 1;
      }
    }
  }
}

/** Sorts `order[first..last)` by cell, and leaves in `ends` where each cell's list ends. */
export function binSeekers(order: I32, first: i32, last: i32, ends: I32): void {
  const seekers = Seekers.records;
  const cellOf = allocI32(last - first);
  const unsorted = allocI32(last - first);
  ends.fill(0, 0, Cells.columns * Cells.rows);
  for (let k = first; k < last; k++) {
    const at = SEEKER_SIZE * order[k];
    const column = toInt((seekers[at + X] - Extent.minX) * Cells.perLength) >> Cells.shift;
    const row = toInt((seekers[at + Y] - Extent.minY) * Cells.perLength) >> Cells.shift;
    unsorted[k - first] = order[k];
    cellOf[k - first] = row * Cells.columns + column;
    ends[row * Cells.columns + column]++;
  }
  accumulate(ends, Cells.columns * Cells.rows, first);
  for (let k = first; k < last; k++) {
    const cell = cellOf[k - first];
    order[ends[cell]] = unsorted[k - first];
    ends[cell]++;
  }
}

/** Sizes the `Cells` for `count` seekers, about `groupSize` to each. False where one cell would hold them all. */
export function layCells(count: i32, groupSize: i32): bool {
  const width = Extent.maxX - Extent.minX;
  const height = Extent.maxY - Extent.minY;
  const share = toFloat(groupSize) / toFloat(count);
  const even = maxOf(Math.sqrt(width * height * share), maxOf(width, height) * share);
  // Seekers nearer each other than their reach share most of their threats.
  const side = maxOf(even, Extent.meanReach / 2);
  if (side < VANISHING) return false;
  Cells.perLength = 1 / side;
  Cells.columns = toInt(width * Cells.perLength) + 1;
  Cells.rows = toInt(height * Cells.perLength) + 1;
  return maxInt(Cells.columns, Cells.rows) > 1;
}
