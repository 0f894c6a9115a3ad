import { randomDirection, seededRandom } from "../../examples/scenes/random.ts";
import { Storm, type StormAgents } from "../../examples/scenes/storm.ts";
import { dodging } from "../dodging.ts";
import { formatCount, type Measurement, median, race, timeOnce } from "../harness.ts";
import { Arena } from "../library.ts";
import { navcatWalkers, recastWalkers, type Walkers } from "../peers/crowds.ts";

const ACROSS = 100;
const COUNT = ACROSS * ACROSS;
const SPACING = 4;
const STEP = 1 / 20;
const FRAMES = 70;
/** Two seconds' walk, of the three and a half that the run lasts. */
const WALK = 6;

/** Agents on a jittered grid, each with a goal in some direction. */
function lineUp(): { agents: StormAgents; goals: number[][] } {
  const random = seededRandom(1);
  const { agents } = new Storm(COUNT, 0);
  const goals = Array.from({ length: COUNT }, (_, k) => {
    agents.x[k] = SPACING * (k % ACROSS) + random(0.5, 3.5);
    agents.y[k] = SPACING * Math.floor(k / ACROSS) + random(0.5, 3.5);
    const [x, y] = randomDirection(random);
    return [agents.x[k] + WALK * x, agents.y[k] + WALK * y];
  });
  return { agents, goals };
}

function ownWalkers(agents: StormAgents, backend: "wasm" | "js"): Walkers {
  const dodge = dodging({ agents, threats: new Storm(0, 0).threats }, { backend }, { separate: true, step: STEP });
  const update = (seconds: number): void => {
    const { vx, vy } = dodge();
    agents.vx.set(vx);
    agents.vy.set(vy);
    for (let k = 0; k < COUNT; k++) {
      agents.x[k] += vx[k] * seconds;
      agents.y[k] += vy[k] * seconds;
    }
  };
  return { wish() {}, update, readBack() {} };
}

/** Pairs that overlap by more than a tenth of their summed radii. */
function countOverlaps({ x, y, radius }: StormAgents): number {
  const order = Array.from(x.keys()).sort((a, b) => x[a] - x[b]);
  const near = 1.8 * radius;
  let pairs = 0;
  for (let i = 0; i < COUNT; i++) {
    for (let j = i + 1; j < COUNT && x[order[j]] - x[order[i]] < near; j++) {
      if (Math.hypot(x[order[j]] - x[order[i]], y[order[j]] - y[order[i]]) < near) pairs++;
    }
  }
  return pairs;
}

const MAKERS: Record<string, (agents: StormAgents) => Walkers> = {
  wasm: (agents) => ownWalkers(agents, "wasm"),
  js: (agents) => ownWalkers(agents, "js"),
  "recast-navigation": (agents) => recastWalkers(agents, SPACING * ACROSS),
  navcat: (agents) => navcatWalkers(agents, SPACING * ACROSS),
};

function besidePeers(): Measurement {
  const runs = Object.entries(MAKERS).map(([name, make]) => {
    const { agents, goals } = lineUp();
    return { name, agents, goals, walkers: make(agents), times: [] as number[], overlaps: 0, arrived: 0 };
  });
  for (let frame = 0; frame < FRAMES; frame++) {
    for (const run of runs) {
      const { agents, walkers } = run;
      run.arrived = 0;
      run.goals.forEach(([x, y], k) => {
        const distance = Math.hypot(x - agents.x[k], y - agents.y[k]);
        const pace = Math.min(4, 3 / distance);
        agents.preferredVx[k] = (x - agents.x[k]) * pace;
        agents.preferredVy[k] = (y - agents.y[k]) * pace;
        if (distance < 1) run.arrived++;
      });
      walkers.wish();
      run.times.push(timeOnce(() => walkers.update(STEP)));
      walkers.readBack();
      run.overlaps += countOverlaps(agents);
    }
  }
  const outcomes = runs
    .filter(({ name }) => name !== "js")
    .map(({ name, overlaps, arrived }) => {
      const label = name === "wasm" ? "dodgekit" : name;
      return `${label} ${(overlaps / FRAMES).toFixed(1)} and ${((100 * arrived) / COUNT).toFixed(1)}%`;
    });
  return {
    work: `A crowd of ${formatCount(COUNT)} that gives way, no threats`,
    ms: Object.fromEntries(runs.map(({ name, times }) => [name, median(times)])),
    note: `overlapping pairs a frame and arrivals: ${outcomes.join("; ")}`,
  };
}

/** How far apart agents stand, in diameters. */
const PACKINGS: Record<string, number> = { "a thin crowd": 5, "a crush": 1.1, "a heap on one spot": 0 };

/** A square of agents that all press towards its middle. */
function pressing(count: number, spacing: number): () => unknown {
  const [random, across] = [seededRandom(2), Math.round(Math.sqrt(count))];
  const column = (cell: (k: number) => number): Float64Array =>
    Float64Array.from({ length: count }, (_, k) => 0.8 * spacing * (cell(k) - across / 2 + random(-0.04, 0.04)));
  const [x, y] = [column((k) => k % across), column((k) => Math.floor(k / across))];
  const inwards = (value: number, k: number): number => (-3 * value) / (Math.hypot(x[k], y[k]) || 1);
  const agents = { x, y, preferredVx: x.map(inwards), preferredVy: y.map(inwards), radius: 0.4, maxSpeed: 5 };
  const [arena, out] = [new Arena({ backend: "wasm" }), {}];
  return () => arena.dodge(agents, [], { separate: true }, out);
}

export default function* (): Iterable<Measurement> {
  yield besidePeers();
  for (const [name, spacing] of Object.entries(PACKINGS)) {
    const { wasm, tenth } = race({ wasm: pressing(10 * COUNT, spacing), tenth: pressing(COUNT, spacing) }, 3);
    const note = `${(wasm / tenth).toFixed(1)}x the time of ${formatCount(COUNT)}`;
    yield { work: `${formatCount(10 * COUNT)} that give way, in ${name}`, ms: { wasm }, note };
  }
}
