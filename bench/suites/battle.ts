import { Battle, STAGES } from "../../examples/scenes/battle/battle.ts";
import { formatCount, type Measurement, median } from "../harness.ts";

const ARMIES = [10_000, 4000];
const STRAYS_A_UNIT = 1.2;
/** By then the first shots have landed, and the engine has optimised both paths. */
const WARM_UP = 120;
const ROUNDS = 10;
const FRAMES_A_ROUND = 30;

/** One battle's milliseconds for each frame played: in all, and by stage. */
class Stopwatch {
  readonly frames: number[] = [];
  readonly stages = new Map(STAGES.map((stage) => [stage, [] as number[]]));
  private readonly battle: Battle;

  constructor(agents: number, backend: "wasm" | "js") {
    this.battle = new Battle({ agents, threats: STRAYS_A_UNIT * agents, seed: 1, backend });
  }

  async play(frames: number): Promise<void> {
    for (let frame = 0; frame < frames; frame++) {
      const start = performance.now();
      let last = start;
      await this.battle.step(undefined, (stage) => {
        const now = performance.now();
        this.stages.get(stage)?.push(now - last);
        last = now;
      });
      this.frames.push(last - start);
    }
  }
}

async function measure(agents: number): Promise<Measurement> {
  const [wasm, js] = [new Stopwatch(agents, "wasm"), new Stopwatch(agents, "js")];
  for (const watch of [wasm, js]) await watch.play(WARM_UP);
  for (let round = 0; round < ROUNDS; round++) for (const watch of [wasm, js]) await watch.play(FRAMES_A_ROUND);

  const warm = (times: number[] = []): number => median(times.slice(WARM_UP));
  return {
    work: `A frame of the battle, ${formatCount(agents)} units`,
    ms: { wasm: warm(wasm.frames), js: warm(js.frames) },
    note: STAGES.map((stage) => `${stage} ${warm(wasm.stages.get(stage)).toFixed(1)} ms`).join(", "),
  };
}

export default async function* battleSuite(): AsyncIterable<Measurement> {
  for (const agents of ARMIES) yield await measure(agents);
}
