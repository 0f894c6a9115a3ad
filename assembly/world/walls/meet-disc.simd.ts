// A vector holds a wall's two ends.
import { slacksOf } from "../../geometry/contact-pairs.ts";
import { BLUR, SLACK } from "../../geometry/tolerances.ts";
import { add, cross, div, dot, highs, leastLane, lows, mul, splat, sub } from "../../primitives/f64x2.ts";
import { HEADER_EXTENT } from "./header.ts";
import { LEAVING } from "./kinds.ts";
import { meetRay, offer } from "./meet.ts";
import { Hit, Probe, Walls } from "./state.ts";

// @inline
function swapped(pair: v128): v128 {
  return f64x2.shuffle(pair, pair, 1, 0);
}

/** Whether both of two values are below `low`, or both above `high`. */
// @inline
function outside(a: v128, b: v128, low: v128, high: v128): v128 {
  return v128.or(f64x2.lt(f64x2.pmax(a, b), low), f64x2.gt(f64x2.pmin(a, b), high));
}

/** The bounds of the disc's track: across it and along it, from the level's origin and times the speed. */
export class Swathe {
  static right: f64 = NaN;
  static left: f64 = NaN;
  static back: f64 = NaN;
  /** At time 0. It advances at `pace`. */
  static front: f64 = NaN;
  static pace: f64 = NaN;
}

// @inline
export function measureSwathe(): void {
  const size = Math.abs(Probe.x) + Math.abs(Probe.y) + 4 * Walls.header[HEADER_EXTENT];
  const side = Probe.dx * Probe.y - Probe.dy * Probe.x;
  const start = Probe.dx * Probe.x + Probe.dy * Probe.y;
  Swathe.pace = Probe.speed * Probe.speed;
  const reach = (Probe.radius + 2 * BLUR * size) * Probe.speed;
  Swathe.right = side - reach;
  Swathe.left = side + reach;
  Swathe.back = start - reach;
  Swathe.front = start + reach;
}

/** All ones for each of two walls that is off a track, whose direction and bounds are in both lanes. */
// @inline
function offTrack(one: i32, other: i32, dx: v128, dy: v128, right: v128, left: v128, back: v128, front: v128): v128 {
  const segments = Walls.segments;
  const fromOne = segments.vector(one);
  const fromOther = segments.vector(other);
  const toOne = segments.vector(one, 2);
  const toOther = segments.vector(other, 2);
  const ax = lows(fromOne, fromOther);
  const ay = highs(fromOne, fromOther);
  const bx = lows(toOne, toOther);
  const by = highs(toOne, toOther);
  const aside = outside(cross(dx, dy, ax, ay), cross(dx, dy, bx, by), right, left);
  return v128.or(aside, outside(dot(dx, dy, ax, ay), dot(dx, dy, bx, by), back, front));
}

/** `siftItems` for the first `count` of four `items`, which may be more than four. */
// @inline
export function siftFour(
  items: v128,
  count: i32,
  hit: i32,
  dx: v128,
  dy: v128,
  right: v128,
  left: v128,
  back: v128,
  front: v128,
): i32 {
  const listed = i32x4.gt_s(i32x4.splat(count), i32x4(0, 1, 2, 3));
  const at = i32x4.shl(v128.andnot(v128.and(items, listed), i32x4.shr_s(items, 31)), 2);
  const first = offTrack(i32x4.extract_lane(at, 0), i32x4.extract_lane(at, 1), dx, dy, right, left, back, front);
  const second = offTrack(i32x4.extract_lane(at, 2), i32x4.extract_lane(at, 3), dx, dy, right, left, back, front);
  const spared = v128.or(f32x4.shuffle(first, second, 0, 2, 4, 6), i32x4.eq(items, i32x4.splat(hit)));
  return i32x4.bitmask(v128.andnot(listed, v128.andnot(spared, items)));
}

