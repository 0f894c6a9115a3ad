// One grid of the wall index: fitting it to some pieces of wall, and finding the cells that each passes through.
import { MOST_CELLS_ACROSS, PAD, RIM } from "./layout.ts";

// Pieces are the parts of walls that lie in some cell, as records that begin x1, y1, x2, y2.
export const PIECE_WALL = 4;
/** How far rounding may have moved the piece. */
export const PIECE_BLUR = 5;
/** In how many cells the piece may yet be listed, on average. This is what keeps the index linear in size. */
export const PIECE_ALLOWANCE = 6;
export const PIECE_FIELDS = 7;

const CELLS_PER_PIECE = 1.25;
/** Walls along one line would otherwise get rows as thin as rounding. */
const FLATTEST = 1e-3;

/** A point lies (x, y) · (ux, uy) + u0 columns from the first column's edge, and likewise in rows. */
export interface Grid {
  ux: number;
  uy: number;
  u0: number;
  vx: number;
  vy: number;
  v0: number;
  columns: number;
  rows: number;
  /** The most cells that a unit of length can span. */
  scale: number;
  /** The area of a cell times the length of all the lists: less is better. */
  burden: number;
}

/** Where the pieces begin along a unit vector, how far they reach, and the sum of their own lengths along it. */
function measure(pieces: Float64Array, x: number, y: number): [start: number, size: number, sum: number] {
  let [least, greatest, sum] = [Infinity, -Infinity, 0];
  for (let k = 0; k < pieces.length; k += PIECE_FIELDS) {
    const a = pieces[k] * x + pieces[k + 1] * y;
    const b = pieces[k + 2] * x + pieces[k + 3] * y;
    const blur = 2 * pieces[k + PIECE_BLUR];
    least = Math.min(least, Math.min(a, b) - blur);
    greatest = Math.max(greatest, Math.max(a, b) + blur);
    sum += Math.abs(b - a) + blur;
  }
  return [least, greatest - least, sum];
}

/** Cells take the shape that cuts the fewest pieces: square in most levels, and long between parallel walls. */
function gridAlong(pieces: Float64Array, x: number, y: number, allowance: number): Grid {
  const [left, sizeU, sumU] = measure(pieces, x, y);
  const [bottom, sizeV, sumV] = measure(pieces, -y, x);
  const width = Math.max(sizeU, FLATTEST * sizeV);
  const height = Math.max(sizeV, FLATTEST * sizeU);
  // How many pieces a line between columns, or rows, cuts. The square root makes cells square among mere points.
  const coverU = (sumU + Math.sqrt(width * height)) / width;
  const coverV = (sumV + Math.sqrt(width * height)) / height;
  const count = pieces.length / PIECE_FIELDS;
  const cells = CELLS_PER_PIECE * count;
  const across = (wanted: number, cover: number): number =>
    Math.max(1, Math.floor(Math.min(wanted, cells, allowance / (2 * cover), MOST_CELLS_ACROSS)));
  const rows = across(cells / across(Math.sqrt((cells * coverV) / coverU), coverU), coverV);
  const columns = across(cells / rows, coverU);
  const scaleU = (columns - 2 * RIM) / width;
  const scaleV = (rows - 2 * RIM) / height;
  return {
    ux: x * scaleU,
    uy: y * scaleU,
    u0: RIM - left * scaleU,
    vx: -y * scaleV,
    vy: x * scaleV,
    v0: RIM - bottom * scaleV,
    columns,
    rows,
    scale: Math.max(scaleU, scaleV),
    burden: (count + coverU * columns + coverV * rows) / scaleU / scaleV,
  };
}

/** An upright grid or, where that is much better, one that lies along the longest piece. */
export function fitGrid(pieces: Float64Array): Grid {
  let [x, y, longest, allowance] = [1, 0, 0, 0];
  for (let k = 0; k < pieces.length; k += PIECE_FIELDS) {
    const dx = pieces[k + 2] - pieces[k];
    const dy = pieces[k + 3] - pieces[k + 1];
    const length = Math.sqrt(dx * dx + dy * dy);
    if (length > longest) [x, y, longest] = [dx / length, dy / length, length];
    allowance += pieces[k + PIECE_ALLOWANCE];
  }
  const upright = gridAlong(pieces, 1, 0, allowance);
  const turned = gridAlong(pieces, x, y, allowance);
  return turned.burden < upright.burden / 2 ? turned : upright;
}

/** One piece at a time, in a grid's columns and rows. */
export class Trace {
  u = 0;
  v = 0;
  du = 0;
  dv = 0;
  /** A cell lists the piece if it passes within this many cells. */
  pad = 0;
  /** The stretch of the piece, from 0 to 1, that the last clip left. */
  from = 0;
  to = 0;

  readonly grid: Grid;
  readonly pieces: Float64Array;

  constructor(grid: Grid, pieces: Float64Array) {
    this.grid = grid;
    this.pieces = pieces;
  }

  /** Takes up the piece whose record is at `k`. */
  select(k: number): void {
    const { pieces, grid } = this;
    const dx = pieces[k + 2] - pieces[k];
    const dy = pieces[k + 3] - pieces[k + 1];
    this.u = pieces[k] * grid.ux + pieces[k + 1] * grid.uy + grid.u0;
    this.v = pieces[k] * grid.vx + pieces[k + 1] * grid.vy + grid.v0;
    this.du = dx * grid.ux + dy * grid.uy;
    this.dv = dx * grid.vx + dy * grid.vy;
    this.pad = PAD + pieces[k + PIECE_BLUR] * grid.scale;
  }

  clipToCell(column: number, row: number): void {
    this.clipToRow(row);
    this.clip(column - this.u, this.du);
  }

  /** Calls `visit` for each cell that lists the piece. */
  forEachCell(visit: (column: number, row: number) => void): void {
    const { u, v, du, dv, pad, grid } = this;
    const lastRow = Math.min(v + Math.max(dv, 0) + pad, grid.rows - 1);
    for (let row = Math.max(v + Math.min(dv, 0) - pad, 0) | 0; row <= lastRow; row++) {
      this.clipToRow(row);
      const lastColumn = Math.min(u + du * (du > 0 ? this.to : this.from) + pad, grid.columns - 1);
      const firstColumn = Math.max(u + du * (du > 0 ? this.from : this.to) - pad, 0) | 0;
      for (let column = firstColumn; column <= lastColumn; column++) visit(column, row);
    }
  }

  private clipToRow(row: number): void {
    this.from = 0;
    this.to = 1;
    this.clip(row - this.v, this.dv);
  }

  /** To the padded band, one cell wide, that begins `offset` from the piece's start. */
  private clip(offset: number, step: number): void {
    if (step === 0) return;
    const a = (offset - this.pad) / step;
    const b = (offset + 1 + this.pad) / step;
    this.from = Math.min(Math.max(this.from, Math.min(a, b)), this.to);
    this.to = Math.max(Math.min(this.to, Math.max(a, b)), this.from);
  }
}
