import type { F64, I32, U8 } from "./memory.ts";
import type { Table } from "./table.ts";

/** Four words, then the address of each table, then that of each column. */
@unmanaged
export class Batch {
  readonly options: F64 = changetype<F64>(0);
  readonly chosen: I32 = changetype<I32>(0);
  readonly chosenCount: i32 = 0;
  private readonly tableCount: i32 = 0;

  @inline private address(index: i32): usize {
    return load<usize>(changetype<usize>(this) + (index << 2), 16);
  }

  @inline table(slot: i32): Table {
    return changetype<Table>(this.address(slot));
  }

  @inline f64(slot: i32): F64 {
    return changetype<F64>(this.address(this.tableCount + slot));
  }

  @inline i32(slot: i32): I32 {
    return changetype<I32>(this.address(this.tableCount + slot));
  }

  @inline u8(slot: i32): U8 {
    return changetype<U8>(this.address(this.tableCount + slot));
  }
}
