// Agents that start where they should not be.
import { expect, it } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena, Blocks, planEscape } from "../../src/index.ts";
import { roomAlong, routeSurvival } from "../oracles/route.ts";
import { blast, checkedPlan } from "./support.ts";

const agent = { x: 0.2, y: 0, radius: 0.5, maxSpeed: 5 };
const wall = [0, -9, 0, 9];
const endOf = ({ x, y }) => [x.at(-1), y.at(-1)];

it("does not walk an agent off a wall into a fire", () => {
  const scene = { agent, walls: wall, threats: [{ x: 1.3, y: 0, radius: 0.4 }], horizon: 1 };
  expect(checkedPlan(scene, Infinity).survival).toBe(Infinity);
});

it.each([-1, 1])("steps off a wall that it is centred on to the safe side, %d", (side) => {
  const threats = [blast(-3 * side, 0, 2.9, 0.2)];
  const route = checkedPlan({ agent: { ...agent, x: 0 }, walls: wall, threats, horizon: 1 }, 1);
  expect([route.survival, ...endOf(route)]).toEqual([Infinity, 0.5 * side, expect.closeTo(0, 9)]);
});

it("leaves alone an agent kept in f32 that leans on a wall", () => {
  const leaning = { ...agent, x: Math.fround(20.4), radius: 0.4 };
  expect(planEscape(new Arena({ walls: [20, -9, 20, 9] }), leaning, [], { horizon: 1 }).time).toHaveLength(1);
});

it("leaves a solid by the nearest way", () => {
  const walls = [-2, -3, 1, -3, 1, -3, 1, 3, 1, 3, -2, 3, -2, 3, -2, -3];
  const route = planEscape(new Arena({ walls, blocks: Blocks.all + Blocks.solid }), agent, [], { horizon: 1 });
  expect(endOf(route)).toEqual([1.5, 0]);
});

it("is barred by walls that stop agents, and shielded by those that stop shots", () => {
  const behind = (blocks, threats) => {
    return planEscape(new Arena({ walls: [1, -9, 1, 9], blocks }), agent, threats, { horizon: 1 });
  };
  const shot = [{ x: 14, y: 0, vx: -20, radius: 0.1 }];
  expect([Blocks.shots, Blocks.agents].map((blocks) => behind(blocks, shot).time.length > 1)).toEqual([false, true]);
  const flood = [blast(-99, 0, 102, 0.9)];
  expect([Blocks.shots, Blocks.agents].map((blocks) => behind(blocks, flood).survival)).toEqual([Infinity, 0.9]);
});

it("lasts as long as dodge from across walls and bounds, and never takes its centre through a wall", () => {
  const random = seededRandom(11);
  let overlapping = 0;
  for (let k = 0; k < 150; k++) {
    const near = (spread) => ({ x: random(-spread, spread), y: random(-spread, spread) });
    const walls = [near(0.8), near(2)].flatMap(({ x, y }) => [x, y, x + random(-3, 3), y + random(-3, 3)]);
    const threats = Array.from({ length: 6 }, () => ({ ...near(3), vx: random(-4, 4), radius: random(0.1, 0.7) }));
    const scene = { agent, threats, walls, horizon: 1 };
    const arena = new Arena({ walls, bounds: k % 3 ? undefined : [-0.1, -5, 5, 5] });
    const route = planEscape(arena, agent, threats, { horizon: 1 });
    expect(route.survival).toBeGreaterThanOrEqual(arena.dodge([agent], threats).survival[0] * (1 - 1e-9));
    expect(Math.min(route.survival, 9)).toBeCloseTo(Math.min(routeSurvival(route, scene), 9), 6);
    for (let leg = 1; leg < route.time.length; leg++) {
      expect(roomAlong(walls, [route.x[leg - 1], route.y[leg - 1], route.x[leg], route.y[leg]])).toBeGreaterThan(0);
    }
    overlapping += roomAlong(walls, [agent.x, agent.y, agent.x, agent.y]) < agent.radius;
  }
  expect(overlapping).toBeGreaterThan(50);
});
