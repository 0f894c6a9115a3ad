import type { KernelArray } from "../runtime/backend/workspace.ts";
import type { Extent } from "../runtime/input/extent.ts";
import type { Schema } from "../runtime/input/schema.ts";
import type { Input } from "../runtime/input/table.ts";

interface ViewConstructor<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
}

/** A table that has passed its checks, as columns with no `rows`. It can be posted to a worker and read again. */
export type StoredTable = { readonly count: number } & Readonly<Record<string, Float64Array | number>>;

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

  table(name: string, schema: Schema, { table }: Input): StoredTable {
    const { count, values } = table;
    const stored: Record<string, Float64Array | number> = { count };
    for (const { name: field, slot } of schema) {
      const start = table.start(slot);
      const constant = table.mask(slot) === 0;
      stored[field] = constant ? values[start] : this.copy(name + field, values.subarray(start, start + count));
    }
    return stored as StoredTable;
  }

  extent(name: string, { length, rows }: Extent): Extent {
    return { length, rows: rows && this.copy(name, rows as Int32Array) };
  }
}
