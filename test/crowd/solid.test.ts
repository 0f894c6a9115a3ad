import { describe, expect, it } from "vitest";
import { randomDirection, seededRandom } from "../../examples/scenes/random.ts";
import { Arena } from "../../src/index.ts";
import { dodgeBoth, expectTrue, randomAgent, STEP, threatNear } from "../dodge/support.ts";
import { deepestOverlap } from "./play.ts";
import { block, unitAt } from "./scenes.ts";
import { walk } from "./support.ts";

const separate = { separate: true };
const moved = (agents, moves, step) =>
  agents.map((a, k) => ({ ...a, x: a.x + moves[k].vx * step, y: a.y + moves[k].vy * step }));

/** Agents of many sizes and speeds, close together and not overlapping. */
function throng(random, side) {
  const agents = [];
  for (let tries = 0; tries < 3 * side * side; tries++) {
    const agent = randomAgent(random, random(0, side), random(0, side));
    if (tries < 3) agent.radius = 2.5;
    if (tries % 17 === 0) Object.assign(agent, { maxSpeed: 0, vx: 0, vy: 0 });
    if (agents.every((b) => Math.hypot(agent.x - b.x, agent.y - b.y) > agent.radius + b.radius)) agents.push(agent);
  }
  return agents;
}

describe("one step of a throng", () => {
  it.each([1 / 144, STEP, 0.25])("makes no overlap at a step of %f", (step) => {
    const agents = throng(seededRandom(1), 22);
    const moves = dodgeBoth(agents, [], { ...separate, step });
    expect(deepestOverlap(moved(agents, moves, step))).toBeLessThan(1e-6);
    const wishes = agents.map((a) => ({ vx: a.preferredVx, vy: a.preferredVy }));
    expect(deepestOverlap(moved(agents, wishes, step))).toBeGreaterThan(0.02);
    expect(moves.filter(({ vx }) => vx !== 0).length).toBeGreaterThan(agents.length / 2);
  });

  it.each([STEP, 0.1])(
    "under fire has true survival, keeps to the bounds, and jostles by a quarter at most",
    (step) => {
      const random = seededRandom(2);
      const agents = throng(random, 22);
      const threats = agents.slice(0, 80).map((agent) => threatNear(random, agent));
      const moves = dodgeBoth(agents, threats, { ...separate, step }, { bounds: [-2.5, -2.5, 24.5, 24.5] });
      for (const [k, { x, y, radius }] of agents.entries()) {
        const { vx, vy, duration } = moves[k];
        expectTrue(agents[k], moves[k], threats, { step });
        expect(Math.max(Math.abs(x + vx * duration - 11), Math.abs(y + vy * duration - 11)) + radius).toBeLessThan(
          13.5 + 1e-9,
        );
      }
      const overlap = deepestOverlap(moved(agents, moves, step));
      expect(overlap).toBeGreaterThan(0.01);
      expect(overlap).toBeLessThan(0.25 + 1e-6);
    },
  );

  it("does not depend on agents far away, however they change the grouping", () => {
    const random = seededRandom(3);
    const agents = throng(random, 15);
    const others = throng(random, 20).map((agent) => ({ ...agent, x: agent.x + 60, maxSpeed: 3 * agent.maxSpeed }));
    const walls = [3, 3, 9, 4, 12, 2, 12, 11];
    const together = dodgeBoth([...agents, ...others], [], separate, { walls });
    expect(together.slice(0, agents.length)).toEqual(dodgeBoth(agents, [], separate, { walls }));
  });

  it("is the same in any unit of length, and finite when paused", () => {
    const agents = throng(seededRandom(4), 10);
    const lengths = ["x", "y", "vx", "vy", "preferredVx", "preferredVy", "radius", "maxSpeed"];
    const moves = dodgeBoth(agents, [], { ...separate, step: 0 });
    expect(moves.every(({ vx, vy }) => Number.isFinite(vx + vy))).toBe(true);
    for (const unit of [2 ** -30, 2 ** 40]) {
      const scaled = agents.map((agent) => Object.fromEntries(lengths.map((field) => [field, unit * agent[field]])));
      const velocities = dodgeBoth(scaled, [], { ...separate, step: 0 }).map(({ vx }) => vx / unit);
      expect(velocities).toEqual(moves.map(({ vx }) => vx));
    }
  });

  it.each([12, 400])("keeps a giant off the one before it, with %d at its back", (count) => {
    const random = seededRandom(count);
    const behind = Array.from({ length: count }, () => randomDirection(random)).map(([x, y]) =>
      unitAt(-5.401 * Math.abs(x), 5.401 * y, { maxSpeed: 0 }),
    );
    const giant = unitAt(0, 0, { radius: 5, vx: 4, preferredVx: 4 });
    const [{ vx, vy }] = dodgeBoth([giant, ...behind, unitAt(5.41, 0, { maxSpeed: 0 })], [], separate);
    expect(Math.hypot(5.41 - vx * STEP, vy * STEP)).toBeGreaterThan(5.4 - 1e-9);
  });

  it("keeps a walker off every member of a heap", () => {
    const heap = Array.from({ length: 20 }, (_, k) => unitAt(0.2 - k / 100, 0.1, { maxSpeed: 0 }));
    const [{ vx, vy }] = dodgeBoth([unitAt(-0.8, 0.1, { vx: 4, preferredVx: 4 }), ...heap], [], separate);
    expect(Math.hypot(0.81 - vx * STEP, vy * STEP)).toBeGreaterThan(0.8 - 1e-9);
  });

  it("keeps two apart that a long step would bring together round a wall's end", () => {
    const agents = [1, -1].map((side) => unitAt(0.45 * side, -0.1, { preferredVx: -1.6 * side, preferredVy: 3.6 }));
    const moves = dodgeBoth(agents, [], { ...separate, step: 0.25 }, { walls: [0, -9, 0, 0] });
    expect(deepestOverlap(moved(agents, moves, 0.25))).toBeLessThan(1e-6);
    expect(moves[0].vy).toBeGreaterThan(0);
  });

  it("refuses a mass that is none, and only when it reads them", () => {
    const agents = [unitAt(0, 0), unitAt(1, 0, { mass: -2 })];
    expect(() => new Arena().dodge(agents, [], { separate: "byMass" })).toThrow(/agents\[1\]\.mass.*-2/);
    expect(new Arena().dodge(agents, [], separate).vx).toHaveLength(2);
  });
});

