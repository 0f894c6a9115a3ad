import { minInt } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { listWithinReach } from "./reach.ts";
import { TARGET_PRIORITY, TARGET_SIZE } from "./slots.ts";

/** The priority of a row that may not be shot at. It is below the score of holding fire. */
export const NO_TARGET: f64 = -2;

/** Records are packed this many at a time, field by field, while they are in the cache. */
const PACKED: i32 = 128;

/** The targets that some shooter's range may reach. */
export class Targets {
  static count: i32 = 0;
  /** A record per target. A target is known by the offset of its record. */
  static records: F64 = NO_F64;
  /** Each record's row, and once they are arranged each row's offset, or -1. */
  static rows: I32 = NO_I32;
  static offsets: I32 = NO_I32;
}

export function packTargets(targets: Table, shooters: Table): void {
  const rows = allocI32(targets.count + 1);
  const count = listWithinReach(targets, shooters, rows);
  const records = allocF64(TARGET_SIZE * count);
  const values = targets.values;
  for (let first = 0; first < count; first += PACKED) {
    const end = minInt(first + PACKED, count);
    for (let field = 0; field < TARGET_SIZE; field++) {
      const start = targets.start(field);
      const mask = targets.mask(field);
      for (let k = first; k < end; k++) records[TARGET_SIZE * k + field] = values[start + (rows[k] & mask)];
    }
  }
  Targets.count = count;
  Targets.records = records;
  Targets.rows = rows;
}

/** Moves the records into an `order`, which then lists them as they lie, so that neighbours share the cache. */
export function arrangeTargets(order: I32, rowCount: i32): void {
  const from = Targets.records;
  const records = allocF64(TARGET_SIZE * Targets.count);
  const rows = allocI32(Targets.count);
  const offsets = allocI32(rowCount);
  offsets.fill(-1, 0, rowCount);
  for (let k = 0; k < Targets.count; k++) {
    const at = order[k];
    for (let field = 0; field < TARGET_SIZE; field++) records[TARGET_SIZE * k + field] = from[at + field];
    rows[k] = rowOf(at);
    offsets[rows[k]] = TARGET_SIZE * k;
    order[k] = TARGET_SIZE * k;
  }
  Targets.records = records;
  Targets.rows = rows;
  Targets.offsets = offsets;
}

// @inline
export function rowOf(at: i32): i32 {
  return Targets.rows[at >> 3];
}

/** The target in a row, or -1 if that is -1 or out of reach. */
// @inline
export function targetIn(row: i32): i32 {
  return row < 0 ? -1 : Targets.offsets[row];
}

/** Makes a target one that may not be shot at. It is still in its allies' way. */
export function strikeOff(at: i32): void {
  Targets.records[at + TARGET_PRIORITY] = NO_TARGET;
}

// @inline
export function isStruckOff(at: i32): bool {
  return Targets.records[at + TARGET_PRIORITY] === NO_TARGET;
}
