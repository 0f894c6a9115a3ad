import { HEADER_BYTES, LIMIT_ADDRESS, SCRATCH_START, TOP_ADDRESS } from "../../../assembly/primitives/heap-layout.ts";
import type { KernelArray, Kernels, Resident, Workspace } from "./workspace.ts";

export const PAGE_BYTES = 65536;
const TOP = TOP_ADDRESS / 4;
const LIMIT = LIMIT_ADDRESS / 4;

type ViewConstructor<T> = new (buffer: ArrayBuffer, byteOffset: number, length: number) => T;
type Argument = number | boolean | { byteOffset: number };

/** Abandons a job that needs at least `bytes` of memory. */
export class OutOfScratch {
  readonly bytes: number;

  constructor(bytes: number) {
    this.bytes = bytes;
  }
}

function footprint(bytes: number): number {
  return HEADER_BYTES + Math.ceil(bytes / 16) * 16;
}

/** Gives an export the signature of its JS twin: arrays and tables go in as their addresses. */
function takingViews(kernel: (...values: Argument[]) => unknown): (...values: Argument[]) => unknown {
  return (...values) => {
    for (let k = 0; k < values.length; k++) {
      const value = values[k];
      if (typeof value === "object") values[k] = value.byteOffset;
    }
    return kernel(...values);
  };
}

/** One instance of a module, in a memory of fixed size. */
export class Heap<K extends Kernels> implements Workspace<K> {
  readonly kernels: K;
  readonly bytes: number;
  private readonly buffer: ArrayBuffer;
  private readonly words: Uint32Array;
  private copies = new WeakMap<Resident<KernelArray>, { view: KernelArray; revision: number }>();
  /** What the resident arrays of the job in hand take up. */
  private residentBytes = 0;

  constructor(module: WebAssembly.Module, pages: number) {
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const outOfScratch = (end: number): never => this.overflow(end);
    const { exports } = new WebAssembly.Instance(module, { env: { memory }, "memory.simd": { outOfScratch } });
    const kernels = Object.entries(exports).map(([name, kernel]) => [name, takingViews(kernel as () => unknown)]);
    this.kernels = Object.fromEntries(kernels);
    this.bytes = pages * PAGE_BYTES;
    this.buffer = memory.buffer;
    this.words = new Uint32Array(this.buffer);
    this.words[LIMIT] = this.bytes;
  }

  /** Frees all scratch. */
  begin(): void {
    this.words[TOP] = SCRATCH_START;
    this.residentBytes = 0;
  }

  evictResidents(): void {
    this.words[LIMIT] = this.bytes;
    this.copies = new WeakMap();
  }

  f64(length: number): Float64Array {
    return new Float64Array(this.buffer, this.take(8 * length), length);
  }

  i32(length: number): Int32Array {
    return new Int32Array(this.buffer, this.take(4 * length), length);
  }

  u8(length: number): Uint8Array {
    return new Uint8Array(this.buffer, this.take(length), length);
  }

  resident<T extends KernelArray>(resident: Resident<T>): T {
    const { array, revision } = resident;
    const size = footprint(array.byteLength);
    this.residentBytes += size;
    let copy = this.copies.get(resident);
    if (copy === undefined) {
      const header = this.words[LIMIT] - size;
      if (header < this.words[TOP]) this.overflow(this.words[TOP]);
      this.words[LIMIT] = header;
      this.words[header / 4] = array.byteLength;
      const View = array.constructor as ViewConstructor<T>;
      copy = { view: new View(this.buffer, header + HEADER_BYTES, array.length), revision: NaN };
      this.copies.set(resident, copy);
    }
    if (copy.revision !== revision) copy.view.set(array);
    copy.revision = revision;
    return copy.view as T;
  }

  private take(bytes: number): number {
    const header = this.words[TOP];
    const end = header + footprint(bytes);
    if (end > this.words[LIMIT]) this.overflow(end);
    this.words[TOP] = end;
    this.words[header / 4] = bytes;
    return header + HEADER_BYTES;
  }

  private overflow(scratchEnd: number): never {
    throw new OutOfScratch(scratchEnd + this.residentBytes);
  }
}
