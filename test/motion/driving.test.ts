// Closed loops: bodies among walls, on paths and fields, and among each other.
import { expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena, Blocks, FlowField, findPath, followPath } from "../../src/index.ts";
import { advance, BODIES, bodyOf, brokenRule } from "../oracles/motion.ts";
import { rowOf } from "../support/backends.ts";

const STEP = 1 / 60;
const BRAKERS = ["walker", "tank", "car"];
const PAD = [0, 0, 1, 0, 0.7, 0.7, 0, 1, -0.7, 0.7, -1, 0, -0.7, -0.7, 0, -1, 0.7, -0.7];

/** Seconds until `done`, or Infinity after `limit`. `wish` gives a body's preferred velocity. Every step must be legal. */
function drive(arena, bodies, wish, done, { limit = 20, threats = [], ...options } = {}) {
  for (let time = 0; time < limit; time += STEP) {
    if (done()) return time;
    for (const [k, body] of bodies.entries()) Object.assign(body, wish(body, k));
    const moves = arena.dodge(bodies, threats, { inertia: true, ...options });
    for (const [k, body] of bodies.entries()) {
      const broken = brokenRule(body, rowOf(moves, k), STEP);
      if (broken) throw new Error(`${broken} after ${time} s`);
      advance(body, rowOf(moves, k), STEP);
    }
  }
  return Infinity;
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const towards = (goal) => (body) => {
  const scale = Math.min(10, body.maxSpeed / distance(body, goal));
  return { preferredVx: (goal.x - body.x) * scale, preferredVy: (goal.y - body.y) * scale };
};

function gapTo(walls, { x, y, radius }) {
  let least = Infinity;
  for (let k = 0; k < walls.length; k += 4) {
    const [ax, ay, dx, dy] = [walls[k] - x, walls[k + 1] - y, walls[k + 2] - walls[k], walls[k + 3] - walls[k + 1]];
    const share = Math.max(0, Math.min(1, -(ax * dx + ay * dy) / (dx * dx + dy * dy)));
    least = Math.min(least, Math.hypot(ax + dx * share, ay + dy * share));
  }
  return least - radius;
}

test.each(Object.keys(BODIES))("%s: reaches goals all round it, inside its turning circle too", (kind) => {
  const arena = new Arena();
  for (const [x, y] of [
    [-6, 0],
    [-2, 1],
    [0, 1.2],
    [0, -0.83],
    [0.5, 1],
    [-0.6, -0.6],
    [1, -2],
  ]) {
    const body = bodyOf(kind, { vx: 3 });
    const seconds = drive(arena, [body], towards({ x, y }), () => distance(body, { x, y }) < 0.25);
    expect(seconds, `${x}, ${y}`).toBeLessThan(15);
  }
});

test.each(BRAKERS)("%s: never enters a wall, however short the horizon", (kind) => {
  const random = seededRandom(1);
  const walls = [-5, -5, 5, -4, 5, -4, 4, 5, 4, 5, -5, 5, -5, 5, -5, -5, 1, 1, 3, 2, -1, -1, -4, 2, -2, -3, 4, -3.5];
  for (const horizon of [0.02, 1]) {
    const bodies = [0, 1, 2].map(() => bodyOf(kind, { maxAccel: 4 }));
    let [least, walked, frame] = [Infinity, 0, 0];
    const blunder = () => (frame % 70 === 1 ? { preferredVx: random(-4, 4), preferredVy: random(-4, 4) } : {});
    const watch = () => {
      frame++;
      least = Math.min(least, ...bodies.map((body) => gapTo(walls, body)));
      walked += Math.hypot(bodies[0].vx, bodies[0].vy) * STEP;
    };
    drive(new Arena({ walls }), bodies, blunder, watch, { horizon, limit: 12 });
    expect(least).toBeGreaterThan(-1e-9);
    expect(least).toBeLessThan(0.02);
    expect(walked).toBeGreaterThan(5);
  }
});

test.each([...BRAKERS, "pad"])("%s: slides along a wall, and drives through one that stops only shots", (kind) => {
  const arena = new Arena({ walls: [-9, 0, 99, 0, 3, -9, 3, 9], blocks: [Blocks.agents, Blocks.shots] });
  const body = bodyOf(kind === "pad" ? "walker" : kind, { y: 1, headingY: -1 });
  const press = () => ({ preferredVx: 2.8, preferredVy: -2.8 });
  expect(drive(arena, [body], press, () => body.x > 10, { choices: kind === "pad" ? PAD : undefined })).toBeLessThan(8);
  expect(body.y).toBeGreaterThan(0.4 - 1e-9);
});

test.each(BRAKERS)("%s: leaves a solid, and a door that has shut on it", (kind) => {
  const walls = [-1, -3, 3, -3, 3, -3, 3, 3, 3, 3, -1, 3, -1, 3, -1, -3];
  const arena = new Arena({ walls, blocks: Blocks.agents + Blocks.solid });
  for (const x of [0, -1, -1.2]) {
    const body = bodyOf(kind, { x, headingY: 2 });
    expect(
      drive(
        arena,
        [body],
        () => ({}),
        () => Math.max(Math.abs(body.x - 1) - 2, Math.abs(body.y) - 3) > 0.399,
      ),
    ).toBeLessThan(6);
  }
});

const ROOMS = { walls: [6, 0, 6, 8, 12, 4, 12, 12, 12, 4, 15, 4], bounds: [0, 0, 20, 12] };

test.each(BRAKERS)("%s: follows a path and a flow field round walls", (kind) => {
  const arena = new Arena(ROOMS);
  const goal = { x: 14, y: 7 };
  const field = new FlowField(arena, [goal], { radius: 0.4 });
  for (const [headingX, headingY] of [
    [1, 0],
    [-1, 0],
    [0, -1],
    [1, -1],
  ]) {
    for (const byField of [false, true]) {
      const body = bodyOf(kind, { x: 5, y: 1, headingX, headingY });
      const path = findPath(arena, body, goal);
      const wish = () => (byField ? rowOf(field.steer([body]), 0) : followPath(arena, body, path));
      const seconds = drive(arena, [body], wish, () => distance(body, goal) < 0.3, { limit: 30 });
      expect(seconds, `${headingX}, ${headingY}, ${byField}`).toBeLessThan((2.5 * path.length) / 4);
    }
  }
});

test.each(BRAKERS)("%s: stays at its goal", (kind) => {
  const arena = new Arena();
  const [body, goal] = [bodyOf(kind), { x: 6, y: 3 }];
  const path = findPath(arena, body, goal);
  drive(
    arena,
    [body],
    () => followPath(arena, body, path),
    () => false,
    { limit: 8 },
  );
  expect(distance(body, goal)).toBeLessThan(0.1);
  // A car cannot make up the last sideways inch, and shuffles.
  expect(Math.hypot(body.vx, body.vy)).toBeLessThan(kind === "car" ? 1 : 0.3);
});

test.each(Object.keys(BODIES))("%s: goes round a fire that stays", (kind) => {
  const [body, goal, fire] = [bodyOf(kind), { x: 14, y: 0 }, { x: 7, y: 0, radius: 2 }];
  let least = Infinity;
  const done = () => {
    least = Math.min(least, distance(body, fire));
    return distance(body, goal) < 0.5;
  };
  expect(drive(new Arena(), [body], towards(goal), done, { threats: [fire] })).toBeLessThan(7);
  expect(least).toBeGreaterThan(2.4);
});

test.each([
  ["walker", "walker"],
  ["tank", "weightless"],
  ["car", "tank"],
])("%ss and %ss cross a ring without passing through each other", (...kinds) => {
  const bodies = Array.from({ length: 12 }, (_, k) => {
    const [x, y] = [Math.cos, Math.sin].map((part) => (6 + (k % 3) / 2) * part((k * Math.PI) / 6));
    return bodyOf(kinds[k % 2], { x, y, headingX: -x, headingY: -y });
  });
  const goals = bodies.map(({ x, y }) => ({ x: -x, y: -y }));
  const arrived = new Set();
  let least = Infinity;
  const done = () => {
    for (const [k, body] of bodies.entries()) {
      for (const other of bodies.slice(0, k)) least = Math.min(least, distance(body, other));
      if (distance(body, goals[k]) < 0.5) arrived.add(k);
    }
    return arrived.size === bodies.length;
  };
  expect(drive(new Arena(), bodies, (body, k) => towards(goals[k])(body), done, { separate: true })).toBeLessThan(15);
  expect(least).toBeGreaterThan(0.7 * 0.8);
});
