import { describe, expect, test } from "vitest";
import { aim, aimAll } from "../../src/index.ts";
import { BACKENDS, rowOf } from "../support/backends.ts";
import { duel } from "./support.ts";

const NO_SHOT = { vx: 0, vy: 0, vz: 0, x: 0, y: 0, z: 0, time: Infinity };

describe.each(BACKENDS)("on %s", (backend) => {
  const gun = { x: 0, y: 0, shotSpeed: 10 };
  const timesOf = (shooters, targets) => [...aimAll(shooters, targets, { backend }).time];

  test("a volley has the bits of aim", () => {
    const duels = Array.from({ length: 30 }, (_, seed) => duel(seed));
    const targets = duels.map(({ target }) => target);
    let solved = 0;
    duels.forEach(({ options: flight }, round) => {
      const options = { ...flight, arc: round % 3 ? "low" : "high", backend };
      const shooters = duels.map(({ shooter }, k) => ({ ...shooter, target: k % 2 ? (k * round) % 30 : undefined }));
      const volley = aimAll(shooters, targets, options);
      shooters.forEach((shooter, k) => {
        const shot = aim(shooter, targets[shooter.target ?? k], options);
        expect(rowOf(volley, k)).toEqual(shot ?? NO_SHOT);
        if (shot) solved++;
      });
    });
    expect(solved).toBeGreaterThan(200);
  });

  test("rows keep their numbers, and -1 or an unlisted target holds fire", () => {
    const marks = { x: [10, NaN, 30], y: 0, rows: [2, 0] };
    expect(timesOf({ ...gun, target: [2, -1, 1, 0] }, marks)).toEqual([3, Infinity, Infinity, 1]);
    expect(timesOf({ ...gun, rows: [2] }, marks)).toEqual([Infinity, Infinity, 3]);
    expect(timesOf({ ...gun, y: [0, 0], target: 2 }, marks)).toEqual([3, 3]);
    expect(timesOf([], [])).toEqual([]);
  });

  test("bad input is refused by name, before `out` is written", () => {
    const out = { time: Float64Array.of(7, 7) };
    const refusal = (shooters, targets) => expect(() => aimAll(shooters, targets, { backend }, out));
    refusal([gun, { ...gun, target: 3 }], { x: [1, 2, 3], y: 0 }).toThrow(/shooters\[1\]\.target .* to 2, not 3/);
    refusal({ ...gun, target: [0, 0.5] }, [gun]).toThrow(/shooters\.target\[1\] .* 0\.5/);
    refusal([gun, gun], [gun]).toThrow(/shooters\[1\]\.target, which is its own row by default/);
    refusal([gun, gun], { x: 9, y: 0, az: [0, NaN] }).toThrow(/targets\.az\[1\]/);
    expect([...out.time]).toEqual([7, 7]);
  });
});
