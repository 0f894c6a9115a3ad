import { expect, test } from "vitest";
import { generateLevel } from "../../examples/scenes/level.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena, findPath, followPath, wallsFromGrid } from "../../src/index.ts";
import { distance, roomAlong } from "../oracles/paths.ts";
import { spawnsOf } from "./scenes.ts";

const STEP = 1 / 30;
const pathOf = (...points) => ({ points: Float64Array.from(points), length: 0 });

test("it heads along the path at top speed, and stops exactly at the end", () => {
  const steer = (x, y) =>
    followPath(new Arena(), { x, y, radius: 1, maxSpeed: 2 }, pathOf(0, 0, 8, 0, 8, 6), { step: 0.25 });
  expect(steer(0, 0)).toEqual({ preferredVx: 2, preferredVy: 0, remaining: 14 });
  expect(steer(8, 0)).toEqual({ preferredVx: 0, preferredVy: 2, remaining: 6 });
  expect(steer(8, 5.75)).toEqual({ preferredVx: 0, preferredVy: 1, remaining: 0.25 });
  expect(steer(8, 6)).toEqual({ preferredVx: 0, preferredVy: 0, remaining: 0 });
});

test("it eases over the last tenth of a second, and still gets there", () => {
  const agent = { x: 0, y: 0, radius: 1, maxSpeed: 6 };
  const speeds = [];
  for (
    let steering = { remaining: 2 };
    steering.remaining !== 0 && speeds.length < 99;
    agent.x += steering.preferredVx / 60
  ) {
    steering = followPath(new Arena(), agent, pathOf(0, 0, 2, 0));
    speeds.push(steering.preferredVx);
  }
  expect(speeds[13]).toBeCloseTo(6, 9);
  expect(speeds[20]).toBeLessThan(2.5);
  expect([speeds.length < 45, agent.x]).toEqual([true, 2]);
});

test("a paused game gets the steering that it would go on with", () => {
  const steer = (step) => followPath(new Arena(), { x: 1, y: 0, maxSpeed: 2 }, pathOf(0, 0, 8, 0), { step });
  expect(steer(0)).toEqual({ preferredVx: 2, preferredVy: 0, remaining: 7 });
});

test("an agent behind a wall is led round it, and one that is shut in stands", () => {
  const agent = { x: 5, y: 2, radius: 0.5, maxSpeed: 1 };
  const path = pathOf(0, 0, 10, 0);
  expect(followPath(new Arena({ walls: [3, 1, 50, 1] }), agent, path).preferredVx).toBeLessThan(0);
  const shut = new Arena({ walls: [-9, 1, 50, 1], bounds: [-9, -9, 50, 9] });
  expect(followPath(shut, agent, path)).toEqual({ preferredVx: 0, preferredVy: 0, remaining: Infinity });
});

test.each([
  [0.4, 0],
  [0.4, 6],
  [0, 0],
])("agents of radius %d, thrown up to %d off their paths, arrive without crossing a wall", (radius, thrown) => {
  const level = generateLevel({ walls: 200 });
  const [arena, spawns, random] = [new Arena({ walls: level.walls }), spawnsOf(level, radius), seededRandom(1)];
  for (let trip = 0; trip < 8; trip++) {
    const [agent, goal] = [{ ...spawns[trip], maxSpeed: 9 }, spawns[50 + trip]];
    const path = findPath(arena, agent, goal);
    const throws = thrown ? 8 : 0;
    const frames = (1.15 * (path.length + 3 * throws * thrown)) / (9 * STEP) + 10;
    for (let frame = 1; frame < frames; frame++) {
      const { preferredVx, preferredVy } = followPath(arena, agent, path, { step: STEP });
      const to = { x: agent.x + STEP * preferredVx, y: agent.y + STEP * preferredVy };
      if (radius && frame % 4 === 0) expect(roomAlong(level, agent, to)).toBeGreaterThan(radius / 2);
      Object.assign(agent, to);
      const landing = { x: agent.x + random(-thrown, thrown), y: agent.y + random(-thrown, thrown) };
      if (frame % 20 === 0 && frame <= 20 * throws && findPath(arena, agent, landing)?.length < 2 * thrown)
        Object.assign(agent, landing);
    }
    expect(distance(agent, goal)).toBeLessThan(1e-9);
  }
});

