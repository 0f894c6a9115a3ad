import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Progress, progressAt } from "../../assembly/geometry/drag.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { aim, landing, launchAngles, sampleArc } from "../../src/index.ts";
import { distance, fly, scanMeetings, targetAt } from "../oracles/flight.ts";
import { duel } from "./support.ts";

const gun = (shotSpeed, more = {}) => ({ x: 0, y: 0, shotSpeed, ...more });
const gravity = { y: -10 };

describe("aim", () => {
  test("finds the first two meetings of a scan, and its shots, flown, hit", () => {
    let highArcs = 0;
    for (let seed = 0; seed < 300; seed++) {
      const { shooter, target, options } = duel(seed);
      const scanned = scanMeetings(shooter, target, options, 15, 1500);
      const [low, high] = ["low", "high"].map((arc) => aim(shooter, target, { ...options, arc }));
      const shots = [low, high?.time === low?.time ? null : high].filter((shot) => shot?.time < 15);
      expect(shots.length, `seed ${seed}`).toBe(Math.min(scanned.length, 2));
      shots.forEach((shot, k) => {
        expect(Math.abs(shot.time - scanned[k])).toBeLessThan(0.011);
        expect(distance(fly(shooter, shot, options).at(-1), targetAt(target, shot.time))).toBeLessThan(1e-4);
        expect(distance(shot, targetAt(target, shot.time))).toBeLessThan(1e-9);
        expect(Math.hypot(shot.vx, shot.vy, shot.vz)).toBeCloseTo(shooter.shotSpeed, 10);
      });
      if (shots.length === 2) highArcs++;
    }
    expect(highArcs).toBeGreaterThan(60);
  });

  test("gives the same shot scaled, mirrored and moved", () => {
    let solved = 0;
    const property = (seed, scale, shift) => {
      const { shooter, target, options } = duel(seed);
      const change = (body, by) =>
        Object.fromEntries(
          Object.entries(body).map(([key, value]) => [
            key,
            value * (key.endsWith("x") ? -scale : scale) + (key === "y" ? by : 0),
          ]),
        );
      const changed = { ...options, gravity: change(options.gravity ?? {}, 0), wind: change(options.wind ?? {}, 0) };
      const shot = aim(change(shooter, shift * scale), change(target, shift * scale), changed);
      const original = aim(shooter, target, options);
      if (!(original?.time < 1e3)) return original !== null || shot === null;
      solved++;
      return Math.abs(shot.time - original.time) < 1e-6 && Math.abs(shot.vx / scale + original.vx) < 1e-5;
    };
    const scales = fc.constantFrom(1e-20, 1e-3, 1, 1e4, 1e20);
    fc.assert(fc.property(fc.nat(), scales, fc.constantFrom(0, 1e6), property), { seed: 1, numRuns: 500 });
    expect(solved).toBeGreaterThan(150);
  });

  test("is right at equal speeds", () => {
    expect(aim(gun(13), { x: 20, y: 0, vx: -5, vy: 12 }).time).toBeCloseTo(2, 12);
    for (let angle = 0.1; angle < 1.5; angle += 0.1) {
      const [vx, vy] = [7 * Math.cos(angle), 7 * Math.sin(angle)];
      expect(aim(gun(7), { x: 20, y: 0, vx, vy })).toBeNull();
      expect(aim(gun(7), { x: 20, y: 0, vx: -vx, vy }, { arc: "high" }).time).toBeCloseTo(10 / vx, 9);
    }
  });

  test("reaches the greatest range and no further", () => {
    for (let speed = 3; speed < 60; speed += 1.37) {
      for (const x of [0, 1e6 + 0.1]) {
        const shot = aim(gun(speed, { x }), { x: x + speed ** 2 / 10, y: 0 }, { gravity });
        expect(shot.vy / shot.vx).toBeCloseTo(1, 3);
      }
      expect(aim(gun(speed), { x: (speed ** 2 / 10) * (1 + 1e-12), y: 0 }, { gravity })).toBeNull();
      expect(aim(gun(speed), { x: 0, y: speed ** 2 / 20 }, { gravity }).vy).toBeCloseTo(speed, 9);
    }
  });

  test("tells apart two arcs just inside the greatest range, with drag", () => {
    const options = { gravity, drag: 0.3 };
    let [inside, outside] = [1, 100];
    for (let round = 0; round < 60; round++) {
      const x = (inside + outside) / 2;
      if (aim(gun(25), { x, y: 0 }, options)) inside = x;
      else outside = x;
    }
    const target = { x: inside * (1 - 1e-10), y: 0 };
    const [low, high] = ["low", "high"].map((arc) => aim(gun(25), target, { ...options, arc }));
    expect(high.time - low.time).toBeGreaterThan(0);
    expect(high.time - low.time).toBeLessThan(1e-3);
    expect(distance(fly(gun(25), high, options).at(-1), target)).toBeLessThan(1e-8);
  });

  test("drag alone limits the range", () => {
    expect(aim(gun(10), { x: 4, y: 0 }, { drag: 2, arc: "high" }).time).toBeCloseTo(Math.log(5) / 2, 12);
    expect(aim(gun(10), { x: 5, y: 0 }, { drag: 2 })).toBeNull();
  });

  test("fires straight at a target that falls as the shot does", () => {
    expect(aim(gun(5), { x: 3, y: 4, ay: -10 }, { gravity })).toMatchObject({ vx: 3, vy: 4, time: 1, y: -1 });
  });

  test("meets a target at the muzzle at once, or on the way back down", () => {
    expect(aim(gun(5), { x: 0, y: 0 })).toEqual({ vx: 5, vy: 0, vz: 0, x: 0, y: 0, z: 0, time: 0 });
    expect(aim(gun(5), { x: 0, y: 0 }, { gravity, delay: 2 }).time).toBe(2);
    expect(aim(gun(5), { x: 0, y: 0 }, { gravity, arc: "high" })).toMatchObject({ vy: 5, time: expect.closeTo(1, 12) });
  });

  test("gives a finite shot or null for extreme numbers", () => {
    const size = fc.constantFrom(0, 5e-324, 1e-200, 1e-50, 1e-9, 1, 3, 1e9, 1e50);
    const signed = fc.tuple(size, fc.boolean()).map(([value, negative]) => (negative ? -value : value));
    const target = fc.record({ x: signed, y: signed, vx: signed, ay: signed });
    const options = fc.record({
      gravity: fc.record({ y: signed }),
      drag: size,
      delay: size,
      arc: fc.constantFrom("low", "high"),
    });
    let solved = 0;
    const finite = (speed, ...rest) => {
      const shot = aim(gun(speed), ...rest);
      if (shot) solved++;
      return Object.values(shot ?? {}).every(Number.isFinite);
    };
    fc.assert(fc.property(size, target, options, finite), { seed: 1, numRuns: 3000 });
    expect(solved).toBeGreaterThan(300);
  });

  test("takes a speed, a pull or a drag that has all but vanished for none", () => {
    for (const tiny of [1e-30, 1e-100, 1e-155, 1e-165, 1e-300, 5e-324]) {
      for (const [target, options] of [
        [{ vy: tiny }],
        [{ ax: tiny }],
        [{}, { gravity: { y: tiny } }],
        [{}, { drag: tiny }],
        [{ vx: tiny }, { drag: tiny, gravity: { x: -tiny } }],
      ]) {
        expect(aim(gun(5), { x: 10, y: 0, ...target }, options).time, `${tiny}`).toBeCloseTo(2, 12);
      }
      expect(aim(gun(tiny), { x: 0, y: -20 }, { gravity }).time).toBeCloseTo(2, 6);
      expect(aim(gun(tiny), { x: 10, y: 0, vx: -5 }).time).toBeCloseTo(2, 12);
    }
  });

  test("takes an engine's vector as gravity", () => {
    const target = { x: 9, y: 1 };
    expect(aim(gun(20), target, { gravity }).vy).toBeGreaterThan(4);
    expect(aim(gun(20), target, { gravity: { x: 0, y: -10, type: 3 } })).toEqual(aim(gun(20), target, { gravity }));
  });

  test.each([
    [/target\.ay .* NaN/, gun(1), { x: 1, y: 0, ay: NaN }],
    [/shooter\.shotSpeed .* -1/, gun(-1), { x: 1, y: 0 }],
    [/target must be an object/, gun(1), null],
    [/options\.gravity must be an object, not 9\.8/, gun(1), { x: 1, y: 0 }, { gravity: 9.8 }],
    [/options\.gravity\.0 is not/, gun(1), { x: 1, y: 0 }, { gravity: [0, -10] }],
    [/options\.arc .* "lob"/, gun(1), { x: 1, y: 0 }, { arc: "lob" }],
    [/options\.drag .* -1/, gun(1), { x: 1, y: 0 }, { drag: -1 }],
    [/options\.wind\.x .* NaN/, gun(1), { x: 1, y: 0 }, { wind: { x: NaN } }],
    [/options\.breeze is not an option/, gun(1), { x: 1, y: 0 }, { breeze: 1 }],
  ])("refuses with %s", (message, ...args) => {
    expect(() => aim(...args)).toThrow(message);
  });
});

