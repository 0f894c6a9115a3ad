// The loops over packed threats, whose count is even.
import { firstContact } from "../geometry/contact.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import { PACKED_FROM, PACKED_REACH, PACKED_TO, PACKED_VX, PACKED_VY, PACKED_X, PACKED_Y, packedAt } from "./court.ts";

/** Each threat's first contact, from `since` on, with an agent at `place + velocity * time`. Gives the earliest. */
export function contactTimes(packed: F64, count: i32, place: f64, velocity: f64, since: f64, times: F64): f64 {
  let earliest: f64 = Infinity;
  for (let k = 0; k < count; k++) {
    const at = packedAt(k);
    const from = packed[at + PACKED_FROM];
    const begin = maxOf(from, since);
    const vx = packed[at + PACKED_VX];
    const vy = packed[at + PACKED_VY];
    const x = packed[at + PACKED_X] + vx * (begin - from) - (place + velocity * begin);
    const y = packed[at + PACKED_Y] + vy * (begin - from);
    const time = begin + firstContact(x, y, vx - velocity, vy, packed[at + PACKED_REACH], 0, Infinity);
    times[k] = time <= packed[at + PACKED_TO] ? time : Infinity;
    earliest = minOf(earliest, times[k]);
  }
  return earliest;
}

/** The earliest time by which some one threat has touched both of two places, given its times at each. */
export function earliestAtBoth(here: F64, there: F64, count: i32): f64 {
  let earliest: f64 = Infinity;
  for (let k = 0; k < count; k++) earliest = minOf(earliest, maxOf(here[k], there[k]));
  return earliest;
}
