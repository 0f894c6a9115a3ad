import { Battle, STAGES } from "../../examples/scenes/battle/battle.ts";
import { formatCount, type Measurement, median } from "../harness.ts";

const AGENTS = 10_000;
const STRAYS = 12_000;
/** By then the first shots have landed, and the engine has optimised both paths. */
const WARM_UP = 120;
const ROUNDS = 10;
const FRAMES_A_ROUND = 30;

/** One battle's milliseconds for each frame played: in all, and by stage. */
class Stopwatch {
  readonly frames: number[] = [];
  readonly stages = new Map(STAGES.map((stage) => [stage, [] as number[]]));
  private readonly battle: Battle;

  constructor(backend: "wasm" | "js") {
    this.battle = new Battle({ agents: AGENTS, threats: STRAYS, seed: 1, backend });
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

export default async function* battleSuite(): AsyncIterable<Measurement> {
  const [wasm, js] = [new Stopwatch("wasm"), new Stopwatch("js")];
  for (const watch of [wasm, js]) await watch.play(WARM_UP);
  for (let round = 0; round < ROUNDS; round++) for (const watch of [wasm, js]) await watch.play(FRAMES_A_ROUND);

  const warm = (times: number[] = []): number => median(times.slice(WARM_UP));
  yield {
    work: `A frame of the battle, ${formatCount(AGENTS)} units`,
    ms: { wasm: warm(wasm.frames), js: warm(js.frames) },
    note: STAGES.map((stage) => `${stage} ${warm(wasm.stages.get(stage)).toFixed(1)} ms`).join(", "),
  };
}
