import { Lattice, wordAt } from "./lattice.ts";

/** A capsule to be drawn, in columns and rows. Its axis runs down from (x, y) to row `toY`. */
export class Outline {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static toY: f64 = NaN;
  /** Columns that the axis moves for each row. */
  static slope: f64 = NaN;
  static radius: f64 = NaN;
  /** A row's right end is on the disc centred this far below it, and its left end on the one this far above. */
  static lean: f64 = NaN;
}

/** Sets the cells of a row from `first` to `last`. */
// @inline
export function fillSpan(plane: i32, row: i32, first: i32, last: i32): void {
  if (first > last) return;
  const bits = Lattice.bits;
  let word = wordAt(plane, first, row);
  let mask = -1 << (first & 31);
  for (let band = first >> 5; band < last >> 5; band++) {
    bits[word] |= mask;
    word += Lattice.height;
    mask = -1;
  }
  bits[word] |= mask & ~(-2 << (last & 31));
}
