import { describe, expect, test } from "vitest";
import { Arena, assignCover, findCover, findPath } from "../../src/index.ts";
import { cornersOf, distance, exposureOf, isHidden, roomAlong, roomOfPath, sees } from "../oracles/paths.ts";
import { BACKENDS } from "../support/backends.ts";
import { at, box, forSeeds, smallScene } from "./scenes.ts";

function skirmish(seed) {
  const { scene, random, place } = smallScene(seed);
  const enemies = Array.from({ length: 1 + (seed % 4) }, () => ({
    ...place(0),
    range: random() < 0.3 ? random(5, 15) : undefined,
  }));
  return { scene, random, place, enemies, radius: [0.2, 0.5, 1][(seed >> 2) % 3] };
}

function expectSound(scene, agent, enemies, cover) {
  const corners = cornersOf(cover.path);
  expect([corners[0], corners.at(-1)]).toEqual([agent, cover].map(({ x, y }) => ({ x, y })));
  expect(isHidden(scene.walls, enemies, cover, 0.9999 * agent.radius)).toBe(true);
  expect(roomOfPath(scene, cover.path)).toBeGreaterThan(agent.radius - 1e-11);
  expect(Math.abs(cover.exposure - exposureOf(scene.walls, enemies, cover.path))).toBeLessThanOrEqual(
    0.02 * cover.path.length,
  );
}

