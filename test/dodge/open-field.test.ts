import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena } from "../../src/index.ts";
import { survivalOf } from "../oracles/contact.ts";
import { BACKENDS } from "../support/backends.ts";
import { ambush, dodgeOne, expectTrue, STANDING } from "./support.ts";

const forAmbushes = (check, numRuns = 250) =>
  fc.assert(
    fc.property(fc.noBias(fc.integer()), (seed) => {
      const random = seededRandom(seed);
      check(ambush(random), random);
    }),
    { seed: 11, numRuns },
  );

function bestByBruteForce(agent, threats) {
  let best = survivalOf(agent, STANDING, threats, 1);
  for (let degrees = 0; degrees < 360 && best > 0 && best < Infinity; degrees += 8) {
    const [vx, vy] = [Math.cos, Math.sin].map((f) => agent.maxSpeed * f((degrees * Math.PI) / 180));
    for (let k = 1; k <= 12; k++) best = Math.max(best, survivalOf(agent, { vx, vy, duration: k / 12 }, threats, 1));
  }
  return best;
}

function expectAlike(move, other, scale = 1, digits = 6) {
  for (const key of ["vx", "vy"]) expect(move[key] / scale).toBeCloseTo(other[key], digits);
  for (const key of ["duration", "survival"]) expect(move[key]).toBeCloseTo(other[key], digits);
}

/** Checks that a changed scene's move, by `moveIn`, is that of the scene itself; and that many of those are dodges. */
function expectUnchanged(moveIn, { scale = 1, digits = 6, runs = 250 } = {}) {
  let dodges = 0;
  forAmbushes((scene) => {
    const move = dodgeOne(scene.agent, scene.threats);
    expectAlike(moveIn(scene), move, scale, digits);
    dodges += Number(move.duration > 0 && move.vx !== scene.agent.preferredVx);
  }, runs);
  expect(dodges).toBeGreaterThan(runs / 5);
}

const transformed = ({ agent, threats }, change) => [change(agent), threats.map(change)];
const mapFields = (row, keys, change) => ({
  ...row,
  ...Object.fromEntries(keys.filter((key) => key in row).map((key) => [key, change(row[key])])),
});

describe("one decision", () => {
  it("is legal and true for any horizon, step and margin", () => {
    forAmbushes(({ agent, threats }, random) => {
      const options = { horizon: random(0.05, 2), step: random(0.01, 0.3), margin: random() < 0.5 ? 0 : random(0, 1) };
      expectTrue(agent, dodgeOne(agent, threats, options), threats, options);
    }, 600);
  });

  it("finds the escapes that brute force finds, and else lasts as long", () => {
    const tally = { escapable: 0, escaped: 0, doomed: 0, share: 0 };
    forAmbushes(({ agent, threats }) => {
      const [best, { survival }] = [bestByBruteForce(agent, threats), dodgeOne(agent, threats)];
      if (best === Infinity) {
        tally.escapable++;
        tally.escaped += Number(survival === Infinity);
      } else if (best > 0) {
        tally.doomed++;
        tally.share += Math.min(1, survival / best);
      }
    }, 400);
    expect(tally.doomed).toBeGreaterThan(10);
    expect(tally.escaped / tally.escapable).toBeGreaterThan(0.99);
    expect(tally.share / tally.doomed).toBeGreaterThan(0.98);
  });

  it("keeps a wish that is safe with the margin", () => {
    let safe = 0;
    forAmbushes(({ agent, threats }) => {
      const wish = { vx: agent.preferredVx + 0, vy: agent.preferredVy + 0 };
      if (survivalOf(agent, { ...wish, duration: 1 }, threats, 1, 0.2) < Infinity) return;
      safe++;
      expect(dodgeOne(agent, threats, { margin: 0.2 })).toMatchObject({ ...wish, survival: Infinity });
    });
    expect(safe).toBeGreaterThan(10);
  });

  it.each([2 ** -70, 1e-3, 1e4, 2 ** 70])("is the same at scale %d", (scale) => {
    const lengths = ["x", "y", "vx", "vy", "radius", "maxSpeed", "preferredVx", "preferredVy"];
    const scaled = (row) => mapFields(row, lengths, (value) => value * scale);
    expectUnchanged((scene) => dodgeOne(...transformed(scene, scaled)), { scale });
  });

  it("is the same far from the origin", () => {
    const moved = (row) => ({ ...row, x: row.x + 3e6, y: row.y - 7e6 });
    expectUnchanged((scene) => dodgeOne(...transformed(scene, moved)), { digits: 4 });
  });

  it("mirrors with the scene", () => {
    const mirrored = (row) => mapFields(row, ["y", "vy", "preferredVy"], (value) => -value);
    expectUnchanged((scene) => mirrored(dodgeOne(...transformed(scene, mirrored))), { runs: 600 });
  });

  it("does not depend on the order of the threats", () => {
    expectUnchanged(({ agent, threats }) => dodgeOne(agent, threats.toReversed()), { digits: 300 });
  });
});

