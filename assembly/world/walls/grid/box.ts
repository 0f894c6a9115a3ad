import { GRID_ROUNDING } from "../../../geometry/tolerances.ts";
import { countIf, maxOf, minOf } from "../../../primitives/math.ts";
import { nearestInt } from "../../../primitives/round.ts";
import { LISTED } from "../kinds.ts";
import { Probe, Walls } from "../state.ts";
import {
  GRID_COLUMNS,
  GRID_FIRST_CELL,
  GRID_ROWS,
  GRID_U0,
  GRID_UX,
  GRID_UY,
  GRID_V0,
  GRID_VX,
  GRID_VY,
} from "./layout.ts";
import { blur } from "./sweep.ts";

/** The column or row, of so many, that holds a coordinate or lies nearest it. On the line between two it is either. */
// @inline
function nearestCell(coordinate: f64, cells: f64): i32 {
  return nearestInt(minOf(maxOf(coordinate - 0.5, 0), cells - 1));
}

/** Lists and marks, untested, the walls of the probe's kinds in the cells under its box, which stands still. */
export function collectCells(grid: i32): void {
  const grids = Walls.grids;
  const ux = grids[grid + GRID_UX];
  const uy = grids[grid + GRID_UY];
  const vx = grids[grid + GRID_VX];
  const vy = grids[grid + GRID_VY];
  const columns = grids[grid + GRID_COLUMNS];
  const rows = grids[grid + GRID_ROWS];
  const u = Probe.x * ux + Probe.y * uy + grids[grid + GRID_U0];
  const v = Probe.x * vx + Probe.y * vy + grids[grid + GRID_V0];
  const halfU = (Probe.halfWidth * Math.abs(ux) + Probe.halfHeight * Math.abs(uy)) * (1 + GRID_ROUNDING) + blur(grid);
  const halfV = (Probe.halfWidth * Math.abs(vx) + Probe.halfHeight * Math.abs(vy)) * (1 + GRID_ROUNDING) + blur(grid);
  if (Math.abs(u) > 0.5 * columns + halfU || Math.abs(v) > 0.5 * rows + halfV) return;

  const width = nearestInt(columns);
  const left = nearestInt(grids[grid + GRID_FIRST_CELL]) + nearestCell(0.5 * columns + u - halfU, columns);
  const right = nearestInt(grids[grid + GRID_FIRST_CELL]) + nearestCell(0.5 * columns + u + halfU, columns);
  const lastRow = nearestCell(0.5 * rows + v + halfV, rows);
  const items = Walls.items;
  const stops = Walls.stops;
  const found = Probe.found;
  const kinds = Probe.kinds;
  let count = Probe.foundCount;
  for (let row = nearestCell(0.5 * rows + v - halfV, rows); row <= lastRow; row++) {
    for (let k = Walls.cells[row * width + left], end = Walls.cells[row * width + right + 1]; k < end; k++) {
      const item = items[k];
      if (item < 0) {
        Probe.foundCount = count;
        collectCells(~item);
        count = Probe.foundCount;
        continue;
      }
      const stop = stops[item];
      const fresh = countIf((stop & kinds) !== 0) & countIf(stop < LISTED);
      stops[item] = stop | (LISTED * fresh);
      found[count] = item;
      count += fresh;
    }
  }
  Probe.foundCount = count;
}