describe("in a closed loop", () => {
  it.each([0, 1, 2])("close ranks make room for those under a shell", (seed) => {
    const units = block(7, 7, 0.92).map(({ x, y }) => unitAt(x, y));
    const threatsAt = (time) => [{ x: 0.1, y: 0.2, radius: 1, start: Math.max(0, 1 - time) }];
    const { overlap } = walk({ units, step: STEP, seconds: 1, after: "stay" }, seed, { threatsAt });
    expect(Math.min(...units.map(({ x, y }) => Math.hypot(x - 0.1, y - 0.2)))).toBeGreaterThan(1.4);
    expect(overlap).toBeLessThan(0.25 + 1e-6);
  });

  it("a cornered agent takes the hit, and does not pass through a boulder", () => {
    const units = [unitAt(0, 0), unitAt(2, 0, { radius: 1.5, maxSpeed: 0 })];
    const scene = { units, walls: [-9, 0.5, 9, 0.5, -9, -0.5, 9, -0.5], step: STEP, seconds: 2, after: "stay" };
    const { overlap } = walk(scene, 1, { threatsAt: (time) => [{ x: 3 * time - 4, y: 0, vx: 3, radius: 0.3 }] });
    expect(overlap).toBeGreaterThan(0.01);
    expect(overlap).toBeLessThan(0.25 + 1e-6);
  });

  it.each([2, 30, 300])("%d on one spot drift apart and rest", (count) => {
    const units = Array.from({ length: count }, () => unitAt(1, 1));
    expect(walk({ units, seconds: 12, after: "stay" }).rest).toBeLessThan(10);
    expect(deepestOverlap(units)).toBeLessThan(1e-6);
  });
});
