import { describe, expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena, findCover, findPath, levelFromGrid, pathIsClear } from "../../src/index.ts";
import { roomOfPath } from "../oracles/paths.ts";
import { BACKENDS } from "../support/backends.ts";
import { at, box, forSeeds, smallScene } from "./scenes.ts";

describe.each(BACKENDS)("on %s", (backend) => {
  const arenaOf = (walls, bounds?) => new Arena({ walls, bounds, backend });

  test.each([0, 2])("a wall that ends a rounding from the bounds or another wall meets it, for radius %d", (radius) => {
    const length = (walls, bounds?) => findPath(arenaOf(walls, bounds), at(-30, 20, radius), at(30, 20)).length;
    const round = length([0, 0, 0, 50], [-50, 0, 50, 100]);
    expect(round).toBeGreaterThan(84);
    for (const [end, floor] of [
      [0.1 + 0.2, 0.3],
      [0.3, 0.1 + 0.2],
      [0.1 + 0.2 - 0.3, 0],
    ]) {
      expect(length([0, end, 0, 50], [-50, floor, 50, 100])).toBeCloseTo(round, 9);
      expect(length([0, end, 0, 50, -90, floor, 90, floor])).toBeCloseTo(round, 9);
    }
  });

  test("a start that is wedged between nearly parallel walls steps out of their mouth", () => {
    for (const tilt of [0, 1e-15, 1e-3]) {
      const path = findPath(arenaOf([0, 0, 2, 0, 0, 1, 2, 1 + tilt]), at(0.9, 0.5, 0.6), at(-5, 0.5));
      expect(path.length).toBeCloseTo(5.9, 3);
    }
    expect(findPath(arenaOf([0, 0, 200, 0, 0, 1, 200, 1 + 1e-13]), at(100, 0.5, 0.6), at(-5, 0.5))).toBeNull();
  });

  test.each([1e9, 1e15])("a wall %d long changes no path or cover elsewhere", (far) => {
    forSeeds(12, (seed) => {
      const { scene, place } = smallScene(seed);
      const [plain, spoilt] = [[], [-far, -900, far, -900]].map((more) => arenaOf([...scene.walls, ...more]));
      const [from, to] = [place(seed % 2 ? 0.4 : 0), place(0.4)];
      const path = findPath(plain, from, to);
      expect(findPath(spoilt, from, to)).toEqual(path);
      expect(findCover(spoilt, from, [to], { range: 99 })).toEqual(findCover(plain, from, [to], { range: 99 }));
      return path;
    });
  });

  test("beside a very long wall, paths are as exact as anywhere, and can go round it", () => {
    const arena = arenaOf([-1e12, 0, 1e12, 0, 0, 1, 0, 9, ...box(20, 5, 25, 9)]);
    expect(findPath(arena, at(-3, 0.5, 0.5), at(3, 0.5)).length).toBe(6);
    expect(findPath(arena, at(-3, 0.6, 0.501), at(3, 0.6)).length).toBeGreaterThan(18);
    expect(findPath(arena, at(-3, 2, 0.5), at(22, 7))).toBeNull();
    expect(findPath(arena, at(-3, 2, 0.5), at(-3, -2)).length / 2e12).toBeCloseTo(1, 9);
  });

  test("a corner that a straight leg would overlap by a hair is given its full radius", () => {
    const scene = { walls: [0, 0.99999, 0, 9] };
    const path = findPath(arenaOf(scene.walls), at(-5, 0, 1), at(5, 0));
    expect(roomOfPath(scene, path)).toBeGreaterThan(1 - 1e-11);
  });

  test("a disc passes a gap that is narrower by what f32 can do, and no narrower one", () => {
    const through = (gap) => findPath(arenaOf([0, -9, 0, 0, 0, gap, 0, 9], [-9, -9, 9, 9]), at(-4, 5, 0.5), at(4, -5));
    expect(through(1 - 2e-5).points.length).toBeLessThan(60);
    expect(through(1 - 2e-4)).toBeNull();
  });

  test("with walls, places and radius in f32, a tile-wide agent gets wherever tiles join, and finds cover there", () => {
    const f = Math.fround;
    forSeeds(30, (seed) => {
      const random = seededRandom(seed);
      const [size, origin] = [[0.1, 0.3, 0.7][seed % 3], seed % 2 ? 0 : 20];
      const tiles = Array.from({ length: 64 }, (_, k) => k % 63 !== 0 && random() < 0.2);
      const level = levelFromGrid(tiles, { columns: 8, tileSize: size, origin: at(origin, origin) });
      const scene = { walls: Array.from(level.walls, f), bounds: level.bounds.map(f) };
      const arena = new Arena({ ...scene, blocks: level.blocks, backend });
      const joined = new Set([0]);
      for (const k of joined) {
        for (const next of [k % 8 ? k - 1 : -1, k % 8 < 7 ? k + 1 : -1, k - 8, k + 8]) {
          if (tiles[next] === false) joined.add(next);
        }
      }
      const [from, to] = [0.5, 7.5].map((k) => at(f(origin + k * size), f(origin + k * size), f(size / 2)));
      const path = findPath(arena, from, to);
      expect(path !== null).toBe(joined.has(63));
      if (!path) return false;
      expect(roomOfPath(scene, path)).toBeGreaterThan(0.9998 * from.radius);
      expect(pathIsClear(arena, path, { radius: from.radius })).toBe(true);
      const cover = findCover(arena, from, [at(from.x + size, from.y)]);
      if (cover) expect(findPath(arena, from, cover)).not.toBeNull();
      return cover;
    });
  });

  test.each([1, 1.1, 0.1, 3e-7, 7e8])("a point steps just round a corner into cover, at a scale of %d", (k) => {
    const cover = findCover(arenaOf([-2 * k, -4 * k, 3 * k, -4 * k]), at(4.5 * k, -2.5 * k, 0), [
      at(-0.5 * k, -0.5 * k),
    ]);
    expect(cover.path.length / k).toBeCloseTo(1.5 * Math.SQRT2, 8);
  });

  test("cover agrees with `visible` about an enemy on a wall", () => {
    const agent = at(5, 5, 0.5);
    const upright = arenaOf([0, -5, 0, 5, 3, -1, 3, 1]);
    expect(upright.visible(at(0, 0), agent)).toBe(false);
    expect(findCover(upright, agent, [at(0, 0)]).path.length).toBe(0);
    expect(findCover(upright, agent, [at(0, 0)], { peek: true })).toBeNull();
    // Rounding decides its side of a slanted one, so cover must hold for either.
    const slanted = arenaOf([-1, -5, 0.7, 5, 3, -1, 3, 1]);
    for (let share = 0.3; share < 0.7; share += 0.03) {
      const enemy = at(-1 + 1.7 * share, -5 + 10 * share);
      expect(slanted.visible(enemy, findCover(slanted, agent, [enemy]))).toBe(false);
      expect(findCover(slanted, agent, [enemy], { peek: true })).toBeNull();
    }
  });
});
