import { type Random, seededRandom } from "../../examples/scenes/random.ts";
import { type Balls, type Court, exhaustiveGrid, loopWindows, textbookGaps } from "../baselines/lane.ts";
import { formatCount, type Measurement, race } from "../harness.ts";
import { Lane } from "../library.ts";

const SIZES = [8, 100, 1_000, 10_000, 100_000];
/** From the middle, all 480 steps of the grid are in reach. */
const COURT: Court = { width: 120, radius: 1, maxSpeed: 30, horizon: 2, grid: 0.25 };

function column(count: number, random: Random, low: number, high: number): Float64Array {
  return Float64Array.from({ length: count }, () => random(low, high));
}

function onBothBackends(court: Court, call: (lane: Lane) => unknown): Record<string, () => unknown> {
  const [wasm, js] = [new Lane({ ...court, backend: "wasm" }), new Lane({ ...court, backend: "js" })];
  return { wasm: () => call(wasm), js: () => call(js) };
}

/** Balls thrown at the lane from across the court. */
function volley(count: number, random: Random): Balls {
  const [x, y] = [column(count, random, 0, COURT.width), column(count, random, 10, 40)];
  return { x, y, vx: column(count, random, -10, 10), vy: column(count, random, -30, -15), radius: 2 };
}

/** Balls that roll along a lane, 10 units to a ball. */
function rollers(count: number, random: Random): Omit<Balls, "y" | "vy"> {
  return { x: column(count, random, 0, 10 * count), vx: column(count, random, -6, 6), radius: 1 };
}

function windows(count: number): Measurement {
  const balls = volley(count, seededRandom(count));
  const out = { enter: new Float64Array(count), exit: new Float64Array(count) };
  const ms = race({
    ...onBothBackends(COURT, (lane) => lane.dangerWindows(60, balls, out)),
    "plain loop": () => loopWindows(COURT, 60, balls, out.enter, out.exit),
  });
  return { work: `Lane.dangerWindows, ${formatCount(count)} threats`, ms };
}

function gaps(count: number): Measurement {
  const court = { ...COURT, width: 10 * count };
  const balls = rollers(count, seededRandom(count));
  const found = new Lane(court).safeGaps(balls).from.length;
  if (found !== textbookGaps(court, balls).length) throw new Error("the sweeps disagree");
  const ms = race({
    ...onBothBackends(court, (lane) => lane.safeGaps(balls)),
    "textbook sweep": () => textbookGaps(court, balls),
  });
  return { work: `Lane.safeGaps, ${formatCount(count)} threats`, ms, note: `${formatCount(found)} gaps` };
}

/** Scenes take turns, so that neither one lucky scene nor a branch predictor that has learnt it sets the figure. */
function choices(method: "maximin" | "decide", scenes: Balls[], rounds?: number): Record<string, number> {
  const [found, tried] = [new Lane(COURT)[method](60, scenes[0]), exhaustiveGrid(COURT, 60, scenes[0])];
  if (Math.abs(found.survival - tried.survival) > 1e-9) throw new Error("the maximins disagree");
  const contenders = {
    ...onBothBackends(COURT, (lane) => scenes.map((balls) => lane[method](60, balls))),
    "exhaustive grid": () => scenes.map((balls) => exhaustiveGrid(COURT, 60, balls)),
  };
  return Object.fromEntries(Object.entries(race(contenders, rounds)).map(([name, ms]) => [name, ms / scenes.length]));
}

function maximin(count: number): Measurement {
  const random = seededRandom(count);
  const scenes = Array.from({ length: Math.min(64, Math.ceil(10_000 / count)) }, () => volley(count, random));
  return { work: `Lane.maximin, ${formatCount(count)} threats`, ms: choices("maximin", scenes, 5) };
}

/** Eight balls roll in, four from each side, and leave no place that survives. */
function boxedIn(): Measurement {
  const random = seededRandom(8);
  const lane = new Lane(COURT);
  const scenes: Balls[] = [];
  while (scenes.length < 64) {
    const x = Float64Array.from({ length: 8 }, (_, j) => (j % 2 ? random(0, 50) : random(70, 120)));
    const vx = x.map((at) => (at < 60 ? 1 : -1) * random(5, 25));
    const balls = { x, y: new Float64Array(8), vx, vy: new Float64Array(8), radius: 2 };
    if (lane.decide(60, balls).survival < Infinity) scenes.push(balls);
  }
  return { work: "Lane.decide, 8 balls, 480 grid points, boxed in", ms: choices("decide", scenes) };
}

function team(agents: number): Measurement {
  const random = seededRandom(agents);
  const balls = rollers(2 * agents, random);
  const xs = column(agents, random, 0, 20 * agents);
  const ms = race(onBothBackends({ ...COURT, width: 20 * agents }, (lane) => lane.decideTeam(xs, balls)));
  return { work: `Lane.decideTeam, ${formatCount(agents)} agents, ${formatCount(2 * agents)} threats`, ms };
}

export default function* (): Iterable<Measurement> {
  for (const count of SIZES) yield windows(count);
  for (const count of SIZES) yield gaps(count);
  for (const count of SIZES) yield maximin(count);
  yield boxedIn();
  for (const agents of [8, 1_000]) yield team(agents);
}
