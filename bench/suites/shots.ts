import { type Army, twoTeams } from "../../examples/scenes/armies.ts";
import { generateLevel } from "../../examples/scenes/level.ts";
import { Storm } from "../../examples/scenes/storm.ts";
import { formatCount, type Measurement, race } from "../harness.ts";
import { Arena } from "../library.ts";

function chooser(
  army: Army & { range?: number; priority?: Float64Array },
  walls: ArrayLike<number> = [],
  backend: "wasm" | "js" = "wasm",
): () => unknown {
  const [arena, out] = [new Arena({ walls, backend }), {}];
  return () => arena.chooseShots(army, army, undefined, out);
}

/** A crowd that has been dodging a storm chooses shots at each other. */
function inStorm(count: number): Measurement {
  const storm = new Storm(count);
  const [arena, moves] = [new Arena({ bounds: storm.bounds }), {}];
  const dodge = () => arena.dodge(storm.agents, storm.threats, undefined, moves);
  for (let frame = 0; frame < (count > 10_000 ? 3 : 20); frame++) storm.advance(dodge());
  const army = { ...twoTeams(count, 1), ...storm.agents, range: 20 };
  const ms = race({ wasm: chooser(army), js: chooser(army, [], "js") }, count > 10_000 ? 1 : 7);
  return { work: `chooseShots, ${formatCount(count)} units, range 20`, ms };
}

function inLevel(count: number): () => unknown {
  const { walls, spawns } = generateLevel({ area: 16 * count, spawns: count });
  const [x, y] = [0, 1].map((axis) => spawns.filter((_, k) => k % 2 === axis));
  return chooser({ ...twoTeams(count, 1), x, y }, walls);
}

/** Two armies that face each other with a quarter of the usual room. */
function closeRanks(count: number): () => unknown {
  const army = twoTeams(count, 1, 4);
  return chooser({ ...army, x: army.x.map((x) => x / 2), y: army.y.map((y) => y / 2) });
}

const WITHOUT_RANGE: Record<string, (count: number) => () => unknown> = {
  mingled: (count) => chooser(twoTeams(count, 1)),
  "in a level": inLevel,
  "walled off": (count) => chooser(twoTeams(count, 1, 2), [0, -10, 0, count]),
  "in close ranks": closeRanks,
  "in loose ranks": (count) => chooser(twoTeams(count, 1, 2)),
  "with slow shots": (count) => chooser({ ...twoTeams(count, 1), shotSpeed: 0.5 }),
  "of every priority": (count) => chooser({ ...twoTeams(count, 1), priority: twoTeams(count, 2).vx.map(Math.abs) }),
  "far apart": (count) => chooser(twoTeams(count, 1, 2000)),
};

export default function* (): Iterable<Measurement> {
  for (const count of [100, 10_000, 100_000]) yield inStorm(count);
  for (const [name, scene] of Object.entries(WITHOUT_RANGE)) {
    const { small, wasm } = race({ small: scene(1000), wasm: scene(10_000) }, 3);
    const note = `${(wasm / small).toFixed(1)}x the time of 1,000`;
    yield { work: `chooseShots, 10,000 units, no range, ${name}`, ms: { wasm }, note };
  }
}