test("drag's exponential agrees with the engine's", () => {
  for (let x = 1e-12; x < 700; x *= 1.3) {
    progressAt(x, 1);
    const { fade, coast } = Progress;
    expect(Math.abs(fade / Math.exp(-x) - 1)).toBeLessThan(1e-15 * (1 + x));
    expect(Math.abs((-coast * x) / Math.expm1(-x) - 1)).toBeLessThan(2e-15);
  }
});

describe("angles", () => {
  test("agree with aim, and land where they were aimed", () => {
    const random = seededRandom(2);
    for (let round = 0; round < 300; round++) {
      const lob = { distance: random(0, 60), height: random(-30, 20), speed: random(5, 30), gravity: 10 };
      const angles = launchAngles(lob);
      for (const arc of ["low", "high"]) {
        const shot = aim(gun(lob.speed), { x: lob.distance, y: lob.height }, { gravity, arc });
        expect(angles?.[arc] ?? null).toEqual(shot && expect.closeTo(Math.atan2(shot.vy, shot.vx), 8));
        if (shot === null || shot.vy > 10 * shot.time) continue;
        const down = landing({ ...lob, angle: angles[arc] });
        expect(down.distance).toBeCloseTo(lob.distance, 6);
        expect(down.time).toBeCloseTo(shot.time, 6);
        expect(down.apex).toBeCloseTo(Math.max(0, shot.vy) ** 2 / 20, 6);
      }
    }
  });

  test("hold at the edges", () => {
    const lob = { speed: 10, gravity: 10 };
    expect(launchAngles({ ...lob, distance: 10 })).toEqual({ low: Math.PI / 4, high: Math.PI / 4 });
    expect(launchAngles({ ...lob, distance: 0, height: 5 })).toEqual({ low: Math.PI / 2, high: Math.PI / 2 });
    expect(launchAngles({ ...lob, distance: 0, height: -5 })).toEqual({ low: -Math.PI / 2, high: Math.PI / 2 });
    expect(launchAngles({ ...lob, distance: 0, height: 5.001 })).toBeNull();
    expect(launchAngles({ distance: 1, speed: 1e9, gravity: 2 }).low * 1e18).toBeCloseTo(1, 12);
    expect(landing({ ...lob, angle: 0.5, height: 5 })).toBeNull();
    expect(landing({ ...lob, angle: -1, height: 0.1 })).toBeNull();
    expect(landing({ ...lob, angle: 0, height: -5 })).toEqual({ distance: 10, time: 1, apex: 0 });
    expect(() => landing({ ...lob, angle: 1, gravity: -10 })).toThrow(/lob\.gravity .* -10/);
    expect(() => launchAngles({ ...lob, distance: 1, drag: 1 })).toThrow(/lob\.drag is not an option/);
  });
});

test("a sampled arc follows the flown shot", () => {
  for (let seed = 0; seed < 40; seed++) {
    const { shooter, options } = duel(seed);
    const shot = { vx: 9, vy: 20, vz: -3, time: 4 };
    const { x, y, z, time } = sampleArc(shooter, shot, { ...options, segments: 4 });
    const flown = fly(shooter, shot, options).filter((_, k) => k % 50 === 0);
    expect([...time]).toEqual(flown.map((point) => expect.closeTo(point.time, 12)));
    for (const [k, point] of flown.entries()) expect(distance(point, { x: x[k], y: y[k], z: z[k] })).toBeLessThan(1e-6);
  }
  expect(() => sampleArc(gun(1), null)).toThrow(/shot must be an object, not null/);
  expect(() => sampleArc(gun(1), { vx: 1, vy: 0, time: 1 }, { delay: 2 })).toThrow(/shot\.time .* delay/);
  expect(() => sampleArc(gun(1), { vx: 1, vy: 0, time: 1 }, { segments: 0 })).toThrow(/options\.segments/);
});
