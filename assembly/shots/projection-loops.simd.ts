import { add, div, dot, mul, splat, sub } from "../primitives/f32x4.simd.ts";
import type { I32 } from "../primitives/memory.ts";
import { Muzzle } from "./muzzle.ts";
import { BIN_MARGIN, DEEPEST, DEPTH_SHIFT, EARLY, FASTEST, NEAREST, PLACE_SHIFT } from "./projection.ts";
import { binsPerQuarter, Screen } from "./screen.ts";
import {
  DISC_GROWTH,
  DISC_RADIUS,
  DISC_SIZE,
  DISC_VX,
  DISC_VY,
  DISC_X,
  DISC_Y,
  MARGIN,
  MESH,
  Sieve,
  Sieves,
  scaled,
} from "./sieve.ts";

/** After adding this, the low bits of a single are its nearest integer: 2²³. */
const WHOLE: f64 = 8388608;

// @inline
function taxicab(x: v128, y: v128, sign: v128): v128 {
  return add(v128.andnot(x, sign), v128.andnot(y, sign));
}

/** `bearing` less 2. */
// @inline
function bearings(x: v128, y: v128, one: v128, sign: v128): v128 {
  return v128.xor(sub(div(y, taxicab(x, y, sign)), one), v128.and(x, sign));
}

// @inline
export function projectTargets(allied: bool, keys: I32): void {
  const discs = Sieves.discs;
  const shiftX = splat(f32(Sieve.x));
  const shiftY = splat(f32(Sieve.y));
  const girth = splat(f32(scaled(Muzzle.radius)));
  const perSpeed = splat(f32(1 / scaled(Muzzle.speed)));
  const unit = splat(f32(Screen.time * scaled(Muzzle.speed)));
  const nearest = splat(f32((allied ? MARGIN : NEAREST) * Sieve.size));
  const shortest = mul(mul(nearest, nearest), splat(0.5));
  // Engines build a literal vector afresh at each use, so these are made from a variable.
  const one = splat(f32(Sieve.count > 0));
  const whole = mul(one, splat(f32(WHOLE)));
  const deepest = mul(one, splat(f32(DEEPEST)));
  const quarter = splat(f32(binsPerQuarter()));
  const early = mul(one, splat(f32(EARLY)));
  const fastest2 = mul(one, splat(f32(FASTEST * FASTEST)));
  const firstBin = splat(f32(2 * binsPerQuarter() + (allied ? 1 + BIN_MARGIN : 0)));
  const endBin = splat(f32(2 * binsPerQuarter() - BIN_MARGIN));
  const sign = mul(one, splat(-0.0));
  const count = Sieve.count;
  let at = DISC_SIZE * Sieve.first;
  const four = i32x4.splat(i32(count > 0) << (PLACE_SHIFT + 2));
  let places = i32x4.shl(i32x4(0, 1, 2, 3), PLACE_SHIFT);
  let k = 0;
  do {
    const x = add(discs.vector(at, DISC_X), shiftX);
    const y = add(discs.vector(at, DISC_Y), shiftY);
    const vx = mul(discs.vector(at, DISC_VX), perSpeed);
    const vy = mul(discs.vector(at, DISC_VY), perSpeed);
    const reach = add(discs.vector(at, DISC_RADIUS), girth);
    const square = dot(x, y, x, y);
    const apart = f32x4.gt(square, mul(add(reach, nearest), add(reach, nearest)));
    const usable = v128.and(apart, f32x4.lt(dot(vx, vy, vx, vy), fastest2));
    const across = sub(mul(x, vy), mul(y, vx));
    const closing = sub(f32x4.sqrt(sub(square, mul(across, across))), dot(x, y, vx, vy));
    const aimX = dot(x, vx, closing, square);
    const aimY = dot(y, vy, closing, square);
    const path = allied ? square : f32x4.pmax(sub(mul(early, square), mul(reach, taxicab(x, y, sign))), shortest);
    const depth = v128.xor(add(div(mul(deepest, path), add(path, mul(unit, closing))), whole), whole);
    const turn = mul(div(f32x4.pmax(sub(reach, nearest), splat(0)), square), closing);
    const firstX = allied ? add(aimX, mul(turn, aimY)) : aimX;
    const firstY = allied ? sub(aimY, mul(turn, aimX)) : aimY;
    const first = add(add(mul(quarter, bearings(firstX, firstY, one, sign)), firstBin), whole);
    const key = v128.and(
      allied ? v128.or(i32x4.shl(first, 8), depth) : v128.or(v128.xor(first, whole), i32x4.shl(depth, DEPTH_SHIFT)),
      usable,
    );
    keys.putVector(k, allied ? key : v128.or(key, places));
    places = i32x4.add(places, four);
    if (allied) {
      const last = bearings(sub(aimX, mul(turn, aimY)), add(aimY, mul(turn, aimX)), one, sign);
      keys.putVector(k, v128.and(v128.xor(add(add(mul(quarter, last), endBin), whole), whole), usable), MESH);
    }
    at += 4 * DISC_SIZE;
    k += 4;
  } while (k < count);
}

