import { getHeapSpaceStatistics } from "node:v8";
import { generateLevel } from "../../examples/scenes/level.ts";
import { randomDirection, seededRandom } from "../../examples/scenes/random.ts";
import { Storm } from "../../examples/scenes/storm.ts";
import { gridDodger, loopDodger } from "../baselines/dodge.ts";
import { dodging, type Field, settledStorm } from "../dodging.ts";
import { formatCount, type Measurement, median, race, timeOnce } from "../harness.ts";
import { formatTime } from "../report.ts";

/** Watches the size of the library's WASM memory, which is all that it keeps on that backend. */
function watchMemory(): () => number {
  let bytes = 0;
  WebAssembly.Memory = class extends WebAssembly.Memory {
    constructor(descriptor: WebAssembly.MemoryDescriptor) {
      super(descriptor);
      bytes = this.buffer.byteLength;
    }
  };
  return () => bytes;
}

function describeField({ agents, threats }: Field): string {
  return `${formatCount(agents.x.length)} agent${agents.x.length > 1 ? "s" : ""}, ${formatCount(threats.x.length)} threats`;
}

/** Ships that hold their posts in a 480 x 640 field of bullets, as they are a few seconds in. */
function smallGame(ships: number, bullets: number): Field[] {
  const random = seededRandom(1);
  const column = (count: number, low: number, high: number): Float64Array =>
    Float64Array.from({ length: count }, () => random(low, high));
  const [vx, vy, preferredVx, preferredVy] = [0, 1, 2, 3].map(() => new Float64Array(ships));
  const agents = {
    x: column(ships, 40, 440),
    y: column(ships, 300, 600),
    vx,
    vy,
    preferredVx,
    preferredVy,
    radius: 3,
    maxSpeed: 120,
  };
  const threats = {
    x: column(bullets, 0, 480),
    y: column(bullets, 0, 640),
    vx: column(bullets, 60, 180),
    vy: column(bullets, 0, 0),
    radius: 2,
  };
  threats.vx.forEach((speed, k) => {
    [threats.vx[k], threats.vy[k]] = randomDirection(random).map((part) => part * speed);
  });
  const [postX, postY] = [agents.x.slice(), agents.y.slice()];
  const dodge = dodging({ agents, threats }, SMALL_FIELD, SMALL_OPTIONS);
  const frames = Array.from({ length: 300 }, () => {
    const frame = structuredClone({ agents, threats });
    const moves = dodge();
    vx.set(moves.vx);
    vy.set(moves.vy);
    for (let k = 0; k < ships; k++) {
      agents.x[k] += vx[k] / 60;
      agents.y[k] += vy[k] / 60;
      const pace = Math.min(4, 60 / Math.hypot(postX[k] - agents.x[k], postY[k] - agents.y[k]));
      preferredVx[k] = (postX[k] - agents.x[k]) * pace;
      preferredVy[k] = (postY[k] - agents.y[k]) * pace;
    }
    for (let k = 0; k < bullets; k++) {
      threats.x[k] = (threats.x[k] + threats.vx[k] / 60 + 480) % 480;
      threats.y[k] = (threats.y[k] + threats.vy[k] / 60 + 640) % 640;
    }
    return frame;
  });
  return frames.filter((_, frame) => frame >= 60 && frame % 8 === 0);
}

const SMALL_FIELD = { bounds: [0, 0, 480, 640] };
const SMALL_OPTIONS = { horizon: 0.5 };

/** The mean over many frames, since one agent's work differs a hundredfold from frame to frame. */
function raceSmallGame(ships: number, bullets: number, allFarOff: boolean = false): Measurement {
  const frames = smallGame(ships, bullets);
  if (allFarOff) for (const { threats } of frames) threats.x.fill(5000);
  const field = { ...frames[0] };
  const byHand = loopDodger(ships, SMALL_OPTIONS.horizon);
  const overFrames = (call: () => unknown) => (): void => {
    for (const frame of frames) {
      field.agents = frame.agents;
      field.threats = frame.threats;
      call();
    }
  };
  const totals = race({
    wasm: overFrames(dodging(field, { ...SMALL_FIELD, backend: "wasm" }, SMALL_OPTIONS)),
    js: overFrames(dodging(field, { ...SMALL_FIELD, backend: "js" }, SMALL_OPTIONS)),
    "plain loop": overFrames(() => byHand(field.agents, field.threats)),
  });
  const ms = Object.fromEntries(Object.entries(totals).map(([name, time]) => [name, time / frames.length]));
  return { work: `dodge, ${describeField(field)}${allFarOff ? ", none near" : ""}`, ms };
}

