import { seededRandom } from "../../examples/scenes/random.ts";
import { type Discs, gridHitFinder } from "../baselines/contacts.ts";
import { formatCount, type Measurement, race } from "../harness.ts";
import { Arena, findContacts } from "../library.ts";
import { rapierHitFinder } from "../peers/contacts.ts";

const SIDE = 900;
const FRAME = 1 / 60;
const BODY_SPEED = 3;
const random = seededRandom(1);

function discs(count: number, speed: number, radius: number): Discs {
  const column = (least: number, most: number) => Float64Array.from({ length: count }, () => random(least, most));
  return { x: column(0, SIDE), y: column(0, SIDE), vx: column(-speed, speed), vy: column(-speed, speed), radius };
}

function finders(bodies: Discs, threats: Discs): Record<string, () => number> {
  const on = (backend: "wasm" | "js"): (() => number) => {
    const [arena, out] = [new Arena({ backend }), {}];
    return () => findContacts(arena, bodies, threats, undefined, out).count;
  };
  return { wasm: on("wasm"), js: on("js") };
}

export default function* contactsSuite(): Iterable<Measurement> {
  const [bodies, shots] = [discs(50_000, BODY_SPEED, 0.4), discs(10_000, 30, 0.1)];
  const grid = gridHitFinder(SIDE, 4, bodies.x.length, BODY_SPEED);
  const calls = { ...finders(bodies, shots), grid: () => grid(bodies, shots, FRAME) };
  if (calls.grid() !== finders(bodies, shots).wasm()) throw new Error("the grid and findContacts disagree");
  const ms = race(calls);
  const rapier = rapierHitFinder(bodies);
  Object.assign(ms, race({ Rapier: () => rapier.find(bodies, shots, FRAME) }, 3));
  rapier.free();
  yield { work: "findContacts, 50,000 bodies and 10,000 shots", ms, note: `${formatCount(calls.grid())} hits` };

  const crowd = finders(bodies, bodies);
  yield {
    work: "findContacts, 50,000 bodies with each other",
    ms: race(crowd),
    note: `${formatCount(crowd.wasm())} contacts`,
  };
}
