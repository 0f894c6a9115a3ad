import { add, div, dot, mul, splat, sub } from "../primitives/f32x4.simd.ts";
import type { F64, I32, U8 } from "../primitives/memory.ts";
import { Muzzle } from "./muzzle.ts";
import { BINS, BLOCK } from "./screen.ts";
import { TARGET_RADIUS, TARGET_VX, TARGET_X } from "./slots.ts";
import { Targets } from "./targets.ts";

/** Two fields of the records at `a` and `b`, less `origin` and times `scale`: both firsts, then both seconds. */
// @inline
function gather(targets: F64, a: i32, b: i32, field: i32, origin: v128, scale: v128): v128 {
  const first = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(targets.vector(a, field), origin), scale));
  const second = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(targets.vector(b, field), origin), scale));
  return f32x4.shuffle(first, second, 0, 4, 1, 5);
}

export function project(records: I32, count: i32, unit: f64, allied: bool, keys: I32): void {
  const gun = f64x2(Muzzle.x, Muzzle.y);
  const still = f64x2.splat(0);
  const girth = f64x2.splat(-Muzzle.radius);
  const perUnit = f64x2.splat(1 / unit);
  const perSpeed = f64x2.splat(1 / Muzzle.speed);
  const targets = Targets.records;
  // Engines build a literal vector afresh at each use, so these are made from a variable.
  const one = splat(f32(unit > 0));
  const whole = mul(one, splat(8388608));
  const deepest = mul(one, splat(255));
  const quarter = mul(one, splat(f32(BINS / 4)));
  const margin = mul(one, splat(0.125));
  const firstBin = mul(one, splat(1.5 * f32(BINS) - 0.5));
  const firstDepth = mul(one, splat(255.501));
  const sign = mul(one, splat(-0.0));
  const firstSide = splat(-f32(allied));
  const early = splat(allied ? 1 : 0.995);
  const centred = splat(allied ? 0 : 0.995);
  const keyBits = i32x4.splat(((BINS << 8) - 1) * i32(unit > 0));
  let k = 0;
  do {
    const a = records[k];
    const b = records[k + 1];
    const c = records[k + 2];
    const d = records[k + 3];
    let front = gather(targets, a, b, TARGET_X, gun, perUnit);
    let back = gather(targets, c, d, TARGET_X, gun, perUnit);
    const x = f64x2.shuffle(front, back, 0, 2);
    const y = f64x2.shuffle(front, back, 1, 3);
    front = gather(targets, a, b, TARGET_VX, still, perSpeed);
    back = gather(targets, c, d, TARGET_VX, still, perSpeed);
    const vx = f64x2.shuffle(front, back, 0, 2);
    const vy = f64x2.shuffle(front, back, 1, 3);
    front = gather(targets, a, b, TARGET_RADIUS, girth, perUnit);
    back = gather(targets, c, d, TARGET_RADIUS, girth, perUnit);
    const distance = f32x4.sqrt(dot(x, y, x, y));
    const sine = div(f64x2.shuffle(front, back, 0, 2), distance);
    const slow = v128.and(f32x4.lt(sine, splat(0.999)), f32x4.lt(dot(vx, vy, vx, vy), splat(0.8)));
    const inScale = v128.and(f32x4.gt(distance, splat(1e-9)), f32x4.lt(distance, splat(1e9)));
    const usable = v128.and(v128.and(slow, inScale), keyBits);
    const share = sub(early, mul(centred, sine));
    let side = firstSide;
    let to = k;
    do {
      const endX = sub(x, mul(mul(side, sine), y));
      const endY = add(y, mul(mul(side, sine), x));
      const square = dot(endX, endY, endX, endY);
      const across = sub(mul(endX, vy), mul(endY, vx));
      // The time of flight is `square / closing`.
      const closing = sub(f32x4.sqrt(sub(square, mul(across, across))), dot(endX, endY, vx, vy));
      const aimX = add(mul(endX, closing), mul(vx, square));
      const aimY = add(mul(endY, closing), mul(vy, square));
      const turn = v128.xor(sub(div(aimY, add(f32x4.abs(aimX), f32x4.abs(aimY))), one), v128.and(aimX, sign));
      const touch = mul(square, share);
      // Adding `whole` leaves the nearest integer in the low bits.
      const bin = add(add(mul(turn, quarter), sub(firstBin, mul(side, margin))), whole);
      const depth = add(add(div(mul(deepest, touch), add(closing, touch)), firstDepth), whole);
      const key = v128.or(i32x4.shl(bin, 8), i32x4.shr_u(i32x4.shl(depth, 24), 24));
      keys.putVector(to, v128.and(key, usable));
      side = one;
      to += BLOCK;
    } while (allied && to === k + BLOCK);
    k += 4;
  } while (k < count);
}

/** All ones in each byte from `count` on. */
// @inline
function beyond(count: i32): v128 {
  return i8x16.gt_s(i8x16(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16), i8x16.splat(i8(min(count, 16))));
}

// @inline
export function darken(depths: U8, from: i32, to: i32, depth: i32): void {
  const near = i8x16.splat(i8(depth));
  let bin = from;
  for (; bin + 16 < to; bin += 16) depths.putVector(bin, i8x16.min_u(depths.vector(bin), near));
  depths.putVector(bin, i8x16.min_u(depths.vector(bin), v128.or(near, beyond(to - bin))));
}

export function isDark(depths: U8, from: i32, to: i32, depth: i32): bool {
  const far = i8x16.splat(i8(depth));
  for (let bin = from; bin < to; bin += 16) {
    if (!i8x16.all_true(v128.or(i8x16.sub_sat_u(far, depths.vector(bin)), beyond(to - bin)))) return false;
  }
  return true;
}
