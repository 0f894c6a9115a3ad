import { describe, expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena, findContacts } from "../../src/index.ts";
import { BODIES, bodyOf, brokenRule, isTrueOf, legsOf, volley } from "../oracles/motion.ts";
import { BACKENDS, rowOf, toColumns } from "../support/backends.ts";

const [wasm, js] = BACKENDS.map((backend) => new Arena({ backend }));
const KINDS = [...Object.keys(BODIES), "weightless"];
const PAD = [0, 0, 1, 0, 1, 1, 0, 1, -1, 1, -1, 0, -1, -1, 0, -1, 1, -1];
const INERTIA = { inertia: true };

function anyBody(random, kind) {
  const [headingX, headingY, pace] = [random(-2, 2), random(-2, 2), random(-1, 2.5)];
  const wish = { preferredVx: random(-4, 4), preferredVy: random(-4, 4) };
  return bodyOf(kind, { headingX, headingY, vx: pace * headingX, vy: pace * headingY, ...wish });
}

test.each(KINDS)("%s: moves are legal, survivals true, and the backends agree", (kind) => {
  const random = seededRandom(1);
  const outcomes = { safe: 0, hit: 0 };
  for (let round = 0; round < 60; round++) {
    const [body, threats, step] = [
      anyBody(random, kind),
      volley(random, round >> 1, 3),
      [1 / 60, 0.07, 0.3][round % 3],
    ];
    const { routes, ...moves } = wasm.dodge([body], threats, { inertia: true, step, trace: true });
    const move = rowOf(moves, 0);
    expect(js.dodge([body], threats, { inertia: true, step })).toEqual(moves);
    expect(brokenRule(body, move, step)).toBeUndefined();
    expect(isTrueOf(move.survival, routes[0], body.radius, threats)).toBe(true);
    expect(move.duration).toBe(move.vx || move.vy ? step : 0);
    const legs = legsOf(routes[0]);
    expect(Math.hypot(legs[0].vx - move.vx, legs[0].vy - move.vy)).toBeLessThan(1e-9);
    for (const [k, leg] of legs.entries()) {
      if (leg.start >= 1) continue;
      expect(leg.start / step).toBeCloseTo(Math.round(leg.start / step), 7);
      if (kind === "walker" && k > 0) expect(brokenRule({ ...body, ...legs[k - 1] }, leg, step)).toBeUndefined();
    }
    outcomes[move.survival < Infinity ? "hit" : "safe"]++;
  }
  expect(outcomes.safe).toBeGreaterThan(10);
  expect(outcomes.hit).toBeGreaterThan(0);
});

test.each(KINDS)("%s: survival and damage among hazards are those of the route's legs", (kind) => {
  const random = seededRandom(2);
  const walls = [3, -9, 3, 9];
  const [arena, twin] = BACKENDS.map((backend) => new Arena({ walls, backend }));
  let hurt = 0;
  for (let round = 0; round < 20; round++) {
    const body = anyBody(random, kind);
    const some = (count, more) => volley(random, count, 2).map((row, k) => ({ ...row, damage: 1 + k, ...more() }));
    const hazards = {
      shots: some(8, () => ({ bounces: 1 })),
      beams: some(2, () => ({ dx: random(-6, 6), dy: random(-6, 6), spin: random(-2, 2) })),
      blasts: some(2, () => ({ growth: random(0, 4) })),
    };
    const { routes, ...moves } = arena.dodge([body], hazards, { inertia: true, trace: true });
    expect(twin.dodge([body], hazards, INERTIA)).toEqual(moves);
    const [narrow, wide] = [0.98, 1.02].map((share) => {
      const legs = legsOf(routes[0]).map((leg) => ({ ...leg, radius: share * body.radius }));
      const { count, kind, threat, time } = findContacts(arena, legs, hazards, { horizon: 1, first: "threat" });
      const damages = Array.from({ length: count }, (_, k) => Object.values(hazards)[kind[k]][threat[k]].damage);
      return { survival: Math.min(...time.subarray(0, count)), damage: damages.reduce((sum, each) => sum + each, 0) };
    });
    expect(moves.survival[0] >= wide.survival && moves.survival[0] <= narrow.survival).toBe(true);
    expect(moves.damage[0] >= narrow.damage && moves.damage[0] <= wide.damage).toBe(true);
    hurt += +(moves.damage[0] > 0);
  }
  expect(hurt).toBeGreaterThan(0);
});

