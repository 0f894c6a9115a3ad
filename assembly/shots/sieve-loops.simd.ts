import { add, div, dot, mul, splat, sub } from "../primitives/f32x4.simd.ts";
import type { I32 } from "../primitives/memory.ts";
import { leastOfFour } from "./near-loops.simd.ts";
import { Bullet } from "./shot.ts";
import {
  DISC_GROWTH,
  DISC_RADIUS,
  DISC_SIZE,
  DISC_VX,
  DISC_VY,
  DISC_X,
  DISC_Y,
  MESH,
  Sieve,
  Sieves,
  scaled,
} from "./sieve.ts";
import { NO_KEY } from "./vicinity.ts";

/** A bit for each other disc of the `Sieve`. The loops run backwards, so that each vector's bits go in at the bottom. */
// @inline
function othersThan(bits: u64): u64 {
  return ~bits & (u64(-1) >> (MESH - Sieve.count));
}

// @inline
export function siftNodes(girth: f64, focus: f64, keys: I32): i32 {
  const discs = Sieves.discs;
  const count = Sieve.count;
  const shiftX = splat(f32(Sieve.x + scaled(Bullet.vx) * Bullet.delay));
  const shiftY = splat(f32(Sieve.y + scaled(Bullet.vy) * Bullet.delay));
  const shotVx = splat(f32(scaled(Bullet.vx)));
  const shotVy = splat(f32(scaled(Bullet.vy)));
  const widening = splat(f32(girth));
  const from = splat(f32(Bullet.delay));
  const to = splat(f32(Bullet.delay + Bullet.time));
  const moment = splat(f32(focus));
  let wide: u64 = 0;
  let k = (count - 1) & -4;
  let at = DISC_SIZE * (Sieve.first + k);
  do {
    const x = add(discs.vector(at, DISC_X), shiftX);
    const y = add(discs.vector(at, DISC_Y), shiftY);
    const vx = sub(discs.vector(at, DISC_VX), shotVx);
    const vy = sub(discs.vector(at, DISC_VY), shotVy);
    const radius = add(discs.vector(at, DISC_RADIUS), widening);
    const growth = discs.vector(at, DISC_GROWTH);
    const speed2 = dot(vx, vy, vx, vy);
    const growth2 = mul(growth, growth);
    const vertex = div(sub(mul(radius, growth), dot(x, y, vx, vy)), sub(speed2, growth2));
    // All ones is a NaN, which pmin passes over.
    const time = f32x4.pmin(to, v128.or(f32x4.pmax(from, vertex), f32x4.le(speed2, growth2)));
    const missX = add(x, mul(vx, time));
    const missY = add(y, mul(vy, time));
    const reach = add(radius, mul(growth, time));
    const missed = f32x4.gt(dot(missX, missY, missX, missY), mul(reach, reach));
    const focusX = add(x, mul(vx, moment));
    const focusY = add(y, mul(vy, moment));
    const width = add(radius, radius);
    // The bits of positive floats are in their order.
    keys.putVector(k, add(dot(focusX, focusY, focusX, focusY), mul(width, width)));
    wide = (wide << 4) | u64(i32x4.bitmask(missed));
    at -= 4 * DISC_SIZE;
    k -= 4;
  } while (k >= 0);
  let listed = 0;
  for (let bits = othersThan(wide); bits !== 0; bits &= bits - 1)
    keys[listed++] = (keys[i32(ctz(bits))] & -MESH) | i32(ctz(bits));
  return listed;
}

// @inline
export function narrow(value: f64): f32 {
  return f32(value);
}

// @inline
export function siftTargets(girth: f64, into: I32): i32 {
  const discs = Sieves.discs;
  const first = Sieve.first;
  const shiftX = splat(f32(Sieve.x + scaled(Bullet.vx) * Bullet.delay));
  const shiftY = splat(f32(Sieve.y + scaled(Bullet.vy) * Bullet.delay));
  const shotVx = splat(f32(scaled(Bullet.vx)));
  const shotVy = splat(f32(scaled(Bullet.vy)));
  const widening = splat(f32(girth));
  const sign = i32x4.splat(i32(girth > 0) << 31);
  let wide: u64 = 0;
  let at = DISC_SIZE * (first + ((Sieve.count - 1) & -4));
  do {
    const vx = sub(discs.vector(at, DISC_VX), shotVx);
    const vy = sub(discs.vector(at, DISC_VY), shotVy);
    const across = sub(mul(add(discs.vector(at, DISC_X), shiftX), vy), mul(add(discs.vector(at, DISC_Y), shiftY), vx));
    const pace = add(v128.andnot(vx, sign), v128.andnot(vy, sign));
    const allowed = mul(add(discs.vector(at, DISC_RADIUS), widening), pace);
    wide = (wide << 4) | u64(i32x4.bitmask(f32x4.gt(v128.andnot(across, sign), allowed)));
    at -= 4 * DISC_SIZE;
  } while (at >= DISC_SIZE * first);
  let listed = 0;
  for (let bits = othersThan(wide); bits !== 0; bits &= bits - 1) into[listed++] = Sieves.items[first + i32(ctz(bits))];
  return listed;
}

// @inline
export function nextKey(keys: I32, count: i32, last: i32): i32 {
  // Measured from `from`, lower keys wrap round to the top.
  const from = i32x4.splat(last + 1);
  const counts = i32x4.splat(count);
  const four = i32x4.splat(i32(count > 0) << 2);
  let places = i32x4(1, 2, 3, 4);
  let least = i32x4.sub(i32x4.splat(NO_KEY), from);
  let k = 0;
  do {
    least = i32x4.min_u(least, v128.or(i32x4.sub(keys.vector(k), from), i32x4.gt_s(places, counts)));
    places = i32x4.add(places, four);
    k += 4;
  } while (k < count);
  return leastOfFour(least) + last + 1;
}
