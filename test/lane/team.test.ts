import { describe, expect, test } from "vitest";
import { Lane } from "../../src/index.ts";
import { assign } from "../../src/math/assignment.ts";
import { placesOf, reachOf } from "../oracles/lane.ts";
import { BACKENDS, toColumns } from "../support/backends.ts";
import { laneScene } from "./scenes.ts";

const COURT = { width: 120, radius: 1, maxSpeed: 8, horizon: 2 };
const targetsOf = (decisions) => decisions.map(({ target }) => target);
const placed = (decisions) => decisions.filter(({ tier }) => tier === "gap");

describe.each(BACKENDS)("on %s", (backend) => {
  const laneOf = (court) => new Lane({ ...COURT, ...court, backend });

  test("does as well as one assignment over every agent and place", () => {
    let pairs = 0;
    for (let seed = 0; seed < 80; seed++) {
      const { court, threats, random } = laneScene(seed, 14);
      const lane = laneOf(court);
      const columns = threats.length > 0 ? toColumns(threats) : [];
      const spread = random(1, 60);
      const xs = Array.from({ length: Math.floor(random(1, seed % 4 ? 20 : 150)) }, () => random(0, spread));
      const places = placesOf(lane.safeGaps(threats), court.radius);
      const costs = xs.map((x) => {
        const [low, high] = reachOf(court, x);
        return places.map((at) =>
          at >= low && at <= high && lane.survival(x, at, columns) === Infinity ? Math.abs(at - x) : Infinity,
        );
      });
      const best = [...assign(costs)].flatMap((place, member) => (place < 0 ? [] : [costs[member][place]]));

      const team = lane.decideTeam(xs, threats);
      const travel = team.reduce(
        (sum, { target, tier }, k) => sum + (tier === "gap" ? Math.abs(target - xs[k]) : 0),
        0,
      );
      expect(new Set(targetsOf(placed(team))).size).toBe(best.length);
      expect(travel).toBeCloseTo(
        best.reduce((sum, cost) => sum + cost, 0),
        7,
      );
      const alone = team.map(({ target, tier }, k) =>
        tier === "gap" ? { target, tier, survival: Infinity } : lane.maximin(xs[k], columns),
      );
      expect(team).toEqual(alone);
      expect(team.map(({ survival }) => survival)).toEqual(
        team.map(({ target }, k) => lane.survival(xs[k], target, columns)),
      );
      pairs += best.length;
    }
    expect(pairs).toBeGreaterThan(400);
  });

  test("agents keep their order", () => {
    const blast = [{ x: 50, radius: 5, start: 1.9 }];
    expect(targetsOf(laneOf().decideTeam([55, 53, 54], blast))).toEqual([61, 57, 59]);
  });

  test("a gap holds as many as fit, and the rest fall back", () => {
    const team = laneOf({ width: 5 }).decideTeam([1, 2.4, 4], []);
    expect(team.map(({ target, tier }) => [target, tier])).toEqual([
      [1.25, "gap"],
      [2.4, "maximin"],
      [3.75, "gap"],
    ]);
    expect(laneOf().decideTeam([], [])).toEqual([]);
  });

  test("points are spaced by the grid", () => {
    expect(targetsOf(laneOf({ width: 128, radius: 0, grid: 1 }).decideTeam([5, 5], []))).toEqual([4.5, 5.5]);
  });

  test("a crowd on one spot spreads evenly, and one too many for its lane fills it", () => {
    const spread = targetsOf(laneOf({ width: 1e6, maxSpeed: 1e4 }).decideTeam(new Float64Array(1500).fill(5e5), []));
    expect(spread).toEqual(spread.map((_, k) => 5e5 - 1499 + 2 * k));
    const xs = Array.from({ length: 8000 }, (_, k) => k);
    expect(placed(laneOf({ width: 8000 }).decideTeam(xs, [])).length).toBe(4000);
    const horde = new Float64Array(20_000).fill(5e5);
    expect(() => laneOf({ width: 1e6, maxSpeed: 1e5 }).decideTeam(horde, [])).toThrow(/xs has 20000 agents/);
  });

  test("a vast lane and a large team need no vast matrix", () => {
    const xs = Array.from({ length: 5000 }, (_, k) => 1e8 * (k >> 1));
    const team = laneOf({ width: 1e12, radius: 0.01, maxSpeed: 1e12 }).decideTeam(xs, []);
    expect(new Set(targetsOf(placed(team))).size).toBe(5000);
    expect(Math.max(...team.map(({ target }, k) => Math.abs(target - xs[k])))).toBeLessThan(0.04);
  });
});
