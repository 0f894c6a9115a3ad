import { describe, expect, test } from "vitest";
import { Arena, Blocks, findCover, findPath } from "../../src/index.ts";
import { cornersOf, exposureOf, isHidden } from "../oracles/paths.ts";
import { BACKENDS } from "../support/backends.ts";
import { at, box, forSeeds, smallScene } from "./scenes.ts";

const WATER = Blocks.agents;
const GLASS = Blocks.agents + Blocks.shots;
const SMOKE = Blocks.sight;
const ROCK = Blocks.all + Blocks.solid;

describe.each(BACKENDS)("on %s", (backend) => {
  const arenaOf = (walls, blocks?) => new Arena({ walls, blocks, backend });

  describe("kinds", () => {
    test("paths go round water and glass, and through smoke", () => {
      const length = (blocks) => findPath(arenaOf([4, -3, 4, 3], blocks), at(0, 0), at(8, 0)).length;
      expect([WATER, GLASS, SMOKE, Blocks.shots].map(length)).toEqual([10, 10, 8, 8]);
    });

    test("a path flanks behind smoke, and not behind glass", () => {
      const trip = (blocks) => {
        return findPath(arenaOf([-8, -2, 8, -2], blocks), at(-10, 0, 0.5), at(10, 0), { enemies: [at(0, 30)] });
      };
      expect(trip(GLASS).length).toBe(20);
      expect(exposureOf([-8, -2, 8, -2], [at(0, 30)], trip(SMOKE))).toBeLessThan(7.5);
    });

    test("cover is round the end of glass, straight through smoke, and not behind water", () => {
      const cover = (blocks) => findCover(arenaOf([4, -3, 4, 3], blocks), at(3, 0, 0.5), [at(0, 0)]);
      expect(cover(WATER)).toBeNull();
      expect(cover(GLASS).path.length).toBeGreaterThan(4);
      expect(cover(SMOKE).x).toBeCloseTo(4.5, 6);
      expect(cover(SMOKE).exposure).toBeCloseTo(1, 6);
    });

    test("among walls of smoke that cross, cover hides and no sampled place is nearer", () => {
      forSeeds(20, (seed) => {
        const { scene, random, place } = smallScene(seed, 8);
        const [agent, enemies] = [place(0.5), [place(0)]];
        const cover = findCover(arenaOf(scene.walls, SMOKE), agent, enemies);
        expect(isHidden(scene.walls, enemies, cover, 0.4999)).toBe(true);
        const { length } = cover.path;
        expect(Math.abs(cover.exposure - exposureOf(scene.walls, enemies, cover.path))).toBeLessThanOrEqual(
          0.02 * length,
        );
        for (let k = 0; k < 30 && length > 0.5; k++) {
          const [angle, reach] = [random(0, 7), random(0, length - 0.25)];
          const spot = at(agent.x + reach * Math.cos(angle), agent.y + reach * Math.sin(angle));
          expect(isHidden(scene.walls, enemies, spot, 0.51, 2000)).toBe(false);
        }
        return length > 0;
      });
    });
  });

  describe("solids", () => {
    const rocks = [...box(0, 0, 6, 4), ...box(6, 0, 9, 4)];

    test("a start inside leaves by the nearest way, which is no seam, and a goal inside has no path", () => {
      const path = findPath(arenaOf(rocks, ROCK), at(5.9, 3, 0.5), at(20, 2));
      expect(cornersOf(path)[1].x).toBeCloseTo(5.9, 9);
      expect(cornersOf(path)[1].y).toBeCloseTo(4.5, 9);
      expect(findPath(arenaOf(rocks, ROCK), at(1, 1), at(2, 2))).toBeNull();
      expect(findPath(arenaOf(rocks), at(1, 1), at(2, 2))).not.toBeNull();
    });

    test("a point on the outline is outside", () => {
      expect(findPath(arenaOf(rocks, ROCK), at(0, 3), at(9, 3)).length).toBeCloseTo(11, 9);
    });

    test("cover is never inside one", () => {
      const cover = findCover(arenaOf(rocks, ROCK), at(2, 3.5, 0.5), [at(2, 30)]);
      expect(cornersOf(cover.path)[1].y).toBeCloseTo(4.5, 9);
      expect(cover.x < 0 || cover.y < 0).toBe(true);
    });
  });

  describe("edits", () => {
    test("no answer depends on their history or on what is cached: each has the bits of a fresh arena", () => {
      forSeeds(6, (seed) => {
        const { scene, random, place } = smallScene(seed, 24);
        const stock = smallScene(seed + 3, 400).scene.walls;
        const nextWall = (scale) => stock.splice(0, 4).map((value) => scale * value);
        const slots = Array.from({ length: 24 }, (_, k) => ({ ends: scene.walls.slice(4 * k, 4 * k + 4), isOn: true }));
        const arena = arenaOf(scene.walls);
        let found = 0;
        for (let edit = 0; edit < 30; edit++) {
          const wall = Math.floor(random(0, slots.length));
          const slot = slots[wall];
          if (edit % 5 === 0) {
            // Many in one place, so that leaves and then whole branches of the tree fill up.
            const added = Array.from({ length: 12 }, () => nextWall(0.1));
            for (const [k, index] of arena.addWalls(added.flat()).entries())
              slots[index] = { ends: added[k], isOn: true };
          } else if (slot && edit % 5 === 1) {
            arena.removeWalls([wall]);
            slots[wall] = undefined;
          } else if (slot && edit % 5 === 2) {
            slot.isOn = !slot.isOn;
            arena.setWallEnabled(wall, slot.isOn);
          } else if (slot) {
            slot.ends = nextWall(edit % 2 ? 1 : 3);
            arena.moveWalls([wall], slot.ends);
          }
          const fresh = new Arena({ walls: slots.flatMap((each) => (each?.isOn ? each.ends : [])), backend: "js" });
          const [from, to, enemies] = [place([0, 0.25, 0.25, 0.01 * edit][edit % 4]), place(0.4), [place(0)]];
          const ask = (each) => [findPath(each, from, to), edit % 6 === 0 && findCover(each, from, enemies)];
          const answers = ask(arena);
          expect(answers).toEqual(ask(fresh));
          if (answers[0]?.points.length > 4) found++;
        }
        return found > 3;
      });
    });

    test("a wall that is added in open ground, far beyond all others, is heeded", () => {
      const arena = arenaOf([0, -5, 0, 5]);
      const before = findPath(arena, at(-3, 0, 0.5), at(300, 0));
      const added = arena.addWalls([200, -50, 200, 50]);
      expect(findPath(arena, at(-3, 0, 0.5), at(300, 0)).length).toBeGreaterThan(before.length + 10);
      arena.removeWalls(added);
      expect(findPath(arena, at(-3, 0, 0.5), at(300, 0))).toEqual(before);
    });

    test.each([1, 100, 3000])("a door counts though %d other edits come between each two paths", (between) => {
      const arena = arenaOf([...box(0, 0, 9, 9), 4, 3, 4, 9, 50, 0, 50, 1, 90, 0, 90, 1]);
      const trip = () => findPath(arena, at(2, 7, 0.5), at(-5, 4));
      const elsewhere = () => {
        for (let k = 0; k < between; k++) arena.setWallEnabled(5 + (k & 1), (k & 2) === 2);
      };
      for (const isShut of [true, false, true]) {
        arena.setWallEnabled(1, isShut);
        for (let round = 0; round < 12; round++) {
          elsewhere();
          findPath(arena, at(60, 0), at(61, 0));
        }
        expect(trip() === null).toBe(isShut);
      }
    });
  });
});
