import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { awkwardWalls } from "../../examples/scenes/awkward-walls.ts";
import { generateLevel } from "../../examples/scenes/level.ts";
import { randomDirection, seededRandom } from "../../examples/scenes/random.ts";
import { Arena, wallsFromPolygons } from "../../src/index.ts";
import { distanceToWall, eachWall, firstWall, gapToWall } from "../oracles/walls.ts";
import { BACKENDS, rowOf, toColumns } from "../support/backends.ts";

const EAST = { x: 0, y: 0, dx: 1, dy: 0 };
const repeat = (count, make) => Array.from({ length: count }, (_, k) => make(k));

// Small whole numbers make touching, collinear, repeated and zero-length walls common, and keep arithmetic exact.
const whole = fc.integer({ min: -6, max: 6 });
const latticeWalls = fc.array(fc.tuple(whole, whole, whole, whole), { maxLength: 40 });
const latticeRay = fc.record({ x: whole, y: whole, dx: whole, dy: whole }).filter(({ dx, dy }) => dx !== 0 || dy !== 0);
const latticeRays = fc.array(latticeRay, { minLength: 20, maxLength: 20 });
const holds = (...property) => fc.assert(fc.property(...property), { seed: 4, numRuns: 150 });

describe.each(BACKENDS)("on %s", (backend) => {
  const arena = (walls) => new Arena({ walls, backend });

  test("rays on a lattice meet exactly the first and lowest wall", () => {
    holds(latticeWalls, latticeRays, (walls, rays) => {
      const hits = arena(walls.flat()).raycastAll(rays);
      expect(rays.map((_, i) => rowOf(hits, i))).toEqual(rays.map((ray) => firstWall(walls, ray)));
    });
  });

  test("scaling, mirroring and moving a scene changes no hit", () => {
    let hits = 0;
    const scales = fc.constantFrom(2 ** -40, 2 ** -10, 1, 2 ** 14, 2 ** 100);
    holds(latticeWalls, latticeRays, scales, fc.constantFrom(0, 2 ** 24, -(2 ** 46)), (walls, rays, scale, shift) => {
      const plain = rays.map((ray, i) => ({ ...ray, radius: i % 2 ? 0.75 : 0 }));
      const moved = plain.map(({ x, y, dx, dy, radius }) => {
        return { x: (shift - x) * scale, y: (shift + y) * scale, dx: -dx, dy, radius: radius * scale };
      });
      const movedWalls = walls.flat().map((value, k) => (shift + (k % 2 ? value : -value)) * scale);
      const { distance, wall } = arena(walls.flat()).raycastAll(plain);
      expect(arena(movedWalls).raycastAll(moved)).toEqual({ distance: distance.map((each) => each * scale), wall });
      hits += wall.filter((met) => met >= 0).length;
    });
    expect(hits).toBeGreaterThan(100);
  });

  test("sight on a lattice is blocked by any touch", () => {
    holds(latticeWalls, latticeRays, (walls, rays) => {
      const pairs = rays.map(({ x, y, dx, dy }) => ({ x, y, toX: x + dx, toY: y + dy }));
      const open = pairs.map(({ x, y, toX, toY }) => walls.every((wall) => gapToWall(wall, x, y, toX, toY) > 0));
      expect([...arena(walls.flat()).visibleAll(pairs)]).toEqual(open.map(Number));
    });
  });

  test("no ray or tiny disc leaks through a joint, at any scale or place", () => {
    const random = seededRandom(2);
    for (const [scale, shift] of [
      [1, 0],
      [1e-3, 0.7],
      [1e4, -1e9],
      [0.37, 1e11],
    ]) {
      const level = generateLevel({ walls: 600, spawns: 5000 });
      const [walls, spawns] = [level.walls, level.spawns].map((values) => values.map((v) => v * scale + shift));
      const sealed = arena(walls);
      const rays = repeat(5000, (i) => {
        const [x, y] = spawns.subarray(2 * i);
        const { wall } = sealed.raycast({ x, y, dx: random(-1, 1), dy: random(-1, 1) });
        const [dx, dy] = [walls[4 * wall] - x, walls[4 * wall + 1] - y];
        return { x, y, dx: dx / Math.hypot(dx, dy), dy: dy / Math.hypot(dx, dy), radius: i % 4 ? 0 : 1e-30 };
      });
      const hits = sealed.raycastAll(rays);
      const list = eachWall(walls);
      // A ray that leaks ends on the back of a wall, or nowhere; one that only grazes a corner ends on the next front.
      const leaks = rays.filter(({ x, y, dx, dy }, i) => {
        if (hits.wall[i] < 0) return true;
        const reach = hits.distance[i] - 0.01 * scale;
        return i % 25 === 0 && !isInside(list, x + dx * reach, y + dy * reach, 0.001 * scale);
      });
      expect(leaks).toEqual([]);
    }
  });

  test("sight is symmetric, also along lines that graze corners", () => {
    const { walls, spawns } = generateLevel({ walls: 100, spawns: 2000 });
    const pairs = repeat(2000, (i) => {
      const [[x, y], [cornerX, cornerY]] = [spawns.subarray(2 * i), walls.subarray((2 * i) % walls.length)];
      return { x, y, toX: x + 1.1 * (cornerX - x), toY: y + 1.1 * (cornerY - y) };
    });
    const level = arena(walls);
    const seen = level.visibleAll(pairs);
    expect(seen).toContain(1);
    expect(level.visibleAll(pairs.map(({ x, y, toX, toY }) => ({ x: toX, y: toY, toX: x, toY: y })))).toEqual(seen);
    expect(pairs.map((pair) => Number(level.visible(pair, { x: pair.toX, y: pair.toY })))).toEqual([...seen]);
  });

  test("single casts agree with the batch, and their normals lead from the wall to the centre", () => {
    const random = seededRandom(6);
    const { walls, spawns } = generateLevel({ walls: 200, spawns: 300 });
    const rays = repeat(300, (i) => {
      const [dx, dy] = randomDirection(random);
      return { x: spawns[2 * i], y: spawns[2 * i + 1], dx: 7 * dx, dy: 7 * dy, radius: i % 2 ? 0.9 : 0 };
    });
    const level = arena(walls);
    const hits = level.raycastAll(toColumns(rays));
    rays.forEach((ray, i) => {
      const { distance, wall, x, y, normalX, normalY } = level.raycast(ray);
      expect({ distance, wall }).toEqual(rowOf(hits, i));
      expect(normalX * ray.dx + normalY * ray.dy).toBeLessThan(0);
      const ends = walls.subarray(4 * wall);
      expect(distanceToWall(ends, x - ray.radius * normalX, y - ray.radius * normalY)).toBeCloseTo(0, 9);
      expect(distanceToWall(ends, x + normalX, y + normalY)).toBeCloseTo(ray.radius + 1, 9);
    });
  });

  test("batches of rays and discs of every size meet what a test of each wall does, before and after an edit", () => {
    const random = seededRandom(7);
    const rooms = Array.from(generateLevel({ walls: 400, area: 1e4, spawns: 0 }).walls);
    let met = 0;
    for (const walls of [rooms, ...Object.values(awkwardWalls(300, 2))]) {
      const rays = repeat(300, (k) => {
        const [dx, dy] =
          k % 5
            ? randomDirection(random)
            : [
                [1, 0],
                [0, -1],
                [-1, 1e-300],
              ][k % 3];
        const radius = [0, 0, 1e-13, random(0, 1), random(0, 9)][Math.floor(random(0, 5))];
        return { x: random(-30, 130), y: random(-30, 130), dx, dy, radius, range: k % 4 ? Infinity : random(0, 30) };
      });
      const level = arena(walls);
      for (const added of [[], [20, 20, 70, 60]]) {
        if (added.length > 0) level.addWalls(added);
        const alone = eachWall([...walls, ...added]).map((wall) => new Arena({ walls: wall }));
        const hits = level.raycastAll(rays);
        rays.forEach((ray, i) => {
          const distances = alone.map((each) => each.raycast(ray)?.distance ?? Infinity);
          expect(hits.distance[i]).toBe(Math.min(...distances));
          expect(distances[hits.wall[i]] ?? Infinity).toBe(hits.distance[i]);
        });
        met += hits.wall.filter((wall) => wall >= 0).length;
      }
    }
    expect(met).toBeGreaterThan(1500);
  });

  test("a ray from very far away still finds the right wall", () => {
    const walls = repeat(100, (k) => [k, k, k + 0.5, k]).flat();
    expect(arena(walls).raycastAll([{ x: 40.25, y: -1e15, dx: 0, dy: 1 }]).wall[0]).toBe(40);
  });

  test("doors toggle, and new walls start enabled", () => {
    const level = arena([3, -1, 3, 1, 8, -1, 8, 1]);
    const met = () => level.raycastAll([EAST, { ...EAST, radius: 1 }]).wall;
    expect([...met()]).toEqual([0, 0]);
    level.setWallEnabled(0, false);
    expect([...met()]).toEqual([1, 1]);
    expect(level.visible(EAST, { x: 5, y: 0 })).toBe(true);
    level.setWalls([4, -1, 4, 1]);
    expect([...met()]).toEqual([0, 0]);
    level.setWalls([]);
    expect([...met()]).toEqual([-1, -1]);
  });

  test("many arenas keep their own walls", () => {
    const arenas = repeat(1500, (k) => arena(repeat(40, (j) => [k + j, -1, k + j, 1]).flat()));
    for (let round = 0; round < 2; round++) {
      expect(arenas.map((each) => each.raycastAll([EAST]).distance[0])).toEqual(repeat(1500, (k) => k));
    }
  });

  test("rows, constants and out", () => {
    const level = arena([3, -1, 3, 1]);
    const out = { distance: new Float32Array(4).fill(9) };
    expect(level.raycastAll({ x: [0, NaN, 1], y: 0, dx: 1, dy: 0, rows: [2, 0] }, out)).toBe(out);
    expect(out).toEqual({ distance: Float32Array.of(3, Infinity, 2, 9), wall: Int32Array.of(0, -1, 0) });
    const seen = new Uint8Array(4).fill(9);
    expect(level.visibleAll({ x: 0, y: 0, toX: [1, 1, 5], toY: 0, rows: [0, 2] }, seen)).toBe(seen);
    expect([...seen]).toEqual([1, 0, 0, 9]);
  });

  test("bad input is refused by name, and the arena still works", () => {
    const level = arena([3, -1, 3, 1]);
    expect(() => level.setWalls([0, 0, 1])).toThrow(/walls .* length is 3/);
    expect(() => level.setWalls([0, 0, 1, 1, 0, 0, NaN, 0])).toThrow(/walls\[6\] \(x2 of wall 1\) .* NaN/);
    expect(() => level.setWalls({ length: 4e8 })).toThrow(/limit/);
    expect(() => arena(null)).toThrow(TypeError);
    expect(() => level.setWallEnabled(1, true)).toThrow(/wall must be a whole number from 0 to 0, not 1/);
    expect(() => level.setWallEnabled(0, 0)).toThrow(/enabled must be true or false/);
    expect(() => level.raycast({ ...EAST, radius: -1 })).toThrow(/ray.radius .* -1/);
    expect(() => level.raycast({ ...EAST, dx: 0 })).toThrow(/ray has no direction/);
    expect(() => level.raycastAll({ ...EAST, dx: [0, 1, 0], rows: [1, 2] })).toThrow(/rays\[2\] has no direction/);
    expect(() => level.raycastAll([EAST, { ...EAST, range: -2 }])).toThrow(/rays\[1\].range .* -2/);
    expect(() => level.visible(EAST, { x: 1 })).toThrow(/to.y .* undefined/);
    expect(() => level.visibleAll([], [])).toThrow(/out must be a Uint8Array/);
    expect(level.raycast(EAST).distance).toBe(3);
  });
});

