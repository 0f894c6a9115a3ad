// x and y share a vector.

import { BLUR } from "../../geometry/tolerances.ts";
import { add, div, greatestLane, leastLane, mul, splat, sub, wholeParts } from "../../primitives/f64x2.simd.ts";
import type { F64, I32 } from "../../primitives/memory.ts";
import { FROM, MOVER_SIZE, RADIUS, SEEKER_SIZE, TO, VX, X } from "../records.ts";
import { Cells, FOOTPRINT_SIZE, MOVER } from "./cells.ts";
import { Extent, marginFor, Seekers } from "./extent.ts";

export function measure(order: I32, first: i32, last: i32): void {
  const seekers = Seekers.records;
  let least = splat(Infinity);
  let greatest = splat(-Infinity);
  // Of radius and speed.
  let most = splat(0);
  let sum = splat(0);
  for (let k = first; k < last; k++) {
    const at = SEEKER_SIZE * order[k];
    least = f64x2.pmin(least, seekers.vector(at, X));
    greatest = f64x2.pmax(greatest, seekers.vector(at, X));
    most = f64x2.pmax(most, seekers.vector(at, RADIUS));
    sum = add(sum, seekers.vector(at, RADIUS));
  }
  const radius = f64x2.extract_lane(most, 0);
  const mean = div(sum, splat(last - first));
  const meanRadius = f64x2.extract_lane(mean, 0);
  Extent.minX = f64x2.extract_lane(least, 0);
  Extent.minY = f64x2.extract_lane(least, 1);
  Extent.maxX = f64x2.extract_lane(greatest, 0);
  Extent.maxY = f64x2.extract_lane(greatest, 1);
  Extent.radius = radius + marginFor(radius);
  Extent.speed = f64x2.extract_lane(most, 1);
  Extent.meanReach = meanRadius + marginFor(meanRadius) + f64x2.extract_lane(mean, 1) * Seekers.horizon;
}

// @inline
function putFootprint(footprints: I32, place: i32, low: v128, high: v128, mover: i32): void {
  const perLength = splat(Cells.perLength);
  footprints.putVector(FOOTPRINT_SIZE * place, wholeParts(mul(low, perLength), mul(high, perLength)));
  footprints[FOOTPRINT_SIZE * place + MOVER] = mover;
}

export function traceFootprints(movers: F64, list: I32, first: i32, last: i32, footprints: I32): i32 {
  const corner = f64x2(Extent.minX, Extent.minY);
  const size = sub(f64x2(Extent.maxX, Extent.maxY), corner);
  const speed = splat(Extent.speed);
  let count = 0;
  let k = first;
  do {
    const at = MOVER_SIZE * list[k];
    const offset = sub(movers.vector(at, X), corner);
    const velocity = movers.vector(at, VX);
    let from = movers.splat(at + FROM);
    let to = movers.splat(at + TO);
    const travel = mul(f64x2.abs(velocity), to);
    const radius = add(movers.splat(at + RADIUS), splat(Extent.radius));
    const pad = add(radius, mul(splat(BLUR), add(add(f64x2.abs(offset), travel), add(radius, mul(speed, to)))));
    if (v128.any_true(f64x2.gt(travel, size))) {
      const reach = add(pad, mul(speed, to));
      const enter = div(sub(f64x2.neg(reach), offset), velocity);
      const leave = div(sub(add(size, reach), offset), velocity);
      const still = f64x2.eq(velocity, splat(0));
      from = splat(greatestLane(f64x2.pmax(from, v128.or(f64x2.pmin(enter, leave), still))));
      to = splat(leastLane(f64x2.pmin(to, v128.or(f64x2.pmax(enter, leave), still))));
    }
    const start = add(offset, mul(velocity, from));
    const end = add(offset, mul(velocity, to));
    const early = add(pad, mul(speed, from));
    const late = add(pad, mul(speed, to));
    const low = f64x2.pmax(splat(0), f64x2.pmin(sub(start, early), sub(end, late)));
    const high = f64x2.pmin(size, f64x2.pmax(add(start, early), add(end, late)));
    putFootprint(footprints, count, low, high, list[k]);
    count += i32(i64x2.all_true(v128.and(f64x2.le(low, high), f64x2.le(from, to))));
  } while (++k < last);
  return count;
}

export function traceHalos(list: I32, first: i32, last: i32, footprints: I32, count: i32): i32 {
  const corner = f64x2(Extent.minX, Extent.minY);
  const size = sub(f64x2(Extent.maxX, Extent.maxY), corner);
  const reach = add(splat(Extent.radius + Extent.speed * Seekers.lead), mul(splat(BLUR), size));
  let k = first;
  do {
    const seeker = list[k] - Seekers.firstListed;
    const offset = sub(Seekers.records.vector(SEEKER_SIZE * seeker, X), corner);
    const pad = mul(add(Seekers.halos.splat(seeker), reach), splat(1 + BLUR));
    const low = f64x2.pmax(splat(0), sub(offset, pad));
    const high = f64x2.pmin(size, add(offset, pad));
    putFootprint(footprints, count, low, high, list[k]);
    count += i32(i64x2.all_true(f64x2.le(low, high)));
  } while (++k < last);
  return count;
}
