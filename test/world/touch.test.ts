import { describe, expect, test } from "vitest";
import { LEAVING, STOPS_SHOTS } from "../../assembly/world/walls/kinds.ts";
import { timeToWall } from "../../assembly/world/walls/query.ts";
import { liesOnWall } from "../../assembly/world/walls/touch.ts";
import { randomDirection, seededRandom } from "../../examples/scenes/random.ts";
import { Arena } from "../../src/index.ts";
import { BACKENDS } from "../support/backends.ts";
import { repeat, useArena } from "./scenes.ts";

const PRECISIONS = [
  ["f64", (value) => value],
  ["f32", Math.fround],
];

/** Walls of every slant, near the origin and far out, each with a point on it and its unit normal. */
function slantedWalls(seed) {
  const random = seededRandom(seed);
  return repeat(300, (k) => {
    const [x, y] = repeat(2, () => random(-1, 1) * 10 ** (k % 4));
    const [dx, dy] = k % 7 ? randomDirection(random) : [0, 1];
    const [back, ahead] = [random(5, 50), random(5, 50)];
    return { walls: [x - back * dx, y - back * dy, x + ahead * dx, y + ahead * dy], x, y, normalX: -dy, normalY: dx };
  });
}

describe.each(PRECISIONS)("with places in %s", (_, round) => {
  test("a cast that is leaving passes the wall that it starts on, either way, and no other", () => {
    for (const { walls, x, y, normalX, normalY } of slantedWalls(1)) {
      const beyond = walls.map((value, k) => value + 2 * (k % 2 ? normalY : normalX));
      useArena(new Arena({ walls: [...walls, ...beyond] }));
      const cast = (off, speed, radius) => {
        const [fromX, fromY] = [round(x + off * normalX), round(y + off * normalY)];
        return timeToWall(fromX, fromY, speed * normalX, speed * normalY, 9, radius, STOPS_SHOTS | LEAVING);
      };
      expect([cast(0, 1, 0), cast(0, -1, 0), cast(0.01, -1, 0)]).toEqual([
        expect.closeTo(2, 3),
        Infinity,
        expect.closeTo(0.01, 3),
      ]);
      expect([cast(0.2, 1, 0.5), cast(0.2, -1, 0.5), cast(0, -1, 0.5)]).toEqual([expect.closeTo(1.3, 3), 0, Infinity]);
    }
  });

  test.each(BACKENDS)("a disc that leans on a wall is seen from its own side only, on %s", (backend) => {
    for (const { walls, x, y, normalX, normalY } of slantedWalls(2)) {
      const arena = new Arena({ walls, backend });
      const at = (off) => ({ x: round(x + off * normalX), y: round(y + off * normalY), radius: round(0.4) });
      const pairs = [
        [at(-9), at(0.4)],
        [at(9), at(0.4)],
        [at(-0.4), at(0.4)],
        [at(-9), at(0.38)],
      ];
      const lines = pairs.map(([from, to]) => ({ ...from, toX: to.x, toY: to.y, toRadius: to.radius }));
      expect(pairs.map(([from, to]) => arena.visible(from, to))).toEqual([false, true, false, true]);
      expect([...arena.visibleAll(lines)]).toEqual([0, 1, 0, 1]);
    }
  });
});

test("an agent in f32 that slides along a wall is never seen through it", () => {
  const random = seededRandom(4);
  let leaning = 0;
  for (const [dx, dy] of repeat(40, () => randomDirection(random))) {
    const arena = new Arena({ walls: [5000 - 90 * dx, 5000 - 90 * dy, 5000 + 90 * dx, 5000 + 90 * dy] });
    const [x, y] = [Float32Array.of(5000 - 1.1 * dy), Float32Array.of(5000 + 1.1 * dx)];
    for (let frame = 0; frame < 60; frame++) {
      const { vx, vy } = arena.dodge(
        { x, y, radius: 1, maxSpeed: 5, preferredVx: 3 * dy + dx, preferredVy: dy - 3 * dx },
        [],
      );
      x[0] += vx[0] / 60;
      y[0] += vy[0] / 60;
      leaning += Number((y[0] - 5000) * dx - (x[0] - 5000) * dy < 1.001);
      expect(arena.visible({ x: x[0] + 30 * dy, y: y[0] - 30 * dx }, { x: x[0], y: y[0], radius: 1 })).toBe(false);
    }
  }
  expect(leaning).toBeGreaterThan(1500);
});

test("where a ray lands lies on its wall, at the origin too", () => {
  const random = seededRandom(3);
  for (const { walls, x, y } of [...slantedWalls(3), ...repeat(50, () => ({ walls: [0, -5, 0, 5], x: 0, y: 0 }))]) {
    const [[dx, dy], distance] = [randomDirection(random), random(1, 20)];
    const hit = new Arena({ walls }).raycast({ x: x - distance * dx, y: y - distance * dy, dx: 3 * dx, dy: 3 * dy });
    expect(liesOnWall(0, hit.x, hit.y)).toBe(true);
  }
});

test("a wall is no thicker for being very long, or far out in f64", () => {
  useArena(new Arena({ walls: [-1e15, -50, 1e15, -50, 1e9 + 0.25, 0, 1e9 + 0.25, 9] }));
  expect([liesOnWall(0, 3, -50), liesOnWall(0, 3, -49.999)]).toEqual([true, false]);
  expect([1e9 + 0.25, 1e9 + 0.251, 1e9].map((x) => liesOnWall(1, x, 1))).toEqual([true, false, false]);
});

test.each(BACKENDS)("an arena's step is the default of its calls, on %s", (backend) => {
  const agent = { x: 4.55, y: 0, radius: 0.25, maxSpeed: 8, preferredVx: 8 };
  const speed = (step, options) => new Arena({ walls: [5, -9, 5, 9], step, backend }).dodge([agent], [], options).vx[0];
  expect([speed(undefined), speed(0.05), speed(0.05, { step: 0.01 })]).toEqual([8, expect.closeTo(4, 3), 8]);
});
