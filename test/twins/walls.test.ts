import { expect, test } from "vitest";
import { LEAVING, SOLID, STOPS_ALL } from "../../assembly/world/walls/kinds.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { raysCall } from "../../src/rays/calls.ts";
import { runCall } from "../../src/runtime/call.ts";
import { bindWorld } from "../../src/world/walls/bind.ts";
import { WallStore } from "../../src/world/walls/store.ts";
import { randomSolid, repeat } from "../world/scenes.ts";
import { awkward, loadProbe, pick } from "./harness.ts";

const { agreed, onEach } = await loadProbe("walls");

/** Walls that often share ends and lines with the rays, in several layers, of which one is a speck. */
function storeOf(random) {
  const walls = (count) => Float64Array.from(repeat(4 * count, () => awkward(random, 12)));
  const kinds = (count) => Uint8Array.from(repeat(count, () => pick(random, [1, 2, 7, 7])));
  const store = new WallStore(walls(400), kinds(400), [-Infinity, -Infinity, Infinity, Infinity]);
  for (const more of [walls(40), Float64Array.of(0.5, 0.5, 0.5, 0.5)]) {
    store.add(more, kinds(more.length / 4));
    expect(store.arrays.grids.array.length).toBeGreaterThan(0);
  }
  return store;
}

function raysOf(random, count) {
  return repeat(count, () => ({
    x: awkward(random, 16),
    y: awkward(random, 16),
    dx: awkward(random, 2) || 1,
    dy: awkward(random, 2),
    range: pick(random, [Infinity, Infinity, 0, 0.5, 3]),
    radius: pick(random, [0, 0, 0.5, 1e-30, random(0, 1)]),
  }));
}

test("rays and discs, in waves and alone", () => {
  const random = seededRandom(1);
  let hits = 0;
  for (const count of [1, 2, 127, 129, 300, 700]) {
    const [store, rays] = [storeOf(random), raysOf(random, count)];
    const { cast, waves } = agreed((bench) => {
      const { kernels, f64, f64Of, i32 } = bench;
      const cast = runCall(bench, raysCall(rays), undefined, () => bindWorld(bench, store.arrays));
      const column = (field) => f64Of(rays.map((ray) => ray[field]));
      const waves = [STOPS_ALL, 2 | LEAVING].map((kinds) => {
        const [times, walls] = [column("range"), i32(count)];
        kernels.timesToWalls(column("x"), column("y"), column("dx"), column("dy"), times, walls, count, kinds);
        return { times, walls };
      });
      const walks = rays.map(({ x, y, dx, dy, range }) => {
        const into = f64(2);
        kernels.walk(x, y, Math.abs(dx) < 1e-9 ? 1 : dx, dy, range, into);
        return into;
      });
      return { cast, waves, walks };
    });
    hits += Math.min(...[cast.wall, waves[1].walls].map((walls) => walls.filter((wall) => wall >= 0).length));
  }
  expect(hits).toBeGreaterThan(500);
});

test("a disc against one wall, which sifting never drops if it is met", () => {
  const random = seededRandom(3);
  const [store, rays] = [storeOf(random), raysOf(random, 6000)];
  const [simd, scalar] = onEach((bench) => {
    bindWorld(bench, store.arrays);
    const into = bench.f64(1);
    return rays.map(({ x, y, dx, dy, range, radius }, k) => {
      const kept = bench.kernels.meet(x, y, Math.abs(dx) < 1e-9 ? 1 : dx, dy, range, radius, k % 400, into);
      return { kept, time: into[0] };
    });
  });
  expect(simd.map(({ time }) => time)).toEqual(scalar.map(({ time }) => time));
  for (const results of [simd, scalar]) {
    const met = results.filter(({ time }) => time < Infinity);
    expect(met.filter(({ kept }) => !kept)).toEqual([]);
    expect(Math.min(met.length, results.filter(({ kept }) => !kept).length)).toBeGreaterThan(300);
  }
});

test("solids and footings", () => {
  const random = seededRandom(2);
  let inside = 0;
  for (let round = 0; round < 20; round++) {
    const walls = Float64Array.from(repeat(round, () => randomSolid(random, 12)).flat());
    const store = new WallStore(walls, new Uint8Array(walls.length / 4).fill(STOPS_ALL + SOLID), [-1, -1, 13, 13]);
    const discs = repeat(30, () => [
      6 + awkward(random, 8),
      6 + awkward(random, 8),
      pick(random, [0, 0.5, random(0, 2)]),
    ]);
    const found = agreed((bench) => {
      const avoided = bench.f64Of([3, 3, 1, 4, 4.5, 1]);
      bindWorld(bench, store.arrays);
      return discs.map(([x, y, radius], k) => {
        const place = bench.f64(2);
        bench.kernels.stand(x, y, radius, k % 2 === 0, avoided, k % 3, place);
        return { place, inside: bench.kernels.insideSolid(x, y) };
      });
    });
    inside += found.filter(({ inside }) => inside).length;
  }
  expect(inside).toBeGreaterThan(50);
});
