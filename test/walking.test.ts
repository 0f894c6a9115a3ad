// findPath, followPath and dodge together: whatever the first allows is walked to its end.
import { describe, expect, it } from "vitest";
import { seededRandom } from "../examples/scenes/random.ts";
import { Arena, findPath, followPath, wallsFromGrid } from "../src/index.ts";
import { eachWall, gapToWall } from "./oracles/walls.ts";

const ROUNDS = Number(process.env.WALKS ?? 40);
const RATES = [5, 10, 30, 60, 144];
const PRECISIONS = [
  ["f64", (value) => value],
  ["f32", Math.fround],
];

/** Walks a path, and gives the time that it took as a share of the fewest steps, and the least gap to a wall. */
function walk(arena, walls, unit, path, step, round, counted = false) {
  const [goalX, goalY] = path.points.slice(-2);
  const stride = unit.maxSpeed * step;
  const fewest = Math.ceil(path.length / stride);
  let [steps, gap, walked] = [0, Infinity, 0];
  unit.remaining = path.length;
  for (; steps < 3 * fewest + 60; steps++) {
    if (unit.remaining < unit.maxSpeed / 10 + stride && Math.hypot(unit.x - goalX, unit.y - goalY) < unit.maxSpeed / 20)
      break;
    Object.assign(unit, followPath(arena, unit, path, { step, remaining: counted ? unit.remaining : undefined }));
    const { vx, vy } = arena.dodge([unit], [], { step });
    const [x, y] = [round(unit.x + vx[0] * step), round(unit.y + vy[0] * step)];
    for (const wall of walls) gap = Math.min(gap, gapToWall(wall, unit.x, unit.y, x, y));
    walked += Math.hypot(x - unit.x, y - unit.y);
    Object.assign(unit, { x, y, vx: vx[0], vy: vy[0] });
  }
  return { steps, fewest, gap, walked, bends: path.points.length / 2 - 2 };
}

function expectWalked({ steps, fewest, gap, bends }, radius, scene) {
  expect(steps, scene).toBeLessThanOrEqual(1.1 * fewest + 2 * bends + 4);
  expect(gap, scene).toBeGreaterThan(0.999 * radius);
}

describe.each(PRECISIONS)("at places kept in %s", (_, round) => {
  it.each([0.5, 0.45, 0.2, 0])("a unit of %d tiles' radius walks every path on tile maps", (share) => {
    const random = seededRandom(1 + 100 * share);
    const pick = (list) => list[Math.floor(random(0, list.length))];
    let walks = 0;
    for (let k = 0; k < ROUNDS; k++) {
      const [size, origin, step] = [pick([1, 0.3, 0.1, 16, 32]), pick([0, 0, 7, 100]), 1 / pick(RATES)];
      const tiles = Array.from({ length: 81 }, () => random() < 0.27);
      const walls = wallsFromGrid(tiles, { columns: 9, tileSize: size }).map((value) => value + origin * size);
      const bounds = [0, 0, 9, 9].map((value) => (value + origin) * size);
      const free = [...tiles.keys()].filter((tile) => !tiles[tile]);
      const centre = (tile) => [tile % 9, Math.floor(tile / 9)].map((value) => round((value + 0.5 + origin) * size));
      const [[x, y], [toX, toY]] = [centre(pick(free)), centre(pick(free))];
      const unit = { x, y, radius: round(share * size), maxSpeed: size * pick([2, 5, random(1, 8)]) };
      const arena = new Arena({ walls, bounds, backend: k % 2 ? "js" : "wasm" });
      const path = findPath(arena, unit, { x: toX, y: toY });
      if (!path) continue;
      walks++;
      const scene = `round ${k}: ${JSON.stringify({ size, origin, step, ...unit })}`;
      expectWalked(walk(arena, eachWall(walls), unit, path, step, round), unit.radius, scene);
    }
    expect(walks).toBeGreaterThan(ROUNDS / 2);
  });

  it.each([0.5, 0.01, 0])("a unit of radius %d walks every path among loose walls, flanking or not", (radius) => {
    const random = seededRandom(7 + 100 * radius);
    let walks = 0;
    for (let k = 0; k < ROUNDS; k++) {
      const place = () => (k % 2 ? Math.round(random(-6, 6)) : random(-6, 6));
      const spot = () => ({ x: round(place() + 0.5), y: round(place() + 0.25) });
      const walls = Array.from({ length: 24 }, place);
      const [unit, step] = [{ ...spot(), radius, maxSpeed: 5 }, 1 / RATES[k % 5]];
      const arena = new Arena({ walls });
      if (eachWall(walls).some((wall) => gapToWall(wall, unit.x, unit.y, unit.x, unit.y) <= radius + 1e-3)) continue;
      const path = findPath(arena, unit, spot(), k % 3 ? {} : { enemies: [spot()] });
      if (!path) continue;
      walks++;
      expectWalked(walk(arena, eachWall(walls), unit, path, step, round), radius, `round ${k}`);
    }
    expect(walks).toBeGreaterThan(ROUNDS / 4);
  });

  it("a point that is pressed against a slanted wall stays on its side", () => {
    const random = seededRandom(3);
    for (let k = 0; k < 20; k++) {
      const [left, slant] = [random(0, 500), random(-20, 20)];
      const arena = new Arena({ walls: [left - slant, -50, left + slant, 50] });
      const point = { x: round(left - 3), y: 0, radius: 0, maxSpeed: 5, preferredVx: 4, preferredVy: random(-1, 1) };
      for (let frame = 0; frame < 200; frame++) {
        const { vx, vy } = arena.dodge([point], []);
        Object.assign(point, { x: round(point.x + vx[0] / 60), y: round(point.y + vy[0] / 60) });
      }
      expect(left + (slant * point.y) / 50 - point.x).toBeGreaterThan(0);
      expect(left + (slant * point.y) / 50 - point.x).toBeLessThan(0.1);
    }
  });
});

