import { describe, expect, test } from "vitest";
import { Arena, findPath, pathIsClear } from "../../src/index.ts";
import { cornersOf, distance, roomAlong, roomOfPath } from "../oracles/paths.ts";
import { BACKENDS } from "../support/backends.ts";
import { at, box, endOf, forSeeds, smallScene } from "./scenes.ts";

const roomFromDiscs = (discs, path) =>
  Math.min(...discs.map(({ x, y, radius }) => roomOfPath({ walls: [x, y, x, y] }, path) - radius));

/** A polygon of 40 walls about a disc, with its corners `scale` times as far out. */
const fence = ({ x, y, radius }, scale) =>
  Array.from({ length: 40 }, (_, k) =>
    [k, (k + 1) % 40].flatMap((corner) => {
      const angle = (corner * Math.PI) / 20;
      return [x + scale * radius * Math.cos(angle), y + scale * radius * Math.sin(angle)];
    }),
  ).flat();

describe.each(BACKENDS)("on %s", (backend) => {
  const arenaOf = (walls, bounds?) => new Arena({ walls, bounds, backend });
  const expectNear = (place, x, y, within = 0.005) => expect(distance(place, at(x, y))).toBeLessThan(within);

  describe("nearest", () => {
    const nearest = true;

    test("changes nothing where the goal can be reached", () => {
      const arena = arenaOf([4, -3, 4, 3]);
      expect(findPath(arena, at(0, 0, 0.5), at(8, 0), { nearest })).toEqual(findPath(arena, at(0, 0, 0.5), at(8, 0)));
    });

    test("ends beside a sealed room, on the agent's own side where all are as near", () => {
      const arena = arenaOf(box(0, 0, 8, 8));
      expectNear(endOf(findPath(arena, at(-5, 4, 0.5), at(7, 3), { nearest })), 8.5, 3);
      expectNear(endOf(findPath(arena, at(4, 20, 0.5), at(4, 4), { nearest })), 4, 8.5);
      expectNear(endOf(findPath(arena, at(1, 1, 0.5), at(900, 900), { nearest })), 7.5, 7.5);
    });

    test("a point ends just on its own side of the wall, and a disc in the neck of a gap that is too narrow", () => {
      const end = endOf(findPath(arenaOf(box(0, 0, 8, 8)), at(-5, 4), at(1, 3), { nearest }));
      expectNear(end, 0, 3, 1e-8);
      expect(end.x).toBeLessThan(0);
      const gate = arenaOf([0, -9, 0, -0.3, 0, 0.3, 0, 9], [-9, -9, 9, 9]);
      expectNear(endOf(findPath(gate, at(-5, 4, 0.5), at(5, 0), { nearest })), -0.4, 0);
    });

    test("no sampled place that can be reached is nearer", () => {
      forSeeds(25, (seed) => {
        const { scene, random, place } = smallScene(seed, 20);
        const arena = new Arena({ ...scene, backend });
        const [from, to] = [place(0.7), at(random(-2, 22), random(-2, 22))];
        const path = findPath(arena, from, to, { nearest });
        const gap = distance(endOf(path), to) - 0.007;
        expect(roomOfPath(scene, path)).toBeGreaterThan(0.7 - 1e-11);
        for (let k = 0; k < 60 && gap > 0; k++) {
          const [angle, reach] = [random(0, 7), gap * Math.min(random(0, 2), 1)];
          expect(findPath(arena, from, at(to.x + reach * Math.cos(angle), to.y + reach * Math.sin(angle)))).toBeNull();
        }
        return gap > 0;
      });
    });
  });

  describe("avoid", () => {
    const FIRE = [at(0, 0, 4.5)];

    test.each([0, 0.5])("radius %d goes round a disc, and leaves nothing behind", (radius) => {
      const [arena, avoid] = [arenaOf([]), [at(0, 0, 5 - radius)]];
      const path = findPath(arena, at(-13, 0, radius), at(13, 0), { avoid });
      expect(path.length / (24 + 10 * Math.asin(5 / 13))).toBeCloseTo(1.002, 2);
      expect(roomFromDiscs(avoid, path)).toBeGreaterThan(radius - 1e-11);
      expect(findPath(arena, at(-13, 0, radius), at(13, 0)).length).toBe(26);
    });

    test("a goal in a disc has no path, but has a nearest place", () => {
      expect(findPath(arenaOf([]), at(-13, 0, 0.5), at(0, 4.9), { avoid: FIRE })).toBeNull();
      expectNear(endOf(findPath(arenaOf([]), at(-13, 0, 0.5), at(0, 0), { avoid: FIRE, nearest: true })), -5, 0);
    });

    test("a start in a disc leaves by the nearest way that walls allow", () => {
      expectNear(cornersOf(findPath(arenaOf([]), at(-1, 0, 0.5), at(13, 0), { avoid: FIRE }))[1], -5, 0);
      const scene = { walls: [-2, -30, -2, 30] };
      const path = findPath(arenaOf(scene.walls), at(-1, 1, 0.5), at(13, 0), { avoid: FIRE });
      expectNear(cornersOf(path)[1], -1.5, Math.sqrt(25 - 2.25));
      expect(roomOfPath(scene, path)).toBeGreaterThan(0.5 - 1e-11);
      expect(findPath(arenaOf(box(-2, -2, 2, 2)), at(0, 0, 0.5), at(1, 1), { avoid: FIRE, nearest: true })).toBeNull();
    });

    test("a long rank of parked units is walked round, unless two leave just room", () => {
      const rank = (gap) => Array.from({ length: 60 }, (_, k) => at(0, k - 30 + (k > 40 ? gap : 0), 0.5));
      const length = (gap) => findPath(arenaOf([]), at(-5, 0, 0.5), at(5, 0), { avoid: rank(gap) }).length;
      expect(length(0.99)).toBeGreaterThan(60);
      expect(length(1)).toBeLessThan(25);
    });

    test.each([0, 0.4])("a row of thousands at a slope of %d is passed along one side", (slope) => {
      const avoid = Array.from({ length: 3000 }, (_, k) => at(3 * k, 3 * k * slope, 0.5));
      const [from, to] = [at(-3, -3 * slope, 0.5), at(9000, 9000 * slope)];
      const path = findPath(arenaOf([]), from, to, { avoid });
      expect(path.length - distance(from, to)).toBeLessThan(0.4);
      expect(
        roomFromDiscs(
          avoid.filter((_, k) => k % 333 === 0),
          path,
        ),
      ).toBeGreaterThan(0.5 - 1e-8);
    });

    test("a thicket of discs of one size is crossed as one of posts is by a wider body", () => {
      forSeeds(6, (seed) => {
        const { random } = smallScene(seed);
        const avoid = Array.from({ length: 300 }, () => at(random(0, 80), random(0, 20), 0.5));
        const [bounds, to] = [(room) => [-9, -room, 89, 20 + room], at(83, 10)];
        const path = findPath(arenaOf([], bounds(0.3)), at(-3, 10, 0.3), to, { avoid });
        const wide = findPath(
          arenaOf(
            avoid.flatMap(({ x, y }) => [x, y, x, y]),
            bounds(0.8),
          ),
          at(-3, 10, 0.8),
          to,
        );
        expect(path?.length ?? 0).toBeCloseTo(wide?.length ?? 0, 1);
        return path;
      });
    });

    test("among walls, it is as long as a path round fences about the discs", () => {
      forSeeds(16, (seed) => {
        const { scene, random, place } = smallScene(seed, 6);
        const [from, to] = [place(seed % 4 ? 0.4 : 0), place(0.4)];
        const avoid = Array.from({ length: 8 }, () => at(random(0, 20), random(0, 20), random(0.2, 3))).filter((disc) =>
          [from, to].every((end) => distance(end, disc) > 1.01 * disc.radius + 0.4),
        );
        const fenced = (scale) => {
          const walls = [...scene.walls, ...avoid.flatMap((disc) => fence(disc, scale))];
          return findPath(arenaOf(walls, scene.bounds), from, to)?.length ?? Infinity;
        };
        const path = findPath(new Arena({ ...scene, backend }), from, to, { avoid });
        expect(path?.length ?? Infinity).toBeLessThanOrEqual(1.006 * fenced(1.004));
        if (!path) return false;
        expect(path).toEqual(findPath(new Arena({ ...scene, backend: "js" }), from, to, { avoid }));
        expect(Math.min(roomOfPath(scene, path), roomFromDiscs(avoid, path))).toBeGreaterThan(from.radius - 1e-11);
        expect(path.length).toBeGreaterThan(0.994 * fenced(1));
        return path.points.length > 4;
      });
    });
  });

  describe("pathIsClear", () => {
    const through = (...points) => ({ points: Float64Array.from(points), length: 0 });

    test("a disc's path is clear for as long as no wall comes within its radius", () => {
      forSeeds(20, (seed) => {
        const { scene, random, place } = smallScene(seed);
        const arena = new Arena({ ...scene, backend });
        const from = place(0.4);
        const path = findPath(arena, from, place(0.4));
        for (let k = 0; k < 10 && path; k++) {
          const walls = Array.from({ length: 4 }, () => random(0, 20));
          if (roomAlong({ walls }, from) < 0.4) continue;
          const added = arena.addWalls(walls);
          expect(pathIsClear(arena, path, { radius: 0.4 })).toBe(roomOfPath({ walls }, path) >= 0.4);
          arena.removeWalls(added);
        }
        return path;
      });
    });

    test("a new path is clear, from a start that overlaps, is on a wall, in a solid or out of bounds", () => {
      const arena = new Arena({ walls: box(0, 0, 4, 4), blocks: 15, bounds: [-9, -9, 9, 9], backend });
      for (const radius of [0, 0.5]) {
        for (const from of [at(-0.2, 2), at(0, 2), at(0, 0), at(1, 2), at(-12, 2)]) {
          // The second goal lies straight on from the step that gets clear.
          for (const to of [at(7, 3), at(-5, 2)])
            expect(pathIsClear(arena, findPath(arena, from, to, { radius }), { radius })).toBe(true);
        }
        expect(pathIsClear(arena, through(1, 2, 7, 3), { radius })).toBe(false);
        expect(pathIsClear(arena, through(5, 5, 12, 5), { radius })).toBe(false);
      }
      expect(pathIsClear(arena, through(-0.2, 2, -5, 2), { radius: 0.5 })).toBe(true);
    });

    test.each([
      ["a wall's end", true, [2, 0, 2, 5]],
      ["ends on both sides, apart", true, [2, 0, 2, 5, 3, 0, 3, -5]],
      ["a wall that it runs along", true, [1, 0, 3, 0, 3, 0, 3, 2]],
      ["the inside of its bend", true, [4, 0, 3, 1]],
      ["a crossing", false, [2, -1, 2, 1]],
      ["a joint", false, [2, 0, 2, 5, 2, 0, 2, -5]],
      ["a zigzag", false, [1, -5, 1, 0, 1, 0, 3, 0, 3, 0, 3, 5]],
      ["a door that shuts on its bend", false, [4, 0, 3, 1, 4, 0, 9, 0]],
      ["a zigzag round its bend", false, [2, 2, 2, 0, 2, 0, 4, 0, 4, 0, 4, 2, 4, 2, 6, 2]],
    ])("for a point that touches %s, it is %s", (_, isClear, walls) => {
      expect(pathIsClear(arenaOf(walls), through(0, 0, 4, 0, 4, 4))).toBe(isClear);
    });

    test("a point that runs along the bounds is stopped by a wall that meets them", () => {
      expect(pathIsClear(arenaOf([2, 0, 2, 5], [-1, 0, 9, 9]), through(0, 0, 4, 0))).toBe(false);
    });

    test("bad input is refused by name", () => {
      expect(() => pathIsClear(arenaOf([]), through(0, 0, NaN, 1))).toThrow(/path\.points\[2\] .* NaN/);
      expect(() => pathIsClear(arenaOf([]), through(0, 0, 1, 1), { radius: -1 })).toThrow(/options\.radius .* -1/);
    });
  });
});
