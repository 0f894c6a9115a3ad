import type { F64, I32 } from "./memory.ts";

/**
 * A caller's table, copied in. Row `r` of a field is `values[start(field) + (r & mask(field))]`: a constant column
 * has mask 0 and is stored once. Each column repeats its last value up to a multiple of four rows, so that vector
 * loops need no tail. `values` begins with the least and greatest allowed value of each field.
 */
export class Table {
  readonly count: i32;
  readonly values: F64;
  /** Row count, the WASM address of `values`, then each field's start and mask. */
  readonly layout: I32;

  constructor(count: i32, values: F64, layout: I32) {
    this.count = count;
    this.values = values;
    this.layout = layout;
  }

  /** WASM knows a table by the address of its layout. */
  get byteOffset(): i32 {
    return this.layout.byteOffset;
  }

  start(field: i32): i32 {
    return this.layout[2 * field + 2];
  }

  mask(field: i32): i32 {
    return this.layout[2 * field + 3];
  }

  at(field: i32, row: i32): f64 {
    return this.values[this.layout[2 * field + 2] + (row & this.layout[2 * field + 3])];
  }
}

/** The first of a table's `fields` that holds a NaN or a value out of its range, or -1. */
export function faultyField(table: Table, fields: i32): i32 {
  const values = table.values;
  for (let field = 0; field < fields; field++) {
    const least = values[2 * field];
    const greatest = values[2 * field + 1];
    const start = table.start(field);
    const end = start + (table.mask(field) === 0 ? 1 : table.count);
    for (let k = start; k < end; k++) if (!(values[k] >= least && values[k] <= greatest)) return field;
  }
  return -1;
}
