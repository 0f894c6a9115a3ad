// Rays go in waves. Each waits in one of two queues, to take a step or to meet a wall, and a queue is worked through in
// short loops without a branch. A ray on its own spends most of its time waiting, and on branches that none can foresee.

import { GRID_ROUNDING } from "../geometry/tolerances.ts";
import type { Batch } from "../primitives/batch.ts";
import { add, div, dot, mul, splat } from "../primitives/f64x2.ts";
import { allocU8, type F64, type I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { GRID_SCALE, PAD } from "../world/walls/grid/layout.ts";
import { crossWalls, pickWall, settle } from "../world/walls/grid/meet-walks.ts";
import { advance, beginPair, stepsLeft, WALK_BYTES, type Walk, walkAfter } from "../world/walls/grid/walk.ts";
import { STOPS_SHOTS } from "../world/walls/kinds.ts";
import { TINY } from "../world/walls/query.ts";
import { Probe, Walls } from "../world/walls/state.ts";
import { castRow, HIT_DISTANCE, HIT_WALL, RAY_DX, RAY_DY, RAY_RADIUS, RAY_RANGE, RAY_X, RAY_Y } from "./rows.ts";

/** So many walks fit the processor's first cache. */
const WAVE: i32 = 128;
const QUEUE_BYTES: i32 = 4 * WAVE + 16;

/** The addresses at which each queue starts and ends. */
class Queues {
  static stepping: usize = 0;
  static steppingEnd: usize = 0;
  static meeting: usize = 0;
  static meetingEnd: usize = 0;
}

/** Begins two walks as `castDisc` would, and keeps the lengths of their directions. One unfit for a wave gets a limit of -1. */
// @inline
function aimPair(walk: Walk, rays: Table, row: i32, lengths: F64): i32 {
  const x = rays.pair(RAY_X, row);
  const y = rays.pair(RAY_Y, row);
  const dx = rays.pair(RAY_DX, row);
  const dy = rays.pair(RAY_DY, row);
  const length = f64x2.sqrt(dot(dx, dy, dx, dy));
  const cellsOut = mul(add(f64x2.abs(x), f64x2.abs(y)), Walls.grids.splat(GRID_SCALE));
  const sharp = v128.and(f64x2.le(cellsOut, splat((0.25 * PAD) / GRID_ROUNDING)), f64x2.gt(length, splat(2 * TINY)));
  const plain = v128.and(sharp, f64x2.eq(rays.pair(RAY_RADIUS, row), splat(0)));
  const reach = mul(f64x2.abs(rays.pair(RAY_RANGE, row)), div(splat(1 + GRID_ROUNDING), length));
  const limit = v128.bitselect(reach, splat(-1), plain);
  lengths.putVector(row, length);
  return beginPair(walk, x, y, dx, dy, limit);
}

function launch(walks: Walk, rays: Table, from: i32, count: i32, lengths: F64): void {
  let end = Queues.stepping;
  let k = 0;
  do {
    const walk = walkAfter(walks, k);
    const reaching = aimPair(walk, rays, from + k, lengths);
    store<Walk>(end, walk);
    end += 4 * (reaching & 1);
    store<Walk>(end, walkAfter(walk));
    end += 2 * (reaching & 2);
    k += 2;
  } while (k < count);
  Queues.steppingEnd = end;
}

/** Lets each walk of one queue settle its meeting or take its step, and queues it again unless it is over. */
// @inline
function serve(meets: bool): void {
  const cells = Walls.cells;
  const sketches = Walls.sketches;
  let next = meets ? Queues.meeting : Queues.stepping;
  const end = meets ? Queues.meetingEnd : Queues.steppingEnd;
  let stepping = meets ? Queues.steppingEnd : next;
  let meeting = meets ? next : Queues.meetingEnd;
  do {
    const walk = load<Walk>(next);
    if (meets) settle(walk);
    const waits = -(meets ? walk.near : advance(walk, cells, sketches)) >> 31;
    const over = stepsLeft(walk) >> 31;
    store<Walk>(meeting, walk);
    store<Walk>(stepping, walk);
    meeting += 4 & waits;
    stepping += 4 & ~(waits | over);
    next += 4;
  } while (next < end);
  Queues.steppingEnd = stepping;
  Queues.meetingEnd = meeting;
}

function meetAll(): void {
  const end = Queues.meetingEnd;
  for (let next = Queues.meeting; next < end; next += 4) pickWall(load<Walk>(next));
  // An odd one out is paired with itself.
  store<Walk>(end, load<Walk>(end - 4));
  let next = Queues.meeting;
  do {
    crossWalls(load<Walk>(next), load<Walk>(next, 4));
    next += 8;
  } while (next < end);
  serve(true);
}

/** Serves the longer queue until both are empty. */
function fly(): void {
  for (;;) {
    while (Queues.steppingEnd - Queues.stepping > Queues.meetingEnd - Queues.meeting) serve(false);
    if (Queues.meetingEnd === Queues.meeting) return;
    meetAll();
  }
}

/** Writes the answers of a wave over the lengths that `aimPair` kept. */
function land(walks: Walk, rays: Table, from: i32, count: i32, distance: F64, wall: I32): void {
  let k = 0;
  do {
    const walk = walkAfter(walks, k);
    const reach = mul(distance.vector(from + k), f64x2(walk.limit, walkAfter(walk).limit));
    const beyond = f64x2.gt(reach, rays.pair(RAY_RANGE, from + k));
    const met = v128.or(i64x2(walk.wall, walkAfter(walk).wall), beyond);
    distance.putVector(from + k, v128.bitselect(splat(Infinity), reach, i64x2.lt_s(met, splat(0))));
    wall[from + k] = i32x4.extract_lane(met, 0);
    if (k + 1 < count) wall[from + k + 1] = i32x4.extract_lane(met, 2);
    k += 2;
  } while (k < count);
}

export function castRays(batch: Batch): i32 {
  const rays = batch.table(0);
  const distance = batch.f64(HIT_DISTANCE);
  const wall = batch.i32(HIT_WALL);
  Probe.kinds = STOPS_SHOTS;
  const queues = changetype<usize>(allocU8(2 * QUEUE_BYTES + WAVE * WALK_BYTES));
  const walks = changetype<Walk>(queues + 2 * QUEUE_BYTES);
  Queues.stepping = queues;
  Queues.meeting = Queues.meetingEnd = queues + QUEUE_BYTES;
  for (let from = 0; from < rays.count; from += WAVE) {
    const count = min(WAVE, rays.count - from);
    if (Walls.count > 0) {
      launch(walks, rays, from, count, distance);
      fly();
      land(walks, rays, from, count, distance, wall);
    }
    for (let k = 0; k < count; k++) {
      if (Walls.count > 0 && walkAfter(walks, k).limit >= 0) continue;
      if (!castRow(rays, from + k, distance, wall)) return from + k;
    }
  }
  return -1;
}
