import { GRID_ROUNDING } from "../../../geometry/tolerances.ts";
import { maxOf, minOf, toFloat } from "../../../primitives/math.ts";
import { nearestInt } from "../../../primitives/round.ts";
import { collect, isBesideTrack, meetDisc } from "../meet.ts";
import { Probe, Walls } from "../state.ts";
import {
  GRID_COLUMNS,
  GRID_FIRST_CELL,
  GRID_NEXT_LAYER,
  GRID_ROWS,
  GRID_SCALE,
  GRID_U0,
  GRID_UX,
  GRID_UY,
  GRID_V0,
  GRID_VX,
  GRID_VY,
} from "./layout.ts";

/** Stands in for a speed of 0, so that dividing by it gives no NaN. */
export const CREEP: f64 = 1e-250;

/** The outermost grid of the layer after that of `grid`, or 0 after the last. */
// @inline
export function nextLayer(grid: i32): i32 {
  return nearestInt(Walls.grids[grid + GRID_NEXT_LAYER]);
}

/** In cells, how far rounding may have moved the probe. */
// @inline
export function blur(grid: i32): f64 {
  return GRID_ROUNDING * (Math.abs(Probe.x) + Math.abs(Probe.y)) * Walls.grids[grid + GRID_SCALE];
}

/** On the line between two columns or rows it is either, since both list what lies there. */
// @inline
function cellAt(coordinate: f64): i32 {
  return nearestInt(coordinate - 0.5);
}

function visitCell(cell: i32): void {
  for (let k = Walls.cells[cell], end = Walls.cells[cell + 1]; k < end; k++) {
    const item = Walls.items[k];
    if (item < 0) sweepBox(~item);
    else if (Probe.gathering) collect(item);
    else if (!isBesideTrack(item)) meetDisc(item);
  }
}

/** Visits, row by row, the cells that the probe's box sweeps. The grid is mirrored so that both count upwards. */
export function sweepBox(grid: i32): void {
  const grids = Walls.grids;
  const ux = grids[grid + GRID_UX];
  const uy = grids[grid + GRID_UY];
  const vx = grids[grid + GRID_VX];
  const vy = grids[grid + GRID_VY];
  const columns = grids[grid + GRID_COLUMNS];
  const rows = grids[grid + GRID_ROWS];
  const du = Probe.dx * ux + Probe.dy * uy;
  const dv = Probe.dx * vx + Probe.dy * vy;
  const flipU = du < 0 ? -1 : 0;
  const flipV = dv < 0 ? -1 : 0;
  const u = 0.5 * columns + toFloat(flipU | 1) * (Probe.x * ux + Probe.y * uy + grids[grid + GRID_U0]);
  const v = 0.5 * rows + toFloat(flipV | 1) * (Probe.x * vx + Probe.y * vy + grids[grid + GRID_V0]);
  const speedU = maxOf(Math.abs(du), CREEP);
  const speedV = maxOf(Math.abs(dv), CREEP);
  const halfU = (Probe.halfWidth * Math.abs(ux) + Probe.halfHeight * Math.abs(uy)) * (1 + GRID_ROUNDING) + blur(grid);
  const halfV = (Probe.halfWidth * Math.abs(vx) + Probe.halfHeight * Math.abs(vy)) * (1 + GRID_ROUNDING) + blur(grid);
  const enter = maxOf(0, maxOf((-halfU - u) / speedU, (-halfV - v) / speedV));
  const exit = minOf((columns + halfU - u) / speedU, (rows + halfV - v) / speedV);
  if (enter > minOf(exit, Probe.limit)) return;

  const width = nearestInt(columns);
  const height = nearestInt(rows);
  for (let row = cellAt(minOf(maxOf(v + speedV * enter - halfV, 0), rows)); row < height; row++) {
    const from = maxOf(enter, (toFloat(row) - halfV - v) / speedV);
    if (from > minOf(exit, Probe.limit)) return;
    const to = (toFloat(row + 1) + halfV - v) / speedV;
    const rowStart = nearestInt(grids[grid + GRID_FIRST_CELL]) + ((row ^ flipV) + (height & flipV)) * width;
    let column = cellAt(minOf(maxOf(u + speedU * from - halfU, 0), columns));
    for (; column < width && toFloat(column) <= u + speedU * minOf(to, Probe.limit) + halfU; column++) {
      visitCell(rowStart + (column ^ flipU) + (width & flipU));
    }
  }
}
