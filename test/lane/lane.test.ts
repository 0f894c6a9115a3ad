import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Lane } from "../../src/index.ts";
import { candidatesOf, laneSurvival, reachOf, uncovered } from "../oracles/lane.ts";
import { BACKENDS, toColumns } from "../support/backends.ts";
import { laneScene } from "./scenes.ts";

const COURT = { width: 120, radius: 1, maxSpeed: 8, horizon: 2 };
const BALLS = { x: [10, 70, 100], vx: [-6, 0, 8], radius: 2 };
const close = (a, b) => a === b || Math.abs(a - b) < 1e-8;
const pairsOf = ({ from, to }) => [...from].map((left, k) => [left, to[k]]);

describe.each(BACKENDS)("on %s", (backend) => {
  const laneOf = (court) => new Lane({ ...COURT, ...court, backend });

  test("three balls leave three gaps, and the widest wins", () => {
    expect(pairsOf(laneOf().safeGaps(BALLS))).toEqual([
      [13, 67],
      [73, 97],
      [119, 120],
    ]);
    expect(laneOf().decide(45, BALLS)).toEqual({ target: 40, survival: Infinity, tier: "gap" });
  });

  test("windows, shadows and survival agree with brute force", () => {
    for (let seed = 0; seed < 150; seed++) {
      const { court, threats, x, random } = laneScene(seed);
      const lane = laneOf(court);
      const [{ enter, exit }, { from, to }] = [lane.dangerWindows(x, threats), lane.shadows(threats)];
      const sound = (threat, k) => {
        const hit = (at, among = threat) => laneSurvival(court, at, at, [among]);
        const since = (start) => {
          const age = start - threat.start;
          return hit(x, { ...threat, x: threat.x + threat.vx * age, y: threat.y + threat.vy * age, start }) < Infinity;
        };
        const window =
          close(enter[k], hit(x)) &&
          (enter[k] === Infinity ? exit[k] === Infinity : since(exit[k] - 1e-7) && !since(exit[k] + 1e-7));
        const probes = from[k] < Infinity ? [from[k], to[k]].flatMap((end) => [end - 1e-7, end + 1e-7]) : [threat.x, x];
        return window && probes.every((at) => hit(at) < Infinity === (at >= from[k] && at <= to[k]));
      };
      expect(threats.filter((threat, k) => !sound(threat, k))).toEqual([]);
      const target = random(0, 60);
      expect(close(lane.survival(x, target, threats), laneSurvival(court, x, target, threats))).toBe(true);
    }
  });

  test.each([
    ["even", (random) => random(0, 1e4)],
    ["nested", (random) => 1e4 * 10 ** random(-40, 0)],
    ["clumped", (random) => 1000 * Math.floor(random(0, 9)) + random(0, 1e-6)],
    ["repeated", (random) => Math.floor(random(0, 5))],
  ])("the sweep sorts %s shadows", (_, place) => {
    const random = seededRandom(5);
    const lane = laneOf({ width: 1e4, radius: 0 });
    for (const length of [0, 1, 24, 25, 26, 27, 130, 700]) {
      const x = Array.from({ length }, () => place(random));
      const threats = { x, radius: x.map((at) => at * 10 ** random(-14, -2)) };
      expect(pairsOf(lane.safeGaps(threats))).toEqual(uncovered(1e4, lane.shadows(threats)));
    }
  });

  test("the maximin is the nearest best of the whole grid, and decide takes the best offer", () => {
    const tiers = { gap: 0, maximin: 0 };
    for (let seed = 0; seed < 120; seed++) {
      const { court, threats, x } = laneScene(seed, seed % 4 ? 40 : 200);
      const lane = laneOf(court);
      const columns = threats.length > 0 ? toColumns(threats) : [];
      const weighed = candidatesOf(court, x).map((target) => ({ target, survival: lane.survival(x, target, columns) }));
      const best = { ...weighed.reduce((a, b) => (b.survival > a.survival ? b : a)), tier: "maximin" };
      expect(lane.maximin(x, threats)).toEqual(best);

      const [low, high] = reachOf(court, x);
      const [offer] = uncovered(court.width, lane.shadows(threats))
        .map(([from, to]) => ({ from, to, target: Math.min(high, Math.max(low, (from + to) / 2)) }))
        .filter(({ from, to, target }) => to - from >= 2 * court.radius && target > from && target < to)
        .filter(({ target }) => laneSurvival(court, x, target, threats) === Infinity)
        .map(({ from, to, target }) => ({ target, score: to - from - (0.5 * Math.abs(target - x)) / court.maxSpeed }))
        .sort((a, b) => b.score - a.score);
      const decision = lane.decide(x, threats);
      expect(decision).toEqual(offer ? { target: offer.target, survival: Infinity, tier: "gap" } : best);
      tiers[decision.tier]++;
    }
    expect(Math.min(tiers.gap, tiers.maximin)).toBeGreaterThan(25);
  });

  test("the maximin finds the one late blast among thousands", () => {
    const random = seededRandom(6);
    const x = Float64Array.from({ length: 5000 }, (_, k) => k / 50);
    const start = x.map((_, k) => (k === 3210 ? 1.9 : random(1, 1.8)));
    const lane = laneOf({ width: 99.98, radius: 0, maxSpeed: 100, grid: 1e-9 });
    expect(lane.maximin(50, { x, start, radius: 0.011 })).toMatchObject({
      target: expect.closeTo(64.191, 8),
      survival: 1.9,
    });
  });

  test.each([1e-9, 1e-30, 5e-324])("a grid of %d finds the true peak", (grid) => {
    const { target, survival } = laneOf({ grid }).maximin(52, { x: [40, 60], vx: [7, -6], radius: 2 });
    expect(survival).toBeCloseTo(14 / 13, 8);
    expect(target).toBeCloseTo(43 + 98 / 13, 8);
  });

  test("touching is contact", () => {
    expect(pairsOf(laneOf().shadows([{ x: 5, y: 3, vx: 2, radius: 2 }]))).toEqual([[5, 9]]);
    expect(laneOf().dangerWindows(7, [{ x: 5, y: 3, vx: 2, radius: 2 }])).toEqual({
      enter: Float64Array.of(1),
      exit: Float64Array.of(1),
    });
    expect(laneOf().survival(7, 7, [{ x: 7, start: 2 }])).toBe(2);
    expect(pairsOf(laneOf({ radius: 0 }).safeGaps([{ x: 7 }, { x: 0 }, { x: 120 }]))).toEqual([
      [0, 7],
      [7, 120],
    ]);
    expect(laneOf().decide(7, [{ x: 8 }])).toEqual({ target: 7, survival: 0, tier: "maximin" });
  });

  test("a threat that all but keeps to the lane casts its whole shadow", () => {
    for (const vy of [1e-20, -1e-200, 5e-324]) {
      expect(pairsOf(laneOf().shadows([{ x: 5, y: 3, vx: 2, vy, radius: 4 }]))).toEqual([[1, 13]]);
    }
  });

  test("threats that friction has all but stopped are as those that stand, within their lives", () => {
    const lane = laneOf();
    const answersAt = (speed) => {
      const threats = [
        { x: 51, y: 1, vx: -8 * speed, vy: 3 * speed, radius: 1, end: 1.5 },
        { x: 49, y: -1.5, vx: 8 * speed, vy: 3 * speed, radius: 1.5, start: -3 },
        { x: 60, y: 0, vx: speed, vy: -speed, radius: 2, start: 1, end: 1.25 },
        { x: 70, y: 0, vx: -speed, radius: 2, start: 1, end: 0.5 },
      ];
      const moves = [lane.survival(56, 60, threats), lane.decide(59, threats), lane.maximin(50, threats)];
      return { windows: lane.dangerWindows(50, threats), shadows: pairsOf(lane.shadows(threats)), moves };
    };
    const still = answersAt(0);
    expect(still.windows).toEqual({
      enter: Float64Array.of(0, 0, Infinity, Infinity),
      exit: Float64Array.of(1.5, 2, Infinity, Infinity),
    });
    expect(still.shadows.slice(1)).toEqual([
      [47, 51],
      [57, 63],
      [Infinity, Infinity],
    ]);
    expect(still.moves[0]).toBe(1);
    for (let speed = 1e-20; speed > 1e-322; speed *= 0.5) expect(answersAt(speed), `${speed}`).toEqual(still);

    // A small one's discriminant underflows long before its speed does.
    const vx = Array.from({ length: 300 }, (_, k) => 10 ** (-20 - k));
    const { exit } = laneOf({ radius: 0 }).dangerWindows(0, { x: 1e-6, vx, radius: 2e-6 });
    expect([...exit]).toEqual(vx.map(() => 2));
  });

  test("an agent that all but cannot move is as one that cannot", () => {
    const threats = [{ x: 15, vx: -9, start: 0.5 }];
    for (const maxSpeed of [0, 1e-99, 1e-160, 1e-322]) {
      expect(laneOf({ maxSpeed }).decide(5, threats)).toEqual({ target: 5, survival: 1.5, tier: "maximin" });
      expect(laneOf({ maxSpeed }).survival(5, 0, threats)).toBe(1.5);
    }
  });

  test("an agent that cannot move, or look ahead, stays", () => {
    expect(laneOf({ maxSpeed: 0 }).decide(5, [{ x: 5, start: 1 }])).toEqual({
      target: 5,
      survival: 1,
      tier: "maximin",
    });
    expect(laneOf({ maxSpeed: 0 }).survival(5, 50, [{ x: 5, start: 1 }])).toBe(1);
    expect(laneOf({ horizon: 0 }).decide(5, BALLS)).toEqual({ target: 5, survival: Infinity, tier: "gap" });
  });

  test("answers do not depend on units, on mirroring or on the order of rows", () => {
    const tiers = { gap: 0, maximin: 0 };
    const property = (seed, scale) => {
      const { court, threats, x } = laneScene(seed);
      const sized = { width: 60 * scale, radius: court.radius * scale, maxSpeed: court.maxSpeed * scale };
      const lane = laneOf({ ...court, ...sized, grid: 0.4 * scale, travelCost: 0.5 * scale });
      const mirrored = threats.toReversed().map((each) => {
        const lengths = { x: 60 - each.x, y: each.y, vx: -each.vx, vy: each.vy, radius: each.radius };
        return { ...each, ...Object.fromEntries(Object.entries(lengths).map(([key, value]) => [key, value * scale])) };
      });
      const [plain, other] = [laneOf(court).decide(x, threats), lane.decide((60 - x) * scale, mirrored)];
      tiers[plain.tier] += plain.target !== x;
      return (
        plain.tier === other.tier &&
        close(plain.survival, other.survival) &&
        close(plain.target, 60 - other.target / scale)
      );
    };
    fc.assert(fc.property(fc.nat(), fc.constantFrom(1e-20, 1e-3, 1, 1e4, 1e20), property), { seed: 1, numRuns: 200 });
    expect(Math.min(tiers.gap, tiers.maximin)).toBeGreaterThan(10);
  });

  test("answers hold far down a wide lane", () => {
    let doomed = 0;
    const property = (seed) => {
      const { court, threats, x } = laneScene(seed);
      const lane = laneOf({ ...court, width: 1e9, grid: 0.25 });
      const [near, far] = [100, 1e8].map((by) =>
        lane.maximin(
          x + by,
          threats.map((each) => ({ ...each, x: each.x + by })),
        ),
      );
      doomed += near.survival > 0 && near.survival < Infinity;
      return near.survival === far.survival || Math.abs(near.survival - far.survival) < 1e-5;
    };
    fc.assert(fc.property(fc.nat(), property), { seed: 1 });
    expect(doomed).toBeGreaterThan(3);
  });

  test("takes rows and out", () => {
    const out = { from: new Float32Array(4).fill(-7) };
    expect(laneOf().shadows({ x: [NaN, 70, NaN], radius: 2, rows: [1] }, out)).toBe(out);
    expect([[...out.from], [...out.to]]).toEqual([
      [Infinity, 67, Infinity, -7],
      [Infinity, 73, Infinity],
    ]);
  });

  test("refuses bad input by name, and works afterwards", () => {
    const lane = laneOf();
    expect(() => lane.decide(121, [])).toThrow(/x must be on the lane, from 0 to 120, not 121/);
    expect(() => lane.survival(1, NaN, [])).toThrow(/target .* NaN/);
    expect(() => lane.safeGaps({ x: [1, 2], vx: [0, NaN] })).toThrow(/threats\.vx\[1\] .* NaN/);
    expect(() => lane.decideTeam([1, "2"], [])).toThrow(/xs\[1\] .* "2"/);
    expect(() => laneOf({ grid: 0 })).toThrow(/options\.grid .* 0/);
    expect(() => laneOf({ speed: 1 })).toThrow(/options\.speed is not an option/);
    expect(lane.decide(45, BALLS).target).toBe(40);
  });
});

