import { generateLevel } from "../../examples/scenes/level.ts";
import { formatCount, type Measurement, median, race, timeOnce } from "../harness.ts";
import { Arena, assignCover, findCover, findPath, type Point } from "../library.ts";
import { bakeMesh, detourRouter } from "../peers/recast-mesh.ts";

const RADIUS = 0.4;
const TRIPS = 100;
/** The peer bakes soonest in tiles of about this size. Its paths are timed on a mesh of one tile, which has fewer polygons. */
const TILE_CELLS = 128;
const PEER = "recast-navigation";

type Rooms = ReturnType<typeof generateLevel>;
type Backend = "wasm" | "js";
type Disc = Point & { radius: number };
type Router = (from: Disc, to: Disc) => ArrayLike<number>;

/** The generator works in whole rooms, so this has the least number of them that makes up `walls`. */
function levelOf(walls: number): Rooms {
  for (let asked = walls; ; asked *= 1.02) {
    const level = generateLevel({ walls: asked, spawns: 600 });
    if (level.walls.length >= 4 * walls) return level;
  }
}

function spawnsOf({ spawns }: Rooms): Disc[] {
  return Array.from({ length: spawns.length / 2 }, (_, k) => ({
    x: spawns[2 * k],
    y: spawns[2 * k + 1],
    radius: RADIUS,
  }));
}

function arenaOf({ walls, bounds }: Rooms, backend: Backend): Arena {
  return new Arena({ walls, bounds, backend });
}

function onBoth<T>(make: (backend: Backend) => T): Record<Backend, T> {
  return { wasm: make("wasm"), js: make("js") };
}

/** Milliseconds for one of the `count` things that each contender does in a call. */
function raceEach(count: number, contenders: Record<string, () => unknown>): Record<string, number> {
  return Object.fromEntries(Object.entries(race(contenders, 5)).map(([name, ms]) => [name, ms / count]));
}

/** The spawn points nearest two opposite corners. */
function longestTrip(level: Rooms): [Disc, Disc] {
  const spawns = spawnsOf(level).sort((a, b) => a.x + a.y - b.x - b.y);
  return [spawns[0], spawns[spawns.length - 1]];
}

function firstPath(level: Rooms, backend: Backend): number {
  const trip = longestTrip(level);
  return timeOnce(() => findPath(arenaOf(level, backend), ...trip));
}

/** Comes first, so that nothing has been compiled yet. */
function coldStart(): Measurement {
  const level = levelOf(5000);
  const ms = onBoth((backend) => firstPath(level, backend));
  return {
    work: "first path across 5,000 walls, from a cold start",
    ms: { ...ms, [PEER]: timeOnce(() => bakeMesh(level, RADIUS, TILE_CELLS).destroy()) },
    note: "includes compiling and new Arena; the peer's time is its bake alone",
  };
}

/** From the point at `at` in `points` to the segment at `from` in `segments`. */
function distanceTo(segments: ArrayLike<number>, from: number, points: ArrayLike<number>, at: number): number {
  const [ex, ey] = [segments[from + 2] - segments[from], segments[from + 3] - segments[from + 1]];
  const [dx, dy] = [points[at] - segments[from], points[at + 1] - segments[from + 1]];
  const share = Math.min(Math.max((dx * ex + dy * ey) / (ex * ex + ey * ey) || 0, 0), 1);
  return Math.sqrt((dx - share * ex) ** 2 + (dy - share * ey) ** 2);
}

/** For a path that crosses no wall. */
function lengthAndClearance(points: ArrayLike<number>, walls: Float64Array): [length: number, clearance: number] {
  let [length, clearance] = [0, Infinity];
  for (let leg = 0; leg + 2 < points.length; leg += 2) {
    length += Math.hypot(points[leg + 2] - points[leg], points[leg + 3] - points[leg + 1]);
    for (let end = 0; end < walls.length; end += 2) {
      clearance = Math.min(clearance, distanceTo(points, leg, walls, end), distanceTo(walls, end & ~3, points, leg));
    }
  }
  return [length, clearance];
}

function laterPaths(level: Rooms): Measurement {
  const spawns = spawnsOf(level);
  const mesh = bakeMesh(level, RADIUS);
  const ours = onBoth((backend): Router => {
    const arena = arenaOf(level, backend);
    return (from, to) => findPath(arena, from, to)?.points ?? [];
  });
  const routers = { ...ours, [PEER]: detourRouter(mesh) };
  const travel = (router: Router): ArrayLike<number>[] =>
    spawns.slice(0, TRIPS).map((from, k) => router(from, spawns[TRIPS + k]));
  const ms = raceEach(TRIPS, {
    ...onBoth((backend) => () => travel(ours[backend])),
    [PEER]: () => travel(routers[PEER]),
  });
  const [own, peer] = [routers.wasm, routers[PEER]].map((router) =>
    travel(router).map((points) => lengthAndClearance(points, level.walls)),
  );
  const summary = (paths: number[][]): string => {
    const length = paths.reduce((sum, [each]) => sum + each, 0) / TRIPS;
    return `mean length ${length.toFixed(1)}, least clearance ${Math.min(...paths.map(([, each]) => each)).toFixed(3)}`;
  };
  const worst = Math.max(...peer.map(([length], k) => length / own[k][0] - 1));
  mesh.destroy();
  const note = `radius ${RADIUS}: ${summary(own)}; the peer: ${summary(peer)}, up to ${(100 * worst).toFixed(0)}% longer`;
  return { work: "later paths, 1,000 walls", ms, note };
}

