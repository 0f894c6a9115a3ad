// A batch call is described once, by its feature. `runCall` carries it out here, and the pool on several threads.
import { Batch } from "../../assembly/primitives/batch.ts";
import type { Table } from "../../assembly/primitives/table.ts";
import type { KernelArray } from "./backend/resident.ts";
import type { Workspace } from "./backend/workspace.ts";
import type { Extent } from "./input/extent.ts";
import type { Schema } from "./input/schema.ts";
import { type Input, readTable } from "./input/table.ts";
import { type Column, writeColumns } from "./output.ts";

/** What a kernel needs besides its tables. It is plain data, which can be posted to a worker. */
export interface Task {
  /** The export that takes the `Batch`. It returns nothing, or a row of the first table that it refuses, or -1. */
  readonly kernel: string;
  /** By slot. */
  readonly options: readonly number[];
  readonly columns: readonly Column[];
  /**
   * For a result whose length the kernel has to find: two more exports, called after it. The first gives that length,
   * and the second takes a `Batch` that has the list's columns too, and fills them from what the kernel left in scratch.
   */
  readonly list?: { readonly count: string; readonly write: string } | undefined;
}

/**
 * How threads share the rows of the first table. Each gets all of the other tables, whose columns are taken from the
 * first share. The shares' lists are put end to end.
 */
export interface Split {
  /** Into runs of rows, or into strips by the table's first two fields, which are x and y. */
  readonly into: "runs" | "strips";
  /** A row's answer depends on other rows, so each thread gets the whole table, and its share as `Batch.chosen`. */
  readonly whole?: boolean;
  /** The slot of an option that tells the kernel at which row its run begins. */
  readonly firstRow?: number;
  /** The fewest rows that are worth a thread. */
  readonly minRows: number;
}

export interface Call<Result> extends Task {
  /** By slot. `name` is what errors call one. */
  readonly tables: readonly { readonly name: string; readonly schema: Schema; readonly source: unknown }[];
  /** Without one, it runs on one thread. */
  readonly split?: Split | undefined;
  /** Checks what a schema cannot, and fills in derived fields. */
  prepare?(inputs: readonly Input[]): void;
  /** The error for a row that the kernel refuses, by the caller's number for it. */
  refusal?(row: number): Error;
  /** Amends a list that has been put together from several shares. It may replace its columns with shorter ones. */
  readonly join?: ((columns: KernelArray[], extents: readonly Extent[]) => void) | undefined;
  /** Amends the kernel's columns before they are written out, such as to give them the caller's row numbers. */
  finish?(columns: readonly KernelArray[], extents: readonly Extent[]): void;
  /** Makes fields of the result out of the list, whose columns and count then stay out of it. */
  readonly unpack?: ((columns: readonly KernelArray[], extents: readonly Extent[]) => object) | undefined;
  /** Never set: it carries the type of the result. */
  readonly result?: Result;
}

/** A kernel's columns, by slot, and the row that it refused, or -1. */
export interface Answer {
  readonly columns: readonly KernelArray[];
  readonly refused: number;
}

/** Checks a call's tables and copies them in. */
export function readCall(workspace: Workspace, call: Call<unknown>): Input[] {
  const inputs = call.tables.map(({ name, schema, source }) => readTable(workspace, name, schema, source));
  call.prepare?.(inputs);
  return inputs;
}

/** Runs a task's kernel for the rows `chosen`, which it may reorder, or for all. Other rows hold anything. */
export function runTask(workspace: Workspace, task: Task, tables: readonly Table[], chosen?: Int32Array): Answer {
  const options = workspace.f64(task.options.length);
  for (let slot = 0; slot < options.length; slot++) options[slot] = task.options[slot];
  const columns: (Float64Array | Int32Array | Uint8Array)[] = [];
  const kernels = workspace.kernels as unknown as Record<string, (batch?: Batch) => number | undefined>;
  const run = (kernel: string): number | undefined => {
    const words = workspace.i32(4 + tables.length + columns.length);
    return kernels[kernel](new Batch(options, chosen ?? words, chosen?.length ?? -1, tables, columns, words));
  };
  for (const { slot, kind, over = 0 } of task.columns) {
    if (over !== "list") columns[slot] = workspace[kind](tables[over].count);
  }
  const refused = run(task.kernel) ?? -1;
  if (task.list) {
    const length = kernels[task.list.count]() as number;
    for (const { slot, kind, over } of task.columns) if (over === "list") columns[slot] = workspace[kind](length);
    run(task.list.write);
  }
  return { columns, refused };
}

/** Copies an answer for all rows to `out`, or to a new object. */
export function writeAnswer<Result>(
  call: Call<Result>,
  { columns, refused }: Answer,
  extents: readonly Extent[],
  out: object | undefined,
): Result {
  if (refused >= 0) throw call.refusal?.(extents[0].rows?.[refused] ?? refused);
  call.finish?.(columns, extents);
  if (!call.unpack) return writeColumns(out, call.columns, columns, extents);
  const byRow = call.columns.filter(({ over }) => over !== "list");
  return Object.assign(writeColumns<Result & object>(out, byRow, columns, extents), call.unpack(columns, extents));
}

/** Carries out a call. `bind` points the kernels at what else they read, once no row's getter can run any more. */
export function runCall<Result>(
  workspace: Workspace,
  call: Call<Result>,
  out: object | undefined,
  bind?: () => void,
): Result {
  const inputs = readCall(workspace, call);
  bind?.();
  const tables = inputs.map(({ table }) => table);
  return writeAnswer(call, runTask(workspace, call, tables), inputs, out);
}
