import type { F64, I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { castRow } from "./rays.ts";

/** Casts every ray. Returns -1, or stops at a ray that has no direction and returns its row. */
export function castRays(rays: Table, distance: F64, wall: I32): i32 {
  for (let row = 0; row < rays.count; row++) if (!castRow(rays, row, distance, wall)) return row;
  return -1;
}
