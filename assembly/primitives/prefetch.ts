// WASM has no prefetch, but reads that do not wait for each other come to the same: the processor fetches them side by side.
import { toFloat } from "./math.ts";
import type { F64, I32 } from "./memory.ts";

const LINE_BYTES: i32 = 64;

class Fetched {
  /** Keeps the reads from being optimised away. */
  static sum: f64 = NaN;
}

/** Brings the records `list[from..to)`, each of this `size`, into the cache. */
// @inline
export function prefetchRecords(records: F64, size: i32, list: I32, from: i32, to: i32): void {
  let sum: f64 = 0;
  for (let k = from; k < to; k++) sum += records[size * list[k]];
  Fetched.sum = sum;
}

export function prefetchF64(values: F64, from: i32, to: i32): void {
  let sum: f64 = 0;
  for (let k = from; k < to; k += LINE_BYTES / 8) sum += values[k];
  Fetched.sum = sum;
}

export function prefetchI32(values: I32, from: i32, to: i32): void {
  let sum: f64 = 0;
  for (let k = from; k < to; k += LINE_BYTES / 4) sum += toFloat(values[k]);
  Fetched.sum = sum;
}
