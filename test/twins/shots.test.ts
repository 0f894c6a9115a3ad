import { expect, test } from "vitest";
import { bearing } from "../../assembly/geometry/angles.ts";
import { BINS, BLOCK } from "../../assembly/shots/screen.ts";
import { ALLIED } from "../../assembly/shots/vicinity.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { FINITE } from "../../src/runtime/input/values.ts";
import { ledShot, touchTime } from "../oracles/shots.ts";
import { awkward, loadProbe, pick, upTo } from "./harness.ts";

const { agreed, onEach } = await loadProbe("shots");
const FIELDS = ["x", "y", "vx", "vy", "team", "radius", "maxSpeed", "priority"];
const TARGET = FIELDS.map((name, slot) => ({ name, slot, range: FINITE, fallback: 0 }));
const GUN = { x: 0, y: 0, shotSpeed: 10 };

function setScene({ kernels, f64Of, table }, targets, { x, y, shotSpeed } = GUN) {
  kernels.setScene(f64Of([0, 0, 0]), f64Of([x, y, shotSpeed, 0, 0, Infinity, 0, -1, -1]), table(TARGET, targets));
}

function crowd(random, count, size) {
  const body = () => ({ x: random(-size, size), y: random(-size, size), vx: random(-4, 4), vy: random(-4, 4) });
  return upTo(count).map(() => ({ ...body(), radius: random(0.1, 1) }));
}

test("bounds are widened alike", () => {
  const random = seededRandom(1);
  for (let round = 0; round < 50; round++) {
    const [start, others] = [0, 1].map(() => upTo(16).map(() => awkward(random, 3)));
    const widened = agreed(({ kernels, f64Of }) => {
      const bounds = f64Of(start);
      kernels.widen(bounds, 0, f64Of(others), 0, 8);
      return bounds;
    });
    expect(widened.map((value, k) => value === (k < 8 ? Math.min : Math.max)(start[k], others[k]))).not.toContain(
      false,
    );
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
    expect(count).toBe(targets.filter(({ x, y }) => Math.abs(x - 1) <= 15 && Math.abs(y + 2) <= 15).length);
    expect([nearest, teams[nearest & 255]]).toEqual([least, 0]);
    found += below.length;
  }
  expect(found).toBeGreaterThan(200);
});

test("bins are darkened and read alike", () => {
  const random = seededRandom(3);
  const span = () => [random(0, 90), random(0, 90)].map(Math.floor).sort((a, b) => a - b);
  let dark = 0;
  for (let round = 0; round < 200; round++) {
    const [drawn, [from, to]] = [upTo(6).map(() => [...span(), Math.floor(random(0, 200))]), span()];
    dark += agreed(({ kernels, u8 }) => {
      const depths = u8(128).fill(255);
      for (const stroke of drawn) kernels.darken(depths, ...stroke);
      return { depths, isDark: kernels.isDark(depths, from, to, 150) };
    }).isDark;
  }
  expect(dark).toBeGreaterThan(30);
  expect(dark).toBeLessThan(170);
});

test("an enemy is projected to the bin of its led shot, and no deeper than its first touch", () => {
  const targets = crowd(seededRandom(4), BLOCK, 30).filter(({ x, y }) => Math.hypot(x, y) > 2);
  const keysOf = (bench) => {
    setScene(bench, targets);
    const keys = bench.i32(2 * BLOCK);
    bench.kernels.project(bench.i32Of([...targets.map((_, k) => 8 * k), 0, 0, 0]), targets.length, 20, false, keys);
    return keys;
  };
  for (const keys of onEach(keysOf)) {
    targets.forEach((target, k) => {
      const { vx, vy } = ledShot(GUN, target);
      const depth = 255 / (1 + 2 / touchTime(target.x, target.y, target.vx - vx, target.vy - vy, target.radius));
      expect(Math.abs((keys[k] >> 8) + 0.5 - (bearing(vx, vy) * BINS) / 4)).toBeLessThan(0.55);
      expect(keys[k] & 255).toBeLessThanOrEqual(depth);
      expect(keys[k] & 255).toBeGreaterThan(depth - 2);
    });
  }
});

test("a sieve keeps every target that a flight touches, at any scale, and few others", () => {
  const random = seededRandom(5);
  const tally = { all: 0, touched: 0, kept: 0 };
  for (let round = 0; round < 300; round++) {
    const [scale, shift] = pick(random, [
      [1, 0],
      [1, 1e9],
      [1e-6, 0],
      [1e5, 0],
      [1e30, 0],
      [1e-30, 0],
    ]);
    const bodies = crowd(random, 1 + (round % 150), 12);
    const [vx, vy, delay, time] = [awkward(random, 9), awkward(random, 9), pick(random, [0, 0.7]), random(0, 2)];
    const targets = bodies.map((body) =>
      Object.fromEntries(Object.entries(body).map(([key, value]) => [key, value * scale + (key === "x" ? shift : 0)])),
    );
    const touches = bodies.map(
      (body) =>
        touchTime(body.x + body.vx * delay, body.y + body.vy * delay, body.vx - vx, body.vy - vy, body.radius) <= time,
    );
    const marksOf = (bench) => {
      setScene(bench, targets, { x: shift, y: 0, shotSpeed: 13 * scale });
      const marks = bench.i32(150).fill(0);
      bench.kernels.markTouched(vx * scale, vy * scale, delay, time, marks);
      return marks;
    };
    for (const marks of onEach(marksOf)) {
      expect(touches.filter((touch, k) => touch && !marks[k])).toEqual([]);
      if (scale !== 1) continue;
      tally.all += bodies.length;
      tally.touched += touches.filter(Boolean).length;
      tally.kept += marks.filter(Boolean).length;
    }
  }
  expect(tally.touched).toBeGreaterThan(50);
  expect(tally.kept).toBeLessThan(0.15 * tally.all);
});
