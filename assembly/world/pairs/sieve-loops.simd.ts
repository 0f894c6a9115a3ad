import { greatestLane, leastLane, mul, splat, sub } from "../../primitives/f64x2.simd.ts";
import type { I32 } from "../../primitives/memory.ts";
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

/** Writes a row and its cell at `count`, and gives 1 to keep them. */
// @inline
function offer(bits: I32, into: I32, cells: I32, count: i32, row: i32, cell: i32): i32 {
  into[count] = row;
  cells[count] = cell;
  return (bits[cell >> 5] >> cell) & 1;
}

export function listMarked(table: Table, bits: I32, into: I32, cells: I32): i32 {
  const values = table.values;
  const total = table.count;
  const startX = table.start(THREAT_X);
  const startY = table.start(THREAT_Y);
  const maskX = table.mask(THREAT_X);
  const maskY = table.mask(THREAT_Y);
  const minX = splat(Extent.minX);
  const minY = splat(Extent.minY);
  const perLength = splat(Cells.perLength);
  const shift = Cells.shift;
  const columns = i32x4.splat(Cells.columns);
  let count = 0;
  let row = 0;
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
    const four = i32x4.add(i32x4.mul(i32x4.shr_s(down, shift), columns), i32x4.shr_s(across, shift));
    count += offer(bits, into, cells, count, row, i32x4.extract_lane(four, 0));
    count += offer(bits, into, cells, count, row + 1, i32x4.extract_lane(four, 1));
    count += offer(bits, into, cells, count, row + 2, i32x4.extract_lane(four, 2));
    count += offer(bits, into, cells, count, row + 3, i32x4.extract_lane(four, 3));
    row += 4;
  } while (row < total);
  // The padding repeats the last row.
  while (count > 0 && into[count - 1] >= total) count--;
  return count;
}
