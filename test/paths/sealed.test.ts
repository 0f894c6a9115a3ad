import { describe, expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena, findPath } from "../../src/index.ts";
import { roomAlong, roomOfPath, walksFrom } from "../oracles/paths.ts";
import { BACKENDS } from "../support/backends.ts";
import { at, box, endOf, forSeeds, smallScene } from "./scenes.ts";

/** Posts on either side of x = 0, among which a search soon loses patience and looks for a fence. */
function posts(count, size) {
  const random = seededRandom(count);
  return Array.from({ length: count }, (_, k) => [(k % 2 ? 1 : -1) * random(6, size - 2), random(2 - size, size - 2)])
    .filter(([, y]) => Math.abs(y) > 1)
    .flatMap(([x, y]) => [x, y, x, y]);
}

describe.each(BACKENDS)("on %s", (backend) => {
  const bounds = [-30, -30, 30, 30];
  const [from, to] = [at(-20, 0, 0.5), at(20, 0)];
  const crossing = ({ walls = [], avoid = [] }, start = from) =>
    findPath(new Arena({ walls: [...walls, ...posts(80, 30)], bounds, backend }), start, to, { avoid });

  test.each(
    Object.entries({
      "a wall and the upper bound": (gap) => ({ walls: [0, -30, 0, 30 - gap] }),
      "a wall and the lower bound": (gap) => ({ walls: [0, gap - 30, 0, 40] }),
      "a wall and the right bound": (gap) => ({ walls: [0, 30, 0, -28.5, 0, -28.5, 30 - gap, -28.5] }),
      "two ends": (gap) => ({ walls: [0, -30, 0, 25, 0, 25 + gap, 0, 30] }),
      "an end and a face": (gap) => ({ walls: [0, -30, 0, 25, -3, 25 + gap, 3, 25 + gap, 3, 25.5, 3, 31] }),
      "a wall and a disc": (gap) => ({ walls: [0, -30, 0, 25], avoid: [at(0, 28 + gap, 3)] }),
      "a disc and the bounds": (gap) => ({ walls: [0, -30, 0, 25], avoid: [at(0, 27 - gap, 3)] }),
      "two discs": (gap) => ({ walls: [0, -30, 0, 22], avoid: [at(0, 23, 2), at(0, 28 + gap, 3)] }),
    }),
  )("the only gap, between %s, is passed just when the disc fits", (_, scene) => {
    expect(crossing(scene(0.999))).toBeNull();
    expect(crossing(scene(1)).length).toBeGreaterThan(60);
  });

  test("a ring round both ends, or round neither, shuts nothing", () => {
    const walls = [...box(-29, -29, 29, 29), ...box(-2, -25, 2, 25)];
    expect(crossing({ walls }).length).toBeGreaterThan(60);
    expect(crossing({ walls: [...walls, 0, 25, 0, 29, 0, -25, 0, -29] })).toBeNull();
  });

  test("a start on a fence is on both its sides", () => {
    const walls = [0, -30, 0, 30, 3, -28, 3, 28];
    expect(crossing({ walls }, at(0, 0, 0)).length).toBeGreaterThan(55);
    expect(crossing({ walls }, at(-1e-6, 0, 0))).toBeNull();
  });

  test("among many tangled walls, a goal is reached wherever a full visibility graph reaches it", () => {
    forSeeds(18, (seed) => {
      const { scene, place } = smallScene(seed, 24);
      const start = place(seed % 4 ? 0.2 : 0);
      const walkTo = walksFrom(scene, start, start.radius || 1e-6, 8);
      const goals = Array.from({ length: 6 }, () => place(0.2));
      const paths = goals.map((goal) => findPath(new Arena({ ...scene, backend }), start, goal));
      for (const [k, path] of paths.entries()) {
        if (path) expect(roomOfPath(scene, path)).toBeGreaterThan(start.radius - 1e-11);
        else expect(walkTo(goals[k])).toBe(Infinity);
      }
      return paths.some(Boolean);
    });
  });

  test("two open halves of thousands of posts are not searched through", () => {
    const walls = [0, -300, 0, 300, ...posts(8000, 300)];
    const arena = new Arena({ walls, bounds: [-300, -300, 300, 300], backend });
    expect(findPath(arena, from, at(200, 0))).toBeNull();
    const end = endOf(findPath(arena, from, at(200, 0), { nearest: true }));
    expect([end.x, end.y]).toEqual([expect.closeTo(-0.5, 3), expect.closeTo(0, 3)]);
    expect(roomAlong({ walls }, end)).toBeGreaterThan(0.499);
  });
});
