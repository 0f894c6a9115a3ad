import type { Batch } from "../../assembly/primitives/batch.ts";
import { allocF32, allocF64, allocI32, allocU8, type F64, mark, release } from "../../assembly/primitives/memory.ts";
import type { Table } from "../../assembly/primitives/table.ts";

export { lowestBit, maxInt, maxOf, minInt, minOf, toFloat, toInt } from "../../assembly/primitives/math.ts";
export { nearestInt } from "../../assembly/primitives/round.ts";
export { faultyField } from "../../assembly/primitives/table.ts";

export function valueAt(table: Table, field: i32, row: i32): f64 {
  return table.at(field, row);
}

/** Fills an array of each kind with `value`, from `from` up to `to`, and reads them back after other arrays came and went. */
export function fillArrays(length: i32, value: i32, from: i32, to: i32, out: F64): void {
  const doubles = allocF64(length);
  const singles = allocF32(length);
  const words = allocI32(length);
  const bytes = allocU8(length);
  for (let k = 0; k < length; k++) {
    doubles[k] = 1;
    singles[k] = 1;
    words[k] = 1;
    bytes[k] = 1;
  }
  doubles.fill(value, from, to);
  singles.fill(0.1, from, to);
  words.fill(value, from, to);
  bytes.fill(value, from, to);
  for (let round = 0; round < 100; round++) {
    const top = mark();
    allocF64(100_000).fill(7, 0, length);
    release(top);
  }
  for (let k = 0; k < length; k++) {
    out[4 * k] = doubles[k];
    out[4 * k + 1] = singles[k];
    out[4 * k + 2] = words[k];
    out[4 * k + 3] = bytes[k];
  }
}

/** Writes something of each part of a batch to its columns. */
export function echoBatch(batch: Batch): void {
  for (let row = 0; row < batch.table(0).count; row++) {
    batch.f64(0)[row] = batch.options[1] * batch.table(0).at(0, row);
    batch.i32(1)[row] = row < batch.chosenCount ? batch.chosen[row] : batch.chosenCount;
    batch.u8(2)[row] = batch.table(1).count;
  }
}
