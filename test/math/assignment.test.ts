import { expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { assign } from "../../src/math/assignment.ts";
import { bestPairing } from "../oracles/assignment.ts";

test("makes the most pairs at the least cost, in any shape and unit", () => {
  const random = seededRandom(1);
  for (let round = 0; round < 600; round++) {
    const unit = [1e-200, 1, 1e300][round % 3];
    const [rows, columns] = [Math.floor(random(0, 6)), Math.floor(random(0, 6))];
    const cost = () => (random() < 0.5 ? Infinity : Math.floor(random(0, 9)) * unit);
    const costs = Array.from({ length: rows }, () => Array.from({ length: columns }, cost));
    const pairs = [...assign(costs).entries()].filter(([, column]) => column >= 0);
    const best = bestPairing(costs);
    expect(new Set(pairs.map(([, column]) => column)).size).toBe(best.pairs);
    expect(pairs.length).toBe(best.pairs);
    expect(pairs.reduce((sum, [row, column]) => sum + costs[row][column], 0) / unit).toBeCloseTo(best.total / unit, 9);
  }
});

test("refuses NaN", () => {
  expect(() => assign([[1, NaN]])).toThrow(/costs\[0\]\[1\].*NaN/);
});
