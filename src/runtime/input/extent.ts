import { type Columns, fieldOf } from "./field-of.ts";
import type { Schema } from "./schema.ts";
import { checkArrayLike, checkWhole, describe, isArrayLike } from "./values.ts";

export const MOST_ROWS = 8_000_000;

/** Which rows of a caller's table take part. */
export interface Extent {
  /** Rows in the caller's table, and so in the results. */
  readonly length: number;
  /** Where the table has `rows`: the caller's row for each of the kernel's, ascending and without repeats. */
  readonly rows: ArrayLike<number> | undefined;
  /** The caller's own object, if the table is one of columns. */
  readonly columns: Columns | undefined;
}

export function checkLength(name: string, length: number): number {
  if (length > MOST_ROWS) throw new RangeError(`${name} has ${length} rows; the limit is ${MOST_ROWS}`);
  return length;
}

/**
 * The length that `count` or the array columns give, or -1 where there are neither. With `rows`, whose highest is
 * `highest`, a column need only reach that.
 */
function statedLength(name: string, schema: Schema, table: Columns, highest: number | undefined): number {
  const counted = table.count !== undefined;
  let length = counted ? checkWhole(`${name}.count`, table.count, 0, MOST_ROWS) : -1;
  let measure = "count";
  for (const field of schema) {
    const column = field.derived ? undefined : fieldOf(table, field.name);
    if (typeof column === "number" || (column === undefined && field.fallback !== undefined)) continue;
    if (!isArrayLike(column)) {
      throw new TypeError(`${name}.${field.name} must be a number or an array of numbers, not ${describe(column)}`);
    }
    if (highest !== undefined) {
      if (column.length <= highest) throw beyond(name, table, highest, `${field.name} has ${column.length} rows`);
      if (!counted) length = Math.max(length, checkLength(name, column.length));
    } else if (length < 0) {
      length = checkLength(name, column.length);
      measure = field.name;
    } else if (counted ? column.length < length : column.length !== length) {
      const standard = counted ? `is ${length}` : `has ${length}; give a count if that is meant`;
      throw new RangeError(`${name}.${field.name} has ${column.length} rows but ${name}.${measure} ${standard}`);
    }
  }
  if (counted && highest !== undefined && length <= highest) throw beyond(name, table, highest, `count is ${length}`);
  return length;
}

function beyond(name: string, table: Columns, row: number, limit: string): RangeError {
  const k = Array.prototype.indexOf.call(table.rows, row);
  return new RangeError(`${name}.rows[${k}] must be a row of the table, not ${row}: ${name}.${limit}`);
}

// Shared by all calls, so that ordering `rows` makes no garbage.
let listed = /* @__PURE__ */ new Uint8Array(0);

/** Ascending order makes results, ties included, independent of how a query happens to list its entities. */
function ascending(rows: ArrayLike<number>, length: number, allocate: (length: number) => Int32Array): Int32Array {
  if (listed.length < length) listed = new Uint8Array(length + (length >> 2));
  const ordered = allocate(rows.length);
  for (let k = 0; k < rows.length; k++) listed[rows[k]] = 1;
  let count = 0;
  // The last row is listed, so the write ahead of the count stays in range; a branch here would be a toss-up.
  for (let row = 0; row < length; row++) {
    ordered[count] = row;
    count += listed[row];
  }
  listed.fill(0, 0, length);
  return ordered.subarray(0, count);
}

/** Measures a table in column form, checking its columns' lengths, its `count` and its `rows`. */
export function measureColumns(
  name: string,
  schema: Schema,
  table: Columns,
  allocate: (length: number) => Int32Array,
): Extent {
  if (table.rows === undefined) {
    const stated = statedLength(name, schema, table, undefined);
    return { length: stated < 0 ? 1 : stated, rows: undefined, columns: table };
  }

  checkArrayLike(`${name}.rows`, table.rows);
  const rows = table.rows as ArrayLike<number>;
  let highest = -1;
  for (let k = 0, count = checkLength(name, rows.length); k < count; k++) {
    const row = rows[k];
    if (!(Number.isInteger(row) && row >= 0 && row < MOST_ROWS))
      checkWhole(`${name}.rows[${k}]`, row, 0, MOST_ROWS - 1);
    if (row > highest) highest = row;
  }
  const length = Math.max(statedLength(name, schema, table, highest), highest + 1);
  return { length, rows: ascending(rows, highest + 1, allocate), columns: table };
}

/** Where a caller's row is in the kernel's table, or -1. */
export function placeOf(row: number, { rows, length }: Extent): number {
  if (rows === undefined) return row >= 0 && row < length ? row : -1;
  let place = 0;
  for (let span = rows.length; span > 1; span -= span >> 1) if (rows[place + (span >> 1)] <= row) place += span >> 1;
  return rows[place] === row ? place : -1;
}
