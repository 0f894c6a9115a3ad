import { availableParallelism } from "node:os";
import { type Measurement, median } from "../harness.ts";
import type { Arena } from "../library.ts";
import { WORKLOADS, type Workload } from "../workloads.ts";

// By its path, for the reason in library.ts; Node's entry has the declarations of the other.
const { Pool }: typeof import("../../dist/pool.js") = await import(
  new URL("../../dist/pool.node.js", import.meta.url).href
);

const ROUNDS = 5;
const ROUND_MS = 200;

/** Median milliseconds until the result. */
async function timeRound(call: () => unknown): Promise<number> {
  const times: number[] = [];
  for (const begun = performance.now(); times.length < 2 || performance.now() - begun < ROUND_MS; ) {
    const start = performance.now();
    await call();
    times.push(performance.now() - start);
  }
  return median(times);
}

/** A pool as a page without cross-origin isolation gets it. */
function copyingPool(arena: Arena): InstanceType<typeof Pool> {
  globalThis.crossOriginIsolated = false;
  const pool = new Pool(arena, { threads: 2 });
  Reflect.deleteProperty(globalThis, "crossOriginIsolated");
  return pool;
}

/** The share of the work that must be serial for two threads to gain no more, and what Amdahl's law makes of it. */
function predict(gainOfTwo: number): string {
  const serial = Math.max(2 / gainOfTwo - 1, 0);
  if (serial >= 1) return "";
  const gains = [8, 16].map((cores) => `${(1 / (serial + (1 - serial) / cores)).toFixed(1)}x on ${cores}`);
  return `; ${(100 * serial).toFixed(0)}% serial, which predicts ${gains.join(" and ")}`;
}

async function measure({ work, prepare }: Workload): Promise<Measurement> {
  const { arena, call } = prepare();
  const cores = availableParallelism();
  const pools = {
    "on 2 threads": new Pool(arena, { threads: 2 }),
    copying: copyingPool(arena),
    ...(cores > 2 && { [`on ${cores} threads`]: new Pool(arena) }),
  };
  const gains = Object.values(pools).map((): number[] => []);
  // The first round warms up.
  for (let round = -1; round < ROUNDS; round++) {
    const alone = await timeRound(() => call(arena));
    for (const [k, pool] of Object.values(pools).entries()) gains[k].push(alone / (await timeRound(() => call(pool))));
  }
  for (const pool of Object.values(pools)) await pool.close();

  const medians = gains.map((list) => median(list.slice(1)));
  const note = Object.keys(pools).map((name, k) => `${medians[k].toFixed(2)}x ${name}`);
  return { work: `pool: ${work}`, note: note.join(", ") + predict(medians[0]) };
}

export default async function* poolSuite(): AsyncIterable<Measurement> {
  for (const workload of WORKLOADS) yield await measure(workload);
}
