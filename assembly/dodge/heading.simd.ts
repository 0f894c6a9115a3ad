import { firstContacts } from "../geometry/contact-pairs.simd.ts";
import { BLUR } from "../geometry/tolerances.ts";
import {
  add,
  clamp,
  cross,
  div,
  dot,
  greatestLane,
  highs,
  leastLane,
  lows,
  mul,
  splat,
  sub,
} from "../primitives/f64x2.simd.ts";
import { Movers } from "../world/hazards/movers.ts";
import { FROM, MOVER_SIZE, RADIUS, VX, X } from "../world/records.ts";
import {
  NEAR_FROM,
  NEAR_TO,
  NEAR_VX,
  NEAR_VY,
  NEAR_X,
  NEAR_Y,
  Near,
  PAIR_SIZE,
  PER_SPEED,
  ROOM,
  SHADOW_FROM,
  SHADOW_TO,
  TOUCH,
} from "./near.ts";
import { Self, Trial } from "./state.ts";

// @inline
function pairsEnd(): i32 {
  return PAIR_SIZE * ((Near.count + 1) >> 1);
}

export function gatherNear(): bool {
  const movers = Movers.records;
  const near = Near.pairs;
  const ids = Near.movers;
  const count = Near.count;
  const zero = splat(0);
  const margin = splat(Self.margin);
  const wideMargin = splat(2 * Self.margin);
  const selfX = splat(Self.x);
  const selfY = splat(Self.y);
  const radius = splat(Self.radius);
  let close = zero;
  let dwell = zero;
  if (count === 0) {
    // The loops below run at least once, so give them a pair that is never live.
    near.putVector(0, splat(Infinity), NEAR_FROM);
    near.putVector(0, zero, NEAR_TO);
    return false;
  }
  let k = 0;
  do {
    const at = (PAIR_SIZE / 2) * k;
    const a = MOVER_SIZE * ids[k];
    const b = MOVER_SIZE * ids[min(k + 1, count - 1)];
    const x = sub(lows(movers.vector(a, X), movers.vector(b, X)), selfX);
    const y = sub(highs(movers.vector(a, X), movers.vector(b, X)), selfY);
    const vx = lows(movers.vector(a, VX), movers.vector(b, VX));
    const vy = highs(movers.vector(a, VX), movers.vector(b, VX));
    const touch = add(lows(movers.vector(a, RADIUS), movers.vector(b, RADIUS)), radius);
    const from = lows(movers.vector(a, FROM), movers.vector(b, FROM));
    const wide = add(touch, wideMargin);
    close = v128.or(close, f64x2.le(dot(x, y, x, y), mul(wide, wide)));
    near.putVector(at, x, NEAR_X);
    near.putVector(at, y, NEAR_Y);
    near.putVector(at, vx, NEAR_VX);
    near.putVector(at, vy, NEAR_VY);
    near.putVector(at, from, NEAR_FROM);
    near.putVector(at, highs(movers.vector(a, FROM), movers.vector(b, FROM)), NEAR_TO);
    near.putVector(at, touch, TOUCH);
    near.putVector(at, add(touch, margin), ROOM);
    const perSpeed = div(splat(1), f64x2.sqrt(dot(vx, vy, vx, vy)));
    near.putVector(at, perSpeed, PER_SPEED);
    dwell = f64x2.pmax(dwell, mul(perSpeed, add(touch, margin)));
    k += 2;
  } while (k < count);
  Near.dwell = greatestLane(dwell);
  return v128.any_true(close);
}

export function testRun(): void {
  const near = Near.pairs;
  const reach = Near.reach;
  const runX = splat(Trial.vx);
  const runY = splat(Trial.vy);
  const stop = splat(Trial.stop);
  let first = splat(Infinity);
  const end = pairsEnd();
  let at = 0;
  do {
    const vx = sub(near.vector(at, NEAR_VX), runX);
    const vy = sub(near.vector(at, NEAR_VY), runY);
    const from = near.vector(at, NEAR_FROM);
    const to = f64x2.pmin(near.vector(at, NEAR_TO), stop);
    first = f64x2.pmin(
      first,
      firstContacts(near.vector(at, NEAR_X), near.vector(at, NEAR_Y), vx, vy, near.vector(at, reach), from, to),
    );
    at += PAIR_SIZE;
  } while (at < end);
  Trial.contact = leastLane(first);
}

export function testStand(): void {
  const near = Near.pairs;
  const reach = Near.reach;
  const stop = splat(Trial.stop);
  const placeX = splat(Trial.vx * Trial.stop);
  const placeY = splat(Trial.vy * Trial.stop);
  let first = splat(Infinity);
  const end = pairsEnd();
  let at = 0;
  do {
    const x = sub(near.vector(at, NEAR_X), placeX);
    const y = sub(near.vector(at, NEAR_Y), placeY);
    const from = f64x2.pmax(near.vector(at, NEAR_FROM), stop);
    const to = near.vector(at, NEAR_TO);
    first = f64x2.pmin(
      first,
      firstContacts(x, y, near.vector(at, NEAR_VX), near.vector(at, NEAR_VY), near.vector(at, reach), from, to),
    );
    at += PAIR_SIZE;
  } while (at < end);
  Trial.contact = leastLane(first);
}

