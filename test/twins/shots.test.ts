import { expect, test } from "vitest";
import { bearing } from "../../assembly/geometry/angles.ts";
import { BIN_BITS, DEEPEST, DEPTH_SHIFT } from "../../assembly/shots/projection.ts";
import { MESH } from "../../assembly/shots/sieve.ts";
import { ALLIED, NO_KEY } from "../../assembly/shots/vicinity.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { FINITE } from "../../src/runtime/input/values.ts";
import { ledShot, touchTime } from "../oracles/shots.ts";
import { awkward, loadProbe, pick, upTo } from "./harness.ts";

const { agreed, onEach } = await loadProbe("shots");
const FIELDS = ["x", "y", "vx", "vy", "team", "radius", "maxSpeed", "priority"];
const TARGET = FIELDS.map((name, slot) => ({ name, slot, range: FINITE, fallback: 0 }));
const GUN = { x: 0, y: 0, shotSpeed: 10 };

const BINS = 4096;

function setScene({ kernels, f64Of, table }, targets, { x, y, shotSpeed } = GUN) {
  kernels.setScene(f64Of([0, 0, 0]), f64Of([x, y, shotSpeed, 0, 0, Infinity, 0, -1, -1]), table(TARGET, targets), BINS);
}

/** What a kernel lists in the array that it is given. */
function listOf({ i32 }, list) {
  const into = i32(4096);
  return Array.from(into.subarray(0, list(into)));
}

/** The bin, with its fraction, and the depth of the shot that is led at a target. */
function placeOnScreen(target) {
  const { vx, vy } = ledShot(GUN, target);
  const time = touchTime(target.x, target.y, target.vx - vx, target.vy - vy, target.radius);
  return { bin: (bearing(vx, vy) * BINS) / 4, depth: (DEEPEST * time) / (time + 2) };
}

function crowd(random, count, size) {
  const body = () => ({ x: random(-size, size), y: random(-size, size), vx: random(-4, 4), vy: random(-4, 4) });
  return upTo(count).map(() => ({ ...body(), radius: random(0.1, 1) }));
}

test("bounds are measured alike", () => {
  const random = seededRandom(1);
  for (let round = 0; round < 50; round++) {
    const records = upTo(5).map(() => upTo(8).map(() => awkward(random, 3)));
    const bounds = agreed(({ kernels, f64, f64Of, i32Of }) => {
      const bounds = f64(16);
      kernels.measure(bounds, 0, f64Of(records.flat()), i32Of([8, 32, 0, 16]), 1, 4);
      return bounds;
    });
    const wanted = upTo(16).map((k) => (k < 8 ? Math.min : Math.max)(...[4, 0, 2].map((row) => records[row][k % 8])));
    expect(bounds.map((value) => value + 0)).toEqual(wanted.map((value) => value + 0));
  }
});

test("neighbours are listed and ranged alike", () => {
  const random = seededRandom(2);
  let found = 0;
  for (let round = 0; round < 60; round++) {
    const targets = crowd(random, 150, 20);
    const [teams, limit, mark] = [upTo(256).map(() => pick(random, [0, 1])), 9e4 << 8, pick(random, [0, ALLIED])];
    const { count, nearest, least, below } = agreed((bench) => {
      const { kernels, i32, i32Of } = bench;
      setScene(bench, targets);
      const [records, places, keys, into] = [i32(256), i32(256).fill(0), i32(256), i32(256)];
      const count = kernels.listSquare(1, -2, 15, 224, records, places);
      const nearest = kernels.rangeNeighbours(places, i32Of(teams), 64, 500 * 0x10001, 1, keys);
      const below = into.subarray(0, kernels.listBelow(keys, 64, limit, mark, into));
      return { count, nearest, least: kernels.leastKey(keys, 64), below, records: records.subarray(0, count) };
    });
    const within = (half) => targets.filter(({ x, y }) => Math.abs(x - 1) <= half && Math.abs(y + 2) <= half).length;
    expect(count).toBeGreaterThanOrEqual(within(0.999 * 15));
    expect(count).toBeLessThanOrEqual(within(1.001 * 15));
    expect([nearest, teams[nearest & 255]]).toEqual([least, 0]);
    found += below.length;
  }
  expect(found).toBeGreaterThan(200);
});

