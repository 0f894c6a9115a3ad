import { maxOf, minOf, toFloat, toInt } from "../../../primitives/math.ts";
import { meetRay } from "../meet.ts";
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
  PAD,
  RIM,
} from "./layout.ts";
import { blur, CREEP, sweepBox } from "./sweep.ts";

/** Visits, in order, the cells that the probe's ray passes through. Without vectors, sketches would not pay. */
export function walkRay(grid: i32): void {
  if (blur(grid) > 0.25 * PAD) {
    sweepBox(grid);
    return;
  }
  const grids = Walls.grids;
  const cells = Walls.cells;
  const items = Walls.items;
  const segments = Walls.segments;
  const x = Probe.x;
  const y = Probe.y;
  const dx = Probe.dx;
  const dy = Probe.dy;
  const du = dx * grids[grid + GRID_UX] + dy * grids[grid + GRID_UY];
  const dv = dx * grids[grid + GRID_VX] + dy * grids[grid + GRID_VY];
  const signU = 1 - 2 * Number(du < 0);
  const signV = 1 - 2 * Number(dv < 0);
  const columns = grids[grid + GRID_COLUMNS];
  const rows = grids[grid + GRID_ROWS];
  // Mirrored, so that the ray heads for higher columns and rows.
  const u =
    0.5 * columns + toFloat(signU) * (x * grids[grid + GRID_UX] + y * grids[grid + GRID_UY] + grids[grid + GRID_U0]);
  const v =
    0.5 * rows + toFloat(signV) * (x * grids[grid + GRID_VX] + y * grids[grid + GRID_VY] + grids[grid + GRID_V0]);
  const speedU = Math.abs(du) + CREEP;
  const speedV = Math.abs(dv) + CREEP;
  const perColumn = 1 / speedU;
  const perRow = 1 / speedV;
  const exit = Math.min((columns - 0.5 * RIM - u) * perColumn, (rows - 0.5 * RIM - v) * perRow);
  let enter: f64 = 0;
  if (u < 0.5 * RIM || v < 0.5 * RIM) enter = maxOf((0.5 * RIM - u) * perColumn, (0.5 * RIM - v) * perRow);
  if (enter > exit || enter > Probe.limit) return;

  const column = toInt(u + speedU * enter);
  const row = toInt(v + speedV * enter);
  const width = toInt(columns);
  const stepV = signV * width;
  let cell = toInt(grids[grid + GRID_FIRST_CELL]) + signU * column + stepV * row;
  cell += ((width - 1) & (signU >> 1)) + (((toInt(rows) - 1) * width) & (signV >> 1));
  let nextColumn = toFloat(column + 1) - u;
  let nextRow = toFloat(row + 1) - v;
  let until = minOf(exit, Probe.limit);
  let met = -1;
  for (;;) {
    // The next cell is found first, so that the work goes on while a wrong guess at a branch below is undone.
    let k = cells[cell];
    const end = cells[cell + 1];
    const leaveColumn = nextColumn * perColumn;
    const leaveRow = nextRow * perRow;
    const climbs = Number(leaveRow < leaveColumn);
    nextRow += toFloat(climbs);
    nextColumn += toFloat(1 - climbs);
    cell += signU + ((stepV - signU) & -climbs);
    for (; k < end; k++) {
      const item = items[k];
      if (item < 0) walkRay(~item);
      else {
        // The first test of `rayToSegment`, which spares most calls.
        const at = item << 2;
        const sideA = dx * (segments[at + 1] - y) - dy * (segments[at] - x);
        const sideB = dx * (segments[at + 3] - y) - dy * (segments[at + 2] - x);
        if ((Number(sideA * sideB > 0) | Number(item === met)) !== 0) continue;
        met = item;
        meetRay(item);
      }
      until = Math.min(exit, Probe.limit);
    }
    if ((Number(leaveColumn > until) & Number(leaveRow > until)) !== 0) return;
  }
}
