import { prefetchF64, prefetchI32 } from "../../primitives/prefetch.ts";
import { nearestInt } from "../../primitives/round.ts";
import { GRID_COLUMNS, GRID_FIRST_CELL, GRID_ROWS } from "./grid/layout.ts";
import { Walls } from "./state.ts";

/** More walls than this do not stay in the cache. */
const MOST_WALLS: i32 = 16384;

/** Before so many rays that they will visit most of the walls, reads those and their main grid in order, which is faster. */
export function warmUpWalls(rays: i32): void {
  if (Walls.count > MOST_WALLS || Walls.count > rays) return;
  const first = nearestInt(Walls.grids[GRID_FIRST_CELL]);
  const last = first + nearestInt(Walls.grids[GRID_COLUMNS] * Walls.grids[GRID_ROWS]);
  prefetchF64(Walls.segments, 0, 4 * Walls.count);
  prefetchI32(Walls.cells, first, last);
  prefetchI32(Walls.items, Walls.cells[first], Walls.cells[last]);
  prefetchI32(Walls.sketches, Walls.cells[first], Walls.cells[last]);
}
