import { greatestLane, leastLane, mul, splat, sub } from "../../primitives/f64x2.simd.ts";
import { allocI32, type I32 } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import { THREAT_X, THREAT_Y } from "../fields.ts";
import { Cells } from "./cells.ts";
import { Extent } from "./extent.ts";

export class ColumnRange {
  static least: f64 = NaN;
  static greatest: f64 = NaN;
}

export function measureColumn(table: Table, field: i32): void {
  const values = table.values;
  let k = table.start(field);
  const end = k + (table.mask(field) === 0 ? 1 : table.count);
  let least = values.vector(k);
  let greatest = least;
  do {
    const a = values.vector(k);
    const b = values.vector(k + 2);
    least = f64x2.pmin(least, f64x2.pmin(a, b));
    greatest = f64x2.pmax(greatest, f64x2.pmax(a, b));
    k += 4;
  } while (k < end);
  ColumnRange.least = leastLane(least);
  ColumnRange.greatest = greatestLane(greatest);
}

/** Four whole parts, of numbers from 0 to 2³¹. Adding 2⁵² leaves each in its low word, which is faster than converting. */
// @inline
function wholeParts(a: v128, b: v128): v128 {
  const shifter = splat(4503599627370496);
  return v128.shuffle<i32>(f64x2.add(f64x2.floor(a), shifter), f64x2.add(f64x2.floor(b), shifter), 0, 2, 4, 6);
}

export function clearWords(words: I32, count: i32): void {
  memory.fill(changetype<usize>(words), 0, count << 2);
}

// @inline
export function markPatch(bits: I32, word: i32, columns: i32, rows: i32): void {
  // Each bit of `rows` goes to the sign of a byte, which then fills a lane.
  const signs = i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(i32x4.splat(rows * 0x10204080)));
  bits.putVector(word, v128.or(bits.vector(word), v128.and(i32x4.splat(columns), i32x4.shr_s(signs, 31))));
}

// @inline
export function markedRows(bits: I32, word: i32, columns: i32): i32 {
  return 15 ^ i32x4.bitmask(i32x4.eq(v128.and(bits.vector(word), i32x4.splat(columns)), i32x4.splat(0)));
}

/** Rows whose cells are found in one loop and looked up in the next, few enough to stay in the nearest cache. */
const BLOCK: i32 = 512;

/** Writes the numbers of the bits of rows `first..last`, and of up to 3 more. */
function locateRows(table: Table, first: i32, last: i32, block: I32): void {
  const values = table.values;
  const startX = table.start(THREAT_X);
  const startY = table.start(THREAT_Y);
  const maskX = table.mask(THREAT_X);
  const maskY = table.mask(THREAT_Y);
  const minX = splat(Extent.minX);
  const minY = splat(Extent.minY);
  // Halving is exact, so this gives the cells that shifting would.
  const perLength = splat(Cells.perLength / f64(1 << Cells.shift));
  const laterRows = i32x4.splat(Cells.rows - 1);
  let row = first;
  do {
    const x = startX + (row & maskX);
    const y = startY + (row & maskY);
    const across = wholeParts(
      mul(sub(values.vector(x), minX), perLength),
      mul(sub(values.vector(x, 2), minX), perLength),
    );
    const down = wholeParts(
      mul(sub(values.vector(y), minY), perLength),
      mul(sub(values.vector(y, 2), minY), perLength),
    );
    // `across` itself counts one row of each strip before its own.
    const words = i32x4.add(i32x4.mul(i32x4.shr_s(across, 5), laterRows), down);
    block.putVector(row - first, i32x4.add(i32x4.shl(words, 5), across));
    row += 4;
  } while (row < last);
}

// @inline
function markOf(bits: I32, cell: i32): i32 {
  return (bits[cell >> 5] >> cell) & 1;
}

export function listMarked(table: Table, bits: I32, into: I32, cells: I32): i32 {
  const block = allocI32(BLOCK);
  let count = 0;
  for (let first = 0; first < table.count; first += BLOCK) {
    const length = min(BLOCK, table.count - first);
    locateRows(table, first, first + length, block);
    let end = count;
    let k = 0;
    do {
      into[end] = k;
      end += markOf(bits, block[k]);
      into[end] = k + 1;
      end += markOf(bits, block[k + 1]);
      into[end] = k + 2;
      end += markOf(bits, block[k + 2]);
      into[end] = k + 3;
      end += markOf(bits, block[k + 3]);
      k += 4;
    } while (k < length);
    // The padding repeats the last row.
    for (; count < end && into[count] < length; count++) {
      cells[count] = block[into[count]];
      into[count] += first;
    }
  }
  return count;
}
