// A map of one bit to each of the `Cells`. It is stored in upright strips 32 cells wide, a word to each row, so that a
// patch of 4 rows is one vector. Nearly every footprint is one patch.

import { countIf, minInt } from "../../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../../primitives/memory.ts";
import { BOTTOM, Cells, FOOTPRINT_SIZE, LEFT, MOVER, RIGHT, TOP } from "./cells.ts";
import { clearWords, markedRows, markPatch } from "./sieve-loops.ts";

// A patch is the word of its first row, a bit for each of its columns, one for each of its rows, and its mover.
export const PATCH_WORD: i32 = 0;
export const PATCH_COLUMNS: i32 = 1;
export const PATCH_ROWS: i32 = 2;
export const PATCH_MOVER: i32 = 3;
export const PATCH_SIZE: i32 = 4;

/** In the order of their movers. */
export class Patches {
  static records: I32 = NO_I32;
  static count: i32 = 0;
}

/** With 3 to spare, for a patch that starts in the last row. */
export function mapWords(): i32 {
  return ((Cells.columns + 31) >> 5) * Cells.rows + 3;
}

/** Cuts footprints, which cover `covered` cells in all, into `Patches`, and leaves just those marked. */
export function markFootprints(bits: I32, footprints: I32, count: i32, covered: i32): void {
  const stripWords = Cells.rows;
  const patches = allocI32(PATCH_SIZE * covered);
  let cut = 0;
  clearWords(bits, mapWords());
  for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) {
    const right = footprints[at + RIGHT];
    const bottom = footprints[at + BOTTOM];
    let left = footprints[at + LEFT];
    do {
      const columns = ((2 << minInt(right - left, 31)) - 1) << (left & 31);
      let top = footprints[at + TOP];
      do {
        const word = (left >> 5) * stripWords + top;
        const rows = (2 << minInt(bottom - top, 3)) - 1;
        markPatch(bits, word, columns, rows);
        const end = PATCH_SIZE * cut++;
        patches[end + PATCH_WORD] = word;
        patches[end + PATCH_COLUMNS] = columns;
        patches[end + PATCH_ROWS] = rows;
        patches[end + PATCH_MOVER] = footprints[at + MOVER];
        top += 4;
      } while (top <= bottom);
      left = (left | 31) + 1;
    } while (left <= right);
  }
  Patches.records = patches;
  Patches.count = cut;
}

/** Leaves marked just these cells, each of which is the number of its bit. */
export function markCells(bits: I32, cells: I32, count: i32): void {
  clearWords(bits, mapWords());
  for (let k = 0; k < count; k++) bits[cells[k] >> 5] |= 1 << (cells[k] & 31);
}

/** Narrows the `Patches` to their rows that hold a mark, and drops those that have none. */
export function keepMarkedPatches(bits: I32): void {
  const patches = Patches.records;
  let kept = 0;
  for (let at = 0, last = PATCH_SIZE * Patches.count; at < last; at += PATCH_SIZE) {
    const word = patches[at + PATCH_WORD];
    const columns = patches[at + PATCH_COLUMNS];
    const rows = patches[at + PATCH_ROWS] & markedRows(bits, word, columns);
    const end = PATCH_SIZE * kept;
    patches[end + PATCH_WORD] = word;
    patches[end + PATCH_COLUMNS] = columns;
    patches[end + PATCH_ROWS] = rows;
    patches[end + PATCH_MOVER] = patches[at + PATCH_MOVER];
    kept += countIf(rows !== 0);
  }
  Patches.count = kept;
}
