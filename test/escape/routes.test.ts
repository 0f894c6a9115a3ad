import { describe, expect, it } from "vitest";
import { DURATION, FIELD, PATTERNS, SHIP } from "../../examples/scenes/patterns.ts";
import { Arena, planEscape } from "../../src/index.ts";
import { breaches, lengthOf, roomAlong, routeSurvival } from "../oracles/route.ts";
import { BACKENDS, toColumns } from "../support/backends.ts";
import { blast, checkedPlan, plan } from "./support.ts";

const agent = { x: 0, y: 0, radius: 1, maxSpeed: 10 };
const shot = { x: 20, y: 0, vx: -20, radius: 0.5 };
const ANGLES = Array.from({ length: 5 }, (_, k) => 0.7 * k);

/** Walls, given along and across a heading. */
function turned(angle, walls) {
  const [c, s] = [Math.cos(angle), Math.sin(angle)];
  return walls.map((value, k) => (k % 2 === 0 ? c * value - s * walls[k + 1] : s * walls[k - 1] + c * value));
}

describe("in the open", () => {
  it("does not move an agent that is safe, however narrowly", () => {
    for (const threats of [[], [{ ...shot, y: 1.5 + 1e-9 }], [{ ...shot, start: 5 }], [{ ...shot, end: 0.9 }]]) {
      expect(checkedPlan({ agent, threats, horizon: 3 }).time).toEqual(Float64Array.of(0));
    }
  });

  it("takes one short step from one shot, a grazing one too", () => {
    for (const y of [0, 1.5]) {
      const route = checkedPlan({ agent, threats: [{ ...shot, y }], horizon: 3 });
      expect([route.survival, route.time.length]).toEqual([Infinity, 2]);
      expect(lengthOf(route)).toBeLessThan(3);
    }
  });

  it("is spared by its own team alone", () => {
    const moves = (own, team) =>
      plan({ agent: { ...agent, team: own }, threats: [{ ...shot, team }], horizon: 3 }).x.length > 1;
    expect([moves(0, 0), moves(0, 1), moves(-1, -1), moves(undefined, undefined)]).toEqual([false, true, true, true]);
  });

  it("steps aside, waits and steps back", () => {
    const threats = [
      { ...blast(-3, 0, 4, 1), end: 2 },
      { ...blast(3, 0, 4, 2.6), end: 5 },
    ];
    const route = checkedPlan({ agent, threats, horizon: 5, bounds: [-6, -1, 6, 1] });
    expect(route.survival).toBe(Infinity);
    expect(route.time.length).toBeLessThanOrEqual(4);
  });

  it.each(ANGLES)("outruns a blast at 0.94 of top speed, heading %f", (angle) => {
    const [x, y] = turned(angle, [-30, 0]);
    expect(checkedPlan({ agent, threats: [blast(x, y, 38.4, 1)], horizon: 1.5 }).survival).toBe(Infinity);
  });

  it.each(ANGLES)("runs there and back at 0.9 of top speed, heading %f", (angle) => {
    const [x, y] = turned(angle, [1000, 0]);
    const threats = [blast(-x, -y, 1017, 2), blast(x, y, 1017, 6)];
    expect(checkedPlan({ agent, threats, horizon: 6.5, cell: 1 }).survival).toBe(Infinity);
  });

  it("dodges a shot that lands within the first step", () => {
    expect(checkedPlan({ agent, threats: [{ x: 3, y: 0.9, vx: -100 }], horizon: 2 }).survival).toBe(Infinity);
  });

  it.each([0.31, -0.37, 0.43])("goes on from a first gap, %d aside, that holds no cell", (y) => {
    const gate = [-1, 1].map((side) => ({ x: 0, y: y + side * 101.002, radius: 100, start: 0.06, end: 0.3 }));
    const threats = [...gate, blast(0, 0, 4, 1), blast(0, 0, 9, 2)];
    const scene = { agent, threats, horizon: 3, bounds: [-1, -30, 1, 30] };
    expect(checkedPlan(scene).survival).toBe(Infinity);
  });

  it("is not fooled by a shot that crosses the field between two instants", () => {
    const threats = [{ x: -1e9, y: 0.2, vx: 1e9 }];
    const route = checkedPlan({ agent, threats, horizon: 2 });
    expect([route.survival, route.time.length]).toEqual([Infinity, 2]);
  });

  it("coarsens its default cell until the search fits", () => {
    const swift = { x: 0, y: 0, radius: 3, maxSpeed: 3000 };
    const threats = [{ x: -100, y: 0, vx: 100, radius: 5 }];
    expect(planEscape(new Arena(), swift, threats, { horizon: 6 }).survival).toBe(Infinity);
  });

  it.each([1e-130, 5e-324])("leaves standing an agent whose top speed is %f", (maxSpeed) => {
    const route = planEscape(new Arena(), { ...agent, maxSpeed }, [blast(0, 0, 3, 0.5)], { horizon: 1 });
    expect([route.survival, route.time.length]).toEqual([0.5, 1]);
  });

  it("plans for a point", () => {
    expect(checkedPlan({ agent: { ...agent, radius: 0 }, threats: [shot], horizon: 3 }).survival).toBe(Infinity);
  });
});

