import { VANISHING } from "../geometry/tolerances.ts";
import { add, div, dot, highs, lows, mul, splat } from "../primitives/f64x2.simd.ts";
import type { F64 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import {
  AGENT_MAX_SPEED,
  AGENT_PREFERRED_VX,
  AGENT_PREFERRED_VY,
  AGENT_RADIUS,
  AGENT_VX,
  AGENT_VY,
  AGENT_X,
  AGENT_Y,
} from "../world/fields.ts";
import { RADIUS, SEEKER_SIZE, VX, X } from "../world/records.ts";
import { WISH_X } from "./state.ts";

/** Stores a pair of fields of the agent at `at`, and of the next. */
// @inline
function putPair(agents: F64, at: i32, field: i32, first: v128, second: v128): void {
  agents.putVector(at, lows(first, second), field);
  agents.putVector(at, highs(first, second), SEEKER_SIZE + field);
}

// @inline
function putVelocities(agents: F64, at: i32, field: i32, vx: v128, vy: v128, speed: v128): void {
  const squared = dot(vx, vy, vx, vy);
  const share = v128.bitselect(div(speed, f64x2.sqrt(squared)), splat(1), f64x2.gt(squared, mul(speed, speed)));
  const cut = v128.andnot(share, f64x2.lt(squared, splat(VANISHING * VANISHING)));
  putPair(agents, at, field, add(mul(vx, cut), splat(0)), add(mul(vy, cut), splat(0)));
}

export function packRecords(table: Table, agents: F64): void {
  const count = table.count;
  let row = 0;
  do {
    const at = SEEKER_SIZE * row;
    const given = table.pair(AGENT_MAX_SPEED, row);
    const speed = v128.andnot(given, f64x2.lt(given, splat(VANISHING)));
    putPair(agents, at, X, table.pair(AGENT_X, row), table.pair(AGENT_Y, row));
    putPair(agents, at, RADIUS, table.pair(AGENT_RADIUS, row), speed);
    putVelocities(agents, at, VX, table.pair(AGENT_VX, row), table.pair(AGENT_VY, row), speed);
    putVelocities(agents, at, WISH_X, table.pair(AGENT_PREFERRED_VX, row), table.pair(AGENT_PREFERRED_VY, row), speed);
    row += 2;
  } while (row < count);
}
