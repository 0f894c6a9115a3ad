import { Bench } from "tinybench";

/** One line of the results. */
export interface Measurement {
  /** What was done, with its size: "dodge, 10,000 agents". */
  work: string;
  /** Median milliseconds a call. "wasm" and "js" are dodgekit's backends; any other name is a baseline or a peer. */
  ms?: Record<string, number>;
  /** The size of the crowd, where the line is a point of the chart. */
  size?: number;
  /** Figures other than time: leaks, lengths, megabytes. */
  note?: string;
}

/** A file in suites/ exports one of these as its default. */
export type Suite = () => AsyncIterable<Measurement> | Iterable<Measurement>;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** Milliseconds that one call takes. */
export function timeOnce(call: () => unknown): number {
  const start = performance.now();
  call();
  return performance.now() - start;
}

const ROUND_MS = 25;
const WARM_UP_MS = 120;
/** Calls are timed in runs at least this long, so that the clock's own cost does not count. */
const SAMPLE_MS = 0.05;

/** Warms a call up, and says how many of it make one sample. */
function warmUp(call: () => unknown): number {
  let spent = 0;
  let fastest = Infinity;
  while (spent < WARM_UP_MS) {
    const time = timeOnce(call);
    spent += time + 1e-4;
    fastest = Math.min(fastest, time);
  }
  return Math.ceil(SAMPLE_MS / (fastest + 1e-4));
}

/** Median milliseconds of each call. They take turns in short rounds, so that a noisy machine slows them alike. */
export function race(contenders: Record<string, () => unknown>, rounds: number = 7): Record<string, number> {
  const entries = Object.entries(contenders).map(([name, call]) => {
    return { name, call, repeats: warmUp(call), times: [] as number[] };
  });
  for (let round = 0; round < rounds; round++) {
    for (const { name, call, repeats, times } of entries) {
      const sample = (): void => {
        for (let k = 0; k < repeats; k++) call();
      };
      const bench = new Bench({ time: ROUND_MS, iterations: 1, warmup: false, throws: true });
      const [{ result }] = bench.add(name, sample, { async: false }).runSync();
      if (result.state === "completed") times.push(result.latency.p50 / repeats);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)]));
}
