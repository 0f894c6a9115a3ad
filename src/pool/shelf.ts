import { Table } from "../../assembly/primitives/table.ts";
import type { KernelArray } from "../runtime/backend/resident.ts";
import type { Extent } from "../runtime/input/extent.ts";
import type { Input } from "../runtime/input/table.ts";

interface ViewConstructor<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
}

/** A table that has passed its checks. It can be posted to a worker. */
export interface StoredTable {
  readonly count: number;
  /** As in a `Table`. A message takes longer for each array in it, so the layout is a plain list. */
  readonly values: Float64Array;
  readonly layout: readonly number[];
}

/** A table's fields by slot: each a column, or one number for all rows. */
export function fieldsOf({ count, values, layout }: StoredTable): (Float64Array | number)[] {
  const table = new Table(count, values, Int32Array.from(layout));
  return Array.from({ length: layout.length / 2 - 1 }, (_, slot) => {
    const start = table.start(slot);
    return table.mask(slot) === 0 ? values[start] : values.subarray(start, start + count);
  });
}

/** Named arrays outside the kernels' scratch, reused from call to call. */
export class Shelf {
  private readonly shared: boolean;
  private readonly buffers = new Map<string, ArrayBufferLike>();

  constructor(shared: boolean) {
    this.shared = shared;
  }

  /** An array with any contents. It is good until `name` is asked for again. */
  array<T extends KernelArray>(name: string, View: ViewConstructor<T>, length: number): T {
    const bytes = length * View.BYTES_PER_ELEMENT;
    let buffer = this.buffers.get(name);
    // Posting a view of unshared memory copies its whole buffer, so that is kept snug.
    if (!buffer || buffer.byteLength < bytes || (!this.shared && buffer.byteLength > 1.5 * bytes)) {
      buffer = new (this.shared ? SharedArrayBuffer : ArrayBuffer)(Math.floor(1.2 * bytes));
      this.buffers.set(name, buffer);
    }
    return new View(buffer as ArrayBuffer, 0, length);
  }

  copy<T extends KernelArray>(name: string, source: T): T {
    const copy = this.array(name, source.constructor as unknown as ViewConstructor<T>, source.length);
    copy.set(source);
    return copy;
  }

  table(name: string, { table }: Input): StoredTable {
    const { count, values, layout } = table;
    return { count, values: this.copy(`${name} values`, values), layout: Array.from(layout) };
  }

  extent(name: string, { length, rows, columns }: Extent): Extent {
    return { length, rows: rows && this.copy(name, rows as Int32Array), columns: columns && { ...columns } };
  }
}
