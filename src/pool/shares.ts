// One thread's share of a call, and how shares are put together again.
import type { Table } from "../../assembly/primitives/table.ts";
import type { KernelArray } from "../runtime/backend/resident.ts";
import type { Workspace } from "../runtime/backend/workspace.ts";
import { type Answer, runTask, type Split, type Task } from "../runtime/call.ts";
import { layOutTable, padColumn } from "../runtime/input/layout.ts";
import { fieldsOf, type StoredTable } from "./shelf.ts";
import { strip } from "./strips.ts";

/** A call that has been read, as any thread can take it up. */
export interface StoredCall {
  /** Which of the pool's modules has its kernel. */
  readonly module: "arena" | "contacts";
  readonly task: Task;
  readonly split: Split | undefined;
  readonly tables: readonly StoredTable[];
}

/** The answer for some rows of the first table, which ascend: an entry for each of them, in that table's columns. */
export interface Part extends Answer {
  readonly rows: Int32Array;
}

function isRun(rows: Int32Array): boolean {
  return rows[rows.length - 1] - rows[0] === rows.length - 1;
}

function pick(column: KernelArray, rows: Int32Array, packed: KernelArray, at: number): void {
  if (isRun(rows)) packed.set(column.subarray(rows[0], rows[0] + rows.length), at);
  else for (let k = 0; k < rows.length; k++) packed[at + k] = column[rows[k]];
}

/** Copies a stored table, or some rows of it, to where kernels can read it. */
function loadTable(workspace: Workspace, stored: StoredTable, rows?: Int32Array): Table {
  const fields = fieldsOf(stored);
  const varies = fields.map((field) => typeof field !== "number");
  const table = layOutTable(workspace, rows?.length ?? stored.count, varies);
  for (const [slot, field] of fields.entries()) {
    if (typeof field === "number") table.values[table.start(slot)] = field;
    else if (rows) pick(field, rows, table.values, table.start(slot));
    else table.values.set(field, table.start(slot));
    padColumn(table, slot);
  }
  return table;
}

function rowsBetween(workspace: Workspace, { split, tables }: StoredCall, from: number, to: number): Int32Array {
  const [{ count }] = tables;
  if (split?.into === "strips" && to - from < 1) {
    const [x, y] = fieldsOf(tables[0]);
    return strip({ x, y, count }, from, to, workspace.i32(count));
  }
  const first = Math.floor(from * count);
  const rows = workspace.i32(Math.floor(to * count) - first);
  for (let k = 0; k < rows.length; k++) rows[k] = first + k;
  return rows;
}

/** Works out the share between the fractions `from` and `to`. Its arrays are the workspace's. */
export function runShare(workspace: Workspace, call: StoredCall, from: number, to: number): Part {
  const rows = rowsBetween(workspace, call, from, to);
  const whole = call.split?.whole;
  const tables = call.tables.map((table, slot) => loadTable(workspace, table, slot > 0 || whole ? undefined : rows));
  if (!whole) {
    const options = call.task.options.map((value, slot) => (slot === call.split?.firstRow ? (rows[0] ?? 0) : value));
    const { columns, refused } = runTask(workspace, { ...call.task, options }, tables);
    return { rows, columns, refused: rows[refused] ?? -1 };
  }
  const chosen = workspace.i32(rows.length);
  chosen.set(rows);
  const { columns, refused } = runTask(workspace, call.task, tables, chosen);
  const packed = columns.map((column) => {
    pick(column, rows, column, 0);
    return column.subarray(0, rows.length);
  });
  return { rows, columns: packed, refused };
}

function scatter(packed: KernelArray, rows: Int32Array, column: KernelArray): void {
  if (isRun(rows)) column.set(packed, rows[0]);
  else for (let k = 0; k < rows.length; k++) column[rows[k]] = packed[k];
}

/** Writes a part at its rows of the whole call's columns. Those of other tables come from the `first`; lists are left. */
export function placePart({ rows, columns }: Part, task: Task, first: boolean, results: readonly KernelArray[]): void {
  for (const { slot, over = 0 } of task.columns) {
    if (over === 0) scatter(columns[slot], rows, results[slot]);
    else if (over !== "list" && first) results[slot].set(columns[slot]);
  }
}

/** One column of the list that the parts make together, in an array from `allocate`. */
export function joinLists(
  parts: readonly Part[],
  slot: number,
  allocate: (length: number) => KernelArray,
): KernelArray {
  const joined = allocate(parts.reduce((sum, { columns }) => sum + columns[slot].length, 0));
  let end = 0;
  for (const { columns } of parts) {
    joined.set(columns[slot], end);
    end += columns[slot].length;
  }
  return joined;
}
