import { describe, expect, test } from "vitest";
import { generateLevel } from "../../examples/scenes/level.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena, Blocks, FlowField, nearestFreePlace } from "../../src/index.ts";
import { walksFrom } from "../oracles/paths.ts";
import { boxWalls } from "../oracles/walls.ts";
import { BACKENDS, rowOf } from "../support/backends.ts";
import { block, clutter, polyline, unit } from "./support.ts";

const walkOf = (arena, from, goal, radius = 0.5) =>
  new FlowField(arena, [goal], { radius }).steer([unit(...from, { radius })]).remaining[0];

test.each(["sticks", "joints", "posts"])(
  "walks among %s are brute force's, from open ground and from crevices",
  (kind) => {
    let reached = 0;
    for (let seed = 1; seed <= 4; seed++) {
      const random = seededRandom(seed);
      const radius = 0.17 + 0.11 * seed;
      const scene = {
        walls: clutter(random, kind, kind === "posts" ? 30 : 12, 10),
        bounds: seed % 2 ? undefined : [0, 0, 10, 10],
      };
      const arena = new Arena(scene);
      const place = () => nearestFreePlace(arena, { x: random(0, 10), y: random(0, 10), radius });
      const goals = Array.from({ length: 1 + (seed % 2) }, place);
      const agents = Array.from({ length: 60 }, () => ({ ...place(), radius, maxSpeed: 1 }));
      // A gap that is a little too narrow may count either way.
      const [lenient, strict] = [0.96, 0.9999].map((share) =>
        goals.map((goal) => walksFrom(scene, goal, share * radius)),
      );
      const { remaining } = new FlowField(arena, goals, { radius }).steer(agents);
      agents.forEach((agent, k) => {
        const [least, most] = [lenient, strict].map((oracles) => Math.min(...oracles.map((oracle) => oracle(agent))));
        expect(remaining[k]).toBeGreaterThanOrEqual(0.99 * least - 0.1 * radius);
        expect(remaining[k]).toBeLessThanOrEqual(1.01 * most + 0.5 * radius);
        if (most < Infinity) reached++;
      });
    }
    expect(reached).toBeGreaterThan(150);
  },
);

describe.each(BACKENDS)("%s", (backend) => {
  test("in the open it is the straight line to the nearest goal, however far out", () => {
    const goals = [
      { x: 1e12, y: 0 },
      { x: 3, y: 4 },
      { x: -1e30, y: 1e30 },
    ];
    const field = new FlowField(new Arena({ backend }), goals, { radius: 0.5 });
    const steerings = field.steer([unit(0, 0), unit(1e12, -1e9), unit(3, 4), unit(-1e30, 3e30)]);
    expect(rowOf(steerings, 0)).toEqual({
      preferredVx: expect.closeTo(2.4),
      preferredVy: expect.closeTo(3.2),
      remaining: 5,
    });
    expect(rowOf(steerings, 1)).toEqual({ preferredVx: 0, preferredVy: 4, remaining: 1e9 });
    expect(rowOf(steerings, 2)).toEqual({ preferredVx: 0, preferredVy: 0, remaining: 0 });
    expect(steerings.remaining[3] / 2e30).toBeCloseTo(1);
  });

  test.each([
    [1, 0],
    [1e-6, 0],
    [1e6, 0],
    [1, 1e9],
  ])("round a wall's end at scale %d, from %d", (scale, origin) => {
    const at = (value) => origin + scale * value;
    const arena = new Arena({ walls: [0, -100, 0, 0].map(at), backend });
    const walk = (radius) => walkOf(arena, [at(-3), at(-4)], { x: at(3), y: at(-4) }, radius * scale) / scale;
    expect(walk(0)).toBeCloseTo(10, 2);
    expect(walk(1)).toBeCloseTo(2 * Math.sqrt(24) + 2 * (Math.atan2(4, 3) + Math.asin(0.2)), 0.8);
  });

  test("a stray wall far away blunts nothing", () => {
    const walls = [...polyline(0.6, 0, 9, 0, 9, -9, -9, -9, -9, 0, -0.6, 0), 1e15, 0, 1e15, 1e15];
    for (const radius of [0, 0.5])
      expect(walkOf(new Arena({ walls, backend }), [0, 5], { x: 0, y: -5 }, radius)).toBe(10);
  });

  test("a gap of just the diameter is open at any slant, and one 5% less is shut", () => {
    for (let angle = 0; angle < 1.5; angle += 0.1) {
      const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
      const walk = (gap) => {
        const walls = polyline(0, 0, -9, 0, -9, -9, 9, -9, 9, gap * dy, gap * dx, gap * dy);
        return walkOf(new Arena({ walls, backend }), [0, 5], { x: 0, y: -5 });
      };
      expect(walk(1)).toBeLessThan(13);
      expect(walk(0.95)).toBe(Infinity);
    }
  });

  test("only the bounds and the walls that stop agents count", () => {
    const walk = (options) => walkOf(new Arena({ walls: [0, -5, 0, 5], backend, ...options }), [-2, 3], { x: 2, y: 3 });
    expect(walk({ blocks: Blocks.shots + Blocks.sight })).toBe(4);
    expect(walk({ blocks: Blocks.agents })).toBeCloseTo(6.54, 1);
    expect(walk({ bounds: [-9, -9, 9, 5.9] })).toBeGreaterThan(17);
    expect(walk({ bounds: [-9, -5.9, 9, 5.9] })).toBe(Infinity);
  });

  test("a goal without room is the nearest place with room, and one that is walled off stays put", () => {
    const walls = boxWalls(0, -5, 10, 5);
    const hollow = new Arena({ walls, backend });
    expect(walkOf(hollow, [-4, 1], { x: -0.1, y: 1 })).toBeCloseTo(3.5);
    expect(
      walkOf(new Arena({ walls, blocks: Blocks.all + Blocks.solid, backend }), [-4, 1], { x: 2, y: 1 }),
    ).toBeCloseTo(3.5);
    const shutOut = new FlowField(hollow, [{ x: 2, y: 1 }], { radius: 0.5 }).steer([unit(-4, 1)]);
    expect(rowOf(shutOut, 0)).toEqual({ preferredVx: 0, preferredVy: 0, remaining: Infinity });
  });

  test("an agent in a solid or out of bounds makes for free ground, and a small one slides along its wall", () => {
    const arena = new Arena({
      walls: boxWalls(0, -5, 10, 5),
      blocks: Blocks.all + Blocks.solid,
      bounds: [-20, -20, 20, 20],
      backend,
    });
    const field = new FlowField(arena, [{ x: -0.5, y: 15 }], { radius: 0.5 });
    const steering = (one) => Object.values(rowOf(field.steer([one]), 0));
    const near = (...values) => values.map((value) => expect.closeTo(value));
    expect(steering(unit(2, 0))).toEqual(near(-4, 0, 17.5));
    expect(steering(unit(-0.5, -30))).toEqual(near(0, 4, 45));
    expect(steering(unit(-0.1, 0, { radius: 0.1 }))).toEqual(near(0, 4, 15.4));
  });
});

