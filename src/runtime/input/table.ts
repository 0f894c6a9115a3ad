import type { Table } from "../../../assembly/primitives/table.ts";
import type { Workspace } from "../backend/workspace.ts";
import { checkLength, type Extent, MOST_ROWS, measureColumns } from "./extent.ts";
import { type Columns, fieldOf } from "./field-of.ts";
import { layOutTable, padColumn } from "./layout.ts";
import { rowObjects } from "./rows.ts";
import type { Field, Schema } from "./schema.ts";
import { checkNumber, checkObject, describe, inRange, refusal } from "./values.ts";

/** A caller's table, checked and copied to where kernels can read it. */
export interface Input extends Extent {
  readonly table: Table;
  /** The caller's rows, if the table is made of objects. */
  readonly objects: readonly object[] | undefined;
}

// The copies write NaN for what is no number. The range check then finds it, and `findFault` says what it was.

function copyObjects(objects: readonly Columns[], field: Field, values: Float64Array, start: number): void {
  const { name, fallback = NaN } = field;
  for (let row = 0; row < objects.length; row++) {
    const value = fieldOf(objects[row], name);
    values[start + row] = typeof value === "number" ? value : value === undefined ? fallback : NaN;
  }
}

function copyColumn(column: ArrayLike<unknown>, extent: Extent, values: Float64Array, start: number): void {
  const { length, rows } = extent;
  if (column instanceof Float64Array || column instanceof Float32Array) {
    if (rows === undefined) values.set(column.length === length ? column : column.subarray(0, length), start);
    else for (let k = 0; k < rows.length; k++) values[start + k] = column[rows[k]];
    return;
  }
  for (let k = 0, count = rows?.length ?? length; k < count; k++) {
    const value = column[rows === undefined ? k : rows[k]];
    values[start + k] = typeof value === "number" ? value : NaN;
  }
}

function findFault(name: string, field: Field, source: Columns | readonly Columns[], extent: Extent): Error {
  const objects = Array.isArray(source);
  const column = objects ? undefined : ((source as Columns)[field.name] as ArrayLike<unknown> | number);
  if (typeof column === "number") return refusal(`${name}.${field.name}`, column, field.range);
  for (let k = 0; k < (extent.rows ?? extent).length; k++) {
    const row = extent.rows?.[k] ?? k;
    const value = objects ? source[row][field.name] : column?.[row];
    if (inRange(value, field.range) || (objects && value === undefined && field.fallback !== undefined)) continue;
    return refusal(objects ? `${name}[${row}].${field.name}` : `${name}.${field.name}[${row}]`, value, field.range);
  }
  return new RangeError(`${name}.${field.name} changed while it was being read`);
}

function measureObjects(name: string, objects: readonly unknown[]): Extent {
  const length = checkLength(name, objects.length);
  for (let row = 0; row < length; row++) {
    if (typeof objects[row] !== "object" || objects[row] === null) checkObject(`${name}[${row}]`, objects[row]);
  }
  return { length, rows: undefined, columns: undefined };
}

/** Checks a table in any of its forms and copies it in. `name` is what errors call it. */
export function readTable(workspace: Workspace, name: string, schema: Schema, source: unknown): Input {
  if (typeof source !== "object" || source === null) {
    throw new TypeError(`${name} must be an array of rows or an object of columns, not ${describe(source)}`);
  }
  const objects = rowObjects(source, MOST_ROWS) as readonly Columns[] | undefined;
  const extent = objects
    ? measureObjects(name, objects)
    : measureColumns(name, schema, source as Columns, (length) => workspace.i32(length));
  const columns = schema.map((field) => {
    return field.derived ? undefined : (objects ?? fieldOf(source as Columns, field.name) ?? field.fallback);
  });
  const varies: boolean[] = [];
  for (let k = 0; k < schema.length; k++) varies[schema[k].slot] = typeof columns[k] !== "number";
  const table = layOutTable(workspace, (extent.rows ?? extent).length, varies);
  const { values, count } = table;
  for (let slot = 0; slot < varies.length; slot++) {
    if (varies[slot] === undefined)
      values.fill(0, 2 * slot, 2 * slot + 2).fill(0, table.start(slot), table.start(slot) + 4);
  }

  for (let k = 0; k < schema.length; k++) {
    const field = schema[k];
    const column = columns[k];
    const start = table.start(field.slot);
    values[2 * field.slot] = field.range.least;
    values[2 * field.slot + 1] = field.range.greatest;
    if (typeof column === "number") values[start] = column;
    else if (field.derived) values.fill(field.fallback ?? 0, start, start + count);
    else if (objects) copyObjects(objects, field, values, start);
    else copyColumn(column as ArrayLike<unknown>, extent, values, start);
    padColumn(table, field.slot);
  }

  const faulty = workspace.kernels.faultyField(table, varies.length);
  const field = faulty < 0 ? undefined : schema.find(({ slot }) => slot === faulty);
  if (field) throw findFault(name, field, objects ?? (source as Columns), extent);
  return { table, length: extent.length, rows: extent.rows, columns: extent.columns, objects };
}

/** Checks one object against a schema, and gives its values by slot. */
export function readRow(name: string, schema: Schema, source: unknown): number[] {
  checkObject(name, source);
  const values = new Array<number>(schema.length);
  for (const field of schema) {
    const value = fieldOf(source as Columns, field.name);
    const given = value === undefined ? field.fallback : value;
    values[field.slot] = inRange(given, field.range) ? given : checkNumber(`${name}.${field.name}`, value, field.range);
  }
  return values;
}