export function projectNodes(keys: I32): void {
  const discs = Sieves.discs;
  const shiftX = splat(f32(Sieve.x));
  const shiftY = splat(f32(Sieve.y));
  const girth = splat(f32(scaled(Muzzle.radius) + MARGIN * Sieve.size));
  const perSpeed = splat(f32(1 / scaled(Muzzle.speed)));
  const unit = splat(f32((Screen.time * scaled(Muzzle.speed)) / EARLY));
  const count = Sieve.count;
  const one = splat(f32(count > 0));
  const half = mul(one, splat(0.5));
  const whole = mul(one, splat(f32(WHOLE)));
  const deepest = mul(one, splat(f32(DEEPEST)));
  const quarter = splat(f32(binsPerQuarter()));
  const middleBin = add(whole, add(quarter, quarter));
  const fastest = mul(one, splat(f32(FASTEST)));
  const eighth = mul(one, splat(0.125));
  const sign = mul(one, splat(-0.0));
  const four = i32x4.splat(i32(count > 0) << (PLACE_SHIFT + 2));
  let places = i32x4.shl(i32x4(0, 1, 2, 3), PLACE_SHIFT);
  let at = DISC_SIZE * Sieve.first;
  let k = 0;
  do {
    const x = add(discs.vector(at, DISC_X), shiftX);
    const y = add(discs.vector(at, DISC_Y), shiftY);
    const vx = mul(discs.vector(at, DISC_VX), perSpeed);
    const vy = mul(discs.vector(at, DISC_VY), perSpeed);
    const radius = add(discs.vector(at, DISC_RADIUS), girth);
    const growth = mul(discs.vector(at, DISC_GROWTH), perSpeed);
    const distance = f32x4.sqrt(dot(x, y, x, y));
    const drift = taxicab(vx, vy, sign);
    const pace = add(drift, growth);
    const early = div(sub(distance, radius), add(one, pace));
    const late = div(add(distance, radius), sub(one, pace));
    const middle = mul(half, add(late, early));
    const middleX = add(x, mul(vx, middle));
    const middleY = add(y, mul(vy, middle));
    const across = add(radius, dot(growth, drift, late, sub(late, middle)));
    const along = f32x4.sqrt(sub(dot(middleX, middleY, middleX, middleY), mul(across, across)));
    const aheadX = mul(along, middleX);
    const aheadY = mul(along, middleY);
    const first = bearings(add(aheadX, mul(across, middleY)), sub(aheadY, mul(across, middleX)), one, sign);
    const last = bearings(sub(aheadX, mul(across, middleY)), add(aheadY, mul(across, middleX)), one, sign);
    const depth = i32x4.shl(add(div(mul(deepest, early), add(early, unit)), whole), DEPTH_SHIFT);
    const slow = v128.and(f32x4.gt(early, splat(0)), f32x4.lt(pace, fastest));
    const usable = v128.and(slow, f32x4.gt(along, mul(eighth, across)));
    const key = v128.or(depth, v128.xor(add(mul(quarter, first), middleBin), whole));
    keys.putVector(k, v128.or(v128.and(key, usable), places));
    keys.putVector(k, v128.xor(add(mul(quarter, last), add(middleBin, one)), whole), MESH);
    places = i32x4.add(places, four);
    at += 4 * DISC_SIZE;
    k += 4;
  } while (k < count);
}
