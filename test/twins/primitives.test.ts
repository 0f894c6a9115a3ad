import { expect, test } from "vitest";
import { runTask } from "../../src/runtime/call.ts";
import { FINITE, NOT_NEGATIVE } from "../../src/runtime/input/values.ts";
import { loadProbe, upTo } from "./harness.ts";

const { agreed } = await loadProbe("primitives");
const SCHEMA = [
  { name: "x", slot: 0, range: FINITE },
  { name: "size", slot: 1, range: NOT_NEGATIVE, fallback: 3 },
];

test("minOf and maxOf keep their first argument on a tie or a NaN", () => {
  const values = [0, -0, 1, -1, 5e-324, Infinity, -Infinity, NaN];
  for (const a of values) {
    for (const b of values) {
      const ordered = a < b || b < a;
      const expected = ordered ? [Math.min(a, b), Math.max(a, b)] : [a, a];
      expect(agreed(({ kernels }) => [kernels.minOf(a, b), kernels.maxOf(a, b)])).toEqual(expected);
    }
  }
});

test("integers are compared, converted and searched alike", () => {
  const values = [1, -1, 2, 12, 65536, 2 ** 31 - 1, -(2 ** 31)];
  for (const a of values) {
    const lowest = upTo(32).find((bit) => a & (1 << bit));
    expect(agreed(({ kernels }) => [kernels.toFloat(a), kernels.lowestBit(a)])).toEqual([a, lowest]);
    for (const b of values) {
      const both = agreed(({ kernels }) => [kernels.minInt(a, b), kernels.maxInt(a, b)]);
      expect(both).toEqual([Math.min(a, b), Math.max(a, b)]);
    }
  }
});

test.each([
  [-0.25, 0, 0],
  [0.5, 0, 0],
  [0.5000000000000001, 0, 1],
  [1.5, 1, 2],
  [2.5, 2, 2],
  [-2.75, -2, -3],
  [2147483645.5, 2147483645, 2147483646],
  [-2147483646.5, -2147483646, -2147483646],
])("%d truncates to %d and rounds to %d", (value, truncated, nearest) => {
  expect(agreed(({ kernels }) => [kernels.toInt(value), kernels.nearestInt(value)])).toEqual([truncated, nearest]);
});

test("arrays of every kind hold their own values, and released scratch is used again", () => {
  for (const length of [1, 3, 4, 17]) {
    const read = agreed(({ kernels, f64 }) => {
      const out = f64(4 * length);
      kernels.fillArrays(length, 258, 1, length, out);
      return out;
    });
    expect(read).toEqual(upTo(length).flatMap((k) => (k === 0 ? [1, 1, 1, 1] : [258, Math.fround(0.1), 258, 2])));
  }
});

test("a table gives its columns and its constants, and a bad value is found in any row", () => {
  for (let count = 1; count <= 9; count++) {
    const read = agreed(({ kernels, table }) => {
      const rows = table(SCHEMA, { x: upTo(count) });
      return upTo(count).map((row) => [kernels.valueAt(rows, 0, row), kernels.valueAt(rows, 1, row)]);
    });
    expect(read).toEqual(upTo(count).map((row) => [row, 3]));
    for (const row of upTo(count)) {
      for (const [value, faulty] of [
        [NaN, 1],
        [-5e-324, 1],
        [Infinity, 1],
        [-0, -1],
        [1e50, -1],
      ]) {
        const found = agreed(({ kernels, table }) => {
          const rows = table(SCHEMA, { x: 0, size: upTo(count) });
          rows.values[rows.start(1) + row] = value;
          return kernels.faultyField(rows, 2);
        });
        expect(found).toBe(faulty);
      }
    }
  }
});

test.each([
  [undefined, [-1, -1, -1]],
  [
    [2, 0],
    [2, 0, 2],
  ],
])("a batch hands over its options, tables, columns and the chosen rows %j", (chosen, echoed) => {
  const columns = ["f64", "i32", "u8"].map((kind, slot) => ({ slot, kind }));
  const answer = agreed((bench) => {
    const tables = [bench.table(SCHEMA, { x: [1, 2, 3] }), bench.table(SCHEMA, { x: upTo(5) })];
    return runTask(bench, { kernel: "echoBatch", options: [0, 10], columns }, tables, chosen && bench.i32Of(chosen));
  });
  expect(answer.columns).toEqual([[10, 20, 30], echoed, [5, 5, 5]]);
});
