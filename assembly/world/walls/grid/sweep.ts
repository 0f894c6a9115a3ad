import { lengthOf } from "../../../geometry/segment.ts";
import { GRID_ROUNDING } from "../../../geometry/tolerances.ts";
import { lowestBit, maxInt, maxOf, minInt, minOf, toFloat } from "../../../primitives/math.ts";
import { nearestInt } from "../../../primitives/round.ts";
import { collect } from "../meet.ts";
import { meetDisc, siftItems } from "../meet-disc.ts";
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
/** Keeps the columns that a sweep passes in one row finite. */
export const STEEPEST: f64 = 1e300;
/** Cells that a sweep visits at once, and items that it sifts at once. */
export const RUN: i32 = 4;
const SIFTED: i32 = 28;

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

/** Visits the items from `from` up to `to`. A cast first sifts them without a branch, since few are in its way. */
// @inline
function visitItems(from: i32, to: i32): void {
  const items = Walls.items;
  if (Probe.gathering) {
    for (let k = from; k < to; k++) {
      if (items[k] < 0) sweepBox(~items[k]);
      else collect(items[k]);
    }
    return;
  }
  for (let first = from; first < to; first += SIFTED) {
    for (let near = siftItems(first, minInt(first + SIFTED, to)); near !== 0; near &= near - 1) {
      const item = items[first + lowestBit(near)];
      if (item < 0) sweepBox(~item);
      else meetDisc(item);
    }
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
  const fuzz = blur(grid);
  const halfU = (Probe.halfWidth * Math.abs(ux) + Probe.halfHeight * Math.abs(uy)) * (1 + GRID_ROUNDING) + fuzz;
  const halfV = (Probe.halfWidth * Math.abs(vx) + Probe.halfHeight * Math.abs(vy)) * (1 + GRID_ROUNDING) + fuzz;
  const perColumn = 1 / speedU;
  const perRow = 1 / speedV;
  const enter = maxOf(0, maxOf((-halfU - u) * perColumn, (-halfV - v) * perRow));
  const exit = minOf((columns + halfU - u) * perColumn, (rows + halfV - v) * perRow);
  if (enter > minOf(exit, Probe.limit)) return;

  if (!Probe.gathering) Probe.speed = lengthOf(Probe.dx, Probe.dy);
  const width = nearestInt(columns);
  const height = nearestInt(rows);
  const firstCell = nearestInt(grids[grid + GRID_FIRST_CELL]) + (width & flipU) + (height & flipV) * width;
  const slope = minOf(speedU * perRow, STEEPEST);
  const leftmost = maxOf(u + speedU * enter - halfU, 0);
  const row = cellAt(minOf(maxOf(v + speedV * enter - halfV, 0), rows));
  let column = cellAt(minOf(leftmost, columns));
  let rowStart = firstCell + (row ^ flipV) * width;
  // How far the box's middle rises until it is level with the top of the row in hand.
  let rise = toFloat(row + 1) - v;
  // Neighbours in a row have their items side by side. A few at a time, so that a hit can spare the rest.
  for (let left = height - row; left > 0; ) {
    const right = u + halfU + minOf((rise + halfV) * slope, speedU * Probe.limit);
    const end = minInt(cellAt(minOf(maxOf(right, 0), columns)) + 1, width);
    const count = minInt(maxInt(end - column, 0), RUN);
    const cell = rowStart + ((column + ((count - 1) & flipU)) ^ flipU);
    visitItems(Walls.cells[cell], Walls.cells[cell + count]);
    column += RUN;
    if (column < end) continue;
    if (rise - halfV > speedV * minOf(exit, Probe.limit)) return;
    column = cellAt(minOf(maxOf(u - halfU + (rise - halfV) * slope, leftmost), columns));
    rowStart += (flipV | 1) * width;
    rise += 1;
    left--;
  }
}
