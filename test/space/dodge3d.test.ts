import { expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { dodge3d } from "../../src/index.ts";
import { advance, brokenRule, isTrueOf, legsOf, volley } from "../oracles/motion.ts";
import { rowOf, toColumns } from "../support/backends.ts";

const STEP = 1 / 60;
const WEIGHTS = [Infinity, 10];
const sphere = (more) => ({ x: 0, y: 0, z: 0, vx: 0, vy: 0, vz: 0, radius: 0.4, maxSpeed: 4, ...more });
const anyOf = (random, size, ...keys) => Object.fromEntries(keys.map((key) => [key, random(-size, size)]));
const anySphere = (random, more) =>
  sphere({ ...anyOf(random, 3, "vx", "vy", "vz", "preferredVx", "preferredVy", "preferredVz"), ...more });

test.each(WEIGHTS)("maxAccel %d: every step is legal, survivals are true, and the backends agree", (maxAccel) => {
  const random = seededRandom(1);
  let safe = 0;
  for (let round = 0; round < 60; round++) {
    const [agent, threats] = [anySphere(random, { maxAccel }), volley(random, round, 2, "xyz")];
    const options = { step: [STEP, 0.07][round % 2], bounds: round % 3 ? undefined : [-3, -3, -Infinity, 3, 3, 2] };
    const { routes, ...moves } = dodge3d([agent], threats, { ...options, trace: true, backend: "wasm" });
    expect(dodge3d([agent], threats, { ...options, backend: "js" })).toEqual(moves);
    expect(isTrueOf(moves.survival[0], routes[0], agent.radius, threats)).toBe(true);
    const legs = legsOf(routes[0]).slice(0, -1);
    expect(legs[0].vz).toBeCloseTo(moves.vz[0], 9);
    expect(legs.filter((leg, k) => brokenRule({ ...agent, ...legs[k - 1] }, leg, options.step))).toEqual([]);
    safe += +(moves.survival[0] === Infinity);
  }
  expect(safe).toBeGreaterThan(25);
  expect(safe).toBeLessThan(60);
});

test("spheres that share a call move as they do alone", () => {
  const random = seededRandom(2);
  const agents = Array.from({ length: 300 }, (_, k) => {
    return anySphere(random, { ...anyOf(random, 20, "x", "y", "z"), maxAccel: WEIGHTS[k % 2], team: k % 3 });
  });
  const threats = volley(random, 3000, 22, "xyz").map((shot, k) => ({ ...shot, vz: k % 7 ? shot.vz : 0, team: k % 4 }));
  const columns = toColumns(threats);
  const all = dodge3d(agents, threats, { trace: true });
  const alone = agents.map((agent) => rowOf(dodge3d([agent], columns, { trace: true }), 0));
  expect(agents.map((_, k) => rowOf(all, k))).toEqual(alone);
  const peaceful = dodge3d(agents, []);
  expect(all.vx.filter((vx, k) => vx !== peaceful.vx[k]).length).toBeGreaterThan(30);
});

function fly(agent, threats, options, seconds, watch = () => {}) {
  for (let time = 0; time < seconds; time += STEP) {
    advance(agent, rowOf(dodge3d([agent], threats, options), 0), STEP);
    watch();
  }
  return agent;
}

test.each(WEIGHTS)(
  "maxAccel %d: it slides along the bounds into their corner, and comes back from outside",
  (maxAccel) => {
    const options = { bounds: [-1, -1, -1, 1, 2, 3], horizon: 0.05 };
    const agent = sphere({ maxAccel, preferredVx: 2, preferredVy: 2, preferredVz: 2 });
    fly(agent, [], options, 3, () => expect(Math.max(agent.x - 0.6, agent.y - 1.6, agent.z - 2.6)).toBeLessThan(1e-9));
    expect([agent.x, agent.y, agent.z]).toEqual([0.6, 1.6, 2.6].map((end) => expect.closeTo(end, 1)));
    expect(fly(sphere({ maxAccel, z: 5 }), [], options, 3).z).toBeLessThan(2.601);
  },
);

test.each(WEIGHTS)("maxAccel %d: it goes round a fire that stays, and out of one by the near side", (maxAccel) => {
  const agent = sphere({ maxAccel, preferredVz: 3 });
  fly(agent, [{ x: 0, y: 0, z: 6, radius: 2 }], {}, 4, () => {
    expect(Math.hypot(agent.x, agent.y, agent.z - 6)).toBeGreaterThan(2.4);
  });
  expect(agent.z).toBeGreaterThan(9);
  expect(fly(sphere({ maxAccel }), [{ x: 0, y: 0, z: 3, radius: 8 }], {}, 1.7).z).toBeLessThan(-5.4);
});

test("a paused game leaves a heavy sphere's velocity alone", () => {
  const move = rowOf(dodge3d([sphere({ maxAccel: 10, vz: 2, preferredVx: 4 })], [], { step: 0 }), 0);
  expect(move).toEqual({ vx: 0, vy: 0, vz: 2, duration: 0, survival: Infinity });
});

test("rows, out and bad bounds", () => {
  const out = { vz: new Float32Array(3) };
  const agents = { x: [0, 1, 2], y: 0, z: 0, radius: 1, maxSpeed: 2, preferredVz: 1, rows: [1] };
  expect(dodge3d(agents, [], { trace: true }, out).routes.map(({ z }) => z.at(-1))).toEqual([undefined, 1, undefined]);
  expect([...out.vz]).toEqual([0, 1, 0]);
  expect(() => dodge3d([], [], { bounds: [0, 0, 2, 1, 1, 1] })).toThrow(/minZ, maxX.*inside out/);
});
