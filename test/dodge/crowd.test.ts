import { describe, expect, it } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena } from "../../src/index.ts";
import { dodgeBoth, expectTrue, headFor, playOut, randomAgent, STANDING, threatNear } from "./support.ts";

const separate = { separate: true };
const walker = (x, y) => ({ x, y, radius: 0.4, maxSpeed: 5 });
const block = (count, x, dx) =>
  Array.from({ length: count }, (_, k) => walker(x + dx * Math.floor(k / 5), ((k + 2) % 5) - 2));

function closest(agents) {
  let least = Infinity;
  for (const [i, a] of agents.entries())
    for (let j = 0; j < i; j++) least = Math.min(least, Math.hypot(a.x - agents[j].x, a.y - agents[j].y));
  return least;
}

/** Walks until `steer` says that all have arrived, and checks that none ever overlap. */
function walk(agents, seconds, steer, walls = []) {
  return playOut(new Arena({ walls }), agents, seconds, separate, () => {
    expect(closest(agents)).toBeGreaterThan(0.8 - 1e-9);
    return agents.map(steer).every(Boolean) ? "done" : [];
  });
}

describe("a separated crowd", () => {
  it("has true survival and the same bits on both backends, and is never less safe", () => {
    const random = seededRandom(2);
    const agents = Array.from({ length: 600 }, () => randomAgent(random, random(0, 45), random(0, 45)));
    const threats = agents.slice(0, 250).map((agent) => threatNear(random, agent));
    const [apart, alone] = [separate, {}].map((options) => dodgeBoth(agents, threats, options));
    for (const [i, move] of apart.entries()) expectTrue(agents[i], move, threats);
    const hits = (moves) => moves.filter(({ survival }) => survival < Infinity).length;
    expect(hits(apart)).toBeLessThanOrEqual(hits(alone) + 1);
  });

  it("does not depend on the order of its rows", () => {
    const random = seededRandom(6);
    const agents = Array.from({ length: 300 }, () => randomAgent(random, random(0, 30), random(0, 30)));
    expect(dodgeBoth(agents.toReversed(), [], separate).toReversed()).toEqual(dodgeBoth(agents, [], separate));
  });

  it("leaves alone those who stand close or walk abreast", () => {
    expect(dodgeBoth([walker(0, 0), walker(0.81, 0)], [], separate)).toMatchObject([STANDING, STANDING]);
    const abreast = [walker(0, 0), walker(0, 0.9)].map((agent) => ({ ...agent, vx: 3, preferredVx: 3 }));
    expect(dodgeBoth(abreast, [], separate)).toMatchObject([
      { vx: 3, vy: 0 },
      { vx: 3, vy: 0 },
    ]);
  });

  it("takes a jostle before a hit", () => {
    const [agent, inTheWay] = [walker(0, 0), { ...walker(0.85, 0), maxSpeed: 0 }];
    const [move] = dodgeBoth([agent, inTheWay], [{ x: -1, y: 0, radius: 2, start: 0.5 }], separate, {
      bounds: [-0.4, -0.4, 9, 0.4],
    });
    expect(move).toMatchObject({ vx: 5, survival: Infinity });
  });

  it("passes head-on on a fixed side", () => {
    const pair = [walker(-4, 0), walker(4, 0)];
    const { time } = walk(pair, 5, (agent, k) => {
      if (Math.abs(agent.x) < 0.2) expect(Math.sign(agent.y)).toBe(k ? 1 : -1);
      return headFor(agent, k ? -4 : 4, 0) < 0.2;
    });
    expect(time).toBeLessThan(4);
  });

  it.each([4, 20, 40])("of %d crosses a ring", (count) => {
    const places = Array.from({ length: count }, (_, k) =>
      [Math.cos, Math.sin].map((f) => 7 * f((2 * Math.PI * k) / count)),
    );
    const agents = places.map(([x, y]) => walker(x, y));
    expect(walk(agents, 25, (agent, k) => headFor(agent, -places[k][0], -places[k][1]) < 0.5).time).toBeLessThan(20);
  });

  it.each([
    [25, 0, 1.2],
    [1, 1, 1],
    [10, 10, 1.2],
    [20, 15, 2.4],
  ])("of %d one way and %d the other gets through a doorway %d wide", (east, west, width) => {
    const agents = [...block(east, -3, -1), ...block(west, 3, 1)];
    const steer = (agent, k) => {
      const way = k < east ? 1 : -1;
      if (agent.x * way < 0) headFor(agent, 0.4 * way, 0);
      else headFor(agent, agent.x + 5 * way, 1.1 * agent.y);
      return agent.x * way > 2;
    };
    const { time, reversalRate } = walk(agents, 40, steer, [0, -30, 0, -width / 2, 0, width / 2, 0, 30]);
    expect(time).toBeLessThan(30);
    expect(reversalRate).toBeLessThan(0.3);
  });

  it("goes round one that cannot move", () => {
    const agents = [walker(-3, 0), { ...walker(0, 0), maxSpeed: 0 }];
    expect(walk(agents, 5, (agent, k) => k === 1 || headFor(agent, 3, 0) < 0.2).time).toBeLessThan(4);
  });

  it("drifts apart from one spot, and comes to rest", () => {
    const agents = Array.from({ length: 30 }, () => walker(1, 1));
    playOut(new Arena(), agents, 6, separate, () => []);
    expect(closest(agents)).toBeGreaterThan(0.79);
    expect(Math.max(...agents.map(({ vx, vy }) => Math.hypot(vx, vy)))).toBeLessThan(0.1);
  });

  it("shares out the refuges from a blast", () => {
    const agents = block(10, 0, 1);
    const blast = (time) => ({ x: -1, y: 0, radius: 3, start: Math.max(0, 1.2 - time) });
    playOut(new Arena(), agents, 1.2, separate, (time) => [blast(time)]);
    expect(Math.min(...agents.map(({ x, y }) => Math.hypot(x + 1, y)))).toBeGreaterThan(3.4);
    expect(closest(agents)).toBeGreaterThan(0.75);
  });
});
