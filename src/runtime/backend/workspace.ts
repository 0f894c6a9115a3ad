import type { Table } from "../../../assembly/primitives/table.ts";

export type KernelArray = Float64Array | Float32Array | Int32Array | Uint8Array;

/** What every module of kernels exports. */
export interface Kernels {
  faultyField(table: Table, fields: number): number;
}

/** An array that JS owns and kernels read call after call, such as a wall index. WASM keeps a copy while it has room. */
export interface Resident<T extends KernelArray> {
  readonly array: T;
  /** Raise it after writing to `array`, and the copy is renewed. */
  revision: number;
}

/** Kernels and memory that they can reach, for the length of one job. Arrays have the length asked for, and any contents. */
export interface Workspace<K extends Kernels = Kernels> {
  readonly kernels: K;
  f64(length: number): Float64Array;
  i32(length: number): Int32Array;
  u8(length: number): Uint8Array;
  resident<T extends KernelArray>(resident: Resident<T>): T;
}

export interface Engine<K extends Kernels> {
  readonly backend: "wasm" | "js";
  /**
   * Runs `job`, which copies in, calls a kernel and copies out. A job that runs out of memory is started again in
   * a larger one, so it must change nothing of the caller's until its last allocation and kernel call are done.
   */
  run<Result>(job: (workspace: Workspace<K>) => Result): Result;
}
