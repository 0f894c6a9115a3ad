import type { F64, I32, U8 } from "./memory.ts";
import type { Table } from "./table.ts";

/** All that the kernel of a batch call is handed. The call's description gives each thing its slot. */
export class Batch {
  readonly options: F64;
  /**
   * The rows of the first table that want an answer, in an order that the kernel may change. `chosenCount` is -1 for
   * all of them, and always is unless the call's split is `whole`.
   */
  readonly chosen: I32;
  readonly chosenCount: i32;
  /** WASM knows a batch by the address of its words, which batch.simd.ts lays out. */
  readonly byteOffset: i32;
  private readonly tables: readonly Table[];
  private readonly columns: readonly (F64 | I32 | U8)[];

  constructor(
    options: F64,
    chosen: I32,
    chosenCount: i32,
    tables: readonly Table[],
    columns: readonly (F64 | I32 | U8)[],
    words: I32,
  ) {
    this.options = options;
    this.chosen = chosen;
    this.chosenCount = chosenCount;
    this.tables = tables;
    this.columns = columns;
    this.byteOffset = words.byteOffset;
    words[0] = options.byteOffset;
    words[1] = chosen.byteOffset;
    words[2] = chosenCount;
    words[3] = tables.length;
    for (let k = 0; k < tables.length; k++) words[4 + k] = tables[k].byteOffset;
    for (let k = 0; k < columns.length; k++) words[4 + tables.length + k] = columns[k]?.byteOffset;
  }

  table(slot: i32): Table {
    return this.tables[slot];
  }

  /** A column of the result, with room for each row of its table, or item of its list. So are `i32` and `u8`. */
  f64(slot: i32): F64 {
    return this.columns[slot] as F64;
  }

  i32(slot: i32): I32 {
    return this.columns[slot] as I32;
  }

  u8(slot: i32): U8 {
    return this.columns[slot] as U8;
  }
}