test("both backends give the same bits", () => {
  const answers = (backend, { court, threats, x }) => {
    const lane = new Lane({ ...court, backend });
    const intervals = [lane.dangerWindows(x, threats), lane.shadows(threats), lane.safeGaps(threats)];
    const bytes = intervals.flatMap(Object.values).map((array) => Buffer.from(array.buffer).toString("hex"));
    return [
      bytes,
      lane.survival(x, 30, threats),
      lane.maximin(x, threats),
      lane.decide(x, threats),
      lane.decideTeam([x, 9, 10], threats),
    ];
  };
  let placed = 0;
  for (let seed = 0; seed < 200; seed++) {
    const scene = laneScene(seed, seed % 50 ? 40 : 30_000);
    const found = answers("wasm", scene);
    expect(found).toEqual(answers("js", scene));
    placed += found.at(-1).filter(({ tier }) => tier === "gap").length;
  }
  expect(placed).toBeGreaterThan(100);
});

test("both backends agree on degenerate numbers, and give no NaN", () => {
  const number = fc.constantFrom(0, -0, 1e-322, -1e-162, 1e-50, -1e-9, 0.5, 1, -1, 2, 3, 1e9, -1e50, 1e50);
  const size = number.map(Math.abs);
  const threat = fc.record({ x: number, y: number, vx: number, vy: number, radius: size, start: number, end: number });
  const court = fc.record({ width: size.filter(Boolean), radius: size, maxSpeed: size, horizon: size });
  const property = (options, threats, share) => {
    const [wasm, js] = BACKENDS.map((backend) => {
      const [lane, x] = [new Lane({ ...options, backend }), options.width * share];
      const results = [lane.dangerWindows(x, threats), lane.shadows(threats), lane.safeGaps(threats)];
      const decisions = [lane.decide(x, threats), ...lane.decideTeam([x, x], threats)];
      expect(decisions).toHaveLength(3);
      for (const { target, survival } of decisions) expect(survival).toBe(lane.survival(x, target, threats));
      return [...results.flatMap(Object.values).flatMap((array) => [...array]), ...decisions.flatMap(Object.values)];
    });
    expect(wasm).toEqual(js);
    expect(wasm.some(Number.isNaN)).toBe(false);
  };
  fc.assert(fc.property(court, fc.array(threat, { maxLength: 5 }), fc.constantFrom(0, 0.5, 1), property), {
    seed: 1,
    numRuns: 1000,
  });
});