test.each(Object.keys(BODIES))("%s: escapes among hazards just the shots that it does in a plain table", (kind) => {
  const random = seededRandom(3);
  const outcomes = { safe: 0, hit: 0 };
  for (let round = 0; round < 150; round++) {
    const body = anyBody(random, kind);
    // It passes near where the body would be, and soon.
    const [time, vx, vy] = [random(0.1, 0.5), random(-15, 15), random(-15, 15)];
    const [x, y] = [body.vx - vx, body.vy - vy].map((speed) => speed * time + random(-0.5, 0.5));
    const shots = [{ x: body.x + x, y: body.y + y, vx, vy, radius: 0.2 }];
    const [plain, shaped] = [shots, { shots }].map((threats) => wasm.dodge([body], threats, INERTIA).survival[0]);
    if (plain === Infinity) expect(shaped).toBe(Infinity);
    else expect(shaped).toBeGreaterThanOrEqual(0.9 * plain);
    outcomes[plain < Infinity ? "hit" : "safe"]++;
  }
  expect(Math.min(outcomes.safe, outcomes.hit)).toBeGreaterThan(10);
});

test("with no safe plan, a body takes the least damage", () => {
  const beams = [-1, 1].map((side) => ({
    x: 4 * side,
    y: -50,
    dx: 0,
    dy: 100,
    width: 8,
    start: 0.9,
    damage: 3 + side,
  }));
  const moves = wasm.dodge([bodyOf("walker", { preferredVx: 2 })], { beams }, INERTIA);
  expect([moves.damage[0], Math.sign(moves.vx[0])]).toEqual([2, -1]);
});

test("a body that is in a fire leaves by the near side", () => {
  const moves = wasm.dodge([bodyOf("walker")], [{ x: 0, y: 2, radius: 9 }], INERTIA);
  expect(moves.survival[0]).toBe(0);
  expect(moves.vy[0]).toBeCloseTo(-12 / 60, 3);
});

test("a weightless row moves as it does without inertia", () => {
  const random = seededRandom(3);
  for (let round = 0; round < 40; round++) {
    const [body, threats] = [anyBody(random, "weightless"), volley(random, round, 3)];
    const [{ vx, vy }, plain] = [INERTIA, {}].map((options) => wasm.dodge([body], threats, options));
    expect([vx, vy]).toEqual([plain.vx, plain.vy]);
  }
});

test.each(Object.keys(BODIES))("%s: a paused game changes nothing, and a tiny step next to nothing", (kind) => {
  const body = bodyOf(kind, { vx: 3, preferredVy: 4 });
  const threats = [{ x: 8, y: 0, vx: -10, radius: 0.3 }];
  const move = rowOf(wasm.dodge([body], threats, { inertia: true, step: 0 }), 0);
  expect(move).toMatchObject({ vx: 3, vy: 0, headingX: kind === "walker" ? 0 : 1, headingY: 0, duration: 0 });
  const { routes, ...moves } = wasm.dodge([body], threats, { inertia: true, step: 1e-6, trace: true });
  expect(brokenRule(body, rowOf(moves, 0), 1e-6)).toBeUndefined();
  expect(isTrueOf(moves.survival[0], routes[0], body.radius, threats)).toBe(true);
});

test("a body that cannot accelerate or turn goes straight on", () => {
  const bodies = [{ maxAccel: 0 }, { maxAccel: 0, turnRate: 0 }].map((more) => bodyOf("walker", { vx: 3, ...more }));
  const moves = wasm.dodge(bodies, [{ x: 2, y: 0, radius: 0.1 }], INERTIA);
  for (const k of [0, 1]) {
    expect([moves.vx[k], moves.vy[k], moves.survival[k]]).toEqual([3, 0, 0.5].map((value) => expect.closeTo(value, 9)));
  }
});