test("keys come in ascending order", () => {
  const random = seededRandom(6);
  for (let count = 1; count < 20; count++) {
    const keys = upTo(count).map((k) => (Math.floor(random(0, 2 ** 20)) << 8) | k);
    const taken = agreed(({ kernels, i32Of }) => {
      const [list, taken] = [i32Of([...keys, 0, 0, 0]), [-1]];
      while (taken.at(-1) < NO_KEY) taken.push(kernels.nextKey(list, count, taken.at(-1)));
      return taken.slice(1, -1);
    });
    expect(taken).toEqual(keys.toSorted((a, b) => a - b));
  }
});

test("bins are darkened alike, round the last one too, and are dark only if each is", () => {
  const random = seededRandom(3);
  const whole = (low, high) => Math.floor(random(low, high));
  let dark = 0;
  for (let round = 0; round < 60; round++) {
    const strokes = upTo(12).map(() => [whole(-150, 150), whole(-1, round % 2 ? 40 : 300), whole(0, 200)]);
    const [from, to] = [whole(0, 40), whole(40, 80)];
    const keys = Array(2 * MESH).fill(0);
    for (const [k, [first, width, depth]] of strokes.entries()) {
      keys[k] = (((first + BINS) % BINS) << 8) | depth;
      keys[MESH + k] = (first + width + BINS) % BINS;
    }
    const [simd, scalar] = onEach((bench) => {
      setScene(bench, crowd(random, 1, 1));
      const depths = bench.i32(BINS + 1);
      bench.kernels.draw(bench.i32Of(keys), strokes.length, depths);
      return { depths, isDark: bench.kernels.areDark(from, to, 150) };
    });
    expect(simd.depths).toEqual(scalar.depths);
    expect(scalar.isDark).toBe(Number(scalar.depths.slice(from, to).every((depth) => depth < 150)));
    expect(simd.isDark).toBeLessThanOrEqual(scalar.isDark);
    dark += simd.isDark;
  }
  expect(dark).toBeGreaterThan(10);
});

/** The keys that `project` writes for the root's sieve, and the rows of the targets that each disc stands for. */
function projected(targets, project) {
  return onEach((bench) => {
    const { kernels } = bench;
    setScene(bench, targets);
    kernels.take(0);
    const keys = bench.i32(2 * MESH);
    project(kernels, keys);
    const rowsOf = (item) =>
      targets.length > MESH ? listOf(bench, (into) => kernels.listRows(item, into)) : [kernels.rowOf(item)];
    return listOf(bench, kernels.listItems).map((item, k) => ({
      key: keys[k],
      end: keys[MESH + k],
      rows: rowsOf(item),
    }));
  }).flat();
}

test("an enemy is projected to the bin of its led shot, and no deeper than its first touch", () => {
  const targets = crowd(seededRandom(4), MESH, 30).filter(({ x, y }) => Math.hypot(x, y) > 3);
  for (const { key, rows } of projected(targets, (kernels, keys) => kernels.projectTargets(false, keys))) {
    const { bin, depth } = placeOnScreen(targets[rows[0]]);
    expect(Math.abs((key & BIN_BITS) - bin)).toBeLessThan(0.55);
    expect(key >> DEPTH_SHIFT).toBeLessThanOrEqual(Math.round(depth));
    expect(key >> DEPTH_SHIFT).toBeGreaterThan(depth - 4);
  }
});

