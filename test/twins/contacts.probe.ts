import type { F64, I32 } from "../../assembly/primitives/memory.ts";
import type { Table } from "../../assembly/primitives/table.ts";
import { Cells } from "../../assembly/world/pairs/cells.ts";
import { Extent, extendRound } from "../../assembly/world/pairs/extent.ts";
import { ColumnRange, listMarked, measureColumn, traceRows } from "../../assembly/world/pairs/sieve-loops.ts";

export { faultyField } from "../../assembly/primitives/table.ts";
export { clearWords, markedRows, markPatch } from "../../assembly/world/pairs/sieve-loops.ts";

export function rangeOf(table: Table, field: i32, range: F64): void {
  measureColumn(table, field);
  range[0] = ColumnRange.least;
  range[1] = ColumnRange.greatest;
}

/** On 8 rows of cells from (-60, -4). */
export function marked(table: Table, perLength: f64, bits: I32, rows: I32, cells: I32): i32 {
  extendRound(-60, -4, 0, 0);
  Cells.perLength = perLength;
  Cells.rows = 8;
  return listMarked(table, bits, rows, cells);
}

/** On cells of half a unit from (0, 0) to (8, 4), for seekers of radius 0.3 and speed 0.1, and a horizon of 1. */
export function traced(threats: Table, footprints: I32): i32 {
  extendRound(0, 0, 0.3, 0.1);
  Extent.maxX = 8;
  Extent.maxY = 4;
  Cells.perLength = 2;
  return traceRows(threats, 1, footprints);
}
