import type { Table } from "../../../assembly/primitives/table.ts";
import type { KernelArray, Resident } from "./resident.ts";

/** What every module of kernels exports. */
export interface Kernels {
  faultyField(table: Table, fields: number): number;
}

/** A file of assembly/modules/ in both its builds. */
export interface KernelModule<K extends Kernels = Kernels> {
  readonly js: K;
  /** For `unpack`. */
  readonly hex: string;
}

/** Kernels and memory that they can reach, for the length of one job. Arrays have the length asked for, and any contents. */
export interface Workspace<K extends Kernels = Kernels> {
  readonly kernels: K;
  f64(length: number): Float64Array;
  i32(length: number): Int32Array;
  u8(length: number): Uint8Array;
  /** The array, or an up-to-date copy that kernels can reach. */
  resident<T extends KernelArray>(resident: Resident<T>): T;
}

/**
 * Copies in, calls kernels and copies out. A job that runs out of memory is started again, so it must change nothing
 * of the caller's until its last allocation and kernel call are done.
 */
export type Job<K extends Kernels, Result> = (workspace: Workspace<K>) => Result;

export interface Engine {
  readonly backend: "wasm" | "js";
  run<K extends Kernels, Result>(module: KernelModule<K>, job: Job<K, Result>): Result;
}
