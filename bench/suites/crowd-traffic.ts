// How well crowds get through, in seconds of the game's own time. Both libraries are given the same wishes.
import { type Mover, play, type Scene } from "../../test/crowd/play.ts";
import { block, bound, counterflow, doorway, ring, unitAt } from "../../test/crowd/scenes.ts";
import type { Measurement } from "../harness.ts";
import { Arena } from "../library.ts";
import { recastMover } from "../peers/crowds.ts";

/** The agents of RVO2's examples walk at half their top speed, four steps a second. */
const STROLLER = { maxSpeed: 2, pace: 1 };
const STROLL = { step: 0.25, ease: 1, seconds: 2000 };
const QUARTERS = [1, -1].flatMap((x) => [1, -1].map((y) => [x, y]));

function blocks(): Scene {
  const corners = [10, 10, 40, 10, 40, 10, 40, 40, 40, 40, 10, 40, 10, 40, 10, 10];
  const walls = QUARTERS.flatMap((signs) => corners.map((value, k) => value * signs[k % 2]));
  // Not quite in line, since one that met a corner dead on would stay there.
  const units = QUARTERS.flatMap(([s, t]) =>
    block(5, 5, 10).map(({ x, y }) =>
      unitAt(s * (75 + x), t * (75.01 + y), { ...STROLLER, radius: 2, ...bound(-75 * s, -75 * t) }),
    ),
  );
  return { ...STROLL, walls, units, near: 20 };
}

const SCENES: Record<string, () => Scene> = {
  "RVO2's Circle: 250 cross a ring": () => ({
    ...STROLL,
    near: 1.5,
    units: ring(250, 200, () => ({ ...STROLLER, radius: 1.5 })),
  }),
  "RVO2's Blocks: 100 cross between four blocks": blocks,
  "A doorway 1.2 m wide: 50 people each way": () => doorway(1.2, 5, 5),
  "Counterflow in a corridor 3.8 m wide: 120 people each way": () => counterflow(20, 6),
};

function ownMover({ walls }: Scene): Mover {
  const arena = new Arena({ walls });
  return (units, step) => {
    const { vx, vy } = arena.dodge(units, [], { separate: true, step });
    for (const [k, unit] of units.entries()) [unit.vx, unit.vy] = [vx[k], vy[k]];
  };
}

function outcomeOf(scene: Scene, moverFor: (scene: Scene) => Mover): string {
  const { time, late, overlap } = play(scene, moverFor(scene));
  const arrival = time < Infinity ? `${time.toFixed(0)} s` : `${late} not through after ${scene.seconds} s`;
  return `${arrival} with ${(100 * overlap).toFixed(0)}% overlap`;
}

/** People a metre and second, from when a tenth are through until nine tenths are. */
function flowThrough(width: number): number {
  const scene = doorway(width, 20, 0);
  const crossings: number[] = [];
  scene.watch = (time) => {
    const through = scene.units.filter(({ x }) => x > 0).length;
    while (crossings.length < through) crossings.push(time);
  };
  play(scene, ownMover(scene));
  const [first, last] = [0.1, 0.9].map((share) => Math.round(share * scene.units.length));
  return (last - first) / (crossings[last] - crossings[first]) / width;
}

export default function* (): Iterable<Measurement> {
  for (const [work, make] of Object.entries(SCENES)) {
    yield {
      work,
      note: `dodgekit ${outcomeOf(make(), ownMover)}; recast-navigation ${outcomeOf(make(), recastMover)}`,
    };
  }
  const flows = [1, 1.5, 2, 2.5].map((width) => `${flowThrough(width).toFixed(1)} at ${width} m`);
  yield {
    work: "200 people, 0.4 m across and walking at 1.1 to 1.5 m/s, through a bottleneck",
    note: `people a metre and second: ${flows.join(", ")}`,
  };
}
