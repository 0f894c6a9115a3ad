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
import {
  KEPT_CLEARANCE,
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
import { FROM, MOVER_SIZE, RADIUS, Records, VX, X } from "./records.ts";
import { Self, Trial } from "./state.ts";

// @inline
function pairsEnd(): i32 {
  return PAIR_SIZE * ((Near.count + 1) >> 1);
}

export function gatherNear(): void {
  const movers = Records.movers;
  const near = Near.pairs;
  const ids = Near.movers;
  const count = Near.count;
  const zero = splat(0);
  let touching = zero;
  for (let k = 0, at = 0; k < count; k += 2, at += PAIR_SIZE) {
    const a = MOVER_SIZE * ids[k];
    const b = MOVER_SIZE * ids[min(k + 1, count - 1)];
    const x = sub(lows(movers.vector(a + X), movers.vector(b + X)), splat(Self.x));
    const y = sub(highs(movers.vector(a + X), movers.vector(b + X)), splat(Self.y));
    const vx = lows(movers.vector(a + VX), movers.vector(b + VX));
    const vy = highs(movers.vector(a + VX), movers.vector(b + VX));
    const touch = add(lows(movers.vector(a + RADIUS), movers.vector(b + RADIUS)), splat(Self.radius));
    const from = lows(movers.vector(a + FROM), movers.vector(b + FROM));
    const distance2 = dot(x, y, x, y);
    const present = f64x2.eq(from, zero);
    const clearance = f64x2.pmax(zero, mul(splat(KEPT_CLEARANCE), sub(f64x2.sqrt(distance2), touch)));
    const margin = splat(Self.margin);
    touching = v128.or(touching, v128.and(present, f64x2.le(distance2, mul(touch, touch))));
    near.putVector(at + NEAR_X, x);
    near.putVector(at + NEAR_Y, y);
    near.putVector(at + NEAR_VX, vx);
    near.putVector(at + NEAR_VY, vy);
    near.putVector(at + NEAR_FROM, from);
    near.putVector(at + NEAR_TO, highs(movers.vector(a + FROM), movers.vector(b + FROM)));
    near.putVector(at + TOUCH, touch);
    near.putVector(at + ROOM, add(touch, v128.bitselect(f64x2.pmin(margin, clearance), margin, present)));
    near.putVector(at + PER_SPEED, div(splat(1), f64x2.sqrt(dot(vx, vy, vx, vy))));
  }
  Near.touching = v128.any_true(touching);
}

/** Two of `firstContact`, but NaN where there is none, which `pmin` passes over. */
// @inline
function firstContacts(x: v128, y: v128, vx: v128, vy: v128, reach: v128, from: v128, to: v128): v128 {
  const zero = splat(0);
  const nowX = add(x, mul(vx, from));
  const nowY = add(y, mul(vy, from));
  const reach2 = mul(reach, reach);
  const excess = sub(dot(nowX, nowY, nowX, nowY), reach2);
  const miss = cross(nowX, nowY, vx, vy);
  const slack = sub(mul(dot(vx, vy, vx, vy), reach2), mul(miss, miss));
  const receding = dot(nowX, nowY, vx, vy);
  const wait = v128.or(div(excess, sub(f64x2.sqrt(slack), receding)), f64x2.le(zero, receding));
  const time = add(from, v128.andnot(wait, f64x2.le(excess, zero)));
  return v128.or(time, f64x2.gt(time, to));
}

export function testRun(): void {
  const near = Near.pairs;
  const reach = Near.reach;
  const runX = splat(Trial.vx);
  const runY = splat(Trial.vy);
  const stop = splat(Trial.stop);
  let first = splat(Infinity);
  for (let at = 0, end = pairsEnd(); at < end; at += PAIR_SIZE) {
    const vx = sub(near.vector(at + NEAR_VX), runX);
    const vy = sub(near.vector(at + NEAR_VY), runY);
    const from = near.vector(at + NEAR_FROM);
    const to = f64x2.pmin(near.vector(at + NEAR_TO), stop);
    first = f64x2.pmin(
      first,
      firstContacts(near.vector(at + NEAR_X), near.vector(at + NEAR_Y), vx, vy, near.vector(at + reach), from, to),
    );
  }
  Trial.contact = leastLane(first);
}

export function testStand(): void {
  const near = Near.pairs;
  const reach = Near.reach;
  const stop = splat(Trial.stop);
  const placeX = splat(Trial.vx * Trial.stop);
  const placeY = splat(Trial.vy * Trial.stop);
  let first = splat(Infinity);
  for (let at = 0, end = pairsEnd(); at < end; at += PAIR_SIZE) {
    const x = sub(near.vector(at + NEAR_X), placeX);
    const y = sub(near.vector(at + NEAR_Y), placeY);
    const from = f64x2.pmax(near.vector(at + NEAR_FROM), stop);
    const to = near.vector(at + NEAR_TO);
    first = f64x2.pmin(
      first,
      firstContacts(x, y, near.vector(at + NEAR_VX), near.vector(at + NEAR_VY), near.vector(at + reach), from, to),
    );
  }
  Trial.contact = leastLane(first);
}

export function castShadows(): void {
  const near = Near.pairs;
  const reachField = Near.reach;
  const pace = splat(1 / Math.sqrt(Trial.vx * Trial.vx + Trial.vy * Trial.vy));
  const unitX = mul(splat(Trial.vx), pace);
  const unitY = mul(splat(Trial.vy), pace);
  const zero = splat(0);
  const never = splat(Infinity);
  for (let at = 0, end = pairsEnd(); at < end; at += PAIR_SIZE) {
    const along = dot(unitX, unitY, near.vector(at + NEAR_X), near.vector(at + NEAR_Y));
    const aside = cross(unitX, unitY, near.vector(at + NEAR_X), near.vector(at + NEAR_Y));
    const alongRate = dot(unitX, unitY, near.vector(at + NEAR_VX), near.vector(at + NEAR_VY));
    const asideRate = cross(unitX, unitY, near.vector(at + NEAR_VX), near.vector(at + NEAR_VY));
    const reach = near.vector(at + reachField);
    const from = near.vector(at + NEAR_FROM);
    const to = f64x2.pmin(near.vector(at + NEAR_TO), splat(Trial.horizon));
    const approach = v128.bitselect(aside, f64x2.neg(aside), f64x2.lt(asideRate, zero));
    const flank = mul(mul(reach, alongRate), near.vector(at + PER_SPEED));
    const perAside = div(splat(1), f64x2.abs(asideRate));
    const nearTime = clamp(mul(sub(approach, flank), perAside), from, to);
    const nearAside = add(aside, mul(asideRate, nearTime));
    const nearChord = sub(mul(reach, reach), mul(nearAside, nearAside));
    const nearEnd = mul(sub(add(along, mul(alongRate, nearTime)), f64x2.sqrt(nearChord)), pace);
    const counts = v128.and(f64x2.le(nearEnd, nearTime), f64x2.le(from, to));
    const farTime = clamp(mul(add(approach, flank), perAside), from, to);
    const farAside = add(aside, mul(asideRate, farTime));
    const farChord = f64x2.pmax(zero, sub(mul(reach, reach), mul(farAside, farAside)));
    const farEnd = mul(add(add(along, mul(alongRate, farTime)), f64x2.sqrt(farChord)), pace);
    near.putVector(at + SHADOW_FROM, v128.bitselect(nearEnd, never, counts));
    near.putVector(at + SHADOW_TO, v128.bitselect(farEnd, never, counts));
  }
}

export function stepOutOfShadow(): bool {
  const near = Near.pairs;
  const stop = splat(Trial.stop);
  let lowered = stop;
  let gapStart = splat(-Infinity);
  for (let at = 0, end = pairsEnd(); at < end; at += PAIR_SIZE) {
    const to = near.vector(at + SHADOW_TO);
    // A mask of all ones is a NaN, which `pmin` and `pmax` pass over.
    gapStart = f64x2.pmax(gapStart, v128.or(to, f64x2.ge(to, stop)));
    lowered = f64x2.pmin(lowered, v128.or(near.vector(at + SHADOW_FROM), f64x2.lt(to, stop)));
  }
  const least = leastLane(lowered);
  const clear = least === Trial.stop;
  Trial.stop = least;
  Trial.gapStart = greatestLane(gapStart);
  return clear;
}
