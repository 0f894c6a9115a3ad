import { seededRandom } from "../../examples/scenes/random.ts";
import { STEP } from "../../examples/scenes/storm.ts";
import { rolloutDodger } from "../baselines/motion.ts";
import { formatCount, type Measurement, race } from "../harness.ts";
import { dodge3d } from "../library.ts";

const SPHERES = 10_000;
const THREATS = 30_000;
const SIDE = 80;
/** Shots start up to this far outside the cube, so that those at its faces are under fire too. */
const APRON = 10;
const SETTLING = 20;
const ROUNDS = 3;

/** Spheres drift through a cube under straight shots from every side. */
function inSwarm(maxAccel: number): Measurement {
  const random = seededRandom(1);
  const columns = (count: number, low: number, high: number): Float64Array[] =>
    [0, 1, 2].map(() => Float64Array.from({ length: count }, () => random(low, high)));
  const rows = ([x, y, z]: Float64Array[], [vx, vy, vz]: Float64Array[]) => ({ x, y, z, vx, vy, vz });
  const [preferredVx, preferredVy, preferredVz] = columns(SPHERES, -2.5, 2.5);
  const wishes = { preferredVx, preferredVy, preferredVz };
  const crowd = {
    ...rows(columns(SPHERES, 1, SIDE - 1), columns(SPHERES, 0, 0)),
    ...wishes,
    radius: 0.5,
    maxSpeed: 5,
    maxAccel,
  };
  const fire = { ...rows(columns(THREATS, -APRON, SIDE + APRON), columns(THREATS, -12, 12)), radius: 0.25 };
  const bounds = [0, 0, 0, SIDE, SIDE, SIDE];
  for (let frame = 0; frame < SETTLING; frame++) {
    dodge3d(crowd, fire, { bounds }, { vx: crowd.vx, vy: crowd.vy, vz: crowd.vz });
    for (const table of [crowd, fire]) {
      for (const axis of ["x", "y", "z"] as const) {
        table[axis].set(table[axis].map((place, k) => place + table[`v${axis}`][k] * STEP));
      }
    }
  }
  const [wasm, js] = (["wasm", "js"] as const).map((backend) => {
    const out = {};
    return () => dodge3d(crowd, fire, { bounds, backend }, out);
  });
  const sampler = rolloutDodger(SIDE);
  const weight = maxAccel < Infinity ? " with weight" : "";
  return {
    work: `dodge3d, ${formatCount(SPHERES)} spheres${weight}, ${formatCount(THREATS)} threats`,
    ms: race({ wasm, js, "rollouts with a grid": () => sampler(crowd, fire) }, ROUNDS),
  };
}

export default function* spaceSuite(): Iterable<Measurement> {
  yield inSwarm(Infinity);
  yield inSwarm(20);
}
