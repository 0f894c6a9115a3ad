import { maxInt, maxOf, minInt, minOf, toFloat, toInt } from "../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../primitives/memory.ts";
import { STRIDE } from "./query.ts";
import { Runner } from "./runner.ts";

// A plane holds one bit for each cell. A word is 32 cells of a row, and the next word is the same cells of the next
// row: so a vector is four rows, and a move up or down is an unaligned load.

/** Cells where the agent overlaps no wall. */
export const OPEN: i32 = 0;
/** Cells from which a step might cut through a wall. */
export const TIGHT: i32 = 1;
/** Open cells that no threat comes near during the step. This plane and the next take turns. */
export const SAFE: i32 = 2;
/** Tight cells from which the step starts. This plane and the next take turns. */
export const HEMMED: i32 = 4;
/** Open cells that stand for a place nearby, in the middle of a gap too narrow to hold a cell. */
export const PINCHED: i32 = 6;
export const WORK: i32 = 7;
/** Cells that no straight shot comes near during the step, but some other shape does. */
export const DOUBTFUL: i32 = 8;
/** Plane `REACH + step` holds the cells at which the agent can be, untouched, after so many steps. */
export const REACH: i32 = 9;

/** What `sift` keeps: the cells within its mask, or all except those. */
export const WITHIN: i32 = 0;
export const EXCEPT: i32 = -1;

/** Cells and steps, anchored at the runner. Rows count from `STRIDE`, which keeps every move inside its plane. */
export class Lattice {
  static cell: f64 = NaN;
  /** Seconds that a step takes. */
  static tick: f64 = NaN;
  static steps: i32 = 0;
  static homeColumn: i32 = 0;
  static homeRow: i32 = 0;
  static lastColumn: i32 = 0;
  static lastRow: i32 = 0;
  /** Words from one band of 32 columns to the next. */
  static height: i32 = 0;
  /** Words in a plane. */
  static size: i32 = 0;
  static bits: I32 = NO_I32;
  /** The cells that drawing touches, ends included. */
  static left: i32 = 0;
  static right: i32 = 0;
  static top: i32 = 0;
  static bottom: i32 = 0;
}

export function useSpacing(cell: f64): void {
  Lattice.cell = cell;
  // A little slow, so that no rounding of places or times takes a leg over top speed.
  Lattice.tick = (toFloat(STRIDE) * cell * (1 + 1e-9) + 2 * Runner.rounding) / Runner.speed;
}

function cellsWithin(room: f64): i32 {
  return toInt(minOf((room + Runner.leeway) / Lattice.cell, toFloat(STRIDE * Lattice.steps)));
}

/** Sizes the grid to what the runner can reach. The planes' contents start undefined. */
export function layOutLattice(): void {
  Lattice.steps = toInt(maxOf(Math.ceil((Runner.horizon - Runner.time) / Lattice.tick), 1));
  Lattice.homeColumn = cellsWithin(Runner.x - Runner.minX);
  Lattice.homeRow = cellsWithin(Runner.y - Runner.minY) + STRIDE;
  Lattice.lastColumn = Lattice.homeColumn + cellsWithin(Runner.maxX - Runner.x);
  Lattice.lastRow = Lattice.homeRow + cellsWithin(Runner.maxY - Runner.y);
  // Rows are widened four at a time, so up to three more are read.
  Lattice.height = (Lattice.lastRow + STRIDE + 7) & ~3;
  Lattice.size = Lattice.height * ((Lattice.lastColumn >> 5) + 1);
  Lattice.bits = allocI32(Lattice.size * (REACH + Lattice.steps + 1));
}

/** Confines drawing to the cells that so many steps can reach. */
export function clipToSteps(steps: i32): void {
  Lattice.left = maxInt(Lattice.homeColumn - STRIDE * steps, 0);
  Lattice.right = minInt(Lattice.homeColumn + STRIDE * steps, Lattice.lastColumn);
  Lattice.top = maxInt(Lattice.homeRow - STRIDE * steps, STRIDE);
  Lattice.bottom = minInt(Lattice.homeRow + STRIDE * steps, Lattice.lastRow);
}

// @inline
export function wordAt(plane: i32, column: i32, row: i32): i32 {
  return plane * Lattice.size + (column >> 5) * Lattice.height + row;
}

/** False off the grid. */
export function has(plane: i32, column: i32, row: i32): bool {
  if (column < 0 || column > Lattice.lastColumn || row < STRIDE || row > Lattice.lastRow) return false;
  return ((Lattice.bits[wordAt(plane, column, row)] >> (column & 31)) & 1) !== 0;
}

/** The cells of a row from `column` on, in the low bits: at least `2 * STRIDE + 1` of them. Empty off the grid. */
export function cellsFrom(plane: i32, column: i32, row: i32): i32 {
  const word = wordAt(plane, column, row);
  const low = column < 0 ? 0 : (Lattice.bits[word] >> (column & 31)) & ~(-2 << (~column & 31));
  return (column | 31) < Lattice.lastColumn
    ? low | ((Lattice.bits[word + Lattice.height] << 1) << (~column & 31))
    : low;
}

export function put(plane: i32, column: i32, row: i32): void {
  Lattice.bits[wordAt(plane, column, row)] |= 1 << (column & 31);
}
