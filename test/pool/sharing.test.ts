import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Balance } from "../../src/pool/balance.ts";
import { Shelf } from "../../src/pool/shelf.ts";
import { strip } from "../../src/pool/strips.ts";

const strips = (table, edges) =>
  edges.slice(1).map((to, k) => [...strip(table, edges[k], to, new Int32Array(table.count))]);

test("strips take every row once, wherever their edges fall", () => {
  const places = fc.array(fc.constantFrom(-1e50, -1, -0, 0, 0.5, 3, 1e50), {
    minLength: 1,
    maxLength: 300,
    size: "max",
  });
  const cuts = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { maxLength: 6 });
  const partitions = (x: number[], fractions: number[]) => {
    const table = { x: Float64Array.from(x), y: 0, count: x.length };
    const rows = strips(table, [0, ...fractions.sort((a, b) => a - b), 1]).flat();
    expect(rows.sort((a, b) => a - b)).toEqual([...x.keys()]);
  };
  fc.assert(fc.property(places, cuts, partitions), { seed: 1, numRuns: 300 });
});

const count = 40_000;
const random = seededRandom(1);
const column = (value) => Float64Array.from({ length: count }, (_, row) => value(row));

test.each([
  ["a field", column(() => random(0, 9)), column(() => random(0, 9))],
  ["a formation", column((row) => row % 200), column((row) => Math.floor(row / 200))],
  ["two files", column((row) => row % 2), 0],
  ["a heap with a straggler", column((row) => (row === 0 ? 1e40 : 1)), column(() => 1)],
  ["one spot", 5, 5],
])("strips of %s are about even", (_, x, y) => {
  for (const rows of strips({ x, y, count }, [0, 0.25, 0.5, 0.75, 1])) {
    expect(Math.abs(rows.length / count - 0.25)).toBeLessThan(0.05);
  }
});

test("a corridor is cut across its length", () => {
  const y = column(() => random(0, 1000));
  const [near, far] = strips({ x: column(() => random(0, 5)), y, count }, [0, 0.5, 1]);
  expect(Math.max(...near.map((row) => y[row]))).toBeLessThan(Math.min(...far.map((row) => y[row])));
});

test("shares settle where threads of unequal speed finish together", () => {
  const balance = new Balance();
  const costs = [1, 3, 1.5];
  const times = () =>
    balance
      .edges(3)
      .slice(1)
      .map((to, k) => costs[k] * (to - balance.edges(3)[k]));
  for (let frame = 0; frame < 30; frame++) balance.learn(times());
  for (const time of times()) expect(time).toBeCloseTo(0.5, 2);
  const settled = balance.edges(3);
  balance.learn([0, 0, 0]);
  expect(balance.edges(3)).toEqual(settled);
});

test.each([true, false])("a shelf reuses its memory while a batch wavers in size, shared: %s", (shared) => {
  const shelf = new Shelf(shared);
  const { buffer } = shelf.array("x", Float64Array, 1001);
  for (const length of [900, 1100, 1000]) expect(shelf.array("x", Float64Array, length).buffer).toBe(buffer);
  expect(shelf.array("x", Float64Array, 10).buffer === buffer).toBe(shared);
});
