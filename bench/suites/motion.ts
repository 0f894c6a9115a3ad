import { Storm } from "../../examples/scenes/storm.ts";
import { rolloutDodger } from "../baselines/motion.ts";
import { formatCount, type Measurement, race } from "../harness.ts";
import { Arena, type DodgeOptions, type Motion } from "../library.ts";

const AGENTS = 10_000;
/** Frames in which bodies get going from rest. */
const SETTLING = 30;
const ROUNDS = 3;

type Body = { maxAccel: number; turnRate?: number } & Pick<Motion, "minSpeed" | "turnRadius" | "drift">;

const BODIES: Record<string, Body> = {
  walkers: { maxAccel: 20 },
  tanks: { maxAccel: 20, turnRate: 3, minSpeed: -5 },
  cars: { maxAccel: 15, turnRate: 4, minSpeed: -2.5, turnRadius: 1 },
  ships: { maxAccel: 20, turnRate: 6, drift: 1 },
};
const PAD = Array.from({ length: 18 }, (_, k) => (k < 2 ? 0 : (k & 1 ? Math.sin : Math.cos)(((k >> 1) * Math.PI) / 4)));

function inStorm(name: string, motion: Partial<Body>, options: DodgeOptions, sampled: boolean): Measurement {
  const storm = new Storm(AGENTS);
  const [headingX, headingY] = [Math.cos, Math.sin].map((part) => storm.agents.x.map((_, k) => part(k)));
  const crowd = { ...storm.agents, headingX, headingY, maxAccel: Infinity, ...motion };
  const [wasm, js] = (["wasm", "js"] as const).map((backend) => {
    const arena = new Arena({ bounds: storm.bounds, backend });
    const out = {};
    return () => arena.dodge(crowd, storm.threats, options, out);
  });
  for (let frame = 0; frame < SETTLING; frame++) {
    const moves = wasm();
    headingX.set(moves.headingX ?? []);
    headingY.set(moves.headingY ?? []);
    storm.advance(moves);
  }
  const sampler = rolloutDodger(storm.side);
  return {
    work: `dodge, ${formatCount(AGENTS)} ${name}, ${formatCount(storm.threats.x.length)} threats`,
    ms: race({ wasm, js, ...(sampled && { "rollouts with a grid": () => sampler(crowd, storm.threats) }) }, ROUNDS),
  };
}

export default function* motionSuite(): Iterable<Measurement> {
  for (const [name, motion] of Object.entries(BODIES)) {
    yield inStorm(name, motion, { inertia: true }, name === "walkers" || name === "tanks");
  }
  yield inStorm("pads of eight ways", {}, { choices: PAD }, false);
}
