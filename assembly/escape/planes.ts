// Whole loops over planes of bits.
import { maxOf, minOf, toInt } from "../primitives/math.ts";
import { Lattice } from "./lattice.ts";
import { fillSpan, Outline } from "./outline.ts";
import { STRIDE } from "./query.ts";

/** Sets plane `to` to `from & (mask ^ flip)`, and counts its words that are not empty. */
export function sift(to: i32, from: i32, mask: i32, flip: i32): i32 {
  const { bits, size } = Lattice;
  let filled = 0;
  for (let k = 0; k < size; k++) {
    const word = bits[from * size + k] & (bits[mask * size + k] ^ flip);
    bits[to * size + k] = word;
    if (word !== 0) filled++;
  }
  return filled;
}

/**
 * Adds to plane `to` every cell within `STRIDE` of one in `from`. That disc is 11 rows tall in its middle column,
 * 9 up to three columns out, 7 at four and 1 at five.
 */
export function widen(to: i32, from: i32): void {
  const { bits, size, height, lastRow } = Lattice;
  for (let band = 0; band < size; band += height) {
    for (let row = STRIDE; row <= lastRow; row++) {
      const k = from * size + band + row;
      const one = bits[k];
      const seven = one | bits[k - 1] | bits[k + 1] | bits[k - 2] | bits[k + 2] | bits[k - 3] | bits[k + 3];
      const nine = seven | bits[k - 4] | bits[k + 4];
      const eleven = nine | bits[k - 5] | bits[k + 5];
      if (eleven === 0) continue;
      const rightwards = (nine << 1) | (nine << 2) | (nine << 3) | (seven << 4) | (one << 5);
      const leftwards = (nine >>> 1) | (nine >>> 2) | (nine >>> 3) | (seven >>> 4) | (one >>> 5);
      const word = to * size + band + row;
      bits[word] |= eleven | rightwards | leftwards;
      if (band > 0) bits[word - height] |= (nine << 31) | (nine << 30) | (nine << 29) | (seven << 28) | (one << 27);
      if (band + height === size) continue;
      bits[word + height] |= (nine >>> 31) | (nine >>> 30) | (nine >>> 29) | (seven >>> 28) | (one >>> 27);
    }
  }
}

/** Draws rows `first` to `last` of `Outline`. */
export function fillOutline(plane: i32, first: i32, last: i32): void {
  const { x, y, toY, slope, radius, lean } = Outline;
  const { left, right } = Lattice;
  for (let row = first; row <= last; row++) {
    const leftY = minOf(maxOf(row - lean, y), toY);
    const rightY = minOf(maxOf(row + lean, y), toY);
    const leftHalf = Math.sqrt(maxOf(radius * radius - (row - leftY) * (row - leftY), 0));
    const rightHalf = Math.sqrt(maxOf(radius * radius - (row - rightY) * (row - rightY), 0));
    const from = Math.ceil(x + (leftY - y) * slope - leftHalf);
    const to = Math.floor(x + (rightY - y) * slope + rightHalf);
    fillSpan(plane, row, toInt(minOf(maxOf(from, left), right + 1)), toInt(minOf(maxOf(to, left - 1), right)));
  }
}
