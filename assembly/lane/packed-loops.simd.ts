import { add, leastLane, splat, sub } from "../primitives/f64x2.simd.ts";
import type { F64 } from "../primitives/memory.ts";
import {
  PACKED_FIELDS,
  PACKED_FROM,
  PACKED_REACH,
  PACKED_TO,
  PACKED_VX,
  PACKED_VY,
  PACKED_X,
  PACKED_Y,
} from "./court.ts";
import { advance, orNever, untilContact } from "./pairs.simd.ts";

export function contactTimes(packed: F64, count: i32, place: f64, velocity: f64, since: f64, times: F64): f64 {
  const run = splat(velocity);
  let earliest = splat(Infinity);
  for (let k = 0; k < count; k += 2) {
    const at = k * PACKED_FIELDS;
    const from = packed.vector(at, PACKED_FROM);
    const begin = f64x2.pmax(from, splat(since));
    const age = sub(begin, from);
    const vx = packed.vector(at, PACKED_VX);
    const vy = packed.vector(at, PACKED_VY);
    const x = sub(advance(packed.vector(at, PACKED_X), vx, age), advance(splat(place), run, begin));
    const y = advance(packed.vector(at, PACKED_Y), vy, age);
    const time = add(begin, untilContact(x, y, sub(vx, run), vy, packed.vector(at, PACKED_REACH)));
    const contact = orNever(time, f64x2.le(time, packed.vector(at, PACKED_TO)));
    times.putVector(k, contact);
    earliest = f64x2.pmin(earliest, contact);
  }
  return leastLane(earliest);
}

// @inline
export function earliestAtBoth(here: F64, there: F64, count: i32): f64 {
  let earliest = splat(Infinity);
  for (let k = 0; k < count; k += 2) earliest = f64x2.pmin(earliest, f64x2.pmax(here.vector(k), there.vector(k)));
  return leastLane(earliest);
}
