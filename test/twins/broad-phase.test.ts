// These twins are filters: each may keep what is harmless, and must keep all that can touch a seeker.
import { expect, test } from "vitest";
import { VANISHING } from "../../assembly/geometry/tolerances.ts";
import { BOTTOM, FOOTPRINT_SIZE, LEFT, MOVER, RIGHT, TOP } from "../../assembly/world/pairs/cells.ts";
import { MOVER_SIZE } from "../../assembly/world/records.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { THREAT } from "../../src/world/schemas.ts";
import { awkward, loadProbe, pick, upTo } from "./harness.ts";
import { HORIZON, leastRoom, moversOf, recordsOf } from "./movers.ts";

const { onEach } = await loadProbe("broad-phase");
/** Turns -0 into 0. */
const unsigned = (values) => values.map((value) => value + 0);

function* scenes(seed) {
  const random = seededRandom(seed);
  for (let round = 0; round < 300; round++) {
    const scale = pick(random, [1, 1, 2 ** -30, 2 ** 40]);
    const seekers = upTo(1 + (round % 5)).map(() => ({
      x: scale * awkward(random, 3),
      y: scale * awkward(random, 3),
      radius: scale * pick(random, [0, 0.4, random()]),
      speed: scale * pick(random, [0, 0.5, random()]),
    }));
    const survey = ({ kernels, f64, f64Of, i32Of }) => {
      const records = f64Of(seekers.flatMap(({ x, y, radius, speed }) => [x, y, 0, 0, radius, speed, 0, 0]));
      const extent = f64(7);
      kernels.survey(records, i32Of(upTo(seekers.length).reverse()), seekers.length, HORIZON, scale, extent);
      return extent;
    };
    const touched = (mover) => seekers.filter((one) => leastRoom(mover, { ...one, radius: 1.25 * one.radius }) <= 0);
    yield { scale, seekers, survey, touched, movers: moversOf(random, 1 + (round % 9), scale) };
  }
}

test("the extent is the seekers' own", () => {
  for (const { seekers, survey, scale } of scenes(1)) {
    const [x, y, radius, speed] = ["x", "y", "radius", "speed"].map((field) => seekers.map((one) => one[field]));
    const box = unsigned([Math.min(...x), Math.min(...y), Math.max(...x), Math.max(...y)]);
    const reach = seekers.reduce((sum, one) => sum + 1.25 * one.radius + one.speed * HORIZON, 0) / seekers.length;
    for (const extent of onEach(survey)) {
      expect(unsigned(extent.slice(0, 6))).toEqual([...box, 1.25 * Math.max(...radius), Math.max(...speed)]);
      expect(extent[6] / scale).toBeCloseTo(reach / scale, 12);
    }
  }
});

test("packing keeps, in order, every live threat that can touch a seeker", () => {
  const counts = { touching: 0, dropped: 0 };
  for (const { survey, touched, movers: drawn } of scenes(2)) {
    // Every third was launched before now, and every fourth is over before it starts.
    const threats = drawn.map((mover, k) => {
      const start = k % 3 === 2 ? -1 : mover.from;
      return { ...mover, start, end: k % 4 === 3 ? start - 1 : mover.to === HORIZON ? Infinity : mover.to };
    });
    const movers = threats.map(({ start, end, ...threat }) => {
      const [vx, vy] = [threat.vx, threat.vy].map((speed) => (Math.abs(speed) < VANISHING ? 0 : speed));
      const [x, y] = [threat.x - vx * start, threat.y - vy * start];
      return { ...threat, x, y, vx, vy, from: Math.max(0, start), to: Math.min(HORIZON, end) };
    });
    const live = upTo(movers.length).filter((row) => movers[row].from <= movers[row].to);
    const touching = live.filter((row) => touched(movers[row]).length > 0);
    const packings = onEach((bench) => {
      const [records, rows] = [bench.f64(MOVER_SIZE * (threats.length + 1)), bench.i32(threats.length + 1)];
      survey(bench);
      const count = bench.kernels.packThreats(bench.table(THREAT, threats), HORIZON, records, rows);
      return { records: records.subarray(0, MOVER_SIZE * count), rows: rows.subarray(0, count) };
    });
    for (const { records, rows } of packings) {
      expect(rows).toEqual(live.filter((row) => touching.includes(row) || rows.includes(row)));
      expect(unsigned(records)).toEqual(unsigned(recordsOf(rows.map((row) => movers[row]))));
    }
    counts.touching += touching.length;
    counts.dropped += live.length - Math.max(...packings.map(({ rows }) => rows.length));
  }
  expect(Math.min(counts.touching, counts.dropped)).toBeGreaterThan(150);
});

