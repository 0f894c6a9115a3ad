import type { F64 } from "./memory.ts";

@unmanaged
export class Table {
  readonly count: i32 = 0;
  readonly values: F64 = changetype<F64>(0);

  @inline start(field: i32): i32 {
    return load<i32>(changetype<usize>(this) + (field << 3), 8);
  }
  @inline mask(field: i32): i32 {
    return load<i32>(changetype<usize>(this) + (field << 3), 12);
  }
  @inline at(field: i32, row: i32): f64 {
    if (!ASC_NO_ASSERT) assert(row >= 0 && row < this.count);
    return this.values[this.start(field) + (row & this.mask(field))];
  }
  /** Rows `row` and `row + 1`; `row` is even. */
  @inline pair(field: i32, row: i32): v128 {
    return this.values.vector(this.start(field) + (row & this.mask(field)));
  }
}

export function faultyField(table: Table, fields: i32): i32 {
  const values = table.values;
  for (let field = 0; field < fields; field++) {
    const least = values.splat(2 * field);
    const greatest = values.splat(2 * field + 1);
    const start = table.start(field);
    const end = start + (table.mask(field) === 0 ? 1 : table.count);
    let sound = i32x4.splat(-1);
    for (let k = start; k < end; k += 4) {
      const a = values.vector(k);
      const b = values.vector(k + 2);
      const above = v128.and(f64x2.ge(a, least), f64x2.ge(b, least));
      sound = v128.and(sound, v128.and(above, v128.and(f64x2.le(a, greatest), f64x2.le(b, greatest))));
    }
    if (!i64x2.all_true(sound)) return field;
  }
  return -1;
}
