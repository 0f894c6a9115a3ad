import {
  THREAT_END,
  THREAT_RADIUS,
  THREAT_START,
  THREAT_TEAM,
  THREAT_VX,
  THREAT_VY,
  THREAT_X,
  THREAT_Y,
} from "../fields.ts";
import type { F64, I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { Court } from "./court.ts";
import { advance, clamp, cross, dot, orNever, untilContact } from "./pairs.simd.ts";

export function contactWindows(threats: Table, place: f64, enters: F64, exits: F64): void {
  const zero = f64x2.splat(0);
  const horizon = f64x2.splat(Court.horizon);
  const radius = f64x2.splat(Court.radius);
  const team = f64x2.splat(Court.team);
  for (let row = 0, count = threats.count; row < count; row += 2) {
    const start = threats.pair(THREAT_START, row);
    const from = f64x2.pmax(zero, start);
    const age = f64x2.sub(from, start);
    const vx = threats.pair(THREAT_VX, row);
    const vy = threats.pair(THREAT_VY, row);
    const x = f64x2.sub(advance(threats.pair(THREAT_X, row), vx, age), f64x2.splat(place));
    const y = advance(threats.pair(THREAT_Y, row), vy, age);
    const reach = f64x2.add(radius, threats.pair(THREAT_RADIUS, row));
    const speed2 = dot(vx, vy, vx, vy);
    const miss = cross(x, y, vx, vy);
    const slack = f64x2.sub(f64x2.mul(speed2, f64x2.mul(reach, reach)), f64x2.mul(miss, miss));
    if (i64x2.all_true(v128.and(f64x2.lt(slack, zero), f64x2.gt(dot(x, y, x, y), f64x2.mul(reach, reach))))) {
      enters.putVector(row, f64x2.splat(Infinity));
      exits.putVector(row, f64x2.splat(Infinity));
      continue;
    }

    const to = f64x2.pmin(horizon, threats.pair(THREAT_END, row));
    const enter = f64x2.add(from, untilContact(x, y, vx, vy, reach));
    const touches = v128.and(f64x2.le(enter, to), f64x2.ne(threats.pair(THREAT_TEAM, row), team));
    const root = f64x2.sqrt(f64x2.pmax(zero, slack));
    const leave = f64x2.add(from, f64x2.div(f64x2.sub(root, dot(x, y, vx, vy)), speed2));
    const exit = f64x2.pmax(enter, f64x2.pmin(to, orNever(leave, f64x2.gt(speed2, zero))));
    enters.putVector(row, orNever(enter, touches));
    exits.putVector(row, orNever(exit, touches));
  }
}

// @inline
function halfChord(reach: v128, height: v128): v128 {
  return f64x2.sqrt(f64x2.mul(f64x2.sub(reach, height), f64x2.add(reach, height)));
}

export function castShadows(threats: Table, blur: f64, extent: f64, lefts: F64, rights: F64): void {
  const zero = f64x2.splat(0);
  const half = f64x2.splat(0.5);
  const horizon = f64x2.splat(Court.horizon);
  const radius = f64x2.splat(Court.radius);
  const team = f64x2.splat(Court.team);
  for (let row = 0, count = threats.count; row < count; row += 2) {
    const start = threats.pair(THREAT_START, row);
    const from = f64x2.pmax(zero, start);
    const age = f64x2.sub(from, start);
    const life = f64x2.sub(f64x2.pmin(horizon, threats.pair(THREAT_END, row)), from);
    const vx = threats.pair(THREAT_VX, row);
    const vy = threats.pair(THREAT_VY, row);
    const x = advance(threats.pair(THREAT_X, row), vx, age);
    const y = advance(threats.pair(THREAT_Y, row), vy, age);
    const climb = f64x2.abs(vy);
    let reach = f64x2.add(radius, threats.pair(THREAT_RADIUS, row));
    if (blur > 0) {
      const size = advance(f64x2.add(f64x2.abs(x), f64x2.abs(y)), f64x2.add(f64x2.abs(vx), climb), from);
      reach = advance(reach, f64x2.splat(blur), f64x2.add(f64x2.add(size, reach), f64x2.splat(extent)));
    }

    const height = v128.bitselect(f64x2.neg(y), y, f64x2.lt(vy, zero));
    const lowest = f64x2.pmax(height, f64x2.neg(reach));
    const highest = f64x2.pmin(advance(height, climb, life), reach);
    const harmful = v128.and(f64x2.ge(life, zero), f64x2.ne(threats.pair(THREAT_TEAM, row), team));
    const touches = v128.and(harmful, f64x2.le(lowest, highest));

    const chord = halfChord(reach, lowest);
    const travel = f64x2.mul(vx, life);
    let left = f64x2.sub(advance(x, half, f64x2.sub(travel, f64x2.abs(travel))), chord);
    let right = f64x2.add(advance(x, half, f64x2.add(travel, f64x2.abs(travel))), chord);
    const climbs = f64x2.gt(climb, zero);
    if (v128.any_true(climbs)) {
      const lean = f64x2.mul(reach, f64x2.div(vx, f64x2.sqrt(dot(vx, vy, vx, vy))));
      const leftTime = clamp(f64x2.div(f64x2.sub(f64x2.neg(lean), height), climb), zero, life);
      const rightTime = clamp(f64x2.div(f64x2.sub(lean, height), climb), zero, life);
      const leftChord = halfChord(reach, clamp(f64x2.neg(lean), lowest, highest));
      const rightChord = halfChord(reach, clamp(lean, lowest, highest));
      left = v128.bitselect(f64x2.sub(advance(x, vx, leftTime), leftChord), left, climbs);
      right = v128.bitselect(f64x2.add(advance(x, vx, rightTime), rightChord), right, climbs);
    }
    lefts.putVector(row, orNever(left, touches));
    rights.putVector(row, orNever(right, touches));
  }
}

export function listOverlapping(lefts: F64, rights: F64, count: i32, low: f64, high: f64, rows: I32): i32 {
  let listed = 0;
  for (let row = 0; row < count; row += 2) {
    const begun = f64x2.le(lefts.vector(row), f64x2.splat(high));
    const meets = i64x2.bitmask(v128.and(begun, f64x2.ge(rights.vector(row), f64x2.splat(low))));
    rows[listed] = row;
    listed += meets & 1;
    rows[listed] = row + 1;
    listed += (meets >> 1) & i32(row + 1 < count);
  }
  return listed;
}
