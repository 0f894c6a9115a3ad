import { compile, WasmRefused } from "./compile.ts";
import { Heap, OutOfScratch, PAGE_BYTES } from "./heap.ts";
import type { Engine, Workspace } from "./workspace.ts";

const FIRST_PAGES = 64;
/** One short of 4 GiB, so that the end of memory fits in a word. */
const MOST_PAGES = 65535;
const HEADROOM = 1.5;
/** Memory grows by no more than this for the sake of other jobs' resident arrays. */
const MOST_KEPT_BYTES = 2 ** 28;

/** Lent to the job in hand. A job that starts inside another, from a row's getter, finds none and makes its own. */
let idle: Heap | undefined;

function withRoom(heap: Heap, bytes: number): Heap {
  if (bytes > MOST_PAGES * PAGE_BYTES) {
    throw new RangeError("this call needs more than the 4 GiB that WebAssembly can address; split it into batches");
  }
  // Arrays that take turns, such as those of several fields, would otherwise evict each other for ever.
  const wanted = bytes + Math.min(heap.returnedBytes, MOST_KEPT_BYTES);
  const pages = Math.min(Math.ceil((HEADROOM * wanted) / PAGE_BYTES), MOST_PAGES);
  if (pages * PAGE_BYTES > heap.bytes) return new Heap(pages);
  heap.evictResidents();
  return heap;
}

/**
 * Runs all modules in one memory, which all arenas share. It never grows, because growing detaches a buffer, and after
 * the first such detachment V8 slows every typed array in the program. A larger one takes its place.
 */
export const wasmEngine: Engine = {
  backend: "wasm",
  run(module, job) {
    const compiled = compile(module);
    if (compiled instanceof WasmRefused) throw compiled;
    let heap = idle ?? new Heap(FIRST_PAGES);
    idle = undefined;
    try {
      for (;;) {
        try {
          return job(heap.begin(compiled) as Workspace<typeof module.js>);
        } catch (thrown) {
          if (!(thrown instanceof OutOfScratch)) throw thrown;
          heap = withRoom(heap, thrown.bytes);
        }
      }
    } finally {
      idle = heap;
    }
  },
};
