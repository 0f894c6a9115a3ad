// A vector holds a wall's two ends.
import { slacksOf } from "../../geometry/contact-pairs.ts";
import { BLUR, SLACK } from "../../geometry/tolerances.ts";
import { add, cross, div, dot, highs, leastLane, lows, mul, splat, sub } from "../../primitives/f64x2.ts";
import { LEAVING } from "./kinds.ts";
import { meetRay, offer } from "./meet.ts";
import { Hit, Probe, Walls } from "./state.ts";

// @inline
function swapped(pair: v128): v128 {
  return f64x2.shuffle(pair, pair, 1, 0);
}

/** Here a vector holds how far one end lies along the track, and how far to its left, both times the speed. */
// @inline
export function siftItems(from: i32, to: i32): i32 {
  const items = Walls.items;
  const segments = Walls.segments;
  const origin = f64x2(Probe.x, Probe.y);
  const byOwn = splat(Probe.dx);
  const byOther = f64x2(Probe.dy, -Probe.dy);
  const reach = splat(Probe.radius * Probe.speed);
  const blur = splat(2 * BLUR * Probe.speed);
  const end = f64x2(Probe.limit * Probe.speed * Probe.speed, 0);
  let near = 0;
  let k = to;
  do {
    const item = items[--k];
    const at = 4 * max(item, 0);
    const a = sub(segments.vector(at), origin);
    const b = sub(segments.vector(at, 2), origin);
    const placeA = dot(a, swapped(a), byOwn, byOther);
    const placeB = dot(b, swapped(b), byOwn, byOther);
    const size = add(f64x2.abs(a), f64x2.abs(b));
    const gap = f64x2.pmax(sub(f64x2.pmin(placeA, placeB), end), f64x2.neg(f64x2.pmax(placeA, placeB)));
    const apart = v128.any_true(f64x2.gt(gap, add(reach, mul(blur, add(size, swapped(size))))));
    near = (near << 1) | (i32(!apart) & i32(item !== Hit.wall)) | i32(item < 0);
  } while (k > from);
  return near;
}

/** `discToSegment` and `offer`: the same operations, without a branch. */
export function meetDisc(wall: i32): void {
  const origin = f64x2(Probe.x, Probe.y);
  const first = Walls.segments.vector(4 * wall);
  const second = Walls.segments.vector(4 * wall, 2);
  const a = sub(origin, first);
  const b = sub(origin, second);
  const size = add(f64x2.abs(a), f64x2.abs(b));
  if (Probe.radius <= SLACK * f64x2.extract_lane(add(size, swapped(size)), 0)) {
    meetRay(wall);
    if (Probe.radius === 0) return;
  }
  const zero = splat(0);
  const never = splat(Infinity);
  const radius = splat(Probe.radius);
  const dx = splat(Probe.dx);
  const dy = splat(Probe.dy);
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
  const time = leastLane(f64x2.pmin(v128.bitselect(onFace, never, meetsFace), atEnds));

  if ((Probe.kinds & LEAVING) !== 0) {
    if (time < Infinity) offer(wall, time);
    return;
  }
  const ties = i32(time === Probe.limit) & i32(u32(wall) < u32(Hit.wall)) & i32(time < Infinity);
  const sooner = (i32(time < Probe.limit) | ties) & i32((Walls.stops[wall] & Probe.kinds) !== 0);
  Hit.wall = select<i32>(wall, Hit.wall, sooner);
  Probe.limit = f64x2.extract_lane(v128.bitselect(splat(time), splat(Probe.limit), i32x4.splat(-sooner)), 0);
}
