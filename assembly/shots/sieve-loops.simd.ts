import { add, div, dot, mul, splat, sub } from "../primitives/f32x4.simd.ts";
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
  Sieves,
  Sifting,
} from "./sieve.ts";
import { NO_KEY } from "./vicinity.ts";

// @inline
export function siftNodes(first: i32, count: i32, middleX: f64, middleY: f64, girth: f64): i32 {
  const discs = Sieves.discs;
  const remoteness = Sieves.remoteness;
  const shiftX = splat(f32(middleX));
  const shiftY = splat(f32(middleY));
  const shotVx = splat(f32(Bullet.vx));
  const shotVy = splat(f32(Bullet.vy));
  const widening = splat(f32(girth));
  const blur = splat(f32(Sifting.growth));
  const from = splat(f32(Sifting.from));
  const to = splat(f32(Sifting.to));
  const focus = splat(f32(Sifting.focus));
  const counts = i32x4.splat(count);
  const lowBits = i32x4.splat(MESH - 1);
  const noKey = i32x4.splat(NO_KEY);
  const four = i32x4.splat(4);
  let places = i32x4(0, 1, 2, 3);
  let bits = 0;
  let k = 0;
  do {
    const at = DISC_SIZE * (first + k);
    const x = add(discs.vector(at, DISC_X), shiftX);
    const y = add(discs.vector(at, DISC_Y), shiftY);
    const vx = sub(discs.vector(at, DISC_VX), shotVx);
    const vy = sub(discs.vector(at, DISC_VY), shotVy);
    const radius = add(discs.vector(at, DISC_RADIUS), widening);
    const growth = add(discs.vector(at, DISC_GROWTH), blur);
    const speed2 = dot(vx, vy, vx, vy);
    const growth2 = mul(growth, growth);
    const vertex = div(sub(mul(radius, growth), dot(x, y, vx, vy)), sub(speed2, growth2));
    // All ones is a NaN, which pmin passes over.
    const time = f32x4.pmin(to, v128.or(f32x4.pmax(from, vertex), f32x4.le(speed2, growth2)));
    const missX = add(x, mul(vx, time));
    const missY = add(y, mul(vy, time));
    const reach = add(radius, mul(growth, time));
    const kept = v128.and(f32x4.le(dot(missX, missY, missX, missY), mul(reach, reach)), i32x4.lt_s(places, counts));
    const focusX = add(x, mul(vx, focus));
    const focusY = add(y, mul(vy, focus));
    const width = add(radius, radius);
    // The bits of positive floats are in their order.
    const key = v128.bitselect(places, add(dot(focusX, focusY, focusX, focusY), mul(width, width)), lowBits);
    bits |= i32x4.bitmask(kept) << k;
    remoteness.putVector(first + k, v128.bitselect(key, noKey, kept));
    places = i32x4.add(places, four);
    k += 4;
  } while (k < count);
  return bits;
}

// @inline
export function narrow(value: f64): f32 {
  return f32(value);
}

// @inline
export function siftTargets(first: i32, count: i32, middleX: f64, middleY: f64, girth: f64): i32 {
  const discs = Sieves.discs;
  const shiftX = splat(f32(middleX));
  const shiftY = splat(f32(middleY));
  const shotVx = splat(f32(Bullet.vx));
  const shotVy = splat(f32(Bullet.vy));
  const widening = splat(f32(girth));
  let bits = 0;
  let k = 0;
  do {
    const at = DISC_SIZE * (first + k);
    const vx = sub(discs.vector(at, DISC_VX), shotVx);
    const vy = sub(discs.vector(at, DISC_VY), shotVy);
    const across = sub(mul(add(discs.vector(at, DISC_X), shiftX), vy), mul(add(discs.vector(at, DISC_Y), shiftY), vx));
    const allowed = mul(add(discs.vector(at, DISC_RADIUS), widening), add(f32x4.abs(vx), f32x4.abs(vy)));
    bits |= i32x4.bitmask(f32x4.le(f32x4.abs(across), allowed)) << k;
    k += 4;
  } while (k < count);
  return bits;
}

// @inline
export function leastRemoteness(first: i32, count: i32): i32 {
  let least = Sieves.remoteness.vector(first);
  for (let k = 4; k < count; k += 4) least = i32x4.min_u(least, Sieves.remoteness.vector(first + k));
  return leastOfFour(least);
}
