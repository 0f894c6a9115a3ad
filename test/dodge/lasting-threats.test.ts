import { describe, expect, it } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena } from "../../src/index.ts";
import { survivalOf } from "../oracles/contact.ts";
import { dodgeOne, expectTrue, headFor, playOut, STEP } from "./support.ts";

const walker = (x, y) => ({ x, y, radius: 0.5, maxSpeed: 4 });
const touches = (agent, fire) => Math.hypot(agent.x - fire.x, agent.y - fire.y) <= agent.radius + fire.radius;

/** Walks to a goal among fires that never touch it. Gives the run, and how far it strayed from y = 0. */
function walkTo(agent, [x, y], fires, { arena = new Arena(), seconds = 20, options = {} } = {}) {
  let strayed = 0;
  const run = playOut(arena, [agent], seconds, options, () => {
    expect(fires.some((fire) => touches(agent, fire))).toBe(false);
    strayed = Math.max(strayed, Math.abs(agent.y));
    return headFor(agent, x, y, 4) < 0.05 ? "done" : fires;
  });
  return { ...run, strayed };
}

describe("a fire that stays", () => {
  const sizes = [0.2, 2, 6].flatMap((radius) => [0, 1e-7, 0.1].map((aside) => [radius, aside]));

  it.each(sizes)(
    "of radius %d is walked round, from far off or from rest at its rim, %d off centre",
    (radius, aside) => {
      for (const start of [12, radius + 0.501, radius + 0.54]) {
        const { time, reversalRate } = walkTo(walker(-start, aside), [12, 0], [{ x: 0, y: 0, radius }]);
        expect(time).toBeLessThan((start + 12 + (Math.PI - 2) * (radius + 0.5)) / 4 + 1.5);
        expect(reversalRate).toBe(0);
      }
    },
  );

  it("is walked round with no margin, and as it drifts", () => {
    const agent = walker(-8, 0);
    expect(walkTo(agent, [8, 0], [{ x: 0, y: 0, radius: 2 }], { options: { margin: 0 } }).time).toBeLessThan(6);
    const { time } = playOut(new Arena(), [agent], 15, {}, (now) => {
      const cloud = { x: 0.5 * now, y: 0, vx: 0.5, radius: 2 };
      expect(touches(agent, cloud)).toBe(false);
      return headFor(agent, -8, 0, 4) < 0.05 ? "done" : [cloud];
    });
    expect(time).toBeLessThan(6.5);
  });

  it.each([0.1, 0.3, 2])("does not turn an agent aside from a goal %d short of it", (short) => {
    const { time, strayed } = walkTo(walker(-12, 0), [-4.5 - short, 0], [{ x: 0, y: 0, radius: 4 }]);
    expect(time).toBeLessThan((7.5 - short) / 4 + 0.2);
    expect(strayed).toBeLessThan(0.01);
  });

  it("is passed on its free side where it adjoins another, or the bounds", () => {
    const pair = [-0.6, 0.6].map((y) => ({ x: 0, y, radius: 0.6 }));
    expect(walkTo(walker(-8, 0.1), [8, 0], pair).time).toBeLessThan(5);
    const arena = new Arena({ bounds: [-20, -1.2, 20, 20] });
    expect(walkTo(walker(-8, -0.2), [8, -0.2], [{ x: 0, y: 0, radius: 0.7 }], { arena }).time).toBeLessThan(5);
  });

  it.each([
    [-1, 0.5],
    [-3.3, 0],
    [0, 0],
  ])("is waited at when the goal %d, %d lies inside it", (x, y) => {
    const agent = walker(-12, 1);
    playOut(new Arena(), [agent], 12, {}, (time) => {
      if (time > 8) expect(Math.hypot(agent.vx, agent.vy)).toBeLessThan(0.05);
      headFor(agent, x, y);
      return [{ x: 0, y: 0, radius: 3 }];
    });
    expect(Math.hypot(agent.x, agent.y)).toBeCloseTo(3.55, 1);
  });
});

describe("threats that no plan avoids", () => {
  /** When a run at top speed is first out of all the fires, by marching along it. */
  function timeOut(agent, vx, vy, fires) {
    let time = 0;
    while (fires.some((fire) => touches({ ...agent, x: agent.x + vx * time, y: agent.y + vy * time }, fire)))
      time += 0.004;
    return time;
  }

  it.each([0, 0.3, 1])("are left the quickest way when they cover the agent at %d", (start) => {
    const random = seededRandom(5);
    for (let round = 0; round < 25; round++) {
      const agent = walker(random(-1, 1), random(-1, 1));
      const fires = [0, 1, 2].map(() => ({ x: random(-2, 2), y: random(-2, 2), radius: random(8.5, 10), start }));
      const move = dodgeOne(agent, fires);
      const angles = Array.from({ length: 90 }, (_, k) => (k * Math.PI) / 45);
      const best = Math.min(...angles.map((angle) => timeOut(agent, 4 * Math.cos(angle), 4 * Math.sin(angle), fires)));
      expect([move.survival, Math.hypot(move.vx, move.vy) > 3.99]).toEqual([start, true]);
      expect(timeOut(agent, move.vx, move.vy, fires)).toBeLessThan(1.05 * best);
    }
  });

  it("are not fled into something that hits sooner", () => {
    const agent = walker(0.5, 0);
    const threats = [
      { x: 0, y: 0, radius: 6, start: 0.9 },
      { x: 2.5, y: 0, radius: 0.5 },
    ];
    const move = dodgeOne(agent, threats);
    expectTrue(agent, move, threats);
    expect([move.survival, move.vx > 2, survivalOf(agent, move, [threats[1]], 1)]).toEqual([0.9, true, Infinity]);
  });

  it("burn an agent no longer than they must, over many frames", () => {
    const agent = walker(0.5, 0);
    let burning = 0;
    playOut(new Arena(), [agent], 5, {}, (time) => {
      const fire = { x: 0, y: 0, radius: 5, start: Math.max(0, 2 - time) };
      if (fire.start === 0 && touches(agent, fire)) burning += STEP;
      return [fire];
    });
    expect(burning).toBeGreaterThan(0.2);
    expect(burning).toBeLessThan(0.3);
  });
});
