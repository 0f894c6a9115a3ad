import { execFileSync } from "node:child_process";
import { generateLevel } from "../../examples/scenes/level.ts";
import { formatCount, type Measurement, race, timeOnce } from "../harness.ts";
import { Arena, FlowField, type Point, type SteerOptions } from "../library.ts";

const RADIUS = 0.5;
const WALLS = 2000;
const CROWD = 20_000;
const WARM_FRAMES = 6;
const STREAM: SteerOptions = { settle: false };

type Backend = "wasm" | "js";

function spawnOf({ spawns }: { spawns: Float64Array }, k: number): Point {
  const at = (2 * k) % spawns.length;
  return { x: spawns[at], y: spawns[at + 1] };
}

/** Rooms with the same floor for each wall, and a crowd that is spread evenly over them all. */
function sceneOf(walls: number, count: number, backend: Backend) {
  const level = generateLevel({ walls, spawns: count });
  const column = (axis: number) => level.spawns.filter((_, k) => k % 2 === axis);
  const agents = {
    x: column(0),
    y: column(1),
    vx: new Float64Array(count),
    vy: new Float64Array(count),
    radius: RADIUS,
    maxSpeed: 4,
  };
  const arena = new Arena({ walls: level.walls, bounds: level.bounds, backend });
  const field = new FlowField(arena, [spawnOf(level, 0)], { radius: RADIUS });
  const out = {};
  return { level, agents, arena, field, steer: (options = STREAM) => field.steer(agents, options, out) };
}

type Scene = ReturnType<typeof sceneOf>;

/** A field's index fills over its first few calls. */
function warmSceneOf(walls: number, count: number, backend: Backend): Scene {
  const scene = sceneOf(walls, count, backend);
  for (let frame = 0; frame < WARM_FRAMES; frame++) scene.steer();
  return scene;
}

function timeFrames(scene: Scene, frame: (scene: Scene, number: number) => unknown): Record<string, number> {
  let number = 0;
  return race({ wasm: () => frame(scene, ++number) }, 3);
}

function chase({ level, field, steer }: Scene, frame: number): void {
  field.setGoals([spawnOf(level, frame)]);
  steer();
}

function swingDoor({ arena, steer }: Scene, frame: number): void {
  arena.setWallEnabled(0, frame % 2 === 0);
  steer();
}

/** Prints the megabytes of arrays that a field and its calls hold on to. On the JS backend they can all be counted. */
export function weigh(walls: number, count: number): void {
  const held = (): number => {
    globalThis.gc?.();
    globalThis.gc?.();
    return process.memoryUsage().arrayBuffers;
  };
  const { steer } = sceneOf(walls, count, "js");
  const before = held();
  for (let frame = 0; frame < WARM_FRAMES; frame++) steer();
  console.log(((held() - before) / 1e6).toFixed(1));
  steer();
}

/** In a process of its own, since scratch memory is shared and never shrinks. */
function megabytes(walls: number, count: number): string {
  const program = `import(${JSON.stringify(import.meta.url)}).then(({ weigh }) => weigh(${walls}, ${count}))`;
  return execFileSync(process.execPath, [...process.execArgv, "--expose-gc", "-e", program], {
    encoding: "utf8",
  }).trim();
}

function besideDodge(): Measurement {
  const { agents, arena, steer } = warmSceneOf(WALLS, CROWD, "wasm");
  const marching = { ...agents, ...steer() };
  const moves = {};
  const js = warmSceneOf(WALLS, CROWD, "js");
  const ms = race(
    { wasm: () => steer(), js: () => js.steer(), dodge: () => arena.dodge(marching, [], { separate: true }, moves) },
    3,
  );
  return {
    work: `steer, ${formatCount(CROWD)} agents, ${formatCount(WALLS)} walls`,
    ms: { wasm: ms.wasm, js: ms.js },
    note: `${(ms.wasm / ms.dodge).toFixed(2)} of their dodge; ${megabytes(WALLS, CROWD)} MB`,
  };
}

export default function* (): Iterable<Measurement> {
  yield besideDodge();
  for (const [walls, count] of [
    [WALLS, 10 * CROWD],
    [10 * WALLS, CROWD],
  ]) {
    yield {
      work: `steer, ${formatCount(count)} agents, ${formatCount(walls)} walls`,
      ms: timeFrames(warmSceneOf(walls, count, "wasm"), ({ steer }) => steer()),
      note: `${megabytes(walls, count)} MB`,
    };
  }
  for (const walls of [WALLS, 10 * WALLS]) {
    const size = `${formatCount(CROWD)} agents, ${formatCount(walls)} walls`;
    const scene = sceneOf(walls, CROWD, "wasm");
    yield { work: `The first steer, ${size}`, ms: { wasm: timeOnce(scene.steer) } };
    yield { work: `A new goal and steer, ${size}`, ms: timeFrames(scene, chase) };
    yield { work: `A door and steer, ${size}`, ms: timeFrames(scene, swingDoor) };
  }
  for (const count of [CROWD / 10, CROWD]) {
    for (const [name, options] of Object.entries({ settling: {}, "in ranks": { ranks: { dx: 1, dy: 0 } } })) {
      const work = `steer, ${formatCount(count)} agents ${name}, ${formatCount(WALLS)} walls`;
      yield { work, ms: timeFrames(warmSceneOf(WALLS, count, "wasm"), ({ steer }) => steer(options)) };
    }
  }
}
