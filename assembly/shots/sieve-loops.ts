// The loop of a sieve. It only saves work, and its margins cover the rounding of either twin, so they need not agree.

import { maxOf, minOf } from "../primitives/math.ts";
import { Bullet } from "./shot.ts";
import { DISC_GROWTH, DISC_RADIUS, DISC_SIZE, DISC_VX, DISC_VY, DISC_X, DISC_Y, Sieves, Sifting } from "./sieve.ts";

/**
 * A bit for each of `count` discs from `first` that the flight being sifted touches, and perhaps some bits beyond them.
 * Distance² - reach² is a quadratic in time, so it is least at its vertex or, if the disc outgrows the shot, at the end.
 */
export function siftDiscs(first: i32, count: i32): i32 {
  const discs = Sieves.discs;
  let bits = 0;
  for (let k = 0; k < count; k++) {
    const at = DISC_SIZE * ((first + k) & -4) + (k & 3);
    const x = discs[at + DISC_X] + Sifting.x;
    const y = discs[at + DISC_Y] + Sifting.y;
    const vx = discs[at + DISC_VX] - Bullet.vx;
    const vy = discs[at + DISC_VY] - Bullet.vy;
    const radius = discs[at + DISC_RADIUS] + Sifting.radius;
    const growth = discs[at + DISC_GROWTH] + Sifting.growth;
    const bend = vx * vx + vy * vy - growth * growth;
    const vertex = (radius * growth - (x * vx + y * vy)) / bend;
    const time = bend > 0 ? minOf(maxOf(Sifting.from, vertex), Sifting.to) : Sifting.to;
    const missX = x + vx * time;
    const missY = y + vy * time;
    const reach = radius + growth * time;
    if (missX * missX + missY * missY > reach * reach) continue;
    bits |= 1 << k;
    Sieves.distances[first + k] = x * x + y * y;
  }
  return bits;
}

/** For storing as an f32. */
export function narrow(value: f64): f32 {
  return value;
}
