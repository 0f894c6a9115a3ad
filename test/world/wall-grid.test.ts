import { describe, expect, test } from "vitest";
import { STOPS_ALL } from "../../assembly/world/walls/kinds.ts";
import { gatherWallsAlong, gatherWallsInBox, timeToWall } from "../../assembly/world/walls/query.ts";
import { awkwardWalls } from "../../examples/scenes/awkward-walls.ts";
import { generateLevel } from "../../examples/scenes/level.ts";
import { randomDirection, seededRandom } from "../../examples/scenes/random.ts";
import { Arena } from "../../src/index.ts";
import { bindWorld, DIRECT } from "../../src/world/walls/bind.ts";
import { WallStore } from "../../src/world/walls/store.ts";
import { eachWall, firstWall, gapToWall } from "../oracles/walls.ts";
import { BACKENDS } from "../support/backends.ts";

const random = seededRandom(11);
const repeat = (count, make) => Array.from({ length: count }, (_, k) => make(k));
/** A store of `walls`, which the kernels' queries now run against. */
function useWalls(walls) {
  const store = new WallStore(Float64Array.from(walls), new Uint8Array(walls.length / 4).fill(STOPS_ALL), [
    -Infinity,
    -Infinity,
    Infinity,
    Infinity,
  ]);
  bindWorld(DIRECT, store.arrays);
  return store;
}

const layouts = (count) => ({
  rooms: [...generateLevel({ walls: count, roomSize: 20 }).walls],
  ...awkwardWalls(count, 3),
  "one wall many times over": repeat(count, () => [10, 20, 90, 70]).flat(),
  "walls along one line": repeat(count, (k) => [(100 * k) / count, 50, (100 * k + 70) / count, 50]).flat(),
  "rooms cut by a vast wall": [...generateLevel({ walls: count, roomSize: 20 }).walls, -1e11, 33, 1e11, 33],
  "walls of every size": repeat(count, (k) => repeat(4, () => random(0, 100) * 1.2 ** (k % 200))).flat(),
});