/** By the parity of crossings; a point within `slack` of a wall counts as inside. */
function isInside(walls, x, y, slack) {
  const crossed = walls.filter(([ax, ay, bx, by]) => ay > y !== by > y && x - ax < ((bx - ax) * (y - ay)) / (by - ay));
  return crossed.length % 2 === 1 || walls.some((wall) => distanceToWall(wall, x, y) < slack);
}

test.each([
  ["a face", [4, -1, 4, 1], {}, [4, 4, 0, -1, 0]],
  ["a face at just the range", [4, 1, 4, -1], { dx: 0.1, range: 4 }, [4, 4, 0, -1, 0]],
  ["a wall end on", [9, 0, 4, 0], {}, [4, 4, 0, -1, 0]],
  ["a wall that it starts along", [-1, 0, 4, 0], {}, [0, 0, 0, -1, 0]],
  ["a wall of no length", [4, 0, 4, 0], {}, [4, 4, 0, -1, 0]],
  ["a face, with a direction too short to square", [4, -1, 4, 1], { dx: 5e-324 }, [4, 4, 0, -1, 0]],
  ["an end, with a disc", [10, 3, 10, 9], { radius: 5 }, [6, 6, 0, -0.8, -0.6]],
  ["a wall that its disc only grazes", [4, 1, 9, 1], { radius: 1 }, [4, 4, 0, 0, -1]],
  ["a wall that its disc is leaving", [-1, -5, -1, 5], { radius: 2 }, [0, 0, 0, 1, 0]],
])("a ray meets %s", (_, walls, ray, [distance, x, y, normalX, normalY]) => {
  expect(new Arena({ walls }).raycast({ ...EAST, ...ray })).toEqual({ distance, wall: 0, x, y, normalX, normalY });
});

test("sight reaches a disc's near rim and no further", () => {
  const level = new Arena({ walls: wallsFromPolygons([[5, -9, 5, 9]]) });
  expect([0.5, 1, 1.5, 50].map((radius) => level.visible(EAST, { x: 6, y: 0, radius }))).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect([0, 5].map((x) => level.visible({ x, y: 0 }, { x, y: 0 }))).toEqual([true, false]);
});
