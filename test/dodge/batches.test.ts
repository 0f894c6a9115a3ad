// The broad phase must hand every agent all of its threats, however the crowd and the fire are laid out.
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { STEP, Storm } from "../../examples/scenes/storm.ts";
import { Arena } from "../../src/index.ts";
import { survivalOf } from "../oracles/contact.ts";
import { BACKENDS, rowOf } from "../support/backends.ts";
import { dodgeBoth, expectTrue, randomAgent, threatNear } from "./support.ts";

const LAYOUTS = {
  even: (random) => [random(0, 90), random(0, 90)],
  "a line": (random) => [random(0, 900), 5],
  "one spot": () => [3, 4],
  "far clusters": (random, k) => [(k % 3) * 1e6 + random(0, 50), (k % 2) * -1e5 + random(0, 30)],
  "every order of magnitude": (random, k) => [1.04 ** k, random(0, 9)],
};

const TWISTS = {
  nothing: () => {},
  "a few agents of great speed or size": (agents) => {
    for (const agent of agents.slice(0, 4)) agent.maxSpeed = 1e4;
    agents[5].radius = 40;
  },
  "hitscan shots and huge blasts": (_, threats) => {
    for (const threat of threats.slice(0, 150)) {
      const [vx, vy] = [threat.vx * 1e4, threat.vy * 1e4];
      Object.assign(threat, { x: threat.x - vx / 2, y: threat.y - vy / 2, vx, vy, start: 0 });
    }
    threats.push({ x: 0, y: -1e6, radius: 1e6 + 6, start: 0.9 });
  },
};

describe.each(Object.keys(LAYOUTS))("a crowd laid out as %s", (layout) => {
  it.each(Object.keys(TWISTS))("with %s gets the moves that its agents would get alone", (twist) => {
    const random = seededRandom(5);
    const agents = Array.from({ length: 400 }, (_, k) => randomAgent(random, ...LAYOUTS[layout](random, k)));
    const threats = agents.map((agent) => threatNear(random, agent, layout === "one spot" ? 30 : 3));
    TWISTS[twist](agents, threats);
    const moves = dodgeBoth(agents, threats);
    const alone = new Arena();
    for (let i = 0; i < agents.length; i += i < 8 ? 1 : 3) {
      expect(moves[i]).toEqual(rowOf(alone.dodge([agents[i]], threats), 0));
      expectTrue(agents[i], moves[i], threats, {}, 1e-7);
    }
  });
});

// Below 1e-50 products underflow: moves are still finite, but no longer exact, and the backends may differ.
it.each([1e-50, 5e-324])("gives finite moves for values from %d to the greatest allowed", (least) => {
  const random = seededRandom(3);
  const size = () => [0, least, least * 1e20, 1e-9, 1, 3, 1e20, 1e50][Math.floor(random(0, 8))];
  const signed = () => (random() < 0.5 ? -size() : size());
  const rows = (count, sizes, signs) =>
    Array.from({ length: count }, () =>
      Object.fromEntries([...sizes.map((key) => [key, size()]), ...signs.map((key) => [key, signed()])]),
    );
  let moving = 0;
  for (let round = 0; round < 150; round++) {
    const agents = rows(
      round % 3 ? 4 : 60,
      ["radius", "maxSpeed"],
      ["x", "y", "vx", "vy", "preferredVx", "preferredVy"],
    );
    const threats = rows(round % 2 ? 2 : 20, ["radius"], ["x", "y", "vx", "vy"]);
    const setting =
      round % 4 ? {} : { bounds: [-size(), -size(), size(), size()], walls: Array.from({ length: 12 }, signed) };
    const options = { separate: round % 5 < 2 };
    const results = BACKENDS.map((backend) => new Arena({ ...setting, backend }).dodge(agents, threats, options));
    if (least === 1e-50) expect(results[1]).toEqual(results[0]);
    for (const { vx, vy, duration, survival } of results) {
      expect([...vx, ...vy, ...duration].every(Number.isFinite) && survival.every((time) => time >= 0)).toBe(true);
      moving += duration.filter((time) => time > 0).length;
    }
  }
  expect(moving).toBeGreaterThan(1000);
});

describe.each(BACKENDS)("on %s", (backend) => {
  it("moves only the listed rows, into the input's own f32 columns", () => {
    const agents = { x: [NaN, 0, 9], y: 0, radius: 1, maxSpeed: 2, preferredVx: 1, rows: [2, 1], count: 3 };
    const [vx, vy] = [Float32Array.of(7, 7, 7, 7), Float32Array.of(7, 7, 7, 7)];
    const moves = new Arena({ backend }).dodge({ ...agents, vx, vy }, [], {}, { vx, vy });
    expect([...vx]).toEqual([7, 1, 1, 7]);
    expect([...moves.duration]).toEqual([0, 1, 1]);
    expect([...moves.survival]).toEqual([Infinity, Infinity, Infinity]);
  });

  it("brings a crowd through a storm untouched, on course and without dithering", () => {
    const storm = new Storm(60, 500, 2);
    const arena = new Arena({ bounds: storm.bounds, backend });
    const tally = { hits: 0, progress: 0, reversals: 0, frames: 0 };
    for (let frame = 0; frame < 300; frame++) {
      const moves = arena.dodge(storm.agents, storm.threats);
      const threats = Array.from(storm.threats.x, (_, j) => ({
        ...rowOf(storm.threats, j),
        radius: storm.threats.radius,
      }));
      // The first second lets those who start in harm's way get out of it.
      for (let i = 0; i < 60 && frame >= 60; i++) {
        const [agent, move] = [{ ...rowOf(storm.agents, i), radius: storm.agents.radius }, rowOf(moves, i)];
        const close = threats.filter(({ x, y }) => Math.abs(x - agent.x) < 2 && Math.abs(y - agent.y) < 2);
        tally.hits += Number(survivalOf(agent, move, close, STEP) < Infinity);
        tally.progress += (move.vx * agent.preferredVx + move.vy * agent.preferredVy) / 9;
        tally.reversals += Number(move.vx * agent.vx + move.vy * agent.vy < -0.25);
        tally.frames++;
      }
      storm.advance(moves);
    }
    expect(tally.hits).toBe(0);
    expect(tally.progress / tally.frames).toBeGreaterThan(0.9);
    expect(tally.reversals / (tally.frames * STEP)).toBeLessThan(0.3);
  });
});