describe("with no escape", () => {
  it("backs away to the far end", () => {
    const threats = [{ x: 20, y: 0, vx: -8, radius: 3 }];
    const route = checkedPlan({ agent, threats, horizon: 9, bounds: [-9, -1, 9, 1] });
    expect(route.survival).toBeCloseTo(3, 6);
    expect(route.time.length).toBeLessThanOrEqual(3);
  });

  it("flees what is faster for as long as it can", () => {
    const route = checkedPlan({ agent, threats: [{ x: 111, y: 0, vx: -20, radius: 100 }], horizon: 3 });
    expect(route.survival).toBeGreaterThan(0.99);
  });

  it("stays put where running gains nothing", () => {
    const route = checkedPlan({ agent, threats: [blast(3, 4, 1e6, 1.234)], horizon: 3 });
    expect([route.survival, route.time.length]).toEqual([1.234, 1]);
  });

  it("tells an agent that cannot move when it is hit", () => {
    const route = checkedPlan({ agent: { ...agent, maxSpeed: 0 }, threats: [shot], horizon: 3 });
    expect([route.survival, route.time.length]).toEqual([0.925, 1]);
  });

  it("leads an agent in contact out by a short way, clear of the other threats", () => {
    const [fire, others] = [{ x: 1, y: 0, radius: 3 }, [{ x: -20, y: 0, vx: 10, radius: 1 }]];
    const route = checkedPlan({ agent, threats: [fire, ...others], horizon: 4 });
    expect(route.survival).toBe(0);
    expect(routeSurvival(route, { agent, threats: others, horizon: 4 })).toBe(Infinity);
    expect(Math.hypot(route.x.at(-1) - 1, route.y.at(-1))).toBeGreaterThan(4);
    expect(lengthOf(route)).toBeLessThan(6);
  });
});

