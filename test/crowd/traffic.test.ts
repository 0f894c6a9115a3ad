import { describe, expect, it } from "vitest";
import { block, bound, counterflow, doorway, ring, unitAt } from "./scenes.ts";
import { walk, worstOf } from "./support.ts";

const post = (x, y) => unitAt(x, y, { maxSpeed: 0 });
const walker = (y = 0, traits = {}) => unitAt(-5, y, { ...bound(5, y), ...traits });

/** All arrive within the time, with no overlap and next to no reversing. */
function expectThrough(outcome, seconds) {
  expect(outcome.time).toBeLessThan(seconds);
  expect(outcome.overlap).toBeLessThan(1e-6);
  expect(outcome.reversals).toBeLessThan(0.5);
}

describe("crowds", () => {
  it.each([
    [0.6, 3, 0, 45],
    [0.6, 1, 1, 40],
    [1.2, 2, 2, 35],
  ])("pass a doorway %d m wide, %d ranks against %d", (width, east, west, seconds) => {
    expectThrough(
      worstOf(() => doorway(width, east, west)),
      seconds,
    );
  });

  it.each([1.1, 1.3, 1.5])("do not arch over a doorway %d m wide", (width) => {
    expectThrough(walk(doorway(width, 10, 0)), 50);
  });

  it("pass each other in a corridor that they fill", () => {
    expectThrough(
      worstOf(() => counterflow(8, 4), [1, 2]),
      45,
    );
  });

  it.each([1 / 10, 1 / 60])("of mixed sizes cross a ring, at a step of %f", (step) => {
    const traitsOf = (k) => (k % 5 ? { radius: 0.3 + 0.05 * (k % 5) } : { radius: 1.2, maxSpeed: 3 });
    expectThrough(
      worstOf(() => ({ units: ring(30, 12, traitsOf), step, near: 1, seconds: 40 }), [0, 1]),
      25,
    );
  });

  it.each([1 / 20, 1 / 60, 1 / 144])(
    "march in a block to their own places and stand still, at a step of %f",
    (step) => {
      const units = block(6, 6, 0.96).map(({ x, y }) => unitAt(x - 8, y, bound(x, y)));
      const outcome = walk({ units, step, ease: 0.1, near: 0.05, seconds: 7, after: "stay" }, 1);
      expectThrough(outcome, 5);
      expect(outcome.rest).toBeLessThan(5);
      expect(Math.max(...units.map(({ vx, vy }) => Math.hypot(vx, vy)))).toBeLessThan(0.01);
    },
  );

  it("come to a dead stop once they wish for nothing", () => {
    const units = block(5, 5, 0.82).map(({ x, y }) => unitAt(x, y, { vx: y, vy: -x }));
    walk({ units, seconds: 5, after: "stay" });
    expect(units.filter(({ vx, vy }) => vx !== 0 || vy !== 0)).toEqual([]);
  });
});