export function castShadows(): void {
  const near = Near.pairs;
  const reachField = Near.reach;
  const runX = splat(Trial.vx);
  const runY = splat(Trial.vy);
  const speed2 = dot(runX, runY, runX, runY);
  const perSpeed2 = div(splat(1), speed2);
  const zero = splat(0);
  const never = splat(Infinity);
  const end = pairsEnd();
  let at = 0;
  do {
    const along = dot(runX, runY, near.vector(at, NEAR_X), near.vector(at, NEAR_Y));
    const aside = cross(runX, runY, near.vector(at, NEAR_X), near.vector(at, NEAR_Y));
    const alongRate = dot(runX, runY, near.vector(at, NEAR_VX), near.vector(at, NEAR_VY));
    const asideRate = cross(runX, runY, near.vector(at, NEAR_VX), near.vector(at, NEAR_VY));
    const reach = near.vector(at, reachField);
    const reach2 = mul(mul(reach, reach), speed2);
    const from = near.vector(at, NEAR_FROM);
    const to = f64x2.pmin(near.vector(at, NEAR_TO), splat(Trial.horizon));
    const approach = v128.bitselect(aside, f64x2.neg(aside), f64x2.lt(asideRate, zero));
    const flank = mul(mul(reach, alongRate), near.vector(at, PER_SPEED));
    const perAside = div(splat(1), f64x2.abs(asideRate));
    const nearTime = clamp(mul(sub(approach, flank), perAside), from, to);
    const nearAside = add(aside, mul(asideRate, nearTime));
    const nearChord = sub(reach2, mul(nearAside, nearAside));
    const nearEnd = mul(sub(add(along, mul(alongRate, nearTime)), f64x2.sqrt(nearChord)), perSpeed2);
    const counts = v128.and(f64x2.le(nearEnd, nearTime), f64x2.le(from, to));
    const farTime = clamp(mul(add(approach, flank), perAside), from, to);
    const farAside = add(aside, mul(asideRate, farTime));
    const farChord = f64x2.pmax(zero, sub(reach2, mul(farAside, farAside)));
    const farEnd = mul(add(add(along, mul(alongRate, farTime)), f64x2.sqrt(farChord)), perSpeed2);
    near.putVector(at, v128.bitselect(nearEnd, never, counts), SHADOW_FROM);
    near.putVector(at, v128.bitselect(farEnd, never, counts), SHADOW_TO);
    at += PAIR_SIZE;
  } while (at < end);
}

export function stepOutOfShadow(): bool {
  const near = Near.pairs;
  const stop = splat(Trial.stop);
  let lowered = stop;
  let gapStart = splat(-Infinity);
  const end = pairsEnd();
  let at = 0;
  do {
    const to = near.vector(at, SHADOW_TO);
    // A mask of all ones is a NaN, which `pmin` and `pmax` pass over.
    gapStart = f64x2.pmax(gapStart, v128.or(to, f64x2.ge(to, stop)));
    lowered = f64x2.pmin(lowered, v128.or(near.vector(at, SHADOW_FROM), f64x2.lt(to, stop)));
    at += PAIR_SIZE;
  } while (at < end);
  const least = leastLane(lowered);
  const clear = least === Trial.stop;
  Trial.stop = least;
  Trial.gapStart = greatestLane(gapStart);
  return clear;
}

export function surelyStands(): bool {
  const near = Near.pairs;
  const stop = splat(Trial.stop);
  const placeX = splat(Trial.vx * Trial.stop);
  const placeY = splat(Trial.vy * Trial.stop);
  const end = pairsEnd();
  let touched = splat(0);
  let at = 0;
  do {
    const x = sub(placeX, near.vector(at, NEAR_X));
    const y = sub(placeY, near.vector(at, NEAR_Y));
    const vx = near.vector(at, NEAR_VX);
    const vy = near.vector(at, NEAR_VY);
    const from = f64x2.pmax(near.vector(at, NEAR_FROM), stop);
    const to = near.vector(at, NEAR_TO);
    const perSpeed = near.vector(at, PER_SPEED);
    const time = clamp(mul(dot(x, y, vx, vy), mul(perSpeed, perSpeed)), from, to);
    const nearX = sub(x, mul(vx, time));
    const nearY = sub(y, mul(vy, time));
    const touch = near.vector(at, TOUCH);
    const allowed = add(mul(touch, touch), mul(splat(BLUR), add(dot(x, y, x, y), mul(touch, touch))));
    touched = v128.or(touched, v128.and(f64x2.le(from, to), f64x2.le(dot(nearX, nearY, nearX, nearY), allowed)));
    at += PAIR_SIZE;
  } while (at < end);
  return !v128.any_true(touched);
}
