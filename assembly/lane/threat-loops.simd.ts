import { slacksOf } from "../geometry/contact-pairs.simd.ts";
import { VANISHING } from "../geometry/tolerances.ts";
import { add, clamp, cross, div, dot, mul, splat, sub } from "../primitives/f64x2.simd.ts";
import type { F64, I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import {
  THREAT_END,
  THREAT_RADIUS,
  THREAT_START,
  THREAT_TEAM,
  THREAT_VX,
  THREAT_VY,
  THREAT_X,
  THREAT_Y,
} from "../world/fields.ts";
import { Court } from "./court.ts";
import { advance, orNever, untilContact } from "./pairs.simd.ts";

export function contactWindows(threats: Table, place: f64, enters: F64, exits: F64): void {
  const zero = splat(0);
  const horizon = splat(Court.horizon);
  const radius = splat(Court.radius);
  const team = splat(Court.team);
  for (let row = 0, count = threats.count; row < count; row += 2) {
    const start = threats.pair(THREAT_START, row);
    const from = f64x2.pmax(zero, start);
    const age = sub(from, start);
    const vx = threats.pair(THREAT_VX, row);
    const vy = threats.pair(THREAT_VY, row);
    const x = sub(advance(threats.pair(THREAT_X, row), vx, age), splat(place));
    const y = advance(threats.pair(THREAT_Y, row), vy, age);
    const reach = add(radius, threats.pair(THREAT_RADIUS, row));
    const speed2 = dot(vx, vy, vx, vy);
    const miss = cross(x, y, vx, vy);
    const slack = slacksOf(vx, vy, reach, miss);
    if (i64x2.all_true(v128.and(f64x2.lt(slack, zero), f64x2.gt(dot(x, y, x, y), mul(reach, reach))))) {
      enters.putVector(row, splat(Infinity));
      exits.putVector(row, splat(Infinity));
      continue;
    }

    const to = f64x2.pmin(horizon, threats.pair(THREAT_END, row));
    const enter = add(from, untilContact(x, y, vx, vy, reach));
    const touches = v128.and(f64x2.le(enter, to), f64x2.ne(threats.pair(THREAT_TEAM, row), team));
    const root = f64x2.sqrt(f64x2.pmax(zero, slack));
    const leave = add(from, div(sub(root, dot(x, y, vx, vy)), speed2));
    const exit = f64x2.pmax(enter, f64x2.pmin(to, orNever(leave, f64x2.ge(speed2, splat(VANISHING * VANISHING)))));
    enters.putVector(row, orNever(enter, touches));
    exits.putVector(row, orNever(exit, touches));
  }
}

// @inline
function halfChord(reach: v128, height: v128): v128 {
  return f64x2.sqrt(mul(sub(reach, height), add(reach, height)));
}

export function castShadows(threats: Table, blur: f64, extent: f64, lefts: F64, rights: F64): void {
  const zero = splat(0);
  const half = splat(0.5);
  const horizon = splat(Court.horizon);
  const radius = splat(Court.radius);
  const team = splat(Court.team);
  for (let row = 0, count = threats.count; row < count; row += 2) {
    const start = threats.pair(THREAT_START, row);
    const from = f64x2.pmax(zero, start);
    const age = sub(from, start);
    const life = sub(f64x2.pmin(horizon, threats.pair(THREAT_END, row)), from);
    const vx = threats.pair(THREAT_VX, row);
    const vy = threats.pair(THREAT_VY, row);
    const x = advance(threats.pair(THREAT_X, row), vx, age);
    const y = advance(threats.pair(THREAT_Y, row), vy, age);
    const climb = f64x2.abs(vy);
    let reach = add(radius, threats.pair(THREAT_RADIUS, row));
    if (blur > 0) {
      const size = advance(add(f64x2.abs(x), f64x2.abs(y)), add(f64x2.abs(vx), climb), from);
      reach = advance(reach, splat(blur), add(add(size, reach), splat(extent)));
    }

    const height = v128.bitselect(f64x2.neg(y), y, f64x2.lt(vy, zero));
    const lowest = f64x2.pmax(height, f64x2.neg(reach));
    const highest = f64x2.pmin(advance(height, climb, life), reach);
    const harmful = v128.and(f64x2.ge(life, zero), f64x2.ne(threats.pair(THREAT_TEAM, row), team));
    const touches = v128.and(harmful, f64x2.le(lowest, highest));

    const chord = halfChord(reach, lowest);
    const travel = mul(vx, life);
    let left = sub(advance(x, half, sub(travel, f64x2.abs(travel))), chord);
    let right = add(advance(x, half, add(travel, f64x2.abs(travel))), chord);
    const climbs = f64x2.gt(climb, zero);
    if (v128.any_true(climbs)) {
      const lean = mul(reach, div(vx, f64x2.sqrt(dot(vx, vy, vx, vy))));
      const leftTime = clamp(div(sub(f64x2.neg(lean), height), climb), zero, life);
      const rightTime = clamp(div(sub(lean, height), climb), zero, life);
      const leftChord = halfChord(reach, clamp(f64x2.neg(lean), lowest, highest));
      const rightChord = halfChord(reach, clamp(lean, lowest, highest));
      left = v128.bitselect(sub(advance(x, vx, leftTime), leftChord), left, climbs);
      right = v128.bitselect(add(advance(x, vx, rightTime), rightChord), right, climbs);
    }
    lefts.putVector(row, orNever(left, touches));
    rights.putVector(row, orNever(right, touches));
  }
}

export function listOverlapping(lefts: F64, rights: F64, count: i32, low: f64, high: f64, rows: I32): i32 {
  let listed = 0;
  for (let row = 0; row < count; row += 2) {
    const begun = f64x2.le(lefts.vector(row), splat(high));
    const meets = i64x2.bitmask(v128.and(begun, f64x2.ge(rights.vector(row), splat(low))));
    rows[listed] = row;
    listed += meets & 1;
    rows[listed] = row + 1;
    listed += (meets >> 1) & i32(row + 1 < count);
  }
  return listed;
}
