import { maxOf, minOf, toInt } from "../primitives/math.ts";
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
  PAD,
  RIM,
} from "./layout.ts";
import { meetRay } from "./meet.ts";
import { Probe, Walls } from "./state.ts";
import { blur, CREEP, sweepBox } from "./sweep.ts";

/** Visits, in order, the cells that the probe's ray passes through. Without vectors, sketches would not pay. */
export function walkRay(grid: i32): void {
  if (blur(grid) > 0.25 * PAD) {
    sweepBox(grid);
    return;
  }
  const { grids, cells, items } = Walls;
  const { x, y, dx, dy } = Probe;
  const columns = grids[grid + GRID_COLUMNS];
  const rows = grids[grid + GRID_ROWS];
  const du = dx * grids[grid + GRID_UX] + dy * grids[grid + GRID_UY];
  const dv = dx * grids[grid + GRID_VX] + dy * grids[grid + GRID_VY];
  const signU = 1 - 2 * Number(du < 0);
  const signV = 1 - 2 * Number(dv < 0);
  // Mirrored, so that the ray heads for higher columns and rows.
  const u = 0.5 * columns + signU * (x * grids[grid + GRID_UX] + y * grids[grid + GRID_UY] + grids[grid + GRID_U0]);
  const v = 0.5 * rows + signV * (x * grids[grid + GRID_VX] + y * grids[grid + GRID_VY] + grids[grid + GRID_V0]);
  const speedU = Math.abs(du) + CREEP;
  const speedV = Math.abs(dv) + CREEP;
  const perColumn = 1 / speedU;
  const perRow = 1 / speedV;
  const enter = maxOf(maxOf(0, (0.5 * RIM - u) * perColumn), (0.5 * RIM - v) * perRow);
  const exit = Math.min((columns - 0.5 * RIM - u) * perColumn, (rows - 0.5 * RIM - v) * perRow);
  if (enter > minOf(exit, Probe.limit)) return;

  let column = toInt(u + speedU * enter);
  let row = toInt(v + speedV * enter);
  const stepV = toInt(signV * columns);
  const centre = grids[grid + GRID_FIRST_CELL] + 0.5 * (columns * rows - 1);
  let cell = toInt(centre + signU * (column - 0.5 * (columns - 1)) + stepV * (row - 0.5 * (rows - 1)));
  for (;;) {
    for (let k = cells[cell], end = cells[cell + 1]; k < end; k++) {
      if (items[k] < 0) walkRay(~items[k]);
      else meetRay(items[k]);
    }
    const leaveColumn = (column + 1 - u) * perColumn;
    const leaveRow = (row + 1 - v) * perRow;
    const end = minOf(exit, Probe.limit);
    if ((Number(leaveColumn > end) & Number(leaveRow > end)) !== 0) return;
    const climbs = Number(leaveRow < leaveColumn);
    row += climbs;
    column += 1 - climbs;
    cell += signU + ((stepV - signU) & -climbs);
  }
}
