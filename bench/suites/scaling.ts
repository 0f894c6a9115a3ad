import { gridDodger } from "../baselines/dodge.ts";
import { dodging, settledStorm } from "../dodging.ts";
import { formatCount, type Measurement, race } from "../harness.ts";

/** Frame time against the size of the crowd: the figures behind the chart. */
export default function* (): Iterable<Measurement> {
  for (const agents of [100, 1000, 10_000, 100_000, 1_000_000]) {
    const storm = settledStorm(agents);
    const byHand = gridDodger(agents, storm.side, 1);
    const contenders = {
      wasm: dodging(storm, { bounds: storm.bounds, backend: "wasm" }),
      js: dodging(storm, { bounds: storm.bounds, backend: "js" }),
      "grid sampler": () => byHand(storm.agents, storm.threats),
    };
    const work = `dodge, ${formatCount(agents)} agents, ${formatCount(storm.threats.x.length)} threats`;
    yield { work, size: agents, ms: race(contenders, agents < 100_000 ? 15 : agents < 1_000_000 ? 5 : 1) };
  }
}