// @inline
export function siftItems(from: i32, to: i32): i32 {
  measureSwathe();
  const dx = splat(Probe.dx);
  const dy = splat(Probe.dy);
  const right = splat(Swathe.right);
  const left = splat(Swathe.left);
  const back = splat(Swathe.back);
  const front = splat(Swathe.front + Swathe.pace * Probe.limit);
  let near = 0;
  for (let k = from; k < to; k += 4)
    near |= siftFour(Walls.items.vector(k), to - k, Hit.wall, dx, dy, right, left, back, front) << (k - from);
  return near;
}

/** `discToSegment`: the same operations, without a branch. The direction and the radius are in both lanes. */
// @inline
export function timeToSegment(wall: i32, origin: v128, dx: v128, dy: v128, radius: v128): f64 {
  const first = Walls.segments.vector(4 * wall);
  const second = Walls.segments.vector(4 * wall, 2);
  const a = sub(origin, first);
  const b = sub(origin, second);
  const zero = splat(0);
  const never = splat(Infinity);
  const x = lows(a, b);
  const y = highs(a, b);
  const excess = sub(dot(x, y, x, y), mul(radius, radius));
  const closing = f64x2.neg(dot(x, y, dx, dy));
  // A miss is NaN, which `pmin` passes over.
  const wait = div(excess, add(closing, f64x2.sqrt(slacksOf(dx, dy, radius, cross(x, y, dx, dy)))));
  const atEnds = v128.andnot(v128.or(wait, f64x2.le(closing, zero)), f64x2.le(excess, zero));

  const edge = sub(second, first);
  const ex = lows(edge, edge);
  const ey = highs(edge, edge);
  const ax = lows(a, a);
  const ay = highs(a, a);
  const length2 = dot(ex, ey, ex, ey);
  const offset = cross(ax, ay, ex, ey);
  const gap = sub(f64x2.abs(offset), mul(radius, f64x2.sqrt(length2)));
  const rate = v128.xor(cross(dx, dy, ex, ey), v128.andnot(splat(-0.0), f64x2.lt(offset, zero)));
  const across = f64x2.le(gap, zero);
  const onFace = v128.andnot(div(gap, rate), across);
  const along = dot(add(ax, mul(dx, onFace)), add(ay, mul(dy, onFace)), ex, ey);
  const between = v128.and(f64x2.gt(along, zero), f64x2.lt(along, length2));
  const meetsFace = v128.and(v128.or(across, f64x2.gt(rate, zero)), between);
  return leastLane(f64x2.pmin(v128.bitselect(onFace, never, meetsFace), atEnds));
}

/** 1 if a wall that is met at `time` is of the probe's kinds, and comes before the one that was `hit` at `limit`; else 0. */
// @inline
export function comesFirst(wall: i32, time: f64, hit: i32, limit: f64): i32 {
  const ties = i32(time === limit) & i32(u32(wall) < u32(hit)) & i32(time < Infinity);
  return (i32(time < limit) | ties) & i32((Walls.stops[wall] & Probe.kinds) !== 0);
}

/** Engines would compile a `select` of doubles to a branch. */
// @inline
export function either(one: f64, other: f64, first: i32): f64 {
  return f64x2.extract_lane(v128.bitselect(splat(one), splat(other), i32x4.splat(-first)), 0);
}

export function meetDisc(wall: i32): void {
  const origin = f64x2(Probe.x, Probe.y);
  const a = sub(origin, Walls.segments.vector(4 * wall));
  const size = add(f64x2.abs(a), f64x2.abs(sub(origin, Walls.segments.vector(4 * wall, 2))));
  if (Probe.radius <= SLACK * f64x2.extract_lane(add(size, swapped(size)), 0)) {
    meetRay(wall);
    if (Probe.radius === 0) return;
  }
  const time = timeToSegment(wall, origin, splat(Probe.dx), splat(Probe.dy), splat(Probe.radius));
  if ((Probe.kinds & LEAVING) !== 0) {
    if (time < Infinity) offer(wall, time);
    return;
  }
  const sooner = comesFirst(wall, time, Hit.wall, Probe.limit);
  Hit.wall = select<i32>(wall, Hit.wall, sooner);
  Probe.limit = either(time, Probe.limit, sooner);
}