test("an ally stops the shots at both edges of its bins within their depth, however near it is", () => {
  let drawn = 0;
  for (const size of [2, 10, 60]) {
    const targets = crowd(seededRandom(size), MESH, size);
    for (const { key, end, rows } of projected(targets, (kernels, keys) => kernels.projectTargets(true, keys))) {
      const { x, y, vx, vy, radius } = targets[rows[0]];
      if (Math.hypot(x, y) <= radius) expect([key, end]).toEqual([0, 0]);
      if (end <= key >> 8) continue;
      drawn++;
      for (const bin of [(key >> 8) - 0.5, end - 0.5]) {
        // The inverse of `bearing`.
        const up = 1 - Math.abs((4 * bin) / BINS - 2);
        const right = (bin < BINS / 2 ? 1 : -1) * (1 - Math.abs(up));
        const scale = GUN.shotSpeed / Math.hypot(right, up);
        const time = touchTime(x, y, vx - scale * right, vy - scale * up, radius);
        expect((DEEPEST * time) / (time + 2)).toBeLessThan((key & 255) + 0.501);
      }
    }
  }
  expect(drawn).toBeGreaterThan(250);
});

test("a node's bins and depth hold the shots at all of its targets", () => {
  const targets = crowd(seededRandom(7), 2000, 150).map((each) => ({ ...each, vx: each.vx / 4 + 2, vy: each.vy / 4 }));
  const discs = projected(targets, (kernels, keys) => kernels.projectNodes(keys)).filter(
    ({ key }) => key >> DEPTH_SHIFT,
  );
  for (const { key, end, rows } of discs) {
    const past = (bin) => (bin - (key & BIN_BITS) + BINS) % BINS;
    const places = rows.map((row) => placeOnScreen(targets[row]));
    expect(Math.max(...places.map(({ bin }) => past(Math.round(bin))))).toBeLessThan(past(end));
    expect(Math.min(...places.map(({ depth }) => Math.round(depth)))).toBeGreaterThanOrEqual(key >> DEPTH_SHIFT);
  }
  expect(discs.length).toBeGreaterThan(60);
});

test("sieves keep every target that a flight touches, at any scale, and few others", () => {
  const random = seededRandom(5);
  const tally = { all: 0, touched: 0, kept: 0 };
  for (let round = 0; round < 200; round++) {
    const scale = pick(random, [1, 1, 1e-6, 1e5, 1e30, 1e-30]);
    const shift = scale === 1 ? pick(random, [0, 1e9]) : 0;
    const bodies = crowd(random, 1 + 2 * round, 20);
    const [vx, vy, delay, time] = [awkward(random, 9), awkward(random, 9), pick(random, [0, 0.7]), random(0, 2)];
    const targets = bodies.map((body) =>
      Object.fromEntries(Object.entries(body).map(([key, value]) => [key, value * scale + (key === "x" ? shift : 0)])),
    );
    const touches = bodies.map(
      (body) =>
        touchTime(body.x + body.vx * delay, body.y + body.vy * delay, body.vx - vx, body.vy - vy, body.radius) <= time,
    );
    const keptRows = (bench) => {
      const { kernels } = bench;
      setScene(bench, targets, { x: shift, y: 0, shotSpeed: 13 * scale });
      kernels.launch(vx * scale, vy * scale, delay, time);
      const keptIn = (node) => {
        const girth = kernels.take(node);
        if (listOf(bench, (into) => kernels.listRows(node, into)).length <= MESH)
          return listOf(bench, (into) => kernels.siftTargets(girth, into)).map(kernels.rowOf);
        const items = listOf(bench, kernels.listItems);
        return listOf(bench, (into) => kernels.siftNodes(girth, 0, into)).flatMap((key) => keptIn(items[key % MESH]));
      };
      return keptIn(0);
    };
    for (const kept of onEach(keptRows)) {
      expect(touches.filter((touch, row) => touch && !kept.includes(row))).toEqual([]);
      tally.all += bodies.length;
      tally.touched += touches.filter(Boolean).length;
      tally.kept += kept.length;
    }
  }
  expect(tally.touched).toBeGreaterThan(100);
  expect(tally.kept).toBeLessThan(0.1 * tally.all);
});
