import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { type Measurement, median } from "../harness.ts";
import type { Arena } from "../library.ts";
import { WORKLOADS } from "../workloads.ts";

// By its path, for the reason in library.ts; Node's entry has the declarations of the other.
const { Pool }: typeof import("../../dist/pool.js") = await import(
  new URL("../../dist/pool.node.js", import.meta.url).href
);

const ROUNDS = 7;
const ROUND_MS = 200;

/** Median milliseconds until the result, and until the call returns. */
async function timeRound(call: () => unknown): Promise<{ total: number; returned: number }> {
  const totals: number[] = [];
  const returns: number[] = [];
  for (const begun = performance.now(); totals.length < 2 || performance.now() - begun < ROUND_MS; ) {
    const start = performance.now();
    const result = call();
    returns.push(performance.now() - start);
    await result;
    totals.push(performance.now() - start);
  }
  return { total: median(totals), returned: median(returns) };
}

/** A pool as a page without cross-origin isolation gets it. */
function copyingPool(arena: Arena): InstanceType<typeof Pool> {
  globalThis.crossOriginIsolated = false;
  const pool = new Pool(arena, { threads: 2 });
  Reflect.deleteProperty(globalThis, "crossOriginIsolated");
  return pool;
}

async function setBusy(other: ChildProcess, busy: boolean): Promise<void> {
  other.send(busy);
  await once(other, "message");
}

async function measure(index: number): Promise<Measurement> {
  const other = fork(new URL("../baselines/busy-process.ts", import.meta.url), [String(index)]);
  const { arena, call } = WORKLOADS[index].prepare();
  const pools = { "2 threads": new Pool(arena, { threads: 2 }), "2 threads, copying": copyingPool(arena) };
  const cores = availableParallelism();
  const contenders = { wasm: arena, ...pools, ...(cores > 2 && { [`${cores} threads`]: new Pool(arena) }) };
  const times: Record<string, number[]> = {};
  const record = (name: string, ms: number): void => {
    times[name] = [...(times[name] ?? []), ms];
  };
  await setBusy(other, false);
  // The first round warms up.
  for (let round = -1; round < ROUNDS; round++) {
    for (const [name, on] of Object.entries(contenders)) {
      const { total, returned } = await timeRound(() => call(on));
      record(name, total);
      if (name === "2 threads") record("reading", returned);
    }
    await setBusy(other, true);
    record("beside", (await timeRound(() => call(arena))).total);
    await setBusy(other, false);
  }
  other.disconnect();
  for (const on of Object.values(contenders)) if (on instanceof Pool) await on.close();

  const { reading, beside, ...ms } = Object.fromEntries(
    Object.entries(times).map(([name, values]) => [name, median(values.slice(-ROUNDS))]),
  );
  const gain = (time: number): string => `${(ms.wasm / time).toFixed(2)}x`;
  return {
    work: `pool: ${WORKLOADS[index].work}`,
    ms,
    note:
      `${gain(ms["2 threads"])} on 2 threads, ${gain(ms["2 threads, copying"])} copying; ` +
      `2 independent processes ${gain(beside / 2)}; input read in ${reading.toPrecision(2)} ms`,
  };
}

export default async function* poolSuite(): AsyncIterable<Measurement> {
  for (let index = 0; index < WORKLOADS.length; index++) yield await measure(index);
}
