import type { Batch } from "../primitives/batch.ts";
import { toInt } from "../primitives/math.ts";
import { nextLayer } from "../world/walls/grid/sweep.ts";
import { wallCount } from "../world/walls/query.ts";
import { castUsualRays, UNUSUAL } from "./cast-usual.ts";
import { castRow, HIT_DISTANCE, HIT_WALL, RAYS_BLOCKS } from "./rows.ts";

/** Casts every ray. Returns -1, or stops at a ray that has no direction and returns its row. */
export function castRays(batch: Batch): i32 {
  const rays = batch.table(0);
  const distance = batch.f64(HIT_DISTANCE);
  const wall = batch.i32(HIT_WALL);
  const kinds = toInt(batch.options[RAYS_BLOCKS]);
  if (wallCount() > 0 && nextLayer(0) === 0) castUsualRays(rays, kinds, distance, wall);
  else wall.fill(UNUSUAL, 0, rays.count);
  for (let row = 0; row < rays.count; row++) {
    if (wall[row] === UNUSUAL && !castRow(rays, row, kinds, distance, wall)) return row;
  }
  return -1;
}
