import { maxOf, minOf, toInt } from "../../primitives/math.ts";
import type { I32 } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import { THREAT_X, THREAT_Y } from "../fields.ts";
import { Cells } from "./cells.ts";
import { Extent } from "./extent.ts";

export class ColumnRange {
  static least: f64 = NaN;
  static greatest: f64 = NaN;
}

/** Sets the `ColumnRange` to that of a field of a table that is not empty. */
export function measureColumn(table: Table, field: i32): void {
  const values = table.values;
  const start = table.start(field);
  const end = start + (table.mask(field) === 0 ? 1 : table.count);
  let least = values[start];
  let greatest = least;
  for (let k = start + 1; k < end; k++) {
    least = minOf(least, values[k]);
    greatest = maxOf(greatest, values[k]);
  }
  ColumnRange.least = least;
  ColumnRange.greatest = greatest;
}

/** Lists the rows that stand in one of the `Cells` that `bits` marks, and those cells. Both lists have 4 to spare. */
export function listMarked(table: Table, bits: I32, into: I32, cells: I32): i32 {
  const { perLength, shift, columns } = Cells;
  const { minX, minY } = Extent;
  let count = 0;
  for (let row = 0; row < table.count; row++) {
    const column = toInt((table.at(THREAT_X, row) - minX) * perLength) >> shift;
    const cell = (toInt((table.at(THREAT_Y, row) - minY) * perLength) >> shift) * columns + column;
    into[count] = row;
    cells[count] = cell;
    count += (bits[cell >> 5] >> (cell & 31)) & 1;
  }
  return count;
}
