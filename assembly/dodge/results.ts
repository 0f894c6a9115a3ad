import type { Batch } from "../primitives/batch.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { beginRoute, extendRoute } from "../world/routes.ts";
import { MOVE_DURATION, MOVE_SURVIVAL, MOVE_VX, MOVE_VY } from "./slots.ts";
import { Move, Self } from "./state.ts";

/** Moves in the order of their making. Writing each straight to its row would stall on memory in a large crowd. */
class Results {
  static count: i32 = 0;
  static rows: I32 = NO_I32;
  /** The four fields of each. */
  static moves: F64 = NO_F64;
}

export function reserveResults(count: i32): void {
  Results.count = 0;
  Results.rows = allocI32(count);
  Results.moves = allocF64(4 * count);
}

/** Keeps the `Move` as that of the agent in hand. */
// @inline
export function keepMove(): void {
  const at = Results.count++;
  Results.rows[at] = Self.row;
  Results.moves[4 * at] = Move.vx;
  Results.moves[4 * at + 1] = Move.vy;
  Results.moves[4 * at + 2] = Move.duration;
  Results.moves[4 * at + 3] = Move.survival;
}

/** Adds the `Move`, as a run and a stop, to the routes. */
export function traceMove(): void {
  const run = Move.duration;
  beginRoute(Self.row);
  extendRoute(Self.x, Self.y, 0, 0);
  if (run > 0) extendRoute(Self.x + Move.vx * run, Self.y + Move.vy * run, 0, run);
}

export function writeResults(batch: Batch): void {
  const count = Results.count;
  const rows = Results.rows;
  const moves = Results.moves;
  const vx = batch.f64(MOVE_VX);
  const vy = batch.f64(MOVE_VY);
  const duration = batch.f64(MOVE_DURATION);
  const survival = batch.f64(MOVE_SURVIVAL);
  // As in `binMovers`, so that the scattered writes find them in the cache.
  vx.fill(0, 0, count);
  vy.fill(0, 0, count);
  duration.fill(0, 0, count);
  survival.fill(0, 0, count);
  for (let k = 0; k < count; k++) {
    const row = rows[k];
    // Adding 0 turns -0 into 0.
    vx[row] = moves[4 * k] + 0;
    vy[row] = moves[4 * k + 1] + 0;
    duration[row] = moves[4 * k + 2];
    survival[row] = moves[4 * k + 3];
  }
}