describe("among walls and bounds", () => {
  it("stays behind a wall that stops the shot, until it opens", () => {
    const arena = new Arena({ walls: [5, -3, 5, 3] });
    expect(planEscape(arena, agent, [shot], { horizon: 3 }).time.length).toBe(1);
    arena.setWallEnabled(0, false);
    expect(planEscape(arena, agent, [shot], { horizon: 3 }).time.length).toBe(2);
  });

  it.each([0, 0.01, 1])("keeps an agent of radius %f in a sealed room", (radius) => {
    const walls = turned(0.4, [-3, -3, 3, -3, 3, -3, 3, 3, 3, 3, -3, 3, -3, 3, -3, -3]);
    const scene = { agent: { ...agent, radius }, threats: [blast(0, 0, 5, 1.5)], horizon: 2, cell: 0.5, walls };
    expect(checkedPlan(scene).survival).toBe(1.5);
  });

  it.each(ANGLES)("runs down a corridor a fiftieth wider than itself, heading %f", (angle) => {
    const walls = turned(angle, [-2, 1.02, 30, 1.02, -2, -1.02, 30, -1.02, -2, -1.02, -2, 1.02]);
    expect(checkedPlan({ agent, threats: [blast(0, 0, 12, 2)], horizon: 2.5, walls }).survival).toBe(Infinity);
  });

  it("slides along a corridor exactly as wide as itself, and round its corner", () => {
    const walls = [-1, -1, 7, -1, -1, 1, 5, 1, 5, 1, 5, 30, 7, -1, 7, 30, -1, -1, -1, 1];
    expect(checkedPlan({ agent, threats: [blast(0, 0, 10, 2.2)], horizon: 3, walls }).survival).toBe(Infinity);
  });

  it.each([0, 0.03, 0.11, 0.17])("enters a passage barely wider than itself that lies %f off the grid", (shift) => {
    const [low, high] = [2 + shift, 4.01 + shift];
    const walls = [4, -9, 4, low, 4, low, 20, low, 4, 9, 4, high, 4, high, 20, high];
    const scene = { agent, threats: [blast(-50, 0, 60, 2.5)], horizon: 3, walls, bounds: [-5, -9, 20, 9] };
    expect(checkedPlan(scene).survival).toBe(Infinity);
  });

  it("squeezes between a wall and the bounds", () => {
    const scene = { agent, threats: [blast(-50, 0, 60, 2.5)], horizon: 3, bounds: [-5, -3, 20, 5.13] };
    expect(checkedPlan({ ...scene, walls: [4, -3, 4, 3.12, 4, 3.12, 20, 3.12] }).survival).toBe(Infinity);
  });

  it("finds a door barely wider than itself, and no narrower one", () => {
    const through = (half) => {
      const walls = [4, -9, 4, 3.3 - half, 4, 3.3 + half, 4, 9];
      return checkedPlan({ agent, threats: [blast(-50, 0, 56, 2)], horizon: 3, walls, bounds: [-5, -9, 12, 9] })
        .survival;
    };
    expect([through(1.01), through(0.99)]).toEqual([Infinity, 2]);
  });

  it("leaves an agent that touches a wall and the bounds where it is", () => {
    const scene = {
      agent: { ...agent, x: 0.1 + 0.2, radius: 0.3 },
      horizon: 3,
      walls: [-5, 0.3, 5, 0.3],
      bounds: [0, -9, 0.6, 9],
    };
    expect(checkedPlan({ ...scene, threats: [] }).time.length).toBe(1);
    expect(checkedPlan({ ...scene, threats: [blast(0, 0, 3, 1)] }).survival).toBe(Infinity);
  });

  it.each([
    ["the bounds", { bounds: [2, -9, 20, 9] }, [3, 0]],
    ["a wall", { walls: [0.25, -9, 0.25, 9] }, [-0.75, 0]],
    ["a corner", { walls: [0.25, -9, 0.25, 0.5, 0.25, 0.5, -9, 0.5] }, [-0.75, -0.5]],
    ["a wall that lies on the bounds", { walls: [0, -9, 0, 9], bounds: [0, -9, 9, 9] }, [1, 0]],
  ])("heads back from across %s, and then dodges", (_, place, [x, y]) => {
    const calm = checkedPlan({ agent, threats: [], horizon: 3, ...place }, 1);
    expect([[...calm.x], [...calm.y]]).toEqual([
      [0, expect.closeTo(x, 9)],
      [0, expect.closeTo(y, 9)],
    ]);
    expect(checkedPlan({ agent, threats: [blast(x, y, 2, 1)], horizon: 3, ...place }, 1).survival).toBe(Infinity);
  });

  it("moves along a gap that is too narrow for it, and goes no deeper", () => {
    const scene = { agent, threats: [blast(0, 0, 3, 1)], horizon: 2, walls: [-20, 0.8, 20, 0.8, -20, -0.8, 20, -0.8] };
    const route = checkedPlan(scene, Infinity);
    expect(route.survival).toBe(Infinity);
    expect(breaches(route, { ...scene, agent: { ...agent, radius: 0.8 } })).toEqual([]);
  });

  it("takes a point off a wall only when it must run", () => {
    const scene = { agent: { ...agent, radius: 0 }, horizon: 2, walls: [0, -20, 0, 20], bounds: [0, -20, 20, 20] };
    expect(checkedPlan({ ...scene, threats: [] }).time.length).toBe(1);
    const route = checkedPlan({ ...scene, threats: [blast(1, 0, 3, 1)] });
    expect(route.survival).toBe(Infinity);
    expect(roomAlong(scene.walls, [route.x[1], route.y[1], route.x.at(-1), route.y.at(-1)])).toBeGreaterThan(0);
  });
});

