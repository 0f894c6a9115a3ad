// The threats that can touch one stretch of the lane. Searches narrow the list as they narrow the stretch.
import { BLUR } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { THREAT_END, THREAT_RADIUS, THREAT_START, THREAT_VX, THREAT_VY, THREAT_X, THREAT_Y } from "../world/fields.ts";
import {
  Court,
  PACKED_FIELDS,
  PACKED_FROM,
  PACKED_REACH,
  PACKED_TO,
  PACKED_VX,
  PACKED_VY,
  PACKED_X,
  PACKED_Y,
  packedAt,
} from "./court.ts";
import { castShadows, listOverlapping } from "./threat-loops.ts";

export class Nearby {
  /** Every row's blurred shadow. */
  static lefts: F64 = NO_F64;
  static rights: F64 = NO_F64;
  static rows: I32 = NO_I32;
  /** Even: the last row is listed twice if need be. */
  static count: i32 = 0;
  static packed: F64 = NO_F64;
}

function keep(rows: I32, count: i32): void {
  if (count & 1) rows[count] = rows[count - 1];
  Nearby.rows = rows;
  Nearby.count = count + (count & 1);
}

/** Lists the threats near [low, high]. */
export function findNearby(threats: Table, low: f64, high: f64): void {
  Nearby.lefts = allocF64(threats.count);
  Nearby.rights = allocF64(threats.count);
  castShadows(threats, BLUR, maxOf(Math.abs(low), Math.abs(high)), Nearby.lefts, Nearby.rights);
  const rows = allocI32(threats.count + 2);
  keep(rows, listOverlapping(Nearby.lefts, Nearby.rights, threats.count, low, high, rows));
}

/** Lists those of `rows` that are near [low, high]. */
export function narrowNearby(rows: I32, count: i32, low: f64, high: f64): void {
  const lefts = Nearby.lefts;
  const rights = Nearby.rights;
  const kept = allocI32(count + 1);
  let listed = 0;
  for (let k = 0; k < count; k++) {
    const row = rows[k];
    if (lefts[row] <= high && rights[row] >= low) kept[listed++] = row;
  }
  keep(kept, listed);
}

/** Copies the listed threats to `Nearby.packed`. */
export function packNearby(threats: Table): void {
  const packed = allocF64(Nearby.count * PACKED_FIELDS);
  for (let k = 0; k < Nearby.count; k++) {
    const row = Nearby.rows[k];
    const at = packedAt(k);
    const start = threats.at(THREAT_START, row);
    const from = maxOf(0, start);
    const vx = threats.at(THREAT_VX, row);
    const vy = threats.at(THREAT_VY, row);
    packed[at + PACKED_X] = threats.at(THREAT_X, row) + vx * (from - start);
    packed[at + PACKED_Y] = threats.at(THREAT_Y, row) + vy * (from - start);
    packed[at + PACKED_VX] = vx;
    packed[at + PACKED_VY] = vy;
    packed[at + PACKED_REACH] = Court.radius + threats.at(THREAT_RADIUS, row);
    packed[at + PACKED_FROM] = from;
    packed[at + PACKED_TO] = minOf(Court.horizon, threats.at(THREAT_END, row));
  }
  Nearby.packed = packed;
}

/** Goes back to a list as it was before it was narrowed. */
export function restoreNearby(rows: I32, count: i32, packed: F64): void {
  Nearby.rows = rows;
  Nearby.count = count;
  Nearby.packed = packed;
}
