// Set DOOM_WAD to the path of a WAD, such as Freedoom's, to time some of its levels too.
import { awkwardWalls } from "../../examples/scenes/awkward-walls.ts";
import { generateLevel } from "../../examples/scenes/level.ts";
import { randomDirection, seededRandom } from "../../examples/scenes/random.ts";
import { gridCaster, type RayColumns } from "../baselines/grid-caster.ts";
import { readWad } from "../doom-wad.ts";
import { formatCount, type Measurement, race, timeOnce } from "../harness.ts";
import { Arena, wallsFromPolygons } from "../library.ts";
import { rapierCaster } from "../peers/rapier.ts";

const RAYS = 20_000;
const random = seededRandom(1);

function rayColumns(count: number, ray: () => number[]): RayColumns {
  const rows = Array.from({ length: count }, ray);
  const [x, y, dx, dy] = [0, 1, 2, 3].map((field) => Float64Array.from(rows, (row) => row[field]));
  return { x, y, dx, dy };
}

function raysFrom(spawns: Float64Array): RayColumns {
  return rayColumns(RAYS, () => {
    const at = 2 * Math.floor(random(0, spawns.length / 2));
    return [spawns[at], spawns[at + 1], ...randomDirection(random)];
  });
}

function onBothBackends(walls: ArrayLike<number>, call: (arena: Arena) => unknown): Record<string, () => unknown> {
  const [wasm, js] = (["wasm", "js"] as const).map((backend) => new Arena({ walls, backend }));
  return { wasm: () => call(wasm), js: () => call(js) };
}

function againstOthers(name: string, walls: Float64Array, spawns: Float64Array): Measurement {
  const rays = raysFrom(spawns);
  const [out, distances] = [{}, new Float64Array(RAYS)];
  const grid = gridCaster(walls);
  const [segments, polyline] = [rapierCaster(walls, "segments"), rapierCaster(walls, "polyline")];
  const times = race(
    {
      ...onBothBackends(walls, (arena) => arena.raycastAll(rays, out)),
      grid: () => grid(rays, distances),
      segments: () => segments.cast(rays, distances),
      polyline: () => polyline.cast(rays, distances),
    },
    5,
  );
  segments.free();
  polyline.free();
  const ms = { wasm: times.wasm, js: times.js, grid: times.grid, Rapier: Math.min(times.segments, times.polyline) };
  return { work: `raycastAll, ${formatCount(RAYS)} rays, ${name} of ${formatCount(walls.length / 4)} walls`, ms };
}

/** Rays at the corners of closed rooms: any that hits nothing has leaked. */
function leaks(): Measurement {
  const [rooms, each] = [200, 250];
  const leaked = { dodgekit: 0, Rapier: 0 };
  const misses = (distances: Float64Array): number => distances.filter((distance) => distance === Infinity).length;
  for (let room = 0; room < rooms; room++) {
    const [centre, size] = [random(-100, 100), random(5, 50)];
    // In single precision, so that Rapier has the very same corners.
    const corners = Array.from({ length: 9 }, (_, k) => ((k + random(0, 0.6)) * 2 * Math.PI) / 9).map((angle) => {
      return { x: Math.fround(centre + size * Math.cos(angle)), y: Math.fround(centre + size * Math.sin(angle)) };
    });
    const rays = rayColumns(each, () => {
      const [x, y] = [0, 1].map(() => Math.fround(centre + size * random(-0.4, 0.4)));
      const corner = corners[Math.floor(random(0, corners.length))];
      const length = Math.hypot(corner.x - x, corner.y - y);
      return [x, y, (corner.x - x) / length, (corner.y - y) / length];
    });
    const walls = wallsFromPolygons([corners]);
    const [rapier, distances] = [rapierCaster(walls, "segments"), new Float64Array(each)];
    rapier.cast(rays, distances);
    rapier.free();
    leaked.Rapier += misses(distances);
    leaked.dodgekit += misses(new Arena({ walls }).raycastAll(rays).distance);
  }
  const note = `${leaked.dodgekit} leak; with Rapier ${formatCount(leaked.Rapier)} do`;
  return { work: `${formatCount(rooms * each)} rays aimed at joints`, note };
}

function* otherQueries(): Iterable<Measurement> {
  const { walls, spawns } = generateLevel({ walls: 5000, spawns: 2000 });
  const rays = raysFrom(spawns);
  const [toX, toY] = [rays.x.map((x, i) => x + 20 * rays.dx[i]), rays.y.map((y, i) => y + 20 * rays.dy[i])];
  const [discs, pairs, out, seen] = [{ ...rays, radius: 0.5 }, { ...rays, toX, toY }, {}, new Uint8Array(RAYS)];
  const size = `${formatCount(walls.length / 4)} walls`;
  const time = (call: (arena: Arena) => unknown): Record<string, number> => race(onBothBackends(walls, call), 3);
  yield { work: `raycastAll, ${formatCount(RAYS)} discs, ${size}`, ms: time((arena) => arena.raycastAll(discs, out)) };
  yield { work: `visibleAll, ${formatCount(RAYS)} pairs, ${size}`, ms: time((arena) => arena.visibleAll(pairs, seen)) };
  const [arena, ray] = [new Arena({ walls }), { x: spawns[0], y: spawns[1], dx: 3, dy: 4 }];
  yield { work: `raycast, one ray, ${size}`, ms: race({ js: () => arena.raycast(ray) }, 3) };
  yield { work: `setWalls, ${size}`, ms: race({ js: () => arena.setWalls(walls) }, 3) };
}

function* awkwardLevels(): Iterable<Measurement> {
  const rays = raysFrom(Float64Array.from({ length: 2 * RAYS }, () => random(0, 100)));
  for (const [name, walls] of Object.entries(awkwardWalls(10_000, 1))) {
    const [arena, out] = [new Arena(), {}];
    const note = `indexed in ${timeOnce(() => arena.setWalls(walls)).toFixed(0)} ms`;
    const work = `raycastAll, ${formatCount(RAYS)} rays, 10,000 walls: ${name}`;
    yield { work, ms: race({ wasm: () => arena.raycastAll(rays, out) }, 3), note };
  }
}

export default function* (): Iterable<Measurement> {
  for (const count of [300, 2000, 20_000]) {
    const { walls, spawns } = generateLevel({ walls: count, spawns: 2000 });
    yield againstOthers("a level", walls, spawns);
  }
  const levels = process.env.DOOM_WAD ? [...readWad(process.env.DOOM_WAD)] : [];
  for (const [name, { walls, spawns }] of levels.filter((_, k) => k % 8 === 0))
    yield againstOthers(name, walls, spawns);
  yield leaks();
  yield* otherQueries();
  yield* awkwardLevels();
}
