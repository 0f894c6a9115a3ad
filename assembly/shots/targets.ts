import { allocF64, type F64, NO_F64 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { TARGET_PRIORITY, TARGET_SIZE } from "./slots.ts";

/** The priority of a row that may not be shot at. It is below the score of holding fire. */
export const NO_TARGET: f64 = -2;

export class Targets {
  static count: i32 = 0;
  /** A record per target. A target is known by the offset of its record. */
  static records: F64 = NO_F64;
}

export function packTargets(targets: Table): void {
  const count = targets.count;
  const records = allocF64(TARGET_SIZE * count);
  for (let row = 0; row < count; row++) {
    for (let field = 0; field < TARGET_SIZE; field++) records[TARGET_SIZE * row + field] = targets.at(field, row);
  }
  Targets.count = count;
  Targets.records = records;
}

/** Makes a target one that may not be shot at. It is still in its allies' way. */
export function strikeOff(at: i32): void {
  Targets.records[at + TARGET_PRIORITY] = NO_TARGET;
}

// @inline
export function isStruckOff(at: i32): bool {
  return Targets.records[at + TARGET_PRIORITY] === NO_TARGET;
}
