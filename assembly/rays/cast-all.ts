import type { Batch } from "../primitives/batch.ts";
import { toInt } from "../primitives/math.ts";
import { castRow, HIT_DISTANCE, HIT_WALL, RAYS_BLOCKS } from "./rows.ts";

/** Casts every ray. Returns -1, or stops at a ray that has no direction and returns its row. */
export function castRays(batch: Batch): i32 {
  const rays = batch.table(0);
  const distance = batch.f64(HIT_DISTANCE);
  const wall = batch.i32(HIT_WALL);
  const kinds = toInt(batch.options[RAYS_BLOCKS]);
  for (let row = 0; row < rays.count; row++) if (!castRow(rays, row, kinds, distance, wall)) return row;
  return -1;
}
