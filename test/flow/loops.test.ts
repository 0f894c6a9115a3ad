// Closed loops: steer, dodge, move.
import { expect, test } from "vitest";
import { generateLevel } from "../../examples/scenes/level.ts";
import { Arena, FlowField, levelFromGrid } from "../../src/index.ts";
import { distance, roomAlong } from "../oracles/paths.ts";
import { boxWalls } from "../oracles/walls.ts";
import { block, march, polyline, unit } from "./support.ts";

const ORIGIN = { x: 0, y: 0 };
const furthest = (units) => Math.max(...units.map(({ remaining }) => remaining));
const placeOf = ({ placeX, placeY }) => ({ x: placeX, y: placeY });

test.each([
  [0.5, 1 / 20],
  [0, 1 / 20],
  [0.5, 1 / 2],
])("a lone agent of radius %d walks what remains, in steps of %d s", (radius, step) => {
  const { walls, spawns } = generateLevel({ seed: 2, walls: 150, roomSize: 12, spawns: 9 });
  const goals = [{ x: spawns[0], y: spawns[1] }];
  const field = new FlowField(new Arena({ walls }), goals, { radius });
  for (let k = 2; k < spawns.length; k += 2) {
    const units = [unit(spawns[k], spawns[k + 1], { radius })];
    const alone = field.steer(units).remaining[0] / 4;
    expect(march({ walls, goals, units, step, seconds: 60 })).toBeLessThan((1.03 + 0.5 * step) * alone + 1);
    expect(distance(units[0], goals[0])).toBeLessThan(0.05);
  }
});

test("an agent whose place is kept in f32 follows a maze of just its width", () => {
  const rows = ["#######", "#...#.#", "#.#.#.#", "#.#...#", "#######"].map((row) =>
    [...row].map((tile) => tile === "#"),
  );
  const { walls } = levelFromGrid(rows, { tileSize: 1, origin: { x: 100.1, y: 200.1 } });
  const units = [unit(101.6, 203.6)];
  const watch = ([one]) => Object.assign(one, { x: Math.fround(one.x), y: Math.fround(one.y) });
  expect(march({ walls, goals: [{ x: 105.6, y: 201.6 }], units, seconds: 9, watch })).toBeLessThan(4);
  expect(units[0].remaining).toBeLessThan(0.05);
});

test.each([0, 0.8, 2, 4])("a column keeps its width round a wall's end, turned by %d", (angle) => {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turned = ({ x, y, ...rest }) => ({ ...rest, x: x * cos - y * sin, y: x * sin + y * cos });
  const units = block(-16, -24, 10, 14).map(turned);
  const scene = { walls: [60 * sin, -60 * cos, 0, 0], goals: [turned({ x: 25, y: -25 })], units };
  // The last one alone takes 12 s.
  expect(march({ ...scene, options: { settle: false }, leaveAt: 15, seconds: 30 })).toBeLessThan(23);
});

test("a crowd of mixed sizes rests closely round its goal, though other goals have no crowd", () => {
  const units = block(-25, -7, 10, 10, (k) => ({ radius: k % 4 ? 0.35 : 0.6 }));
  expect(march({ goals: [{ x: 90, y: 0 }, ORIGIN, { x: 0, y: 90 }], units, seconds: 40 })).toBeLessThan(25);
  expect(furthest(units)).toBeLessThan(1.5 * Math.hypot(...units.map(({ radius }) => radius)));
});

test("a file queues along a corridor with no room to pass", () => {
  const units = block(-45, 0, 20, 1, {}, 2);
  expect(march({ walls: boxWalls(-50, -0.6, 0.6, 0.6), goals: [ORIGIN], units, seconds: 30 })).toBeLessThan(12);
  expect(furthest(units)).toBeLessThan(30);
});

test("archers halt within their range, and a horde closes round its prey", () => {
  const archers = block(-30, -4, 3, 5);
  expect(march({ goals: [ORIGIN], units: archers, options: { within: 12 }, seconds: 20 })).toBeLessThan(9);
  expect(furthest(archers)).toBeLessThanOrEqual(12);
  expect(Math.min(...archers.map(({ remaining }) => remaining))).toBeGreaterThan(8);

  const horde = block(-15, -4, 6, 6);
  const units = [unit(0, 0, { maxSpeed: 0 }), ...horde];
  expect(march({ goals: [ORIGIN], units, options: { within: 1.5 }, seconds: 30 })).toBeLessThan(20);
  expect(horde.filter(({ remaining }) => remaining <= 1.5).length).toBeGreaterThanOrEqual(6);
});

test("ranks have the width, gap and facing that were asked for, and the last is centred", () => {
  const units = block(-20, 3, 7, 2);
  const options = { ranks: { dx: 5, dy: 0, width: 8.5, gap: 0.5 } };
  expect(march({ goals: [ORIGIN], units, options, seconds: 20 })).toBeLessThan(9);
  const files = [-3.75, -2.25, -0.75, 0.75, 2.25, 3.75];
  const wanted = [...files.flatMap((y) => [`1.5 ${y}`, `0 ${y}`]), "-1.5 -0.75", "-1.5 0.75"];
  expect(units.map(({ x, y }) => `${Math.round(4 * x) / 4} ${Math.round(4 * y) / 4}`).sort()).toEqual(wanted.sort());
});

const CRAMPED = {
  "round a pillar": boxWalls(1, -2, 4, 2),
  "on both sides of a thin wall": [-1.5, -6, 1.5, 4],
  "along a bent corridor": [...polyline(-14, 2, -2, 2, -2, 14, 2, 14, 2, -2, -14, -2)],
  "in a crossing": [1, -1].flatMap((y) =>
    polyline(-9, 1.6 * y, -1.6, 1.6 * y, -1.6, 9 * y, 1.6, 9 * y, 1.6, 1.6 * y, 9, 1.6 * y, 9, 0),
  ),
};

test.each(Object.keys(CRAMPED))("mixed ranks form %s, whichever way they face", (name) => {
  const walls = CRAMPED[name];
  for (const angle of [0, 0.7, 2.3]) {
    const units = block(-30, -3, 10, 5, (k) => ({ radius: k % 5 ? 0.3 : 0.5 }));
    const options = { ranks: { dx: Math.cos(angle), dy: Math.sin(angle) } };
    expect(march({ walls, goals: [ORIGIN], units, options, seconds: 40 })).toBeLessThan(25);
    for (const one of units) {
      expect(distance(one, placeOf(one))).toBeLessThan(0.5 * one.radius);
      expect(roomAlong({ walls }, placeOf(one))).toBeGreaterThan(0.499);
      expect(units.filter((other) => distance(placeOf(one), placeOf(other)) < 1.149)).toEqual([one]);
    }
  }
});
