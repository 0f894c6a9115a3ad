import fc from "fast-check";
import { expect, test } from "vitest";
import { contactWindow } from "../../src/index.ts";

const ORIGIN = { x: 0, y: 0 };

test("the window's ends are where the distance passes the summed radii, in any unit", () => {
  const number = fc.integer({ min: -1000, max: 1000 }).map((value) => value / 107);
  const body = fc.record({
    x: number,
    y: number,
    z: number,
    vx: number,
    vy: number,
    vz: number,
    radius: number.map(Math.abs),
  });
  const property = (a, b, scale) => {
    const scaled = (each) => Object.fromEntries(Object.entries(each).map(([key, value]) => [key, value * scale]));
    const window = contactWindow(scaled(a), scaled(b), 3);
    const gap = (time) =>
      Math.hypot(...[..."xyz"].map((axis) => a[axis] - b[axis] + (a[`v${axis}`] - b[`v${axis}`]) * time)) -
      a.radius -
      b.radius;
    for (let time = 0; time <= 3; time += 0.125) {
      if (Math.abs(gap(time)) > 1e-9)
        expect(gap(time) < 0).toBe(window !== null && time >= window.enter && time <= window.exit);
    }
    for (const end of Object.values(window ?? {})) if (end > 0 && end < 3) expect(gap(end)).toBeCloseTo(0, 9);
    expect(contactWindow(scaled(b), scaled(a), 3)).toEqual(window);
  };
  fc.assert(fc.property(body, body, fc.constantFrom(1e-30, 1, 1e30), property), { seed: 1, numRuns: 500 });
});

test("touching is contact", () => {
  expect(contactWindow({ x: -6, y: 0, z: 2, vx: 2, radius: 2 }, ORIGIN)).toEqual({ enter: 3, exit: 3 });
  expect(contactWindow({ x: 2, y: 0, vx: 1, radius: 2 }, ORIGIN)).toEqual({ enter: 0, exit: 0 });
  expect(contactWindow({ x: -6, y: 0, vx: 2 }, ORIGIN, 3)).toEqual({ enter: 3, exit: 3 });
  expect(contactWindow(ORIGIN, ORIGIN)).toEqual({ enter: 0, exit: Infinity });
});

test("keeps its precision far away", () => {
  expect(contactWindow({ x: -1e12, y: 0.999, vx: 1e12, radius: 1 }, ORIGIN).enter).toBeCloseTo(1, 12);
  expect(contactWindow({ x: -1e12, y: 1.001, vx: 1e12, radius: 1 }, ORIGIN)).toBeNull();
});

test("refuses bad input by name", () => {
  expect(() => contactWindow({ x: 0 }, ORIGIN)).toThrow(/a\.y .* undefined/);
  expect(() => contactWindow(ORIGIN, { ...ORIGIN, radius: -1 })).toThrow(/b\.radius .* -1/);
  expect(() => contactWindow(ORIGIN, ORIGIN, NaN)).toThrow(/horizon .* NaN/);
});

test("an exact graze along an axis is a contact, however its speed and radius round", () => {
  for (let k = 1; k < 200; k++) {
    const [radius, speed] = [k / 70, 0.1 + k / 30];
    const window = contactWindow({ x: -4, y: radius, vx: speed }, { ...ORIGIN, radius });
    expect(window?.enter).toBeCloseTo(4 / speed, 12);
    expect(window?.exit).toBeCloseTo(4 / speed, 12);
  }
});

test("a body is where it says at its start, and touches only until its end", () => {
  const blast = { ...ORIGIN, radius: 3, start: 0.75, end: 1 };
  expect(contactWindow(ORIGIN, blast)).toEqual({ enter: 0.75, exit: 1 });
  expect(contactWindow(blast, ORIGIN, 0.5)).toBeNull();
  expect(contactWindow(blast, { ...ORIGIN, end: 0.75 })).toEqual({ enter: 0.75, exit: 0.75 });
  expect(contactWindow({ ...ORIGIN, start: -2, end: -1 }, ORIGIN)).toBeNull();
  const shot = { x: -10, y: 0, vx: 4, radius: 2 };
  expect(contactWindow({ ...shot, start: 1 }, ORIGIN)).toEqual({ enter: 3, exit: 4 });
  expect(contactWindow(ORIGIN, { ...shot, start: -2.5, end: 0.25 })).toEqual({ enter: 0, exit: 0.25 });
  expect(() => contactWindow({ ...shot, start: NaN }, ORIGIN)).toThrow(/a\.start .* NaN/);
});

test("a body that friction has all but stopped goes on touching", () => {
  for (let speed = 1e-3; speed > 0; speed /= 7) {
    const window = contactWindow({ x: 1, y: 1, vx: -8 * speed, vy: 3 * speed, radius: 2 }, ORIGIN, 5);
    expect(window).toEqual({ enter: 0, exit: 5 });
  }
});
