import { expect, test } from "vitest";
import { PACKED_FIELDS, packedAt } from "../../assembly/lane/court.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { THREAT } from "../../src/world/schemas.ts";
import { awkward, loadProbe, pick } from "./harness.ts";

const { agreed } = await loadProbe("lane");
const ROUNDS = 400;
/** Width, radius, speed, horizon, grid, travel cost and team. */
const COURT = [10, 0.5, 2, 3, 0.1, 0.5, 1];

function threatsOf(random, count) {
  return Array.from({ length: count }, () => ({
    x: awkward(random, 4),
    y: awkward(random, 2),
    vx: awkward(random, 2),
    vy: awkward(random, 2),
    radius: Math.abs(awkward(random, 1)),
    start: pick(random, [0, 0, awkward(random, 4)]),
    end: pick(random, [Infinity, Infinity, awkward(random, 4)]),
    team: pick(random, [-1, 0, 0, 1]),
  }));
}

test("windows, shadows and their overlaps", () => {
  const random = seededRandom(1);
  const found = { windows: 0, shadows: 0, overlaps: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    const count = round % 12;
    const threats = threatsOf(random, count);
    const [place, blur] = [awkward(random, 2), pick(random, [0, 1e-12])];
    const { enters, lefts, rows } = agreed(({ kernels, table, f64, f64Of, i32 }) => {
      const [enters, exits, lefts, rights, rows] = [f64(count), f64(count), f64(count), f64(count), i32(count + 2)];
      kernels.setCourt(f64Of(COURT));
      kernels.contactWindows(table(THREAT, threats), place, enters, exits);
      kernels.castShadows(table(THREAT, threats), blur, 10, lefts, rights);
      const listed = kernels.listOverlapping(lefts, rights, count, place, place + 1, rows);
      return { enters, exits, lefts, rights, rows: rows.subarray(0, listed) };
    });
    found.windows += enters.filter(Number.isFinite).length;
    found.shadows += lefts.filter(Number.isFinite).length;
    found.overlaps += rows.length;
  }
  expect(Math.min(...Object.values(found))).toBeGreaterThan(ROUNDS / 2);
});

test("contact times of packed threats", () => {
  const random = seededRandom(2);
  let hits = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const count = 2 * (round % 6);
    const packed = new Array(count * PACKED_FIELDS);
    threatsOf(random, count).forEach(({ x, y, vx, vy, radius, start, end }, k) => {
      const fields = [x, y, vx, vy, radius + 0.5, Math.max(0, start), Math.min(3, end)];
      for (let field = 0; field < PACKED_FIELDS; field++) packed[packedAt(k) + 2 * field] = fields[field];
    });
    const [place, velocity, since] = [awkward(random, 2), awkward(random, 2), Math.abs(awkward(random, 1))];
    const { here, first, both, there } = agreed(({ kernels, f64, f64Of }) => {
      const [here, there] = [f64(count), f64(count)];
      const first = kernels.contactTimes(f64Of(packed), count, place, velocity, since, here);
      kernels.contactTimes(f64Of(packed), count, place + 0.5, 0, 0, there);
      return { here, there, first, both: kernels.earliestAtBoth(here, there, count) };
    });
    expect([first, both]).toEqual([Math.min(...here), Math.min(...here.map((time, k) => Math.max(time, there[k])))]);
    hits += here.filter(Number.isFinite).length;
  }
  expect(hits).toBeGreaterThan(ROUNDS / 2);
});

test("spans are copied, and keyed by their left ends", () => {
  const random = seededRandom(3);
  for (let count = 1; count < 12; count++) {
    const spans = Array.from({ length: 2 * (count + 4) }, () => awkward(random, 8));
    const { keys, copy } = agreed(({ kernels, f64Of, i32 }) => {
      const [keys, copy] = [i32(count), f64Of([0, 0, 0, 0])];
      kernels.quantize(f64Of(spans), 1, count, -8, 6, keys);
      kernels.copySpan(f64Of(spans), count, copy, 1);
      return { keys, copy };
    });
    expect(keys).toEqual(keys.map((_, k) => Math.floor((spans[2 * k + 2] + 8) * 6)));
    expect(copy).toEqual([0, 0, spans[2 * count], spans[2 * count + 1]]);
  }
});