describe("boss patterns", () => {
  it.each(Object.keys(PATTERNS))("flies %s untouched and calmly", (name) => {
    const scene = { agent: SHIP, threats: PATTERNS[name](3), horizon: DURATION, bounds: FIELD.bounds };
    const route = plan(scene);
    expect(plan(scene, "js")).toEqual(route);
    expect([route.survival, breaches(route, scene)]).toEqual([Infinity, []]);
    expect(routeSurvival(route, scene)).toBe(Infinity);
    expect(route.time.length).toBeLessThan(2 * DURATION);
  });
});

describe.each(BACKENDS)("input, on %s", (backend) => {
  const arena = new Arena({ backend });

  it("reads columns and only the listed rows", () => {
    const columns = toColumns([{ ...shot, x: NaN }, shot]);
    const expected = planEscape(arena, agent, [shot], { horizon: 2 });
    expect(expected.time.length).toBeGreaterThan(1);
    expect(planEscape(arena, agent, { ...columns, rows: [1] }, { horizon: 2 })).toEqual(expected);
  });

  it.each([
    [[{}, agent, [], { horizon: 1 }], /arena must be an Arena/],
    [[arena, { ...agent, radius: -1 }, [], { horizon: 1 }], /agent\.radius .* -1/],
    [[arena, agent, [shot, { x: NaN, y: 0 }], { horizon: 1 }], /threats\[1\]\.x .* NaN/],
    [[arena, agent, []], /options\.horizon .* undefined/],
    [[arena, agent, [], { horizon: Infinity }], /options\.horizon .* Infinity/],
    [[arena, agent, [], { horizon: 1, cell: 0 }], /options\.cell .* 0/],
    [[arena, agent, [], { horizon: 1, step: 1 }], /options\.step is not an option/],
  ])("refuses bad call %# by name, and works afterwards", (call, message) => {
    expect(() => planEscape(...call)).toThrow(message);
    expect(planEscape(arena, agent, [shot], { horizon: 2 }).survival).toBe(Infinity);
  });

  it.each([
    [60, 0.01],
    [1, 5e-324],
    [1e50, 1],
  ])("refuses a horizon of %f at cell %f, with about the least cell that fits", (horizon, cell) => {
    const attempt = (cell) => () => planEscape(arena, agent, [], { horizon, cell });
    let fitting = NaN;
    try {
      attempt(cell)();
    } catch (error) {
      expect(error).toBeInstanceOf(RangeError);
      fitting = Number(/use a cell of (\S+) or more/.exec(error.message)[1]);
    }
    expect(attempt(fitting)).not.toThrow();
    expect(attempt(0.9 * fitting)).toThrow(/2\^30/);
  });

  it("makes do with a cell larger than the whole run", () => {
    expect(planEscape(arena, agent, [shot], { horizon: 2, cell: 1e9 }).survival).toBe(Infinity);
  });
});
