import { expect, test } from "vitest";
import { THREAT_X } from "../../assembly/world/fields.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { THREAT } from "../../src/world/schemas.ts";
import { loadProbe, upTo } from "./harness.ts";

const { agreed } = await loadProbe("contacts");

test("the sieve finds a column's range, and the rows that stand on marks", () => {
  const random = seededRandom(1);
  let found = 0;
  for (let round = 0; round < 200; round++) {
    const [count, shift] = [1 + (round % 11), 1 + (round % 2)];
    const place = () => (round % 3 ? random(-4, 3.9) : Math.floor(random(-4, 4)) + 0);
    const x = upTo(count).map(place);
    const y = round % 5 ? upTo(count).map(place) : place();
    const bits = upTo(2).map(() => Math.floor(random(-(2 ** 31), 2 ** 31)));
    const got = agreed(({ kernels, f64, i32, i32Of, table }) => {
      const [rows, cells, range, bodies] = [i32(count + 4), i32(count + 4), f64(2), table(THREAT, { x, y })];
      kernels.rangeOf(bodies, THREAT_X, range);
      const length = kernels.marked(bodies, shift, i32Of(bits), rows, cells);
      return { range, rows: rows.subarray(0, length), cells: cells.subarray(0, length) };
    });
    const cellOf = (row) => 8 * Math.floor(((y[row] ?? y) + 4) / shift) + Math.floor((x[row] + 4) / shift);
    const rows = upTo(count).filter((row) => (bits[cellOf(row) >> 5] >> cellOf(row)) & 1);
    expect(got).toEqual({ range: [Math.min(...x), Math.max(...x)], rows, cells: rows.map(cellOf) });
    found += rows.length;
  }
  expect(found).toBeGreaterThan(400);
});
