import { expect } from "vitest";
import { randomDirection } from "../../examples/scenes/random.ts";
import { seenTouching, touchesAt } from "../oracles/hazards.ts";
import { roomAlong } from "../oracles/route.ts";

export const many = (count, make) => Array.from({ length: count }, (_, k) => make(k));

/** Hazards with every field, and walls, within a few units of the origin. The walls leave a unit of room there. */
export function melee(random, count, wallCount) {
  const vector = (least, most) => {
    const size = random(least, most);
    return randomDirection(random).map((part) => part * size);
  };
  const often = (value, otherwise = 0) => (random() < 0.6 ? value : otherwise);
  const hazard = (speed) => {
    const [[x, y], [vx, vy], start] = [vector(2, 7), vector(0, speed), often(random(-0.3, 0.7))];
    const [team, damage] = [Math.floor(random(-3, 2)), Math.ceil(random(0, 4)) / 10];
    return {
      x,
      y,
      vx,
      vy,
      start,
      end: often(start + random(0.1, 1), Infinity),
      team,
      damage,
      throughWalls: +(random() < 0.2),
    };
  };
  const shots = many(3 * count, () => {
    const [ax, ay] = vector(0, often(30));
    return { ...hazard(16), ax, ay, radius: random(0, 0.6), bounces: Math.floor(random(0, 4)) };
  });
  const beams = many(count, () => {
    const [dx, dy] = vector(2, 10);
    return { ...hazard(often(3)), dx, dy, spin: often(random(-4, 4)), width: often(random(0, 2)), radius: often(0.2) };
  });
  const blasts = many(count, () => {
    const [[dx, dy], radius] = [vector(1, 2), random(0, 4)];
    const [inner, growth] = [radius - random(0, 1) ** 2 * 6, often(random(-6, 9))];
    return { ...hazard(often(3)), dx, dy, radius, inner, growth, angle: often(random(0, 6.2), 7) };
  });
  const walls = many(wallCount, () => [vector(1, 6), vector(1, 6)])
    .map(([[x, y], [dx, dy]]) => [x, y, x + dx, y + dy])
    .filter((wall) => roomAlong(wall, [0, 0, 0, 0]) > 1);
  return { hazards: { shots, beams, blasts }, walls: walls.flat() };
}

/** Holds a plan's `survival` to the oracle's shapes: it touches one then, and none sooner. */
export function expectSurvival(survival, shapes, placeAt, radius) {
  const seen = Math.min(...shapes.map((shape) => seenTouching(shape, placeAt, radius)));
  expect(survival).toBeLessThanOrEqual(seen + 1e-9);
  if (survival < Infinity) expect(shapes.some((shape) => touchesAt(shape, placeAt, radius, survival))).toBe(true);
}

/** Where a plan of `dodge` has an agent. */
export const placeOnMove =
  ({ x, y }, { vx, vy, duration }) =>
  (time) => [x + vx * Math.min(time, duration), y + vy * Math.min(time, duration)];

/** The same hazards, `seconds` later. */
export function later(hazards, seconds) {
  const shift = (row) => ({ ...row, start: (row.start ?? 0) - seconds, end: (row.end ?? Infinity) - seconds });
  return Object.fromEntries(Object.entries(hazards).map(([kind, rows]) => [kind, rows.map(shift)]));
}