test("a mover's footprint covers the cell of every seeker that it can touch", () => {
  const counts = { touching: 0, uncovered: 0 };
  for (const { scale, seekers, survey, touched, movers } of scenes(3)) {
    const tracings = onEach((bench) => {
      const [extent, footprints] = [survey(bench), bench.i32(FOOTPRINT_SIZE * movers.length)];
      const [records, list] = [bench.f64Of(recordsOf(movers)), bench.i32Of(upTo(movers.length))];
      const count = bench.kernels.traceFootprints(records, list, 0, movers.length, footprints);
      return { extent, footprints: upTo(count).map((k) => footprints.subarray(FOOTPRINT_SIZE * k)) };
    });
    for (const { extent, footprints } of tracings) {
      movers.forEach((mover, k) => {
        const box = footprints.find((footprint) => footprint[MOVER] === k) ?? [];
        const covered = seekers.filter(({ x, y }) => {
          const [column, row] = [Math.floor((x - extent[0]) / scale), Math.floor((y - extent[1]) / scale)];
          return column >= box[LEFT] && column <= box[RIGHT] && row >= box[TOP] && row <= box[BOTTOM];
        });
        expect(covered).toEqual(expect.arrayContaining(touched(mover)));
        counts.touching += touched(mover).length;
        counts.uncovered += seekers.length - covered.length;
      });
    }
  }
  expect(counts.touching).toBeGreaterThan(500);
  expect(counts.uncovered).toBeGreaterThan(4000);
});

test("a halo's footprint covers the cell of every seeker that can reach it", () => {
  const [lead, firstListed] = [0.5, 7];
  const counts = { reaching: 0, uncovered: 0 };
  for (const { scale, seekers, survey } of scenes(4)) {
    const halos = seekers.map((_, k) => (scale * k) / 2);
    const tracings = onEach((bench) => {
      const [extent, footprints] = [survey(bench), bench.i32(FOOTPRINT_SIZE * (seekers.length + 1))];
      bench.kernels.useHalos(bench.f64Of(halos), lead, firstListed);
      const list = bench.i32Of(seekers.map((_, k) => firstListed + k));
      expect(bench.kernels.traceHalos(list, 0, seekers.length, footprints, 1)).toBe(1 + seekers.length);
      return { extent, footprints: seekers.map((_, k) => footprints.subarray(FOOTPRINT_SIZE * (k + 1))) };
    });
    for (const { extent, footprints } of tracings) {
      footprints.forEach((box, k) => {
        const room = ({ x, y, radius, speed }) =>
          Math.hypot(x - seekers[k].x, y - seekers[k].y) - (halos[k] + 1.25 * radius + speed * lead);
        const covered = seekers.filter(({ x, y }) => {
          const [column, row] = [Math.floor((x - extent[0]) / scale), Math.floor((y - extent[1]) / scale)];
          return column >= box[LEFT] && column <= box[RIGHT] && row >= box[TOP] && row <= box[BOTTOM];
        });
        const reaching = seekers.filter((one) => room(one) <= 0);
        expect(box[MOVER]).toBe(firstListed + k);
        expect(covered).toEqual(expect.arrayContaining(reaching));
        counts.reaching += reaching.length - 1;
        counts.uncovered += seekers.length - covered.length;
      });
    }
  }
  expect(Math.min(counts.reaching, counts.uncovered)).toBeGreaterThan(500);
});