function raceStorm(count: number, separate: boolean): Measurement {
  const storm = settledStorm(count, { separate });
  const byHand = gridDodger(count, storm.side, 1);
  const ms = race({
    wasm: dodging(storm, { bounds: storm.bounds, backend: "wasm" }, { separate }),
    js: dodging(storm, { bounds: storm.bounds, backend: "js" }, { separate }),
    "grid sampler": () => byHand(storm.agents, storm.threats),
  });
  return { work: `dodge${separate ? " with separate" : ""}, ${describeField(storm)}`, ms };
}

function raceAmongWalls(count: number): Measurement {
  const storm = settledStorm(count);
  const { walls, spawns } = generateLevel({ area: 16 * count, spawns: count });
  storm.agents.x = spawns.filter((_, k) => k % 2 === 0);
  storm.agents.y = spawns.filter((_, k) => k % 2 === 1);
  const wasm = dodging(storm, { walls, backend: "wasm" });
  for (let frame = 0; frame < 20; frame++) storm.advance(wasm());
  const ms = race({ wasm, js: dodging(storm, { walls, backend: "js" }) });
  return { work: `dodge, ${describeField(storm)}, ${formatCount(walls.length / 4)} walls`, ms };
}

/** Agents on one spot, amid shots that all come near and miss: nearly all the time goes to the filter's inner loop. */
function innerLoop(): Measurement {
  const [agents, threats] = [4000, 500];
  const storm = new Storm(agents, threats);
  for (const column of [storm.agents.x, storm.agents.y, storm.agents.preferredVx, storm.agents.preferredVy])
    column.fill(0);
  storm.threats.vx.forEach((vx, k) => {
    storm.threats.x[k] = 0.2 * storm.threats.vy[k];
    storm.threats.y[k] = -0.2 * vx;
  });
  const { wasm, js } = race({ wasm: dodging(storm, { backend: "wasm" }), js: dodging(storm, { backend: "js" }) });
  const pairs = agents * threats;
  return { work: "The inner loop, for one agent and one threat", ms: { wasm: wasm / pairs, js: js / pairs } };
}

/** Bytes that a call adds to the young generation. The median passes over the calls in which that is collected. */
function garbageOf(call: () => unknown): number {
  const young = (): number =>
    getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space")?.space_used_size ?? 0;
  const growth = (action: () => unknown): number => {
    const before = young();
    action();
    return young() - before;
  };
  return median(Array.from({ length: 15 }, () => growth(call) - growth(() => 0)));
}

function steadiness(count: number, frames: number): Measurement {
  const storm = settledStorm(count);
  const dodge = dodging(storm, { bounds: storm.bounds, backend: "wasm" });
  let moves = dodge();
  const times = Array.from({ length: frames }, () => {
    storm.advance(moves);
    return timeOnce(() => {
      moves = dodge();
    });
  }).sort((a, b) => a - b);
  const note = `99th percentile ${formatTime(times[Math.floor(0.99 * frames)])}, worst ${formatTime(times[frames - 1])}`;
  return {
    work: `dodge, ${formatCount(count)} agents, median of ${formatCount(frames)} frames in play`,
    ms: { wasm: median(times) },
    note,
  };
}

function garbage(backend: "wasm" | "js"): string {
  const kilobytes = [1000, 10_000].map((count) => {
    const storm = settledStorm(count);
    const dodge = dodging(storm, { bounds: storm.bounds, backend });
    for (let call = 0; call < 30; call++) dodge();
    return (garbageOf(dodge) / 1000).toFixed(1);
  });
  return `${kilobytes.join(" and ")} kB`;
}

export default function* (): Iterable<Measurement> {
  const memory = watchMemory();
  yield raceSmallGame(1, 2000);
  yield raceSmallGame(50, 200);
  yield raceSmallGame(1, 2000, true);
  yield raceStorm(8, false);
  yield raceStorm(10_000, true);
  yield raceAmongWalls(10_000);
  yield innerLoop();
  yield steadiness(10_000, 1000);
  yield {
    work: "Garbage of a dodge with out, 1,000 and 10,000 agents",
    note: `WASM ${garbage("wasm")}; JS path ${garbage("js")}`,
  };
  settledStorm(100_000);
  yield { work: "WASM memory after a dodge of 100,000 agents", note: `${(memory() / 1e6).toFixed(0)} MB` };
}
