// Where a table's columns lie in memory, as assembly/primitives/table.ts describes.
import { Table } from "../../../assembly/primitives/table.ts";
import type { Workspace } from "../backend/workspace.ts";

/** Room for a table. `varies` says, by slot, whether a field has a value for each row; the rest have one for all. */
export function layOutTable(workspace: Workspace, count: number, varies: readonly boolean[]): Table {
  const padded = (count + 3) & ~3;
  const layout = workspace.i32(2 * varies.length + 2);
  let size = 2 * varies.length;
  for (let slot = 0; slot < varies.length; slot++) {
    layout[2 * slot + 2] = size;
    layout[2 * slot + 3] = varies[slot] ? -1 : 0;
    size += varies[slot] ? padded : 4;
  }
  const values = workspace.f64(size);
  layout[0] = count;
  layout[1] = values.byteOffset;
  return new Table(count, values, layout);
}

/** Repeats a column's last value up to a multiple of four rows. */
export function padColumn(table: Table, slot: number): void {
  const { values } = table;
  const start = table.start(slot);
  for (let row = table.mask(slot) === 0 ? 1 : table.count; row & 3; row++)
    values[start + row] = values[start + row - 1];
}