describe("an agent", () => {
  it("passes another head-on, keeping to its right where y is up", () => {
    const units = [walker(), unitAt(5, 0, bound(-5, 0))];
    let side = 0;
    expectThrough(walk({ units, seconds: 5, watch: () => (side = Math.min(side, units[0].y - units[1].y)) }), 3.5);
    expect(side).toBeLessThan(-0.79);
  });

  it("does not wait for ever for one at the other jamb of a door", () => {
    const scene = () => ({
      walls: [0, -9, 0, -0.6, 0, 0.6, 0, 9],
      seconds: 10,
      units: [1, -1].map((way) =>
        unitAt(-0.4 * way, -0.85 * way, { goal: ({ x }) => (way * x > 0 ? undefined : { x: 0.4 * way, y: 0 }) }),
      ),
    });
    expectThrough(worstOf(scene), 4);
  });

  it.each([
    [3, 3.5],
    [21, 9],
  ])("goes round a row of %d that are fixed", (count, seconds) => {
    const scene = () => ({ units: [walker(0.1), ...block(1, count, 1).map(({ y }) => post(0, y))], seconds: 20 });
    expectThrough(worstOf(scene), seconds);
  });

  it("stops at a goal just short of such a row", () => {
    const row = () => block(1, 9, 1).map(({ y }) => post(0, y));
    const scene = () => ({ units: [unitAt(-5, 0, bound(-0.9, 0.3)), ...row()], ease: 0.1, seconds: 6, after: "stay" });
    expect(worstOf(scene).rest).toBeLessThan(4);
  });

  it.each([0, 0.3, 0.7])("takes the open side of one that stands %d from a wall", (gap) => {
    for (const maxSpeed of [0, 4]) {
      const units = () => [walker(0.45), unitAt(0, 0.4 + gap, { maxSpeed })];
      expectThrough(
        worstOf(() => ({ units: units(), walls: [-9, 0, 9, 0], seconds: 9 })),
        4.5,
      );
    }
  });

  it("walks idlers out of a passage too narrow to pass them in", () => {
    const units = () => [walker(), ...block(3, 1, 0.9).map(({ x }) => unitAt(x, 0.02))];
    expectThrough(
      worstOf(() => ({ units: units(), walls: [-2, -0.5, 2, -0.5, -2, 0.5, 2, 0.5], seconds: 15 })),
      7,
    );
  });

  it("overtakes three that plod abreast", () => {
    const plodders = () => block(1, 3, 1).map(({ y }) => unitAt(3, y, { vx: 1.5, preferredVx: 1.5 }));
    expectThrough(
      worstOf(() => ({ units: [unitAt(0, 0.2, bound(32, 0.2)), ...plodders()], seconds: 25 })),
      12,
    );
  });

  it("neither swerves nor slows for one behind a wall", () => {
    const units = [walker(0.41), unitAt(0, -0.41)];
    const watch = () => expect(units[0].y).toBeCloseTo(0.41, 9);
    expect(walk({ units, walls: [-9, 0, 9, 0], seconds: 5, watch }).time).toBeLessThan(2.7);
    expect(units[1]).toMatchObject({ x: 0, y: -0.41 });
  });

  it("steps out of the way of a body that the game drives at it", () => {
    const cart = () => unitAt(-6, 0.05, { radius: 1, maxSpeed: 0, vx: 3 });
    const scene = () => ({
      units: [cart(), ...block(3, 3, 1.3).map(({ x, y }) => unitAt(x, y))],
      seconds: 5,
      after: "stay",
    });
    expect(worstOf(scene).overlap).toBeLessThan(0.1);
  });
});

describe("the lighter gives way", () => {
  /** How far each of two that meet head-on strays from its line. */
  function strays(first, second, separate) {
    const units = [walker(0, first), unitAt(5, 0, { ...bound(-5, 0), ...second })];
    const most = [0, 0];
    const watch = () => {
      for (const [k, { y }] of units.entries()) most[k] = Math.max(most[k], Math.abs(y));
    };
    expectThrough(walk({ units, seconds: 9, watch }, 0, { separate }), 5);
    return most;
  }

  it("by area, whatever its `mass`", () => {
    const [large, small] = strays({ radius: 1.5, mass: 1 }, { mass: 100 }, true);
    expect(small).toBeGreaterThan(4 * large);
  });

  it("or by `mass`, which is the radius squared where it is missing", () => {
    const [large, small] = strays({ radius: 1.5 }, { mass: 100 }, "byMass");
    expect(large).toBeGreaterThan(4 * small);
  });

  it("and an idle one of infinite mass gives none", () => {
    const guard = unitAt(0, 0, { mass: Infinity });
    const column = block(5, 3, 1).map(({ x, y }) => unitAt(x - 5, y, { ...bound(x + 9, y), mass: 1e6 }));
    expectThrough(walk({ units: [guard, ...column], near: 2, seconds: 15 }, 0, { separate: "byMass" }), 8);
    expect(guard).toMatchObject({ x: 0, y: 0 });
  });
});
