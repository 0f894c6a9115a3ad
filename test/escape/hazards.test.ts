import { expect, it } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena } from "../../src/index.ts";
import { expectSurvival, melee } from "../hazards/support.ts";
import { seenTouching, shapesOf } from "../oracles/hazards.ts";
import { breaches } from "../oracles/route.ts";
import { plan } from "./support.ts";

const agent = { x: 0, y: 0, radius: 0.5, maxSpeed: 4 };

const placeOn =
  ({ x, y, time }) =>
  (now) => {
    const k = time.findLastIndex((due) => due <= now);
    const share = k + 1 < time.length ? (now - time[k]) / (time[k + 1] - time[k]) : 0;
    return [x, y].map((axis) => axis[k] + (share && share * (axis[k + 1] - axis[k])));
  };

function checkedPlan(scene) {
  const route = plan(scene);
  expect(plan(scene, "js")).toEqual(route);
  expect(breaches(route, scene)).toEqual([]);
  expectSurvival(
    route.survival,
    shapesOf(scene.threats, scene.walls ?? [], scene.horizon),
    placeOn(route),
    agent.radius,
  );
  return route;
}

it("gives true routes among all shapes, whatever their damage, wherever dodge finds a way", () => {
  const random = seededRandom(7);
  let escaped = 0;
  for (let round = 0; round < 25; round++) {
    const { hazards, walls } = melee(random, 4, round % 2 ? 6 : 0);
    const scene = { agent, threats: hazards, walls, horizon: 1.5, cell: 0.3 };
    const route = checkedPlan(scene);
    const even = Object.entries(hazards).map(([kind, rows]) => [kind, rows.map((row) => ({ ...row, damage: 1 }))]);
    expect(plan({ ...scene, threats: Object.fromEntries(even) })).toEqual(route);
    const [single] = new Arena({ walls }).dodge([agent], hazards, { horizon: 1.5 }).survival;
    if (single === Infinity) expect(route.survival).toBe(Infinity);
    escaped += route.survival === Infinity && route.time.length > 1;
  }
  expect(escaped).toBeGreaterThan(5);
});

it("runs from the shadow of one pillar to that of another", () => {
  const bomb = (x, start) => ({ x, y: 0, radius: 99, start, end: start + 0.5 });
  const walls = [-3, 2, -3, 3, 3, -3, 3, -2];
  const route = checkedPlan({ agent, threats: { blasts: [bomb(-9, 1.2), bomb(9, 4)] }, walls, horizon: 5 });
  expect(route.survival).toBe(Infinity);
});

it("keeps ahead of a laser that sweeps a room for several turns", () => {
  const beams = [{ x: 2, y: 0, dx: 99, dy: 0, radius: 0.2, spin: 2 }];
  const route = checkedPlan({ agent, threats: { beams }, bounds: [-3, -5, 7, 5], horizon: 9 });
  expect([route.survival, route.time.length > 6]).toEqual([Infinity, true]);
});

it("leaves a box that holds it by the short way", () => {
  const threats = { beams: [{ x: -9, y: -0.5, dx: 18, dy: 0, width: 3 }] };
  const route = plan({ agent, threats, horizon: 2 });
  const [box] = shapesOf(threats, [], 2);
  expect([route.survival, seenTouching({ ...box, from: 0.8 }, placeOn(route), 0.5)]).toEqual([0, Infinity]);
  expect(route.y.at(-1)).toBeGreaterThan(1.5);
});
