// Rays and discs fly in waves, to the same bits as `castDisc`. Those with a vanishing direction or radius are cast one by one.
import { lengthOf } from "../geometry/segment.ts";
import { GRID_ROUNDING } from "../geometry/tolerances.ts";
import type { Batch } from "../primitives/batch.ts";
import { div, dot, mul, splat } from "../primitives/f64x2.ts";
import { toInt } from "../primitives/math.ts";
import { allocI32, type F64, type I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { flyWave, reserveWave, WAVE } from "../world/walls/grid/queues.ts";
import { aimSweep, flySweeps, isWide, reserveSweeps, sweepAt } from "../world/walls/grid/sweeps.ts";
import { aimPair, type Walk, walkAfter } from "../world/walls/grid/walk.ts";
import { TINY } from "../world/walls/query.ts";
import {
  castRow,
  HIT_DISTANCE,
  HIT_WALL,
  RAY_DX,
  RAY_DY,
  RAY_RADIUS,
  RAY_RANGE,
  RAY_X,
  RAY_Y,
  RAYS_BLOCKS,
} from "./rows.ts";

/** Aims a wave, and keeps the lengths of its directions. A ray that is unfit for one gets a limit of -1. False if all are. */
function aimWave(walks: Walk, rays: Table, from: i32, count: i32, lengths: F64): bool {
  let anyFit = splat(0);
  let row = from;
  do {
    const dx = rays.pair(RAY_DX, row);
    const dy = rays.pair(RAY_DY, row);
    const length = f64x2.sqrt(dot(dx, dy, dx, dy));
    const fit = v128.and(f64x2.gt(length, splat(2 * TINY)), f64x2.eq(rays.pair(RAY_RADIUS, row), splat(0)));
    const reach = mul(f64x2.abs(rays.pair(RAY_RANGE, row)), div(splat(1 + GRID_ROUNDING), length));
    const limit = v128.bitselect(reach, splat(-1), fit);
    lengths.putVector(row, length);
    aimPair(walkAfter(walks, row - from), rays.pair(RAY_X, row), rays.pair(RAY_Y, row), dx, dy, limit);
    anyFit = v128.or(anyFit, fit);
    row += 2;
  } while (row < from + count);
  return v128.any_true(anyFit);
}

/** Writes the answers of a wave over the lengths that `aimWave` kept. */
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

/** Casts the discs in some `rows`, whose distances are the lengths of their directions until then. */
function castDiscs(rays: Table, rows: I32, count: i32, kinds: i32, distance: F64, wall: I32): void {
  for (let k = 0; k < count; k++) {
    const row = rows[k];
    const limit = rays.at(RAY_RANGE, row) * ((1 + GRID_ROUNDING) / distance[row]);
    const x = rays.at(RAY_X, row);
    const y = rays.at(RAY_Y, row);
    aimSweep(sweepAt(k), x, y, rays.at(RAY_DX, row), rays.at(RAY_DY, row), limit, rays.at(RAY_RADIUS, row));
  }
  flySweeps(count, kinds);
  for (let k = 0; k < count; k++) {
    const row = rows[k];
    const reach = sweepAt(k).limit * distance[row];
    wall[row] = reach > rays.at(RAY_RANGE, row) ? -1 : sweepAt(k).wall;
    distance[row] = wall[row] < 0 ? Infinity : reach;
  }
}

export function castRays(batch: Batch): i32 {
  const rays = batch.table(0);
  const distance = batch.f64(HIT_DISTANCE);
  const wall = batch.i32(HIT_WALL);
  const kinds = toInt(batch.options[RAYS_BLOCKS]);
  const walks = reserveWave();
  const rows = allocI32(WAVE);
  reserveSweeps();
  for (let from = 0; from < rays.count; from += WAVE) {
    const count = min(WAVE, rays.count - from);
    if (aimWave(walks, rays, from, count, distance)) {
      flyWave(walks, count, kinds);
      land(walks, rays, from, count, distance, wall);
    }
    let discs = 0;
    for (let row = from; row < from + count; row++) {
      if (walkAfter(walks, row - from).limit >= 0) continue;
      distance[row] = lengthOf(rays.at(RAY_DX, row), rays.at(RAY_DY, row));
      const wide = isWide(rays.at(RAY_X, row), rays.at(RAY_Y, row), rays.at(RAY_RADIUS, row));
      if (wide && distance[row] > 2 * TINY) rows[discs++] = row;
      else if (!castRow(rays, row, kinds, distance, wall)) return row;
    }
    castDiscs(rays, rows, discs, kinds, distance, wall);
  }
  return -1;
}
