import { HEADER_BYTES, LIMIT_ADDRESS, SCRATCH_START, TOP_ADDRESS } from "../../../assembly/primitives/heap-layout.ts";
import { WasmRefused } from "./compile.ts";
import type { KernelArray, Resident } from "./resident.ts";
import type { Workspace } from "./workspace.ts";

export const PAGE_BYTES = 65536;
const TOP = TOP_ADDRESS / 4;
const LIMIT = LIMIT_ADDRESS / 4;
const MOST_VIEWS = 256;

interface ViewConstructor<T> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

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

/**
 * The last memory that the host refused, and how often as much has been wanted since. V8 collects all garbage before
 * each refusal, so the host is asked again only when that count reaches a power of two.
 */
let refused: { pages: number; error: WasmRefused; wanted: number } | undefined;

function newMemory(pages: number): WebAssembly.Memory {
  const known = refused && pages >= refused.pages ? refused : undefined;
  if (known && known.wanted++ & known.wanted) throw known.error;
  try {
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    if (known) refused = undefined;
    return memory;
  } catch (cause) {
    refused = known ?? { pages, error: new WasmRefused(cause), wanted: 0 };
    throw refused.error;
  }
}

function exportsOf(module: WebAssembly.Module, imports: WebAssembly.Imports): WebAssembly.Exports {
  try {
    return new WebAssembly.Instance(module, imports).exports;
  } catch (cause) {
    throw new WasmRefused(cause);
  }
}

const everCopied = /* @__PURE__ */ new WeakSet<Resident>();

/** A memory of fixed size, with an instance of each module that has run in it. */
export class Heap {
  readonly bytes: number;
  private readonly memory: WebAssembly.Memory;
  private readonly buffer: ArrayBuffer;
  private readonly words: Uint32Array;
  private readonly workspaces = new Map<WebAssembly.Module, Workspace>();
  private copies = new WeakMap<Resident, { view: KernelArray; revision: number }>();
  /** What the resident arrays of the job in hand take up. */
  private residentBytes = 0;
  /** The size of those that have been wanted again since the last eviction, but for any that are quick to copy. */
  returnedBytes = 0;
  /** Making a view takes as long as a small job's kernel, so those of the last jobs are kept, by address. */
  private readonly views = new Map<number, KernelArray>();

  constructor(pages: number) {
    this.memory = newMemory(pages);
    this.bytes = pages * PAGE_BYTES;
    this.buffer = this.memory.buffer;
    this.words = new Uint32Array(this.buffer);
    this.words[LIMIT] = this.bytes;
  }

  /** Frees all scratch, for a job on `module`. */
  begin(module: WebAssembly.Module): Workspace {
    this.words[TOP] = SCRATCH_START;
    this.residentBytes = 0;
    return this.workspaces.get(module) ?? this.instantiate(module);
  }

  evictResidents(): void {
    this.words[LIMIT] = this.bytes;
    this.copies = new WeakMap();
    this.returnedBytes = 0;
  }

  private instantiate(module: WebAssembly.Module): Workspace {
    const { memory } = this;
    const outOfScratch = (end: number): never => this.overflow(end);
    const exports = exportsOf(module, { env: { memory }, "memory.simd": { outOfScratch } });
    const kernels = Object.entries(exports).map(([name, kernel]) => [name, takingViews(kernel as () => unknown)]);
    const workspace: Workspace = {
      kernels: Object.fromEntries(kernels),
      f64: (length) => this.allocate(Float64Array, length),
      i32: (length) => this.allocate(Int32Array, length),
      u8: (length) => this.allocate(Uint8Array, length),
      resident: (resident) => this.copyOf(resident),
    };
    this.workspaces.set(module, workspace);
    return workspace;
  }

  private copyOf<T extends KernelArray>(resident: Resident<T>): T {
    const { array, revision } = resident;
    const size = footprint(array.byteLength);
    this.residentBytes += size;
    let copy = this.copies.get(resident);
    if (copy === undefined) {
      const header = this.words[LIMIT] - size;
      if (header < this.words[TOP]) this.overflow(this.words[TOP]);
      this.words[LIMIT] = header;
      if (size > PAGE_BYTES && everCopied.has(resident)) this.returnedBytes += size;
      everCopied.add(resident);
      this.words[header / 4] = array.byteLength;
      const View = array.constructor as unknown as ViewConstructor<T>;
      copy = { view: new View(this.buffer, header + HEADER_BYTES, array.length), revision: -1 };
      this.copies.set(resident, copy);
    }
    if (copy.revision !== revision) {
      const changes = resident.changesSince(copy.revision);
      for (let k = 0; k < changes.length; k += 2) copy.view.set(array.subarray(changes[k], changes[k + 1]), changes[k]);
    }
    copy.revision = revision;
    return copy.view as T;
  }

  private allocate<T extends KernelArray>(View: ViewConstructor<T>, length: number): T {
    const address = this.take(View.BYTES_PER_ELEMENT * length);
    const known = this.views.get(address);
    if (known instanceof View && known.length === length) return known;
    if (this.views.size === MOST_VIEWS) this.views.clear();
    const view = new View(this.buffer, address, length);
    this.views.set(address, view);
    return view;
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
