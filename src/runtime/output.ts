import type { Extent } from "./input/extent.ts";
import { checkObject, describe } from "./input/values.ts";

type ResultArray = Float64Array | Float32Array | Int32Array | Uint8Array;

/** One column of a result. */
export interface ResultColumn {
  readonly name: string;
  /** What the kernel wrote, one value for each of its rows. */
  readonly values: ResultArray;
  /** What rows that were not listed get. */
  readonly blank: number;
}

/** Copies a kernel's column to the caller's row numbers, in `given` where that is long enough. */
export function writeColumn<T extends ResultArray>(given: T | undefined, values: T, blank: number, extent: Extent): T {
  const { length, rows } = extent;
  const Kind = (given ?? values).constructor as new (length: number) => T;
  const target = given !== undefined && given.length >= length ? given : new Kind(length);
  if (rows === undefined) {
    target.set(values);
  } else {
    target.fill(blank, 0, length);
    for (let k = 0; k < rows.length; k++) target[rows[k]] = values[k];
  }
  return target;
}

/** Copies a kernel's columns to `out`, or to a new object. A bad `out` is refused before any of it is written. */
export function writeColumns<Result>(
  out: object | undefined,
  columns: readonly ResultColumn[],
  extent: Extent,
): Result {
  const result = (out === undefined ? {} : out) as Record<string, ResultArray | undefined>;
  checkObject("out", result);
  for (const { name, values } of columns) {
    const given: unknown = result[name];
    if (given === undefined || given instanceof Float32Array || given instanceof values.constructor) continue;
    throw new TypeError(`out.${name} must be a ${values.constructor.name} or a Float32Array, not ${describe(given)}`);
  }
  for (const { name, values, blank } of columns) {
    const column = writeColumn(result[name], values, blank, extent);
    if (column !== result[name]) result[name] = column;
  }
  return result as Result;
}
