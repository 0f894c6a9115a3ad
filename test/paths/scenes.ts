import fc from "fast-check";
import { expect } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { roomAlong } from "../oracles/paths.ts";

/** Sticks that cross; chains with shared ends; or walls on a lattice, with duplicates, overlaps, T-joints and posts. */
function wallsOfKind(kind, random, count) {
  const walls = [];
  const whole = (low, high) => Math.floor(random(low, high + 1));
  for (let k = 0; k < count; k++) {
    if (kind === 2) {
      const [x, y] = [4 * whole(0, 5), 4 * whole(0, 5)];
      const reach = 4 * whole(1, 2);
      walls.push(x, y, x + reach * whole(-1, 1), y + reach * whole(-1, 1));
    } else {
      const [x, y] = kind === 1 && k % 4 ? walls.slice(-2) : [random(0, 20), random(0, 20)];
      walls.push(x, y, x + random(-8, 8), y + random(-8, 8));
    }
  }
  return walls;
}

/** A small level about 20 units square, and a way to pick places in it that have room for a disc. */
export function smallScene(seed, count = 12) {
  const random = seededRandom(seed);
  const scene = { walls: wallsOfKind(seed % 3, random, count), bounds: seed % 2 ? [0, 0, 20, 20] : undefined };
  const place = (radius) => {
    for (;;) {
      const point = { x: random(0, 20), y: random(0, 20), radius };
      if (roomAlong(scene, point) > radius + 1e-3) return point;
    }
  };
  return { scene, random, place };
}

export const box = (minX, minY, maxX, maxY) => [
  ...[minX, minY, maxX, minY],
  ...[maxX, minY, maxX, maxY],
  ...[maxX, maxY, minX, maxY],
  ...[minX, maxY, minX, minY],
];

export const spawnsOf = ({ spawns }, radius) =>
  Array.from({ length: spawns.length / 2 }, (_, k) => ({ x: spawns[2 * k], y: spawns[2 * k + 1], radius }));

export const at = (x, y, radius?) => ({ x, y, radius });

/** `check` gives whether it found a path or a place, so that no property holds for want of any. */
export function forSeeds(numRuns, check) {
  let found = 0;
  const counted = (seed) => {
    if (check(seed)) found++;
  };
  fc.assert(fc.property(fc.integer({ min: 1, max: 1e6 }), counted), { seed: 1, numRuns });
  expect(found).toBeGreaterThan(numRuns / 3);
}

export const endOf = ({ points }) => ({ x: points.at(-2), y: points.at(-1) });