/** Agents in the open, each with the three nearest others that can see it. */
function skirmishes(level: Rooms): { agent: Disc; enemies: Disc[] }[] {
  const arena = arenaOf(level, "wasm");
  const spawns = spawnsOf(level);
  const scenes = spawns.slice(0, 50).map((agent) => {
    const distance = ({ x, y }: Point): number => Math.hypot(x - agent.x, y - agent.y);
    const watchers = spawns.filter((other) => distance(other) > 5 && arena.visible(other, agent));
    return { agent, enemies: watchers.sort((a, b) => distance(a) - distance(b)).slice(0, 3) };
  });
  return scenes.filter(({ enemies }) => enemies.length === 3);
}

function* underFire(level: Rooms): Iterable<Measurement> {
  const scenes = skirmishes(level);
  const spawns = spawnsOf(level);
  const works: Record<string, (arena: Arena, agent: Disc, enemies: Disc[], scene: number) => unknown> = {
    findCover: (arena, agent, enemies) => findCover(arena, agent, enemies),
    "findCover with peek": (arena, agent, enemies) => findCover(arena, agent, enemies, { peek: true }),
    "assignCover of 8": (arena, agent, enemies) => {
      const squad = Array.from({ length: 8 }, (_, k) => ({ ...agent, x: agent.x + 0.07 * k }));
      return assignCover(arena, squad, enemies);
    },
    "flanking path": (arena, agent, enemies, scene) => findPath(arena, agent, spawns[TRIPS + scene], { enemies }),
  };
  for (const [name, work] of Object.entries(works)) {
    const contenders = onBoth((backend) => {
      const arena = arenaOf(level, backend);
      return () => scenes.map(({ agent, enemies }, scene) => work(arena, agent, enemies, scene));
    });
    yield { work: `${name}, 3 enemies, 1,000 walls`, ms: raceEach(scenes.length, contenders) };
  }
}

function afterDoor(level: Rooms): Measurement {
  const spawns = spawnsOf(level);
  const contenders = onBoth((backend) => {
    const arena = arenaOf(level, backend);
    return () => {
      for (let k = 0; k < TRIPS; k++) {
        arena.setWallEnabled(13 * (k >> 1), k % 2 === 1);
        findPath(arena, spawns[k], spawns[TRIPS + k]);
      }
    };
  });
  return { work: "a door toggle and a path, 1,000 walls", ms: raceEach(TRIPS, contenders) };
}

/** A crate's four walls are pushed about beside the way, in a town of crates. */
function afterEdit(): Measurement {
  const crate = (k: number, shift: number): number[] => {
    const [x, y, size] = [10 * (k % 71) + shift, 10 * Math.floor(k / 71), 3 + ((k * 7) % 11) / 4];
    return [x, y, x + size, y, x + size, y, x + size, y + size, x + size, y + size, x, y + size, x, y + size, x, y];
  };
  const walls = Array.from({ length: 5000 }, (_, k) => crate(k, 0)).flat();
  const trip = (arena: Arena): unknown => findPath(arena, { x: 308, y: 308, radius: RADIUS }, { x: 348, y: 338 });
  const pushed = 71 * 32 + 32;
  const sides = [0, 1, 2, 3].map((side) => 4 * pushed + side);
  const rebuilt = new Arena();
  const contenders = onBoth((backend) => {
    const arena = new Arena({ walls, backend });
    let frame = 0;
    return () => {
      arena.moveWalls(sides, crate(pushed, (frame++ % 100) / 100));
      trip(arena);
    };
  });
  const bySetWalls = (): void => {
    rebuilt.setWalls(walls);
    trip(rebuilt);
  };
  return { work: "a moved crate and a path, 20,000 walls", ms: race({ ...contenders, setWalls: bySetWalls }, 5) };
}

function* withOptions(level: Rooms): Iterable<Measurement> {
  const spawns = spawnsOf(level);
  const parked = spawns.slice(2 * TRIPS, 3 * TRIPS);
  const works: Record<string, (arena: Arena, k: number) => unknown> = {
    "a path that avoids 100 parked units": (arena, k) =>
      findPath(arena, spawns[k], spawns[TRIPS + k], { avoid: parked }),
    "a path to the nearest place to a wall": (arena, k) => {
      return findPath(arena, spawns[k], { x: level.walls[8 * k], y: level.walls[8 * k + 1] }, { nearest: true });
    },
  };
  for (const [name, work] of Object.entries(works)) {
    const contenders = onBoth((backend) => {
      const arena = arenaOf(level, backend);
      return () => Array.from({ length: TRIPS }, (_, k) => work(arena, k));
    });
    yield { work: `${name}, 1,000 walls`, ms: raceEach(TRIPS, contenders) };
  }
}

function bufferBytes(): number {
  // Buffers that one collection finds dead are only counted as freed by the next.
  for (let k = 0; k < 2; k++) globalThis.gc?.();
  return process.memoryUsage().arrayBuffers;
}

function preparation(walls: number): Measurement {
  const level = levelOf(walls);
  const ms = onBoth((backend) => median([0, 1, 2].map(() => firstPath(level, backend))));
  const arena = arenaOf(level, "wasm");
  const spawns = spawnsOf(level);
  const before = bufferBytes();
  for (let k = 0; k < 20; k++) findPath(arena, spawns[k], spawns[TRIPS + k]);
  const megabytes = (bufferBytes() - before) / 1e6;
  const note = `${megabytes.toFixed(1)} MB kept for paths after 20 more on ${arena.backend}`;
  return { work: `new Arena and a first path across ${formatCount(walls)} walls`, ms, note };
}

export default function* paths(): Iterable<Measurement> {
  yield coldStart();
  const level = levelOf(1000);
  yield laterPaths(level);
  yield* underFire(level);
  yield* withOptions(level);
  yield afterDoor(level);
  yield afterEdit();
  for (const walls of [500, 5000, 50_000]) yield preparation(walls);
}
