import { add, div, dot, mul, splat, sub } from "../primitives/f32x4.simd.ts";
import { Bullet } from "./shot.ts";
import { DISC_GROWTH, DISC_RADIUS, DISC_SIZE, DISC_VX, DISC_VY, DISC_X, DISC_Y, Sieves, Sifting } from "./sieve.ts";

// @inline
export function siftDiscs(first: i32, count: i32): i32 {
  const discs = Sieves.discs;
  const distances = Sieves.distances;
  const middleX = splat(f32(Sifting.x));
  const middleY = splat(f32(Sifting.y));
  const shotVx = splat(f32(Bullet.vx));
  const shotVy = splat(f32(Bullet.vy));
  const girth = splat(f32(Sifting.radius));
  const blur = splat(f32(Sifting.growth));
  const from = splat(f32(Sifting.from));
  const to = splat(f32(Sifting.to));
  let bits = 0;
  let k = 0;
  do {
    const at = DISC_SIZE * (first + k);
    const x = add(discs.vector(at, DISC_X), middleX);
    const y = add(discs.vector(at, DISC_Y), middleY);
    const vx = sub(discs.vector(at, DISC_VX), shotVx);
    const vy = sub(discs.vector(at, DISC_VY), shotVy);
    const radius = add(discs.vector(at, DISC_RADIUS), girth);
    const growth = add(discs.vector(at, DISC_GROWTH), blur);
    const speed2 = dot(vx, vy, vx, vy);
    const growth2 = mul(growth, growth);
    const vertex = div(sub(mul(radius, growth), dot(x, y, vx, vy)), sub(speed2, growth2));
    // All ones is a NaN, which pmin passes over.
    const time = f32x4.pmin(to, v128.or(f32x4.pmax(from, vertex), f32x4.le(speed2, growth2)));
    const missX = add(x, mul(vx, time));
    const missY = add(y, mul(vy, time));
    const reach = add(radius, mul(growth, time));
    bits |= i32x4.bitmask(f32x4.le(dot(missX, missY, missX, missY), mul(reach, reach))) << k;
    distances.putVector(first + k, dot(x, y, x, y));
    k += 4;
  } while (k < count);
  return bits;
}

// @inline
export function narrow(value: f64): f32 {
  return f32(value);
}
