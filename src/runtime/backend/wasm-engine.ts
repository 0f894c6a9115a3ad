import { Heap, OutOfScratch, PAGE_BYTES } from "./heap.ts";
import type { Engine, Kernels, Workspace } from "./workspace.ts";

const FIRST_PAGES = 64;
/** One short of 4 GiB, so that the end of memory fits in a word. */
const MOST_PAGES = 65535;
const HEADROOM = 1.5;

/**
 * Runs kernels in one instance that all arenas share. Its memory never grows, because growing detaches a buffer, and
 * after the first such detachment V8 slows every typed array in the program. A larger instance takes its place.
 */
export class WasmEngine<K extends Kernels> implements Engine<K> {
  readonly backend = "wasm";
  private readonly module: WebAssembly.Module;
  /** Lent to the job in hand. A job that starts inside another, from a row's getter, finds none and makes its own. */
  private idle: Heap<K> | undefined;

  constructor(module: WebAssembly.Module) {
    this.module = module;
    this.idle = new Heap(module, FIRST_PAGES);
  }

  run<Result>(job: (workspace: Workspace<K>) => Result): Result {
    let heap = this.idle ?? new Heap<K>(this.module, FIRST_PAGES);
    this.idle = undefined;
    try {
      for (;;) {
        try {
          heap.begin();
          return job(heap);
        } catch (thrown) {
          if (!(thrown instanceof OutOfScratch)) throw thrown;
          heap = this.withRoom(heap, thrown.bytes);
        }
      }
    } finally {
      this.idle = heap;
    }
  }

  private withRoom(heap: Heap<K>, bytes: number): Heap<K> {
    if (bytes > MOST_PAGES * PAGE_BYTES) {
      throw new RangeError("this call needs more than the 4 GiB that WebAssembly can address; split it into batches");
    }
    const pages = Math.min(Math.ceil((HEADROOM * bytes) / PAGE_BYTES), MOST_PAGES);
    if (pages * PAGE_BYTES > heap.bytes) return new Heap(this.module, pages);
    heap.evictResidents();
    return heap;
  }
}