describe("choices", () => {
  test.each([false, true])("with inertia %s, a move heads for the pair that it names", (inertia) => {
    const random = seededRandom(4);
    const chosen = new Set();
    for (let round = 0; round < 60; round++) {
      const [body, threats] = [anyBody(random, "walker"), volley(random, round, 3)];
      const { routes, ...moves } = wasm.dodge([body], threats, { inertia, choices: PAD, trace: true });
      const { vx, vy, choice, survival } = rowOf(moves, 0);
      const [gapX, gapY] = [4 * PAD[2 * choice] - body.vx, 4 * PAD[2 * choice + 1] - body.vy];
      const share = inertia ? Math.min(1, 0.2 / Math.hypot(gapX, gapY)) : 1;
      expect(Math.hypot(body.vx + share * gapX - vx, body.vy + share * gapY - vy)).toBeLessThan(1e-9);
      expect(isTrueOf(survival, routes[0], body.radius, threats)).toBe(true);
      expect(js.dodge([body], threats, { inertia, choices: PAD })).toEqual(moves);
      chosen.add(choice);
    }
    expect(chosen.size).toBe(9);
  });

  test("an agent at peace takes the pair nearest its preferred velocity, however fast that is", () => {
    const agents = { x: 0, y: 0, radius: 1, maxSpeed: 4, preferredVx: [1, 3, 40, -3], preferredVy: [1, 1, 12, -2.1] };
    expect([...wasm.dodge(agents, [], { choices: PAD }).choice]).toEqual([0, 1, 2, 6]);
  });
});

test("routes follow the caller's rows, and unlisted rows get blanks", () => {
  const agents = { ...toColumns([0, 5, 9].map((x) => bodyOf("walker", { x, preferredVy: 4 }))), rows: [2, 0] };
  const out = {};
  const moves = wasm.dodge(agents, [], { inertia: true, choices: PAD, trace: true }, out);
  expect(moves).toBe(out);
  expect(moves.routes.map(({ x }) => x[0])).toEqual([0, undefined, 9]);
  expect([...moves.choice]).toEqual([3, -1, 3]);
  expect(Object.keys(moves)).not.toContain("count");
});

test("a weightless agent's route is its run, in a crowd too", () => {
  const random = seededRandom(5);
  const agents = Array.from({ length: 200 }, (_, k) => ({ ...anyBody(random, ""), x: k % 20, y: k / 20 }));
  const threats = volley(random, 100, 20);
  for (const arena of [wasm, js]) {
    const { routes, ...moves } = arena.dodge(agents, threats, { trace: true });
    expect(moves).toEqual(arena.dodge(agents, threats));
    expect(routes.map(({ x }) => x.at(-1))).toEqual(agents.map(({ x }, k) => x + moves.vx[k] * moves.duration[k]));
  }
  expect(wasm.dodge([], threats, { trace: true }).routes).toEqual([]);
});

test.each([
  [{ headingX: 0 }, {}, /agents\[0\]\.headingX must be a direction/],
  [{ minSpeed: 5 }, {}, /agents\[0\]\.minSpeed must be at most its maxSpeed, not 5/],
  [{ drift: 0.5 }, {}, /agents\[0\]\.drift must be 0 or 1, not 0.5/],
  [{}, { choices: PAD }, /agents\[0\]\.turnRate must be Infinity with options.choices/],
  [{}, { choices: [1, 0, 0, 1] }, /choices must include the pair 0, 0/],
  [{}, { choices: new Float64Array(514) }, /choices must be up to 256 x, y pairs/],
])("%j with %j is refused", (fields, options, message) => {
  expect(() => wasm.dodge([bodyOf("tank", fields)], [], { inertia: true, ...options })).toThrow(message);
});
