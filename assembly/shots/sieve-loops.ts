// The loops of a sieve. They only save work, and their margins cover the rounding of either twin, so they need not agree.

import { maxOf, minInt, minOf, toInt } from "../primitives/math.ts";
import { Bullet } from "./shot.ts";
import { DISC_GROWTH, DISC_RADIUS, DISC_SIZE, DISC_VX, DISC_VY, DISC_X, DISC_Y, Sieves, Sifting } from "./sieve.ts";
import { NO_KEY } from "./vicinity.ts";

/**
 * A bit for each of `count` discs from `first` that the flight being sifted touches. It sets their remoteness.
 * The sieve's middle is measured from where the shot would be now, had it flown all along; `girth` widens each disc.
 * Distance² - reach² is a quadratic in time, so it is least at its vertex or, if the disc outgrows the shot, at the end.
 */
export function siftNodes(first: i32, count: i32, middleX: f64, middleY: f64, girth: f64): i32 {
  const discs = Sieves.discs;
  let bits = 0;
  for (let k = 0; k < count; k++) {
    const at = DISC_SIZE * ((first + k) & -4) + (k & 3);
    const x = discs[at + DISC_X] + middleX;
    const y = discs[at + DISC_Y] + middleY;
    const vx = discs[at + DISC_VX] - Bullet.vx;
    const vy = discs[at + DISC_VY] - Bullet.vy;
    const radius = discs[at + DISC_RADIUS] + girth;
    const growth = discs[at + DISC_GROWTH] + Sifting.growth;
    const bend = vx * vx + vy * vy - growth * growth;
    const vertex = (radius * growth - (x * vx + y * vy)) / bend;
    const time = bend > 0 ? minOf(maxOf(Sifting.from, vertex), Sifting.to) : Sifting.to;
    const missX = x + vx * time;
    const missY = y + vy * time;
    const reach = radius + growth * time;
    const kept = missX * missX + missY * missY <= reach * reach;
    const focusX = x + vx * Sifting.focus;
    const focusY = y + vy * Sifting.focus;
    const square = focusX * focusX + focusY * focusY + 4 * radius * radius;
    bits |= Number(kept) << k;
    Sieves.remoteness[first + k] = kept ? (toInt(4096 * (Math.log2(square) + 1100)) << 5) | k : NO_KEY;
  }
  return bits;
}

/** For storing as an f32. */
export function narrow(value: f64): f32 {
  return value;
}

/** As `siftNodes`, for discs that do not grow. It keeps all that come near the shot's line at any time. */
export function siftTargets(first: i32, count: i32, middleX: f64, middleY: f64, girth: f64): i32 {
  const discs = Sieves.discs;
  let bits = 0;
  for (let k = 0; k < count; k++) {
    const at = DISC_SIZE * ((first + k) & -4) + (k & 3);
    const vx = discs[at + DISC_VX] - Bullet.vx;
    const vy = discs[at + DISC_VY] - Bullet.vy;
    const across = (discs[at + DISC_X] + middleX) * vy - (discs[at + DISC_Y] + middleY) * vx;
    bits |= Number(Math.abs(across) <= (discs[at + DISC_RADIUS] + girth) * (Math.abs(vx) + Math.abs(vy))) << k;
  }
  return bits;
}

export function leastRemoteness(first: i32, count: i32): i32 {
  let least = NO_KEY;
  for (let k = 0; k < count; k++) least = minInt(least, Sieves.remoteness[first + k]);
  return least;
}
