import type { Batch } from "../primitives/batch.ts";
import type { F64, I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { castDisc, inSight } from "../world/walls/query.ts";
import { Hit } from "../world/walls/state.ts";

export const RAY_X: i32 = 0;
export const RAY_Y: i32 = 1;
export const RAY_DX: i32 = 2;
export const RAY_DY: i32 = 3;
export const RAY_RANGE: i32 = 4;
export const RAY_RADIUS: i32 = 5;

export const SIGHT_X: i32 = 0;
export const SIGHT_Y: i32 = 1;
export const SIGHT_TO_X: i32 = 2;
export const SIGHT_TO_Y: i32 = 3;
export const SIGHT_TO_RADIUS: i32 = 4;

export const RAYS_BLOCKS: i32 = 0;

export const HIT_DISTANCE: i32 = 0;
export const HIT_WALL: i32 = 1;

/** Casts one ray, unless it has no direction. */
export function castRow(rays: Table, row: i32, kinds: i32, distance: F64, wall: I32): bool {
  const dx = rays.at(RAY_DX, row);
  const dy = rays.at(RAY_DY, row);
  if (dx === 0 && dy === 0) return false;
  const x = rays.at(RAY_X, row);
  const y = rays.at(RAY_Y, row);
  distance[row] = castDisc(x, y, dx, dy, rays.at(RAY_RANGE, row), rays.at(RAY_RADIUS, row), kinds);
  wall[row] = Hit.wall;
  return true;
}

export function checkSights(batch: Batch): void {
  const pairs = batch.table(0);
  const seen = batch.u8(0);
  for (let row = 0; row < pairs.count; row++) {
    const x = pairs.at(SIGHT_X, row);
    const y = pairs.at(SIGHT_Y, row);
    const toX = pairs.at(SIGHT_TO_X, row);
    const toY = pairs.at(SIGHT_TO_Y, row);
    seen[row] = inSight(x, y, toX, toY, pairs.at(SIGHT_TO_RADIUS, row)) ? 1 : 0;
  }
}