describe.each(BACKENDS)("on %s", (backend) => {
  const arenaOf = (walls, bounds?) => new Arena({ walls, bounds, backend });
  // Its shadow from the origin lies between the lines y = ±3x / 4.
  const SCREEN = [4, -3, 4, 3];
  const WATCH = [at(0, 0)];

  describe("findCover", () => {
    test("the whole disc goes into the shadow, by the shortest way", () => {
      const cover = findCover(arenaOf(SCREEN), at(5, 10, 1), WATCH);
      for (const [got, want] of [
        [cover.x, 8.6],
        [cover.y, 5.2],
        [cover.path.length, 6],
        [cover.exposure, 5],
      ]) {
        expect(got).toBeCloseTo(want, 4);
      }
      expect(findCover(arenaOf(SCREEN), at(5, 10, 1), WATCH, { range: 5.99 })).toBeNull();
    });

    test("an agent that is hidden stays, even resting against the wall", () => {
      const stay = { x: 5, y: 0, exposure: 0, path: { points: Float64Array.of(5, 0, 5, 0), length: 0 } };
      expect(findCover(arenaOf(SCREEN), at(5, 0, 1), WATCH, { range: 0 })).toEqual(stay);
      expect(findCover(arenaOf([]), at(5, 0, 1), [])).toEqual(stay);
      expect(findCover(arenaOf(SCREEN), at(4.5, 0, 1), WATCH).x).toBeCloseTo(5, 9);
    });

    test("there is none in the open, or in one room with the enemy", () => {
      expect(findCover(arenaOf([]), at(5, 0, 1), WATCH)).toBeNull();
      expect(findCover(arenaOf(box(-9, -9, 9, 9)), at(5, 0, 0), WATCH)).toBeNull();
    });

    test("it walks out of range, and as far as a thin shadow needs to widen", () => {
      expect(findCover(arenaOf([]), at(3, 4, 1), [{ x: 0, y: 0, range: 1000 }]).path.length).toBeCloseTo(996, 4);
      expect(findCover(arenaOf([10, -0.001, 10, 0.001]), at(20, 0, 1), WATCH).x).toBeCloseTo(10_000, 0);
    });

    test("a point leaves even a range of nothing", () => {
      const cover = findCover(arenaOf([]), at(5, 5, 0), [{ x: 5, y: 5, range: 0 }]);
      expect(cover.path.length).toBeGreaterThan(0);
      expect(cover.path.length).toBeLessThan(1e-9);
    });

    test("a slit of any width lets sight through, and a joint does not", () => {
      const behind = (gap) => findCover(arenaOf([4, -3, 4, 0.1, 4, 0.1 + gap, 4, 3]), at(10, 0, 1), WATCH).path.length;
      expect(behind(0)).toBe(0);
      expect(behind(1e-9)).toBeCloseTo(0.75, 2);
    });

    test("nearest is by path: the far side of a long wall is near only as the crow flies", () => {
      const cover = findCover(arenaOf([...SCREEN, -50, 12, 50, 12]), at(5, 10, 1), WATCH);
      expect(cover.y).toBeLessThan(12);
    });

    test("walls in line with the enemy cast one shadow", () => {
      const walls = [...box(2, 0, 3, 2), ...box(5, 0, 6, 2)];
      expect(findCover(arenaOf(walls), at(20, -3, 1), WATCH).y).toBeCloseTo(1, 4);
    });

    test("it is sound, has the bits of the JS path, and no sampled place is nearer", () => {
      forSeeds(40, (seed) => {
        const { scene, random, place, enemies, radius } = skirmish(seed);
        const [arena, agent] = [new Arena({ ...scene, backend }), place(radius)];
        const cover = findCover(arena, agent, enemies, { range: 30 });
        expect(cover).toEqual(findCover(new Arena({ ...scene, backend: "js" }), agent, enemies, { range: 30 }));
        if (cover) expectSound(scene, agent, enemies, cover);
        const nearer = 0.97 * (cover?.path.length ?? 30) - 0.1 * radius;
        for (let k = 0; k < 60 && nearer > 0; k++) {
          const spot = at(agent.x + random(-nearer, nearer), agent.y + random(-nearer, nearer));
          if (!(findPath(arena, agent, spot)?.length < nearer)) continue;
          expect(isHidden(scene.walls, enemies, spot, 1.01 * radius, 3000)).toBe(false);
        }
        return cover?.path.length > 0;
      });
    });

    test.each([1e-3, -1e4])(
      "a scene scaled by %d, with x and y swapped and enemies reversed, has the same cover",
      (scale) => {
        forSeeds(15, (seed) => {
          const { scene, place, enemies, radius } = skirmish(seed);
          const size = Math.abs(scale);
          const move = ({ x, y, range = Infinity }) => ({
            x: y * scale,
            y: x * scale,
            radius: radius * size,
            range: range * size,
          });
          const [agent, moved] = [place(radius), arenaOf(scene.walls.map((value) => value * scale).reverse())];
          const length = findCover(arenaOf(scene.walls), agent, enemies)?.path.length ?? -1;
          expect((findCover(moved, move(agent), enemies.map(move).reverse())?.path.length ?? -size) / size).toBeCloseTo(
            length,
            4,
          );
          return length > 0;
        });
      },
    );

    test("with peek, a clear step leads to a spot that sees the enemy named", () => {
      forSeeds(30, (seed) => {
        const { scene, place, enemies, radius } = skirmish(seed);
        const [arena, agent] = [new Arena({ ...scene, backend }), place(radius)];
        const cover = findCover(arena, agent, enemies, { peek: true });
        if (!cover) return false;
        expectSound(scene, agent, enemies, cover);
        expect(sees(scene.walls, enemies[cover.peek.enemy], cover.peek)).toBe(true);
        expect(roomAlong(scene, cover, cover.peek)).toBeGreaterThan(radius - 1e-11);
        expect(distance(cover, cover.peek)).toBeCloseTo(1.5 * radius, 4);
        expect(findCover(arena, { ...cover, radius }, enemies, { peek: true }).path.length).toBeLessThan(1e-4);
        return true;
      });
    });

    test("a peek names the enemy by the caller's row", () => {
      const enemies = { x: [9, 9, 0], y: 0, rows: [2] };
      expect(findCover(arenaOf(SCREEN), at(20, 1, 1), enemies, { peek: true }).peek.enemy).toBe(2);
    });
  });

  describe("assignCover", () => {
    test("places are sound and apart, whatever the order of the rows, and no swap shortens the walk", () => {
      forSeeds(15, (seed) => {
        const { scene, place, enemies, radius } = skirmish(seed);
        const arena = new Arena({ ...scene, backend });
        const squad = Array.from({ length: 5 }, () => place(radius));
        const covers = assignCover(arena, squad, enemies);
        const total = (list) => list.reduce((sum, cover) => sum + (cover ? cover.path.length - 1000 : 0), 0);
        expect(total(assignCover(arena, squad.toReversed(), enemies))).toBeCloseTo(total(covers), 6);
        const walk = (agent, cover) => (cover ? (findPath(arena, squad[agent], cover)?.length ?? Infinity) : 0);
        for (const [a, cover] of covers.entries()) {
          if (cover) expectSound(scene, squad[a], enemies, cover);
          for (const [b, other] of covers.slice(0, a).entries()) {
            if (cover && other) expect(distance(cover, other)).toBeGreaterThan(2 * radius - 1e-9);
            expect(walk(a, other) + walk(b, cover)).toBeGreaterThan(0.995 * (walk(a, cover) + walk(b, other)) - 1e-9);
          }
        }
        return covers.every(Boolean);
      });
    });

    test("a crowd of mixed sizes on one spot fills a shadow", () => {
      const squad = Array.from({ length: 20 }, (_, k) => at(5, 10, k % 2 ? 1 : 0.5));
      const covers = assignCover(arenaOf(SCREEN), squad, WATCH);
      for (const [a, cover] of covers.entries()) {
        expectSound({ walls: SCREEN }, squad[a], WATCH, cover);
        for (let b = 0; b < a; b++)
          expect(distance(cover, covers[b])).toBeGreaterThan(squad[a].radius + squad[b].radius);
      }
    });

    test("agents in rooms that are sealed from each other each take a place in their own", () => {
      const arena = arenaOf([...box(10, -9, 30, 0), ...box(10, 0, 30, 9)]);
      const squad = Array.from({ length: 12 }, (_, k) => at(20, k % 2 ? 0.6 : -0.6, 0.5));
      const covers = assignCover(arena, squad, WATCH);
      expect(covers.map(({ y }) => Math.sign(y))).toEqual(squad.map(({ y }) => Math.sign(y)));
    });

    test("an agent gives up its nearest place to one that can reach no other", () => {
      // The shadow's edge is y = 0. The second agent is just within range of it.
      const covers = assignCover(arenaOf([2, 0, 2, -9]), [at(20, 1, 1), at(20, 3.95, 1)], WATCH, { range: 5 });
      expect(covers[1].x).toBeCloseTo(20, 6);
      expect(distance(covers[0], covers[1])).toBeGreaterThan(2);
    });

    test("rows that are not listed, and agents without cover, get null", () => {
      const arena = arenaOf([...SCREEN, ...box(-4, -4, 3, 4)]);
      const covers = assignCover(arena, { x: [9, 1, 9], y: [0, 1, 5], radius: 0.5, rows: [1, 2] }, WATCH);
      expect(covers.map((cover) => cover?.y)).toEqual([undefined, undefined, 5]);
      expect(assignCover(arena, [], WATCH)).toEqual([]);
    });
  });

  test.each([
    [(arena) => findCover(arena, { x: 0, y: 0 }, WATCH), /agent\.radius .* undefined/],
    [(arena) => findCover(arena, at(0, 0, 1), [at(0, 0), at(1, NaN)]), /enemies\[1\]\.y .* NaN/],
    [(arena) => findCover(arena, at(0, 0, 1), WATCH, { range: -1 }), /options\.range .* -1/],
    [(arena) => findCover(arena, at(0, 0, 1), WATCH, { peek: 1 }), /options\.peek .* 1/],
    [(arena) => assignCover(arena, [at(0, 0, -1)], WATCH), /agents\[0\]\.radius .* -1/],
    [(arena) => assignCover(arena, [], WATCH, { reach: 1 }), /options\.reach is not an option/],
    [(arena) => assignCover(arena, { x: 0, y: 0, radius: 1, count: 1001 }, WATCH), /agents has 1001 rows/],
    [() => findCover({}, at(0, 0, 1), WATCH), /arena must be an Arena/],
  ])("bad input is refused by name: %#", (call, message) => {
    const arena = arenaOf(SCREEN);
    expect(() => call(arena)).toThrow(message);
    expect(findCover(arena, at(9, 0, 1), WATCH).x).toBe(9);
  });
});
