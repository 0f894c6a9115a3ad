import type { KernelArray } from "./backend/resident.ts";
import type { Extent } from "./input/extent.ts";
import { checkObject, describe } from "./input/values.ts";

/** One column of a result. */
export interface Column {
  readonly name: string;
  /** Its index among the kernel's columns. */
  readonly slot: number;
  readonly kind: "f64" | "i32" | "u8";
  /** What rows that were not listed get. */
  readonly blank: number;
}

/** Copies a kernel's column to the caller's row numbers, in `given` where that is long enough. */
function writeColumn(given: KernelArray | undefined, values: KernelArray, blank: number, extent: Extent): KernelArray {
  const { length, rows } = extent;
  const Kind = (given ?? values).constructor as new (length: number) => KernelArray;
  const target = given !== undefined && given.length >= length ? given : new Kind(length);
  if (rows === undefined) {
    target.set(values);
  } else {
    target.fill(blank, 0, length);
    for (let k = 0; k < rows.length; k++) target[rows[k]] = values[k];
  }
  return target;
}

/** Copies a kernel's `values`, by slot, to `out` or a new object. A bad `out` is refused before any of it is written. */
export function writeColumns<Result>(
  out: object | undefined,
  columns: readonly Column[],
  values: readonly KernelArray[],
  extent: Extent,
): Result {
  const result = (out === undefined ? {} : out) as Record<string, KernelArray | undefined>;
  checkObject("out", result);
  for (const { name, slot } of columns) {
    const given: unknown = result[name];
    const Kind = values[slot].constructor;
    if (given === undefined || given instanceof Float32Array || given instanceof Kind) continue;
    throw new TypeError(`out.${name} must be a ${Kind.name} or a Float32Array, not ${describe(given)}`);
  }
  for (const { name, slot, blank } of columns) {
    const column = writeColumn(result[name], values[slot], blank, extent);
    if (column !== result[name]) result[name] = column;
  }
  return result as Result;
}
