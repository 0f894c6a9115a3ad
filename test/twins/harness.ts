// Runs a `.simd.ts` twin beside its JS twin. A probe, `NAME.probe.ts`, is kernel code that exports a twin's functions,
// or small wrappers that set up its state; `NAME.test.ts` calls them on both builds.
import { expect } from "vitest";
import type { Random } from "../../examples/scenes/random.ts";
import { compileKernels } from "../../scripts/compile-kernels.ts";
import { Heap } from "../../src/runtime/backend/heap.ts";
import { jsEngine } from "../../src/runtime/backend/js-engine.ts";
import { readTable } from "../../src/runtime/input/table.ts";

const PAGES = 512;

/** What a job gets: a `Workspace`, and short ways to fill it. Arrays and tables go to `kernels` as they are. */
function benchOf(workspace) {
  const filled = (array, values) => {
    array.set(values);
    return array;
  };
  return {
    ...workspace,
    f64Of: (values) => filled(workspace.f64(values.length), values),
    i32Of: (values) => filled(workspace.i32(values.length), values),
    /** For this, the probe exports `faultyField`. */
    table: (schema, rows) => readTable(workspace, "rows", schema, rows).table,
  };
}

/** A copy that outlives the job, with booleans as the numbers that WASM gives. */
function settled(value) {
  if (typeof value === "boolean") return Number(value);
  if (typeof value !== "object" || value === null) return value;
  if ("length" in value) return Array.from(value, settled);
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, settled(entry)]));
}

/** Both builds of a probe. The WASM one checks every array access, and fills fresh scratch with NaN. */
export async function loadProbe(name: string) {
  const js = { ...(await import(`./${name}.probe.ts`)) };
  const bytes = await compileKernels(`${name}.probe`, [`test/twins/${name}.probe.ts`], "checked");
  const compiled = new WebAssembly.Module(bytes);
  const heap = new Heap(PAGES);

  /** What `job` gives on WASM and on JS: for a filter, whose builds may differ, to compare with the exact answer. */
  function onEach(job) {
    const run = (workspace) => settled(job(benchOf(workspace)));
    heap.evictResidents();
    return [run(heap.begin(compiled)), jsEngine.run({ js }, run)];
  }

  /** What `job` gives, which must be the same on both builds down to the sign of 0. */
  function agreed(job) {
    const [simd, scalar] = onEach(job);
    expect(simd).toEqual(scalar);
    return scalar;
  }

  return { onEach, agreed };
}

export const pick = (random: Random, values) => values[Math.floor(random(0, values.length))];

/** Within ±`size`. Half are whole or halves, which make ties and grazes; some are zeros, or vanish when squared. */
export function awkward(random: Random, size: number): number {
  const kind = random();
  if (kind < 0.15) return pick(random, [0, -0, 1e-322, -1e-322, 1e-162, -1e-155, 1e-101, 0.1 + 0.2]);
  return kind < 0.65 ? Math.round(2 * random(-size, size)) / 2 : random(-size, size);
}
export const upTo = (length: number) => Array.from({ length }, (_, k) => k);