describe.each(Object.entries(layouts(300)))("%s", (_, walls) => {
  const list = eachWall(walls);

  test("rays and discs meet what brute force meets, with the same bits on both backends", () => {
    const rays = repeat(400, (k) => {
      const [dx, dy] = k % 10 === 1 ? [0, -1] : k % 10 === 2 ? [1, 0] : randomDirection(random);
      const [range, radius] = [k % 3 ? Infinity : random(0, 30), k % 8 ? 0 : random(0, 3)];
      return { x: random(-30, 130), y: random(-30, 130), dx, dy, range, radius };
    });
    const [hits, twin] = BACKENDS.map((backend) => new Arena({ walls, backend }).raycastAll(rays));
    expect(hits).toEqual(twin);
    rays.forEach((ray, i) => {
      const { distance } = firstWall(list, ray);
      if (distance === Infinity) expect(hits.wall[i]).toBe(-1);
      else expect(Math.abs(hits.distance[i] - distance)).toBeLessThan(1e-4 + 1e-9 * distance);
    });
  });

  test("a ray gets the same answer in a batch of any size as alone, with doors open and at the walls' ends", () => {
    const arena = new Arena({ walls, backend: "wasm" });
    for (let wall = 0; wall < list.length; wall += 4) arena.setWallEnabled(wall, false);
    const rays = repeat(515, (k) => {
      const [x, y, end] = [random(-30, 130), random(-30, 130), 2 * Math.floor(random(0, walls.length / 2))];
      const [dx, dy] = k % 3 ? randomDirection(random) : [walls[end] - x, walls[end + 1] - y];
      const scale = k % 11 ? 1 : 1e-200;
      return { x, y, dx: dx * scale, dy: dy * scale, range: k % 5 ? Infinity : k % 2 ? -0 : 20, radius: k % 7 ? 0 : 1 };
    });
    const alone = rays.map((ray) => arena.raycast(ray));
    expect(alone.filter(Boolean).length).toBeGreaterThan(20);
    for (const count of [1, 127, 128, 129, rays.length]) {
      const { distance, wall } = arena.raycastAll(rays.slice(0, count));
      expect([...distance]).toEqual(alone.slice(0, count).map((hit) => hit?.distance ?? Infinity));
      expect([...wall]).toEqual(alone.slice(0, count).map((hit) => hit?.wall ?? -1));
    }
  });

  test("gathering lists each enabled wall in reach, once and in order", () => {
    const set = useWalls(walls);
    for (let wall = 0; wall < set.count; wall += 5) set.setEnabled(wall, false);
    const enabled = set.arrays.stops.array.slice();
    const into = new Int32Array(set.count);
    const check = (count, inReach) => {
      const found = new Set(into.subarray(0, count));
      expect([...into.subarray(0, count)]).toEqual([...found].sort((a, b) => a - b));
      expect(list.filter((ends, wall) => (found.has(wall) ? !enabled[wall] : enabled[wall] && inReach(ends)))).toEqual(
        [],
      );
    };
    for (let k = 0; k < 60; k++) {
      const [x, y, radius] = [random(-10, 110), random(-10, 110), k % 4 ? random(0, 6) : 0];
      const [toX, toY] = k % 5 ? [x + random(-40, 40), y + random(-40, 40)] : [x, y];
      check(
        gatherWallsAlong(x, y, toX, toY, radius, STOPS_ALL, into),
        (ends) => gapToWall(ends, x, y, toX, toY) <= radius,
      );
      const inBox = (ends) => gapToWall(ends, x, y + radius, x + 20, y + radius) <= radius;
      check(gatherWallsInBox(x - radius, y, x + 20 + radius, y + 2 * radius, STOPS_ALL, into), inBox);
    }
    expect(set.arrays.stops.array).toEqual(enabled);
  });
});

test("the index is linear in size, and its lists are short, however the walls lie", () => {
  const count = 10_000;
  const sets = awkwardWalls(count, 5);
  for (const name of ["one dense room in a huge level", "one far-off wall", "long parallel diagonals"]) {
    const set = useWalls(sets[name]);
    expect(set.arrays.cells.array.length + set.arrays.items.array.length, name).toBeLessThan(20 * count);
    const into = new Int32Array(set.count);
    const found = repeat(200, () => [random(0, 100), random(0, 100)]).map(([x, y]) =>
      gatherWallsInBox(x, y, x, y, STOPS_ALL, into),
    );
    expect(Math.max(...found), name).toBeLessThan(30);
  }
});

test("a vast wall leaves the lists among the others short", () => {
  const { items, cells } = useWalls([...generateLevel({ walls: 2000 }).walls, -1e30, -50, 1e30, -50]).arrays;
  const longest = cells.array.reduce((most, start, cell) => Math.max(most, start - cells.array[cell - 1] || 0), 0);
  expect([longest < 30, items.array.length > 2000]).toEqual([true, true]);
  expect(timeToWall(0, -40, 1, -2, Infinity, 0, STOPS_ALL)).toBe(5);
});

test("timeToWall counts in the velocity's own time, whatever its size", () => {
  useWalls([6, -1, 6, 1]);
  expect(timeToWall(0, 0, 3, 0, 2, 0, STOPS_ALL)).toBe(2);
  expect(timeToWall(0, 0, 3, 0, 1.9, 0, STOPS_ALL)).toBe(Infinity);
  expect(timeToWall(0, 0, 2 ** -700, 0, Infinity, 2, STOPS_ALL)).toBe(2 ** 702);
  expect(timeToWall(0, 0, 0, 0, Infinity, 0, STOPS_ALL)).toBe(Infinity);
  expect(timeToWall(5, 0, 0, 0, 1, 1, STOPS_ALL)).toBe(0);
});
