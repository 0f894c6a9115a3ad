// One level of the broad phase: a grid over some seekers, with the seekers and movers of each cell.

import { VANISHING } from "../../geometry/tolerances.ts";
import { maxInt, maxOf, toFloat, toInt } from "../../primitives/math.ts";
import { allocI32, type I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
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
}

function countCovered(footprints: I32, count: i32): f64 {
  let covered: f64 = 0;
  for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) {
    const across = footprints[at + RIGHT] - footprints[at + LEFT] + 1;
    covered += toFloat(across * (footprints[at + BOTTOM] - footprints[at + TOP] + 1));
  }
  return covered;
}

/** Merges cells, four into one, until the footprints cover few enough. Returns how many they then cover. */
export function coarsen(footprints: I32, count: i32): i32 {
  let covered = countCovered(footprints, count);
  while (covered > CELLS_PER_MOVER * toFloat(count)) {
    for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) {
      for (let side = LEFT; side <= BOTTOM; side++) footprints[at + side] >>= 1;
    }
    // Halving is exact, so a place falls in the cell that its old one has joined.
    Cells.perLength /= 2;
    Cells.columns = (Cells.columns + 1) >> 1;
    Cells.rows = (Cells.rows + 1) >> 1;
    covered = countCovered(footprints, count);
  }
  return toInt(covered);
}

/** Turns counts into `sum` plus those before them, and returns the total. */
export function accumulate(counts: I32, length: i32, sum: i32): i32 {
  for (let k = 0; k < length; k++) {
    const count = counts[k];
    counts[k] = sum;
    sum += count;
  }
  return sum;
}

/** Counts each cell's movers by the corners of their boxes and a running sum, which costs the same for any size of box. */
function countMovers(footprints: I32, count: i32, counts: I32): void {
  const columns = Cells.columns;
  const rows = Cells.rows;
  const stride = columns + 1;
  const corners = allocI32(stride * (rows + 1));
  corners.fill(0, 0, stride * (rows + 1));
  for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) {
    const left = footprints[at + LEFT];
    const right = footprints[at + RIGHT] + 1;
    const top = stride * footprints[at + TOP];
    const bottom = stride * (footprints[at + BOTTOM] + 1);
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
      counts[cell] = inRow + (row > 0 ? counts[cell - columns] : 0);
    }
  }
}

/** Lists each cell's movers, in their old order, from `binned[from]` on, and leaves in `ends` where each cell's list ends. */
export function binMovers(footprints: I32, count: i32, binned: I32, from: i32, ends: I32): void {
  const columns = Cells.columns;
  countMovers(footprints, count, ends);
  // Writing it in order first brings it into the cache several times faster than the scattered writes would.
  binned.fill(0, from, accumulate(ends, columns * Cells.rows, from));
  for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) {
    const left = footprints[at + LEFT];
    const right = footprints[at + RIGHT];
    const bottom = columns * footprints[at + BOTTOM];
    const mover = footprints[at + MOVER];
    let row = columns * footprints[at + TOP];
    do {
      let cell = row + left;
      do binned[ends[cell]++] = mover;
      while (++cell <= row + right);
      row += columns;
    } while (row <= bottom);
  }
}

/** Sorts `order[first..last)` by cell, and leaves in `ends` where each cell's list ends. */
export function binSeekers(order: I32, first: i32, last: i32, ends: I32): void {
  const seekers = Seekers.records;
  const cellOf = allocI32(last - first);
  const unsorted = allocI32(last - first);
  ends.fill(0, 0, Cells.columns * Cells.rows);
  for (let k = first; k < last; k++) {
    const seeker = order[k];
    const column = nearestInt(Math.floor((seekers[SEEKER_SIZE * seeker + X] - Extent.minX) * Cells.perLength));
    const row = nearestInt(Math.floor((seekers[SEEKER_SIZE * seeker + Y] - Extent.minY) * Cells.perLength));
    const cell = row * Cells.columns + column;
    unsorted[k - first] = seeker;
    cellOf[k - first] = cell;
    ends[cell]++;
  }
  accumulate(ends, Cells.columns * Cells.rows, first);
  for (let k = 0; k < last - first; k++) order[ends[cellOf[k]]++] = unsorted[k];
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
