import { seededRandom } from "../../examples/scenes/random.ts";
import { formatCount, type Measurement, race } from "../harness.ts";
import { type Agent, Arena, type Hazards, type Moves, type Table, type Threat } from "../library.ts";

const RADIUS = 0.4;
/** The straight legs that stand for a disc of a beam that turns. */
const LEGS = 8;
const random = seededRandom(1);

type Row = Record<string, number>;

const many = (count: number, make: (k: number) => Row): Row[] => Array.from({ length: count }, (_, k) => make(k));
const placeIn = (side: number): Row => ({ x: random(0, side), y: random(0, side) });
const line = (length: number, angle: number): Row => ({ dx: length * Math.cos(angle), dy: length * Math.sin(angle) });

function asColumns<T>(rows: readonly Row[]): Table<T> {
  const columns = Object.keys(rows[0]).map((field) => [field, Float64Array.from(rows, (row) => row[field])]);
  return Object.fromEntries(columns);
}

function crowdOf(count: number, side: number): Table<Agent> {
  const wish = (): number => random(-2, 2);
  return asColumns(
    many(count, () => ({ ...placeIn(side), radius: RADIUS, maxSpeed: 5, preferredVx: wish(), preferredVy: wish() })),
  );
}

/** Lasers that fire after a warning. Every other one sweeps. */
function lasers(count: number, side: number): Row[] {
  return many(count, (k) => {
    const [spin, start] = [k % 2 ? random(-0.5, 0.5) : 0, random(0.3, 0.6)];
    return { ...placeIn(side), ...line(random(20, 40), random(0, 2 * Math.PI)), radius: 0.15, spin, start };
  });
}

/** A beam as a plain table has to give it: discs an agent's radius apart, and a little wider to fill the gaps. */
function discsAlong({ x, y, dx, dy, radius, spin, start }: Row): Row[] {
  const [length, legs] = [Math.hypot(dx, dy), spin === 0 ? 1 : LEGS];
  const span = (1 - start) / legs;
  return many(legs * (Math.ceil(length / RADIUS) + 1), (k) => {
    const [leg, distance] = [k % legs, Math.min(length, RADIUS * Math.floor(k / legs))];
    const [from, to] = [leg, leg + 1].map((n) => line(distance, Math.atan2(dy, dx) + spin * span * n));
    const velocity = { vx: (to.dx - from.dx) / span, vy: (to.dy - from.dy) / span };
    const life = { start: start + leg * span, end: start + (leg + 1) * span };
    return { x: x + from.dx, y: y + from.dy, ...velocity, ...life, radius: radius + RADIUS / 10 };
  });
}

function dodger(backend: "wasm" | "js", crowd: Table<Agent>, threats: Table<Threat> | Hazards, walls?: number[]) {
  const [arena, out] = [new Arena({ backend, walls }), {}];
  return (): Moves => arena.dodge(crowd, threats, undefined, out);
}

const unsafe = ({ survival }: Moves): string => formatCount(survival.filter((time) => time < Infinity).length);

function amongBeams(): Measurement {
  const [crowd, beams] = [crowdOf(1000, 200), lasers(200, 200)];
  const hazards: Hazards = { beams: asColumns(beams) };
  const discs = beams.flatMap(discsAlong);
  const [wasm, js] = (["wasm", "js"] as const).map((backend) => dodger(backend, crowd, hazards));
  const chains = dodger("wasm", crowd, asColumns<Threat>(discs));
  return {
    work: "dodge, 1,000 agents among 200 beams",
    ms: race({ wasm, js, [`as ${formatCount(discs.length)} discs`]: chains }),
    note: `${unsafe(wasm())} have no safe plan; ${unsafe(chains())} among the discs`,
  };
}

/** Agents are strewn at random, so more are cornered than would be in a game, where they have dodged all along. */
function amongAll(count: number): Measurement {
  const side = 4 * Math.sqrt(count);
  const shots = many(count / 2, (k) => {
    const velocity = { vx: random(-12, 12), vy: random(-12, 12) };
    return { ...placeIn(side), ...velocity, radius: 0.15, ay: k % 3 ? 0 : -10, bounces: k % 4 ? 0 : 2 };
  });
  const blasts = many(count / 50, (k) => {
    const start = random(0.2, 1);
    const shape = { radius: random(1, 3), growth: k % 2 ? 4 : 0, angle: k % 3 ? 7 : 1, ...line(1, k) };
    return { ...placeIn(side), ...shape, start, end: start + 0.3, damage: 5 };
  });
  const beams = lasers(count / 50, side);
  const hazards: Hazards = { shots: asColumns(shots), beams: asColumns(beams), blasts: asColumns(blasts) };
  const walls = many(count / 8, (k) => ({ ...placeIn(side), ...line(random(2, 8), k) })).flatMap(({ x, y, dx, dy }) => {
    return [x, y, x + dx, y + dy];
  });
  const crowd = crowdOf(count, side);
  const [wasm, js] = (["wasm", "js"] as const).map((backend) => dodger(backend, crowd, hazards, walls));
  return {
    work: `dodge, ${formatCount(count)} agents among walls and ${formatCount(0.54 * count)} hazards of every shape`,
    ms: race({ wasm, js }, 3),
    note: `${unsafe(wasm())} have no safe plan`,
  };
}

export default function* hazardsSuite(): Iterable<Measurement> {
  yield amongBeams();
  yield amongAll(10_000);
  yield amongAll(100_000);
}
