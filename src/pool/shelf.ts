import type { KernelArray } from "../backend/workspace.ts";
import type { Extent } from "../input/extent.ts";
import type { Schema } from "../input/schema.ts";
import type { Input } from "../input/table.ts";

type ViewConstructor<T> = new (buffer: ArrayBufferLike, byteOffset: number, length: number) => T;

/** A table that has passed its checks, as columns with no `rows`. It can be posted to a worker and read again. */
export type StoredTable = { readonly count: number } & Readonly<Record<string, Float64Array | number>>;

/** Named arrays outside the kernels' scratch, reused from call to call. */
export class Shelf {
  private readonly shared: boolean;
  private readonly buffers = new Map<string, ArrayBufferLike>();

  constructor(shared: boolean) {
    this.shared = shared;
  }

  /** An array of the same kind as `like`, with any contents. It is good until `name` is asked for again. */
  array<T extends KernelArray>(name: string, like: T, length: number): T {
    const bytes = length * like.BYTES_PER_ELEMENT;
    let buffer = this.buffers.get(name);
    // Posting a view of unshared memory copies its whole buffer, so that is kept snug.
    if (!buffer || buffer.byteLength < bytes || (!this.shared && buffer.byteLength > 1.5 * bytes)) {
      buffer = new (this.shared ? SharedArrayBuffer : ArrayBuffer)(Math.floor(1.2 * bytes));
      this.buffers.set(name, buffer);
    }
    return new (like.constructor as ViewConstructor<T>)(buffer, 0, length);
  }

  copy<T extends KernelArray>(name: string, source: T): T {
    const copy = this.array(name, source, source.length);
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
