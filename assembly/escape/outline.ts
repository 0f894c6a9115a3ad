import { maxOf } from "../primitives/math.ts";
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

// @inline
export function traceOutline(x: f64, y: f64, toX: f64, toY: f64, radius: f64): void {
  // A level axis is tilted by a rounding error, so that it has a slope.
  Outline.toY = maxOf(toY, y + (Math.abs(y) + radius) * 1e-15);
  const dx = toX - x;
  const dy = Outline.toY - y;
  Outline.x = x;
  Outline.y = y;
  Outline.slope = dx / dy;
  Outline.radius = radius;
  Outline.lean = radius * (dx / Math.sqrt(dx * dx + dy * dy));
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