test.each([
  [{ x: 0, y: 0 }, pathOf(0, 0, 1, 1), undefined, /agent\.maxSpeed .* undefined/],
  [{ x: 0, y: 0, maxSpeed: 1 }, null, undefined, /path must be an object, not null/],
  [{ x: 0, y: 0, maxSpeed: 1 }, pathOf(0, 0, 1), undefined, /path\.points .* 3 numbers/],
  [{ x: 0, y: 0, maxSpeed: 1 }, pathOf(0, 0, NaN, 1), undefined, /path\.points\[2\] .* NaN/],
  [{ x: 0, y: 0, maxSpeed: 1 }, pathOf(0, 0, 1, 1), { step: -1 }, /options\.step .* -1/],
])("bad input is refused by name: %#", (agent, path, options, message) => {
  expect(() => followPath(new Arena(), agent, path, options)).toThrow(message);
});

test("with dodge, agents under fire still arrive, and can find a path from wherever they rest", () => {
  const level = generateLevel({ walls: 200, seed: 3 });
  const arena = new Arena({ walls: level.walls, bounds: level.bounds });
  const [spawns, random] = [spawnsOf(level, 0.4), seededRandom(2)];
  const units = spawns.slice(0, 24).map((spawn, k) => {
    return { ...spawn, maxSpeed: 9, vx: 0, vy: 0, path: findPath(arena, spawn, spawns[50 + k]), goal: spawns[50 + k] };
  });
  let threats = [];
  for (let frame = 0; frame < 900; frame++) {
    // A blast beside each unit, every half second for the first ten.
    if (frame % 15 === 0) {
      threats =
        frame < 300
          ? units.map(({ x, y }) => ({ x: x + random(-1, 1), y: y + random(-1, 1), radius: 2, start: 0.5 }))
          : [];
      for (const unit of units) expect(findPath(arena, unit, unit.goal)).not.toBeNull();
    }
    for (const unit of units) Object.assign(unit, followPath(arena, unit, unit.path, { step: STEP }));
    const { vx, vy } = arena.dodge(units, threats, { step: STEP });
    for (const [k, unit] of units.entries()) {
      Object.assign(unit, { x: unit.x + STEP * vx[k], y: unit.y + STEP * vy[k], vx: vx[k], vy: vy[k] });
    }
  }
  expect(Math.max(...units.map((unit) => distance(unit, unit.goal)))).toBeLessThan(1e-6);
});

test.each([
  ["f64", (value) => value],
  ["f32", Math.fround],
])("with dodge, a point at %s places gets round the corners of tiles", (_, round) => {
  const tiles = [...[".....", "####.", ".....", ".####", "....."].join("")].map((tile) => tile === "#");
  const arena = new Arena({ walls: wallsFromGrid(tiles, { columns: 5, tileSize: 0.1 }), bounds: [0, 0, 0.5, 0.5] });
  const [unit, goal] = [
    { x: 0.05, y: 0.05, radius: 0, maxSpeed: 0.8 },
    { x: 0.45, y: 0.45 },
  ];
  const path = findPath(arena, unit, goal);
  for (let frame = 0; frame < path.length / (0.8 * STEP) + 16; frame++) {
    const { vx, vy } = arena.dodge([{ ...unit, ...followPath(arena, unit, path, { step: STEP }) }], [], { step: STEP });
    Object.assign(unit, { x: round(unit.x + STEP * vx[0]), y: round(unit.y + STEP * vy[0]) });
  }
  expect(distance(unit, goal)).toBeLessThan(1e-6);
});
