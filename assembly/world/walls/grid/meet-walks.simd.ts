// meet.ts for walks in a wave: the same operations, two at a time and without a branch, for all but rare cases.

import { GRAZING } from "../../../geometry/segment.ts";
import { add, cross, div, dot, highs, lows, mul, splat, sub } from "../../../primitives/f64x2.ts";
import { meetRay } from "../meet.ts";
import { aimProbe, shapeProbe } from "../query.ts";
import { Hit, Probe, Walls } from "../state.ts";
import { stepAt, takeItem, type Walk } from "./walk.ts";
import { walkRay } from "./walk-ray.ts";

/** Meets `item`, a wall or a grid, outside the wave. */
export function meetAlone(walk: Walk): void {
  const x = f64x2.extract_lane(walk.origin, 0);
  const y = f64x2.extract_lane(walk.origin, 1);
  aimProbe(x, y, f64x2.extract_lane(walk.direction, 0), f64x2.extract_lane(walk.direction, 1), walk.limit, Probe.kinds);
  shapeProbe(0);
  Hit.wall = walk.wall;
  if (walk.item < 0) walkRay(~walk.item);
  else meetRay(walk.item);
  walk.limit = Probe.limit;
  walk.wall = Hit.wall;
  walk.lastStep = stepAt(walk, Probe.limit);
  walk.time = -1;
}

/** Sets `item` to the next wall to meet. An inner grid is walked at once, and any wall stands in for it. */
// @inline
export function pickWall(walk: Walk): void {
  const item = takeItem(walk);
  walk.item = item;
  if (item >= 0) return;
  meetAlone(walk);
  walk.item = 0;
}

/** Sets `time` for two walks, which may be the same. An end or a graze is left to `meetRay`. */
// @inline
export function crossWalls(one: Walk, other: Walk): void {
  const fromOne = Walls.segments.vector(4 * one.item);
  const fromOther = Walls.segments.vector(4 * other.item);
  const toOne = Walls.segments.vector(4 * one.item, 2);
  const toOther = Walls.segments.vector(4 * other.item, 2);
  const x = lows(one.origin, other.origin);
  const y = highs(one.origin, other.origin);
  const dx = lows(one.direction, other.direction);
  const dy = highs(one.direction, other.direction);
  const ax = sub(lows(fromOne, fromOther), x);
  const ay = sub(highs(fromOne, fromOther), y);
  const ex = sub(lows(toOne, toOther), lows(fromOne, fromOther));
  const ey = sub(highs(toOne, toOther), highs(fromOne, fromOther));
  const sideB = cross(dx, dy, sub(lows(toOne, toOther), x), sub(highs(toOne, toOther), y));
  const straddle = mul(cross(dx, dy, ax, ay), sideB);
  const closing = cross(dx, dy, ex, ey);
  const steep = f64x2.gt(f64x2.abs(closing), mul(f64x2.abs(dot(dx, dy, ex, ey)), splat(GRAZING)));
  const misses = f64x2.gt(straddle, splat(0));
  const time = v128.or(add(div(cross(ax, ay, ex, ey), closing), splat(0)), v128.and(misses, splat(-1)));
  one.time = f64x2.extract_lane(time, 0);
  other.time = f64x2.extract_lane(time, 1);
  if (i64x2.bitmask(v128.or(misses, v128.and(steep, f64x2.lt(straddle, splat(0))))) === 3) return;
  meetAlone(one);
  meetAlone(other);
}

/** As `offer`. Read as integers, times from 0 up keep their order, and come before negative ones and NaN. */
// @inline
export function settle(walk: Walk): void {
  const item = walk.item;
  const time = load<u64>(changetype<usize>(walk), offsetof<Walk>("time"));
  const limit = load<u64>(changetype<usize>(walk), offsetof<Walk>("limit"));
  const sooner = i32(time < limit + u64(u32(item) < u32(walk.wall))) & i32((Walls.stops[item] & Probe.kinds) !== 0);
  walk.lastStep = select<i32>(stepAt(walk, walk.time), walk.lastStep, sooner);
  walk.wall = select<i32>(item, walk.wall, sooner);
  store<u64>(changetype<usize>(walk), select<u64>(time, limit, sooner), offsetof<Walk>("limit"));
}
