// The loops of a sieve. They only save work, and their margins cover the rounding of either twin, so they need not agree.

import { maxOf, minOf, toInt } from "../primitives/math.ts";
import type { I32 } from "../primitives/memory.ts";
import { Bullet } from "./shot.ts";
import {
  DISC_GROWTH,
  DISC_RADIUS,
  DISC_SIZE,
  DISC_VX,
  DISC_VY,
  DISC_X,
  DISC_Y,
  Sieve,
  Sieves,
  scaled,
} from "./sieve.ts";
import { NO_KEY } from "./vicinity.ts";

/**
 * Lists a key for each disc of the `Sieve` that the `Bullet` touches once it is widened by `girth`, and returns how many.
 * Its place is in the low bits. Discs that are far from the shot at the time `focus` have high keys, as have wide, sparse ones.
 * Distance² - reach² is a quadratic in time, so it is least at its vertex or, if the disc outgrows the shot, at the end.
 */
export function siftNodes(girth: f64, focus: f64, keys: I32): i32 {
  const discs = Sieves.discs;
  const shotVx = scaled(Bullet.vx);
  const shotVy = scaled(Bullet.vy);
  let listed = 0;
  const end = Bullet.delay + Bullet.time;
  // From where the shot would be now, had it flown all along.
  const middleX = Sieve.x + shotVx * Bullet.delay;
  const middleY = Sieve.y + shotVy * Bullet.delay;
  for (let k = 0; k < Sieve.count; k++) {
    const at = DISC_SIZE * (Sieve.first + (k & -4)) + (k & 3);
    const x = discs[at + DISC_X] + middleX;
    const y = discs[at + DISC_Y] + middleY;
    const vx = discs[at + DISC_VX] - shotVx;
    const vy = discs[at + DISC_VY] - shotVy;
    const radius = discs[at + DISC_RADIUS] + girth;
    const growth = discs[at + DISC_GROWTH];
    const bend = vx * vx + vy * vy - growth * growth;
    const vertex = (radius * growth - (x * vx + y * vy)) / bend;
    const time = bend > 0 ? minOf(maxOf(Bullet.delay, vertex), end) : end;
    const missX = x + vx * time;
    const missY = y + vy * time;
    const reach = radius + growth * time;
    if (missX * missX + missY * missY > reach * reach) continue;
    const focusX = x + vx * focus;
    const focusY = y + vy * focus;
    const remoteness = (focusX * focusX + focusY * focusY + 4 * radius * radius) / (Sieve.size * Sieve.size);
    keys[listed++] = (toInt(1e7 * (1 - 1 / (1 + remoteness))) << 6) | k;
  }
  return listed;
}

/** For storing as an f32. */
export function narrow(value: f64): f32 {
  return value;
}

/** Lists the items of the `Sieve` whose discs, which do not grow, come within `girth` of the shot's line at any time. */
export function siftTargets(girth: f64, into: I32): i32 {
  const discs = Sieves.discs;
  const shotVx = scaled(Bullet.vx);
  const shotVy = scaled(Bullet.vy);
  const middleX = Sieve.x + shotVx * Bullet.delay;
  const middleY = Sieve.y + shotVy * Bullet.delay;
  let listed = 0;
  for (let k = 0; k < Sieve.count; k++) {
    const at = DISC_SIZE * (Sieve.first + (k & -4)) + (k & 3);
    const vx = discs[at + DISC_VX] - shotVx;
    const vy = discs[at + DISC_VY] - shotVy;
    const across = (discs[at + DISC_X] + middleX) * vy - (discs[at + DISC_Y] + middleY) * vx;
    const reach = discs[at + DISC_RADIUS] + girth;
    if (!(Math.abs(across) > reach * (Math.abs(vx) + Math.abs(vy)))) into[listed++] = Sieves.items[Sieve.first + k];
  }
  return listed;
}

/** The least of some keys that is above `last`, or NO_KEY. There is at least one. */
export function nextKey(keys: I32, count: i32, last: i32): i32 {
  let next = NO_KEY;
  for (let k = 0; k < count; k++) if (keys[k] > last && keys[k] < next) next = keys[k];
  return next;
}