describe("worked cases", () => {
  const agent = { x: 0, y: 0, radius: 1, maxSpeed: 4 };
  const rooted = { ...agent, maxSpeed: 0 };

  it("counts a graze, a last instant and a point on a point as contact", () => {
    expect(dodgeOne(rooted, [{ x: -4, y: 1, vx: 8 }]).survival).toBe(0.5);
    expect(dodgeOne(rooted, [{ x: -9, y: 0, vx: 8 }]).survival).toBe(1);
    expect(dodgeOne(rooted, [{ x: 0, y: 0, start: 0.25, end: 0.25 }]).survival).toBe(0.25);
    expect(dodgeOne({ ...rooted, radius: 0 }, [{ x: 0, y: 0 }]).survival).toBe(0);
  });

  it("ignores what is over, not yet due, or on its side", () => {
    const harmless = [{ start: -2, end: -1 }, { start: 1.5 }, { start: 0.6, end: 0.5 }, { team: 2 ** 40 }];
    const threats = harmless.map((threat) => ({ x: 0, y: 0, radius: 5, ...threat }));
    expect(dodgeOne({ ...agent, team: 2 ** 40 }, threats)).toEqual({ ...STANDING, survival: Infinity });
    expect(dodgeOne({ ...agent, team: 2 ** 40 + 1 }, threats).survival).toBe(0);
    expect(dodgeOne({ ...rooted, team: -2 }, [{ x: 0, y: 0, team: -2 }]).survival).toBe(0);
  });

  it("steps out of a shot's line on the side that it is on", () => {
    expect(dodgeOne(agent, [{ x: -12, y: 0.3, vx: 20 }])).toMatchObject({ vx: 0, vy: -4, survival: Infinity });
  });

  it("walks on and stops short of a shot that crosses its way", () => {
    const move = dodgeOne({ ...agent, vx: 4, preferredVx: 4 }, [{ x: 3, y: -15, vy: 20 }], { margin: 0 });
    expect(move).toMatchObject({ vx: 4, vy: 0, survival: Infinity });
    expect(move.duration).toBeCloseTo((1 / 60 + 0.5) / 2, 12);
  });

  it("leaves a threat that it is in by the short way, unless another lies there", () => {
    const pool = { x: 0, y: 0.5, radius: 2 };
    const mine = { x: 0, y: -2.5, radius: 0.2 };
    expect(dodgeOne(agent, [pool])).toMatchObject({ vx: 0, vy: -4, survival: 0 });
    const move = dodgeOne(agent, [pool, mine]);
    expect(survivalOf(agent, move, [mine], 1)).toBe(Infinity);
    expect(Math.hypot(move.vx * move.duration, move.vy * move.duration - 0.5)).toBeGreaterThan(3);
  });

  it("gives a paused game the moves that it would go on with", () => {
    const threats = [{ x: -12, y: 0.3, vx: 20 }];
    expect(dodgeOne(agent, threats, { step: 0 })).toEqual(dodgeOne(agent, threats));
    expect(dodgeOne(agent, threats, { step: 5e-324 }, { walls: [-1, -9, -1, -1] }).survival).toBe(Infinity);
  });

  it.each([1e6, 1e10, 1e50])("is not moved by a horizon of %d, nor let through a wall", (horizon) => {
    const setting = { walls: [3, -9, 3, 9], bounds: [-5, -20, 20, 20] };
    expect(dodgeOne(agent, [], { horizon }, setting)).toEqual({ ...STANDING, survival: Infinity });
    expect(dodgeOne({ ...agent, preferredVx: 4 }, [], { horizon }, setting)).toMatchObject({ vx: 4, duration: 0.5 });
  });

  it("keeps what clearance it has when it starts inside the margin", () => {
    const post = { x: 1.2, y: 0 };
    const move = dodgeOne({ ...agent, preferredVx: 3, preferredVy: 1 }, [post], { margin: 0.5 });
    expect(survivalOf(agent, move, [post], 1, 0.19)).toBe(Infinity);
    expect(move.vy).toBeGreaterThan(1);
  });
});

describe.each(BACKENDS)("refusals on %s", (backend) => {
  const arena = new Arena({ backend });
  const agents = [{ x: 0, y: 0, radius: 1, maxSpeed: 1, preferredVx: 1 }];

  it.each([
    [{ horizon: 0 }, /options\.horizon .* not 0/],
    [{ horizon: Infinity }, /options\.horizon .* not Infinity/],
    [{ step: -1 }, /options\.step .* not -1/],
    [{ margin: NaN }, /options\.margin .* not NaN/],
    [{ separate: 1 }, /options\.separate .* not 1/],
    [{ seperate: true }, /options\.seperate is not an option/],
  ])("names the option in %j", (options, message) => {
    expect(() => arena.dodge(agents, [], options)).toThrow(message);
    expect(arena.dodge(agents, [], { horizon: undefined }).vx[0]).toBe(1);
  });

  it("names bad bounds and backends", () => {
    expect(() => new Arena({ backend, bounds: [0, 0, 1] })).toThrow(/bounds .* not 3 numbers/);
    expect(() => new Arena({ backend, bounds: [0, 2, 1, 1] })).toThrow(/inside out/);
    expect(() => new Arena({ backend, bounds: [0, NaN, 1, 1] })).toThrow(/bounds\[1\] .* not NaN/);
    expect(() => new Arena({ backend: "gpu" })).toThrow(/options\.backend .* not "gpu"/);
  });
});