test("no answer depends on the backend, the order of the walls, or the edits and calls before it", () => {
  const random = seededRandom(7);
  const level = generateLevel({ seed: 3, walls: 120, roomSize: 16, spawns: 8 });
  const spawn = (k) => ({ x: level.spawns[2 * (k % 8)], y: level.spawns[2 * (k % 8) + 1] });
  const walls = Array.from({ length: level.walls.length / 4 }, (_, k) =>
    Array.from(level.walls.subarray(4 * k, 4 * k + 4)),
  );
  const shut = walls.map(() => true);
  const arena = new Arena({ walls: level.walls });
  const field = new FlowField(arena, [spawn(0)], { radius: 0.5 });
  const crowd = block(1, 1, 20, 12, (k) => ({ radius: k % 3 ? 0.3 : 0.5, vx: random(-2, 2), vy: random(-2, 2) }), 1.9);
  const stick = () => clutter(random, "sticks", 1, 36);
  let last = field.steer(crowd);
  let changes = 0;
  for (let round = 0; round < 24; round++) {
    const wall = walls.findIndex((ends, k) => ends && k >= random(0, walls.length - 1));
    if (round % 4 === 0) {
      shut[wall] = !shut[wall];
      arena.setWallEnabled(wall, shut[wall]);
    } else if (round % 4 === 1) {
      walls[wall] = stick();
      arena.moveWalls([wall], walls[wall]);
    } else if (round % 4 === 2) {
      walls[wall] = undefined;
      arena.removeWalls([wall]);
    } else {
      const ends = stick();
      const [added] = arena.addWalls(ends);
      [walls[added], shut[added]] = [ends, true];
    }
    const goals = [spawn(round >> 2)];
    const options = [{}, { within: 3 }, { ranks: { dx: 2, dy: 1 } }][round % 3];
    const standing = walls.filter((ends, k) => ends && shut[k]).reverse();
    const fresh = new FlowField(new Arena({ walls: standing.flat(), backend: "js" }), goals, { radius: 0.5 }).steer(
      crowd,
      options,
    );
    field.setGoals(goals);
    for (let call = 0; call < 3; call++) expect(field.steer(crowd, options)).toEqual(fresh);
    if (last.remaining.some((walk, k) => walk !== fresh.remaining[k])) changes++;
    last = fresh;
  }
  expect(changes).toBeGreaterThan(15);
});

test("an agent's walk is the same alone as in a crowd", () => {
  const { walls, spawns } = generateLevel({ walls: 600, spawns: 400 });
  const agents = Array.from({ length: 400 }, (_, k) => unit(spawns[2 * k], spawns[2 * k + 1]));
  const field = new FlowField(new Arena({ walls }), agents.slice(0, 3), { radius: 0.5 });
  const { remaining } = field.steer(agents);
  expect(Math.max(...remaining)).toBeLessThan(Infinity);
  expect(Float64Array.from(agents, (agent) => field.steer([agent]).remaining[0])).toEqual(remaining);
});

test("fields that share an arena each follow its doors and new walls", () => {
  const arena = new Arena({ walls: boxWalls(0, -5, 10, 5) });
  const fields = [2, 4].map((x) => new FlowField(arena, [{ x, y: 0 }], { radius: 0.5 }));
  const walks = () => fields.map((field) => field.steer([unit(-4, 0)]).remaining[0]);
  expect(walks()).toEqual([Infinity, Infinity]);
  arena.setWallEnabled(3, false);
  expect(walks()).toEqual([6, 8]);
  for (let edit = 0; edit <= 5000; edit++) arena.setWallEnabled(3, edit % 2 === 0);
  expect(walks()).toEqual([Infinity, Infinity]);
  arena.setWalls([]);
  expect(walks()).toEqual([6, 8]);
});
