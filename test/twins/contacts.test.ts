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
    const [count, side] = [round % 50 ? 1 + (round % 11) : 511 + round / 50, 1 + (round % 2)];
    const place = () => (round % 3 ? random(-4, 3.9) : Math.floor(random(-4, 4)) + 0);
    const x = upTo(count).map(() => 15 * place());
    const y = round % 5 ? upTo(count).map(place) : place();
    const bits = upTo(32).map(() => Math.floor(random(-(2 ** 31), 2 ** 31)));
    const got = agreed(({ kernels, f64, i32, i32Of, table }) => {
      const [rows, cells, range, bodies] = [i32(count + 4), i32(count + 4), f64(2), table(THREAT, { x, y })];
      kernels.rangeOf(bodies, THREAT_X, range);
      const length = kernels.marked(bodies, 1 / side, i32Of(bits), rows, cells);
      return { range, rows: rows.subarray(0, length), cells: cells.subarray(0, length) };
    });
    const cellOf = (row) => {
      const [across, down] = [x[row] + 60, (y[row] ?? y) + 4].map((offset) => Math.floor(offset / side));
      return 32 * (8 * (across >> 5) + down) + (across & 31);
    };
    const rows = upTo(count).filter((row) => (bits[cellOf(row) >> 5] >> cellOf(row)) & 1);
    expect(got).toEqual({ range: [Math.min(...x), Math.max(...x)], rows, cells: rows.map(cellOf) });
    found += rows.length;
  }
  expect(found).toBeGreaterThan(400);
});

test("a patch marks its own rows and columns, and tells which rows hold a mark", () => {
  for (const rows of upTo(16)) {
    for (const columns of [1, 0x0ff0, 1 << 31, -1]) {
      const got = agreed(({ kernels, i32Of }) => {
        const bits = i32Of([9, 9, 9, 9, 9, 2]);
        kernels.clearWords(bits, 5);
        kernels.markPatch(bits, 1, columns, rows);
        return { bits, marked: kernels.markedRows(bits, 1, columns), beside: kernels.markedRows(bits, 1, ~columns) };
      });
      const words = upTo(4).map((k) => ((rows >> k) & 1 ? columns : 0));
      expect(got).toEqual({ bits: [0, ...words, 2], marked: rows, beside: 0 });
    }
  }
});

test("a row's footprint is the box of cells from which its way can be reached", () => {
  const random = seededRandom(2);
  let found = 0;
  for (let round = 0; round < 200; round++) {
    const shots = upTo(1 + (round % 7)).map(() => ({
      x: random(-3, 11),
      y: random(-3, 7),
      vx: random(-3, 3),
      vy: random(-3, 3),
      radius: random(0, 1),
      start: random(-1, 1.2),
      end: random(-0.2, 3),
    }));
    const got = agreed(({ kernels, i32, table }) => {
      const footprints = i32(5 * (shots.length + 1));
      return { footprints: footprints.subarray(0, 5 * kernels.traced(table(THREAT, shots), footprints)) };
    });
    const footprints = shots.flatMap(({ x, y, vx, vy, radius, start, end }, row) => {
      const [from, to] = [Math.max(0, start), Math.min(1, end)];
      const span = (place, speed, size) => {
        const edges = [from, to].flatMap((time) =>
          [-1, 1].map((side) => place + speed * (time - start) + side * (radius + 0.3 + 0.1 * time)),
        );
        return [Math.max(0, Math.min(...edges)), Math.min(size, Math.max(...edges))];
      };
      const [[left, right], [top, bottom]] = [span(x, vx, 8), span(y, vy, 4)];
      if (from > to || left > right || top > bottom) return [];
      return [...[left, top, right, bottom].map((edge) => Math.floor(2 * edge)), row];
    });
    expect(got).toEqual({ footprints });
    found += footprints.length / 5;
  }
  expect(found).toBeGreaterThan(200);
});
