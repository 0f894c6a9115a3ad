import type { KernelArray } from "./backend/resident.ts";
import type { Extent } from "./input/extent.ts";
import { checkObject, describe } from "./input/values.ts";

/** One column of a result. */
export interface Column {
  readonly name: string;
  /** Its index among the kernel's columns. */
  readonly slot: number;
  readonly kind: keyof typeof ARRAYS;
  /** What rows that were not listed get. */
  readonly blank: number;
  /** It has an entry for each row of the table in this slot, by default the first; or for each item of the call's list. */
  readonly over?: number | "list";
}

export const ARRAYS = { f64: Float64Array, i32: Int32Array, u8: Uint8Array };

type Results = Record<string, KernelArray | undefined>;

/** By its tag, since one from another realm, such as a frame or a test runner's sandbox, is no instance of ours. */
function isArrayOf(value: unknown, kind: { name: string }): value is KernelArray {
  return ArrayBuffer.isView(value) && (value as KernelArray)[Symbol.toStringTag] === kind.name;
}

/** Whether an array shares memory with a column of one of the caller's tables. */
function isInput({ buffer, byteOffset, byteLength }: KernelArray, extents: readonly Extent[]): boolean {
  const overlaps = (column: unknown): boolean =>
    ArrayBuffer.isView(column) &&
    column.buffer === buffer &&
    column.byteOffset < byteOffset + byteLength &&
    byteOffset < column.byteOffset + column.byteLength;
  return extents.some(({ columns }) => columns && Object.values(columns).some(overlaps));
}

function canSet(out: Record<string, unknown>, name: string): boolean {
  return name in out ? Reflect.set(out, name, out[name]) : Object.isExtensible(out);
}

/** The array that a column goes to: the one in `out` where that will do, else a new one of its kind. */
function targetFor(out: Results, column: Column, values: KernelArray, extents: readonly Extent[]): KernelArray {
  const { name, kind, over = 0 } = column;
  const { length, rows } = over === "list" ? { length: values.length, rows: undefined } : extents[over];
  const given: unknown = out[name];
  const Usual = ARRAYS[kind];
  if (given instanceof Usual || isArrayOf(given, Float32Array) || isArrayOf(given, Usual)) {
    if (given.length >= length) return given;
    if (rows && !(given.length <= rows[rows.length - 1]) && isInput(given, extents)) return given;
  } else if (given !== undefined) {
    throw new TypeError(`out.${name} must be a ${Usual.name} or a Float32Array, not ${describe(given)}`);
  }
  if (!canSet(out, name)) {
    throw new TypeError(`out.${name} must be an array of ${length} or more, since out cannot be given a new one`);
  }
  // A list that has outgrown its array is likely to grow again.
  const room = over === "list" && given ? length + (length >> 1) : length;
  return isArrayOf(given, Float32Array) ? new Float32Array(room) : new Usual(room);
}

/**
 * Copies a kernel's `values`, by slot, to the caller's row numbers in `out` or a new object. A list's length goes to
 * its `count`. A bad `out` is refused before any of it is written.
 */
export function writeColumns<Result>(
  out: object | undefined,
  columns: readonly Column[],
  values: readonly KernelArray[],
  extents: readonly Extent[],
): Result {
  const result = (out === undefined ? {} : out) as Results;
  checkObject("out", result);
  const targets = columns.map((column) => targetFor(result, column, values[column.slot], extents));
  const listed = columns.find(({ over }) => over === "list");
  if (listed) {
    if (!canSet(result, "count")) throw new TypeError("out.count must be writable");
    (result as Record<string, unknown>).count = values[listed.slot].length;
  }
  for (let k = 0; k < columns.length; k++) {
    const { name, slot, blank, over = 0 } = columns[k];
    const extent = over === "list" ? undefined : extents[over];
    const target = targets[k];
    const packed = values[slot];
    if (extent?.rows === undefined) {
      target.set(packed);
    } else {
      const { length, rows } = extent;
      // The other rows of the game's own column are other entities'.
      if (!isInput(target, extents)) target.fill(blank, 0, length);
      for (let row = 0; row < rows.length; row++) target[rows[row]] = packed[row];
    }
    if (result[name] !== target) result[name] = target;
  }
  return result as Result;
}