it.each([9.55, 9.99, 10, 10.01])("a walker at %d steps off a door that has shut on it, and arrives", (x) => {
  const arena = new Arena({ walls: [10, -5, 10, 2, 10, 3.4, 10, 9, 10, 2, 10, 3.4] });
  for (const goal of [3, 17]) {
    const unit = { x, y: 2.6, radius: 0.5, maxSpeed: 4 };
    const { steps, fewest } = walk(
      arena,
      [],
      unit,
      findPath(arena, unit, { x: goal, y: 2.7 }),
      1 / 60,
      (value) => value,
    );
    expect(steps).toBeLessThan(fewest + 10);
  }
});

it.each([
  ["closes", [0, 0, 10, 0, 10, 10, 0, 10, 0, 0], 40],
  ["crosses itself", [0, 0, 10, 0, 10, 5, 5, 5, 5, -5], 30],
  ["doubles back", [0, 0, 10, 0, 2, 0, 2, 0, 9, 0], 25],
  ["goes round twice", [0, 0, 4, 0, 4, 3, 0, 0, 4, 0, 4, 3, 0, 0], 24],
])("with `remaining`, a path that %s is walked in full", (_, points, length) => {
  for (const rate of RATES) {
    const unit = { x: 0.1, y: -0.2, radius: 0.5, maxSpeed: 4.3 };
    const path = { points: Float64Array.from(points), length };
    const { steps, fewest, walked } = walk(new Arena(), [], unit, path, 1 / rate, (value) => value, true);
    expect(steps).toBeLessThan(1.05 * fewest + 4);
    expect(walked / length).toBeCloseTo(0.99, 1);
  }
});

it("a point that runs along a wall takes the side that leads on, not that of the pocket", () => {
  const corners = [
    [7.25, 4.4],
    [12.75, 5.75],
    [10, 0.2],
    [11.6, -0.6],
  ];
  const walls = corners.slice(1).flatMap((to, k) => [...corners[k], ...to]);
  const points = Float64Array.of(7, 4.5, ...corners[0], ...corners[1], ...corners[3], 11, -4);
  const unit = { x: 7, y: 4.5, radius: 0, maxSpeed: 5 };
  walk(new Arena({ walls }), [], unit, { points, length: 16 }, 1 / 60, (value) => value);
  expect(Math.hypot(unit.x - 11, unit.y + 4)).toBeLessThan(0.3);
});
