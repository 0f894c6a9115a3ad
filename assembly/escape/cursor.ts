import { lowestBit, toFloat, toInt } from "../primitives/math.ts";
import { Lattice } from "./lattice.ts";

/** A walk over the cells of one plane. */
export class Cursor {
  static column: i32 = 0;
  static row: i32 = 0;
  static start: i32 = 0;
  static word: i32 = 0;
  /** The bits of the word that are still to come. */
  static rest: i32 = 0;
}

export function walk(plane: i32): void {
  Cursor.start = plane * Lattice.size;
  Cursor.word = -1;
  Cursor.rest = 0;
}

/** Moves the cursor on; false at the end. */
export function nextCell(): bool {
  const bits = Lattice.bits;
  let word = Cursor.word;
  let rest = Cursor.rest;
  while (rest === 0) {
    if (++word === Lattice.size) return false;
    rest = bits[Cursor.start + word];
  }
  const band = toInt(toFloat(word) / toFloat(Lattice.height));
  Cursor.column = 32 * band + lowestBit(rest);
  Cursor.row = word - band * Lattice.height;
  Cursor.word = word;
  Cursor.rest = rest & (rest - 1);
  return true;
}
