// The probe's way through the index. Both walks mirror the grid so that the probe heads for higher columns and rows.
import { lowestBit, maxOf, minInt, minOf, toFloat, toInt } from "../primitives/math.ts";
import {
  GRID_COLUMNS,
  GRID_FIRST_CELL,
  GRID_ROWS,
  GRID_SCALE,
  GRID_U0,
  GRID_UX,
  GRID_UY,
  GRID_V0,
  GRID_VX,
  GRID_VY,
  PAD,
  RIM,
  ROUNDING,
} from "./layout.ts";
import { collect, meetDisc, meetRay } from "./meet.ts";
import { sketchesOnLine } from "./sketch.ts";
import { Probe, Walls } from "./state.ts";

/** Stands in for a speed of 0, so that dividing by it gives no NaN. */
const CREEP: f64 = 1e-250;
/** A cell's width in the integers that steer a ray: 2²⁹. */
const UNIT: f64 = 536870912;

/** In cells, how far rounding may have moved the probe. */
// @inline
function blur(grid: i32): f64 {
  return ROUNDING * (Math.abs(Probe.x) + Math.abs(Probe.y)) * Walls.grids[grid + GRID_SCALE];
}

function visitCell(cell: i32): void {
  for (let k = Walls.cells[cell], end = Walls.cells[cell + 1]; k < end; k++) {
    const item = Walls.items[k];
    if (item < 0) sweepBox(~item);
    else if (Probe.gathering) collect(item);
    else meetDisc(item);
  }
}

/** Visits, row by row, the cells that the probe's box sweeps. */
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
  const halfU = (Probe.halfWidth * Math.abs(ux) + Probe.halfHeight * Math.abs(uy)) * (1 + ROUNDING) + blur(grid);
  const halfV = (Probe.halfWidth * Math.abs(vx) + Probe.halfHeight * Math.abs(vy)) * (1 + ROUNDING) + blur(grid);
  const enter = maxOf(0, maxOf((-halfU - u) / speedU, (-halfV - v) / speedV));
  const exit = minOf((columns + halfU - u) / speedU, (rows + halfV - v) / speedV);
  if (enter > minOf(exit, Probe.limit)) return;

  const width = toInt(columns);
  const height = toInt(rows);
  for (let row = toInt(minOf(maxOf(v + speedV * enter - halfV, 0), rows)); row < height; row++) {
    const from = maxOf(enter, (toFloat(row) - halfV - v) / speedV);
    if (from > minOf(exit, Probe.limit)) return;
    const to = (toFloat(row + 1) + halfV - v) / speedV;
    const rowStart = toInt(grids[grid + GRID_FIRST_CELL]) + ((row ^ flipV) + (height & flipV)) * width;
    let column = toInt(minOf(maxOf(u + speedU * from - halfU, 0), columns));
    for (; column < width && toFloat(column) <= u + speedU * minOf(to, Probe.limit) + halfU; column++) {
      visitCell(rowStart + (column ^ flipU) + (width & flipU));
    }
  }
}

/** Visits, in order, the cells that a ray passes through. It steps as Bresenham's line does, without a branch. */
export function walkRay(grid: i32): void {
  if (blur(grid) > 0.25 * PAD) {
    sweepBox(grid);
    return;
  }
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
  let startU = u;
  let startV = v;
  const exit = minOf((columns - 0.5 * RIM - u) / speedU, (rows - 0.5 * RIM - v) / speedV);
  if (minOf(minOf(u, columns - u), minOf(v, rows - v)) < 0.5 * RIM) {
    const enter = maxOf(0, maxOf((0.5 * RIM - u) / speedU, (0.5 * RIM - v) / speedV));
    if (enter > minOf(exit, Probe.limit)) return;
    startU += speedU * enter;
    startV += speedV * enter;
  }

  const column = toInt(startU);
  const row = toInt(startV);
  const width = toInt(columns);
  const stepU = flipU | 1;
  const stepV = (flipV | 1) * width;
  let cell = toInt(grids[grid + GRID_FIRST_CELL]) + (column ^ flipU) + (width & flipU);
  cell += ((row ^ flipV) + (toInt(rows) & flipV)) * width;

  const shareU = (UNIT * speedU) / (speedU + speedV);
  const run = toInt(shareU);
  const rise = toInt(UNIT) - run;
  // How far the cell's far corner lies to the left of the ray.
  let side = toInt(shareU * (toFloat(row + 1) - startV) - (UNIT - shareU) * (toFloat(column + 1) - startU));
  const normal = ((-stepU * (rise >> 15)) & 0xffff) | (((flipV | 1) * (run >> 15)) << 16);
  const toCentre = (rise - run) >> 1;

  // Each step adds one to column + row.
  let diagonal = column + row;
  let end = minOf(exit, Probe.limit);
  let last = toInt(u + speedU * end + PAD) + toInt(v + speedV * end + PAD);
  const cells = Walls.cells;
  const sketches = Walls.sketches;
  do {
    let first = cells[cell];
    const stop = cells[cell + 1];
    do {
      let near = sketchesOnLine(sketches, first, normal, (side + toCentre) >> 7) & ((1 << minInt(stop - first, 4)) - 1);
      if (near !== 0) {
        do {
          const item = Walls.items[first + lowestBit(near)];
          if (item < 0) walkRay(~item);
          else meetRay(item);
          near &= near - 1;
        } while (near !== 0);
        end = minOf(exit, Probe.limit);
        last = toInt(maxOf(u + speedU * end, 0) + PAD) + toInt(maxOf(v + speedV * end, 0) + PAD);
      }
      first += 4;
    } while (first < stop);
    const climbs = side >> 31;
    side += (toInt(UNIT) & climbs) - rise;
    cell += stepU + ((stepV - stepU) & climbs);
  } while (diagonal++ < last);
}
