import type { Batch } from "../primitives/batch.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { beginRoute, extendRoute } from "../world/routes.ts";
import { MOVE_DURATION, MOVE_SURVIVAL, MOVE_VX, MOVE_VY } from "./slots.ts";
import { Move, Self } from "./state.ts";

/** Moves in the order of their making. Writing each straight to its row would stall on memory in a large crowd. */
class Results {
  static count: i32 = 0;
  static rows: I32 = NO_I32;
  static vx: F64 = NO_F64;
  static vy: F64 = NO_F64;
  static duration: F64 = NO_F64;
  static survival: F64 = NO_F64;
}

export function reserveResults(count: i32): void {
  Results.count = 0;
  Results.rows = allocI32(count);
  Results.vx = allocF64(count);
  Results.vy = allocF64(count);
  Results.duration = allocF64(count);
  Results.survival = allocF64(count);
}

/** Keeps the `Move` as that of the agent in hand. */
// @inline
export function keepMove(): void {
  const at = Results.count++;
  Results.rows[at] = Self.row;
  // Adding 0 turns -0 into 0.
  Results.vx[at] = Move.vx + 0;
  Results.vy[at] = Move.vy + 0;
  Results.duration[at] = Move.duration;
  Results.survival[at] = Move.survival;
}

/** Adds the `Move`, as a run and a stop, to the routes. */
export function traceMove(): void {
  const run = Move.duration;
  beginRoute(Self.row);
  extendRoute(Self.x, Self.y, 0, 0);
  if (run > 0) extendRoute(Self.x + Move.vx * run, Self.y + Move.vy * run, 0, run);
}

function scatter(results: F64, column: F64): void {
  const rows = Results.rows;
  for (let k = 0, count = Results.count; k < count; k++) column[rows[k]] = results[k];
}

export function writeResults(batch: Batch): void {
  scatter(Results.vx, batch.f64(MOVE_VX));
  scatter(Results.vy, batch.f64(MOVE_VY));
  scatter(Results.duration, batch.f64(MOVE_DURATION));
  scatter(Results.survival, batch.f64(MOVE_SURVIVAL));
}
