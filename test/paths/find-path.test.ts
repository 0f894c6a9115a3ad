import { describe, expect, test } from "vitest";
import { generateLevel } from "../../examples/scenes/level.ts";
import { Arena, findPath, wallsFromGrid } from "../../src/index.ts";
import { cornersOf, distance, exposureOf, roomAlong, roomOfPath, walksFrom } from "../oracles/paths.ts";
import { BACKENDS } from "../support/backends.ts";
import { at, box, forSeeds, smallScene, spawnsOf } from "./scenes.ts";

describe.each(BACKENDS)("on %s", (backend) => {
  const arenaOf = (walls, bounds?) => new Arena({ walls, bounds, backend });

  test("with nothing in the way, the path is its two ends", () => {
    expect(findPath(arenaOf([]), at(0, 0), at(3, 4))).toEqual({ points: Float64Array.of(0, 0, 3, 4), length: 5 });
    expect(findPath(arenaOf([]), at(1, 2, 1), at(1, 2))).toEqual({ points: Float64Array.of(1, 2, 1, 2), length: 0 });
  });

  test("a point bends exactly at the corners, and only where it must", () => {
    const walls = [...box(3, -9, 5, 4), ...box(6, -9, 8, 4)];
    expect(findPath(arenaOf(walls), at(0, 0), at(11, 0))).toEqual({
      points: Float64Array.of(0, 0, 3, 4, 8, 4, 11, 0),
      length: 15,
    });
  });

  test.each([
    ["a joint", [0, -12, 0, 0, 0, 0, 0, 12]],
    ["a crossing", [0, -12, 0, 12, -1, -1, 1, 1]],
    ["duplicates", [0, -12, 0, 0, 0, 0, 0, -12, 0, 0, 0, 12, 0, 0, 0, 0, 0, -3, 0, 3]],
    ["a wall that ends on another", [0, -12, 0, 0, -1, 0, 1, 0, 0, 0, 0, 12]],
  ])("a point does not slip through %s", (_, walls) => {
    expect(findPath(arenaOf(walls), at(-5, 0), at(5, 0)).length).toBe(26);
  });

  test("nor between tiles that touch at a corner, nor where a wall meets the bounds", () => {
    const walls = wallsFromGrid([1, 0, 0, 1], { columns: 2, tileSize: 1 });
    expect(findPath(arenaOf(walls, [0, 0, 2, 2]), at(1.5, 0.5), at(0.5, 1.5))).toBeNull();
    expect(findPath(arenaOf([1, 0, 1, 2], [0, 0, 2, 2]), at(0, 0), at(2, 0))).toBeNull();
  });

  test("a point on a wall is on both its sides", () => {
    const arena = arenaOf([...box(0, 0, 4, 4), 0, 0, 4, 0.1]);
    for (const from of [at(0, 2), at(0, 0), at(4, 4)]) {
      for (const to of [at(1, 2), at(-3, 7)]) {
        expect(findPath(arena, from, to).length).toBeCloseTo(distance(from, to), 9);
        expect(findPath(arena, to, from).length).toBeCloseTo(distance(from, to), 9);
      }
    }
    expect(findPath(arena, at(0, 0), at(3, 0.01)).points).toHaveLength(4);
  });

  test("a disc fits a maze of exactly its width, and no narrower", () => {
    const tiles = [..."#######", ..."#...#.#", ..."###.#.#", ..."#.....#", ..."#######"].map((tile) => tile === "#");
    const scene = { walls: wallsFromGrid(tiles, { columns: 7, tileSize: 1 }) };
    const path = findPath(arenaOf(scene.walls), at(1.5, 1.5, 0.5), at(5.5, 1.5));
    expect(path.length / (5 + 0.75 * Math.PI)).toBeCloseTo(1.005, 2);
    expect(roomOfPath(scene, path)).toBeGreaterThan(0.5 - 1e-12);
    expect(findPath(arenaOf(scene.walls), at(1.5, 1.5, 0.501), at(5.5, 1.5))).toBeNull();
  });

  test.each([
    ["a wall", { walls: [0, -20, 0, 0, -20, 2, 20, 2] }],
    ["a post", { walls: [0, -20, 0, 0, 0, 2, 0, 2, 0, 2.5, 0, 20] }],
    ["the bounds", { walls: [0, -20, 0, 0], bounds: [-9, -9, 9, 2] }],
  ])("an arc squeezes between a wall's end and %s", (_, scene) => {
    const arena = new Arena({ ...scene, backend });
    const path = findPath(arena, at(-3, -4, 1), at(2, -6));
    expect(path.length).toBeLessThan(15);
    expect(roomOfPath(scene, path)).toBeGreaterThan(1 - 1e-11);
    expect(findPath(arena, at(-3, -4, 1.001), at(2, -6))?.length ?? Infinity).toBeGreaterThan(30);
  });

  test("a disc walks round a post whichever way is shorter", () => {
    for (let angle = 0; angle < 7; angle += 0.25) {
      const [from, to] = [angle, angle + 3].map((a) => at(Math.cos(a), Math.sin(a), 1));
      expect(findPath(arenaOf([0, 0, 0, 0]), from, to).length / 3).toBeCloseTo(1.004, 2);
    }
  });

  test("it is never longer than a full visibility graph allows, and keeps its clearance", () => {
    forSeeds(30, (seed) => {
      const { scene, place } = smallScene(seed, 10);
      const arena = new Arena({ ...scene, backend });
      const radius = [0, 0, 0.3, 1, 2][seed % 5];
      const from = place(radius);
      const walk = walksFrom(scene, from, radius || 1e-6);
      for (let k = 0; k < 8; k++) {
        const to = place(radius);
        const path = findPath(arena, from, to);
        expect(path?.length ?? Infinity).toBeLessThanOrEqual(walk(to) * (radius ? 1.005 : 1 + 1e-14));
        if (!path) continue;
        // A point's path is sound if a tiny disc has one as short.
        const sound = radius ? path : findPath(arena, from, to, { radius: 1e-8 });
        expect(roomOfPath(scene, sound)).toBeGreaterThan((radius || 1e-8) - 1e-11);
        expect(sound.length).toBeCloseTo(path.length, 5);
      }
      return findPath(arena, from, place(radius));
    });
  });

  test.each([
    [1e-3, 0],
    [1e4, 0],
    [-1, 1e7],
  ])("a scene scaled by %d and moved by %d, with x and y swapped, has the same paths", (scale, shift) => {
    forSeeds(20, (seed) => {
      const { scene, place } = smallScene(seed, 24);
      const move = ({ x, y, radius }) => at(y * scale + shift, x * scale + shift, radius * Math.abs(scale));
      const moved = arenaOf(scene.walls.map((value) => value * scale + shift).reverse());
      const [from, to] = [place(seed % 2 ? 0.4 : 0), place(0.4)];
      const length = findPath(arenaOf(scene.walls), from, to)?.length ?? 0;
      expect((findPath(moved, move(from), move(to))?.length ?? 0) / Math.abs(scale)).toBeCloseTo(length, 4);
      return length > 0;
    });
  });

  test("a tile map, all ties and exact fits, has the same paths when turned and moved off the grid", () => {
    forSeeds(20, (seed) => {
      const { random } = smallScene(seed);
      const tiles = Array.from({ length: 100 }, (_, k) => k % 99 !== 0 && random() < 0.2);
      const walls = [
        ...box(0, 0, 10, 10),
        ...tiles.flatMap((solid, k) => {
          const [x, y] = [k % 10, Math.floor(k / 10)];
          return solid ? box(x, y, x + 1, y + 1) : [];
        }),
      ];
      const turn = ({ x, y }) => at(0.6 * x - 0.8 * y + 1e5, 0.8 * x + 0.6 * y);
      const turned = arenaOf(
        cornersOf({ points: walls })
          .map(turn)
          .flatMap(({ x, y }) => [x, y]),
      );
      const [from, to, radius] = [at(0.5, 0.5), at(9.5, 9.5), (seed % 2) / 2];
      const length = findPath(arenaOf(walls), from, to, { radius: radius + (radius ? -1e-7 : 1e-7) })?.length ?? 0;
      expect(findPath(arenaOf(walls), from, to, { radius })?.length ?? 0).toBeCloseTo(length, radius ? 1 : 4);
      expect(findPath(turned, turn(from), turn(to), { radius })?.length ?? 0).toBeCloseTo(length, radius ? 1 : 4);
      return length > 0;
    });
  });

  test("arenas that crowd each other out of memory, or plan inside a getter, keep their answers", () => {
    const level = generateLevel({ walls: 600 });
    const [from, to, enemy] = spawnsOf(level, 0.4);
    const arenas = Array.from({ length: 24 }, () => arenaOf(level.walls));
    const want = findPath(arenas[0], from, to);
    for (const arena of [...arenas, ...arenas]) expect(findPath(arena, from, to)).toEqual(want);
    const nosy = {
      y: enemy.y,
      get x() {
        return findPath(arenas[0], enemy, from).points[0];
      },
    };
    expect(findPath(arenas[0], from, to, { enemies: [nosy] })).toEqual(
      findPath(arenas[1], from, to, { enemies: [enemy] }),
    );
  });

  test("a start far from the level is no less exact within it", () => {
    const scene = { walls: [0, -5, 0, 5, 0, 5, 3, 5] };
    const [, ...near] = cornersOf(findPath(arenaOf(scene.walls), at(-1e9, 3e8, 0.5), at(1, 4)));
    expect(roomOfPath(scene, { points: near.flatMap(({ x, y }) => [x, y]) })).toBeGreaterThan(0.5 - 1e-12);
  });

  test("an agent that rests against walls or bounds, or overlaps them, gets a path from its own side", () => {
    const scene = { walls: [0, 0, 9, 3, 0, 0, 9, 6, 5, 8, 5, 20], bounds: [-20, -20, 20, 20] };
    const arena = new Arena({ ...scene, backend });
    const goal = at(15, 7);
    for (const from of [
      at(4.5, 15),
      at(4.5 + 1e-13, 15),
      at(4.9, 15),
      at(4.8, 19.9),
      at(1, 0.5),
      at(-25, 0),
      at(5, 7.9),
    ]) {
      const path = findPath(arena, from, goal, { radius: 0.5 });
      const [first, second] = cornersOf(path);
      expect([first.x, first.y]).toEqual([from.x, from.y]);
      expect(roomAlong({ walls: scene.walls }, first, second)).toBeGreaterThan(0);
      expect(roomOfPath(scene, { points: path.points.subarray(2) })).toBeGreaterThan(0.5 - 1e-11);
    }
  });

  test("the goal may touch a wall, but not overlap it", () => {
    const arena = arenaOf([5, -9, 5, 9], [-9, -20, 9, 20]);
    expect(findPath(arena, at(0, 0, 1), at(4 + 1e-12, 0)).length).toBe(4 + 1e-12);
    expect(findPath(arena, at(0, 0, 1), at(4.01, 0))).toBeNull();
    expect(findPath(arena, at(0, 0, 1), at(-8.01, 0))).toBeNull();
  });

  test("a sealed room gives null from either side, until its door opens", () => {
    const level = generateLevel({ walls: 3000 });
    const arena = arenaOf([...box(-9, 0, -1, 8), ...level.walls]);
    const [inside] = spawnsOf(level, 0.4);
    expect(findPath(arena, inside, at(-5, 4))).toBeNull();
    expect(findPath(arena, at(-5, 4, 0.4), at(-5, 20))).toBeNull();
    arena.setWallEnabled(2, false);
    expect(findPath(arena, at(-5, 4, 0.4), at(-5, 20)).length).toBe(16);
  });

  test("a field of posts, whose links overflow the cache, still gets straight and clear paths", () => {
    const { random } = smallScene(1);
    const walls = Array.from({ length: 300 }, () => [random(1, 59), random(1, 59)]).flatMap(([x, y]) => [x, y, x, y]);
    const arena = arenaOf(walls);
    const paths = [0, 1, 2].map(() => findPath(arena, at(0, 0, 0.8), at(60, 60)));
    expect(paths[0].length).toBeLessThan(1.1 * Math.hypot(60, 60));
    expect(roomOfPath({ walls }, paths[0])).toBeGreaterThan(0.8 - 1e-11);
    expect(paths).toEqual([paths[0], paths[0], paths[0]]);
  });

  describe("with enemies", () => {
    const costOf = (walls, enemies, path) => path.length + 4 * exposureOf(walls, enemies, path, 100);

    test("it goes behind a wall that it could have passed in front of", () => {
      const [walls, enemies] = [[-8, -2, 8, -2], [at(0, 30)]];
      const trip = (exposureCost) => findPath(arenaOf(walls), at(-10, 0, 0.5), at(10, 0), { enemies, exposureCost });
      expect(trip(0).length).toBe(20);
      expect(trip(0.1).length).toBe(20);
      expect(exposureOf(walls, enemies, trip(4))).toBeLessThan(7.5);
      expect(trip(4).length).toBeLessThan(25);
    });

    test("it skirts an enemy's range in the open", () => {
      const enemies = [{ x: 0, y: 0, range: 5 }];
      const path = findPath(arenaOf([]), at(-13, 0), at(13, 0), { enemies });
      const roundTheRim = 24 + 10 * Math.asin(5 / 13);
      expect(costOf([], enemies, path)).toBeLessThan(1.03 * roundTheRim);
    });

    test("it keeps its clearance, and costs no more than the shortest path", () => {
      forSeeds(25, (seed) => {
        const { scene, place } = smallScene(seed);
        const arena = new Arena({ ...scene, backend });
        const [from, to, enemies] = [place(0.4), place(0.4), [place(0), { ...place(0), range: 8 }]];
        const [plain, wary] = [findPath(arena, from, to), findPath(arena, from, to, { enemies })];
        expect(wary).toEqual(findPath(new Arena({ ...scene, backend: "js" }), from, to, { enemies }));
        expect(wary === null).toBe(plain === null);
        if (!plain) return;
        expect(roomOfPath(scene, wary)).toBeGreaterThan(0.4 - 1e-11);
        expect(costOf(scene.walls, enemies, wary)).toBeLessThan(1.03 * costOf(scene.walls, enemies, plain));
        return true;
      });
    });
  });

  test.each([
    [at(NaN, 0), at(1, 1), undefined, /from\.x .* NaN/],
    [at(0, 0, -1), at(1, 1), undefined, /from\.radius .* -1/],
    [at(0, 0), { x: 1 }, undefined, /to\.y .* undefined/],
    [at(0, 0), at(1, 1), { radius: "2" }, /options\.radius .* "2"/],
    [at(0, 0), at(1, 1), { nearest: 1 }, /options\.nearest .* 1/],
    [at(0, 0), at(1, 1), { avoid: [at(3, 3, -1)] }, /options\.avoid\[0\]\.radius .* -1/],
    [at(0, 0), at(1, 1), { raduis: 2 }, /options\.raduis is not an option/],
    [at(0, 0), at(1, 1), { exposureCost: Infinity }, /options\.exposureCost .* Infinity/],
    [at(0, 0), at(1, 1), { enemies: [{ x: 0, y: 0, range: -2 }] }, /options\.enemies\[0\]\.range .* -2/],
  ])("bad input is refused by name: %#", (from, to, options, message) => {
    const arena = arenaOf([5, 5, 6, 6]);
    expect(() => findPath(arena, from, to, options)).toThrow(message);
    expect(findPath(arena, at(0, 0), at(0, 2)).length).toBe(2);
  });
});
