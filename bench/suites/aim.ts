import { seededRandom } from "../../examples/scenes/random.ts";
import { iteratedLead } from "../baselines/aim.ts";
import { formatCount, type Measurement, race } from "../harness.ts";
import { type AimOptions, Arena, aim, aimClear } from "../library.ts";

const GUN = { x: 0, y: 0, shotSpeed: 30 };
const GRAVITY = { y: -10 };
const ROUNDS = 5;
const random = seededRandom(1);
const TARGETS = Array.from({ length: 200 }, () => {
  return { x: random(10, 90), y: random(-10, 10), vx: random(-12, 12), vy: random(-4, 4) };
});

/** Milliseconds a target. */
function perTarget(contenders: Record<string, (target: (typeof TARGETS)[0]) => unknown>): Record<string, number> {
  const calls = Object.entries(contenders).map(([name, call]) => [name, () => TARGETS.map(call)]);
  const times = Object.entries(race(Object.fromEntries(calls)));
  return Object.fromEntries(times.map(([name, ms]) => [name, ms / TARGETS.length]));
}

function aiming(work: string, options: AimOptions): Measurement {
  return { work, ms: perTarget({ js: (target) => aim(GUN, target, options) }) };
}

function againstIteration(): Measurement {
  const options = { gravity: GRAVITY };
  const iterate = (target: (typeof TARGETS)[0]): number => iteratedLead(GUN.shotSpeed, -GRAVITY.y, target, ROUNDS);
  const errors = TARGETS.flatMap((target) => {
    const shot = aim(GUN, target, options);
    return shot ? [Math.abs(iterate(target) - shot.time) * GUN.shotSpeed] : [];
  });
  const missed = errors.filter((error) => !(error < 0.1)).length;
  return {
    work: "aim, lead and drop",
    ms: perTarget({ js: (target) => aim(GUN, target, options), [`${ROUNDS} rounds of iteration`]: iterate }),
    note: `iteration is over 0.1 out, or finds nothing, on ${missed} of ${errors.length} shots`,
  };
}

/** A field of ledges, as dense whatever their number. */
function amongWalls(count: number): Measurement {
  const half = 12 * Math.sqrt(count);
  const ledges = Array.from({ length: count }, () => {
    const [x, y] = [random(-half, half), random(-half, half)];
    return [x, y, x + random(-4, 4), y + random(-4, 4)];
  });
  const arena = new Arena({ walls: ledges.flat() });
  const options = { gravity: GRAVITY };
  return {
    work: `aimClear, ${formatCount(count)} walls`,
    ms: perTarget({ js: (target) => aimClear(arena, GUN, target, options) }),
  };
}

export default function* (): Iterable<Measurement> {
  yield aiming("aim, lead alone", {});
  yield againstIteration();
  yield aiming("aim, lead, drop and drag", { gravity: GRAVITY, drag: 0.1 });
  for (const count of [100, 100_000]) yield amongWalls(count);
}
