// Builds the table that assembly/world/walls/solids.ts describes, and keeps it up with edits. It gives right answers
// wherever it lies, so it is fitted afresh only for speed.
import { BLUR, VANISHING } from "../../../assembly/geometry/tolerances.ts";
import { innerSide, straddles } from "../../../assembly/geometry/winding.ts";
import { toInt } from "../../../assembly/primitives/math.ts";
import { HEADER_BOTTOM, HEADER_CELL, HEADER_LEFT, HEADER_SOLIDS } from "../../../assembly/world/walls/header.ts";
import { SOLID } from "../../../assembly/world/walls/kinds.ts";
import {
  CELL_FIELDS,
  CELL_WALLS,
  CELL_WINDING,
  sampleX,
  sampleY,
  tableIndex,
} from "../../../assembly/world/walls/solids.ts";
import { Resident } from "../../runtime/backend/resident.ts";
import type { WorldArrays } from "./bind.ts";

const CELLS_PER_WALL = 8;
const FEWEST_CELLS = 256;
const MOST_CELLS = 262_144;
/** A cell counts the walls that pass within this many cells of it. */
const MARGIN = 1 / 64;
/** The table is fitted to about so many walls. */
const POLLED = 256;

/** Where most of `values` begin and how far they reach, with a margin. A few far-off walls do not stretch it. */
function spanOf(values: number[]): [start: number, size: number] {
  const sorted = Float64Array.from(values).sort();
  const outliers = sorted.length >> 4;
  const size = sorted[sorted.length - 1 - outliers] - sorted[outliers];
  return [sorted[outliers] - size / 8, 1.25 * size];
}

export class WindingTable {
  private readonly arrays: WorldArrays;
  private solids = 0;
  /** How many solid walls there were when it was fitted, and how many have been put outside it since. */
  private fitted = 0;
  private strays = 0;
  /** For each cell, what is yet to be added to its winding number and to those after it in its row. */
  private steps = new Int32Array(0);
  private columns = 0;
  /** The rows that have changed; and for every row, the first column that has and one past the last, or 0 for none. */
  private readonly changed: number[] = [];
  private firsts = new Int32Array(0);
  private limits = new Int32Array(0);

  /** It keeps the solids' part of `arrays`. */
  constructor(arrays: WorldArrays) {
    this.arrays = arrays;
  }

  /** Counts a wall in (1) or out (-1), as it now lies, if it is solid. */
  count(wall: number, sign: number): void {
    if ((this.arrays.stops.array[wall] & SOLID) === 0) return;
    this.solids += sign;
    if (this.fitted === 0) return;
    this.draw(4 * wall, sign);
    if (sign > 0 && !this.covers(4 * wall)) this.strays++;
  }

  /** Brings the table up to what has been counted, among the first `walls`. */
  update(walls: number): void {
    const { arrays, solids } = this;
    arrays.header.array[HEADER_SOLIDS] = solids;
    if (solids > 2 * this.fitted || (solids > 0 && this.strays > solids)) this.fit(walls);
    const cells = arrays.windings.array;
    const { columns, steps } = this;
    for (const row of this.changed.splice(0)) {
      const first = this.firsts[row];
      const end = this.limits[row];
      this.limits[row] = 0;
      let column = first;
      // The steps of a closed outline cancel, so this stops at its far side.
      for (let gain = 0; column < columns && (column < end || gain !== 0); column++) {
        const cell = row * columns + column;
        gain += steps[cell];
        steps[cell] = 0;
        cells[CELL_FIELDS * cell + CELL_WINDING] += gain;
      }
      arrays.windings.touch(CELL_FIELDS * (row * columns + first), CELL_FIELDS * (row * columns + column));
    }
  }

  private covers(at: number): boolean {
    const header = this.arrays.header.array;
    const ends = this.arrays.segments.array;
    const column = (ends[at] - header[HEADER_LEFT]) / header[HEADER_CELL];
    const row = (ends[at + 1] - header[HEADER_BOTTOM]) / header[HEADER_CELL];
    return column >= 0 && column <= this.columns && row >= 0 && row <= this.limits.length;
  }

  private fit(walls: number): void {
    const { arrays } = this;
    const [header, ends] = [arrays.header.array, arrays.segments.array];
    const solid: number[] = [];
    for (let wall = 0; wall < walls; wall++) if (arrays.stops.array[wall] & SOLID) solid.push(4 * wall);
    const count = Math.min(solid.length, POLLED);
    const polled = Array.from({ length: count }, (_, k) => solid[toInt((k * solid.length) / count)]);
    const [[left, width], [bottom, height]] = [0, 1].map((axis) => {
      return spanOf(polled.flatMap((at) => [ends[at + axis], ends[at + 2 + axis]]));
    });
    const cells = Math.min(FEWEST_CELLS + CELLS_PER_WALL * solid.length, MOST_CELLS);
    const finest = BLUR * (Math.abs(left) + Math.abs(bottom)) + VANISHING;
    const side = Math.max(Math.sqrt((width * height) / cells), (width + height) / cells, finest);
    const [columns, rows] = [toInt(width / side) + 1, toInt(height / side) + 1];
    header.set([left, bottom, side, columns, rows], HEADER_LEFT);
    arrays.windings = new Resident(new Int32Array(CELL_FIELDS * columns * rows));
    this.steps = new Int32Array(columns * rows);
    this.fitted = solid.length;
    this.strays = 0;
    this.columns = columns;
    this.changed.length = 0;
    this.firsts = new Int32Array(rows);
    this.limits = new Int32Array(rows);
    for (const at of solid) this.draw(at, 1);
  }

  /** Adds the wall that starts at `at` to each row that it comes near, `sign` times. */
  private draw(at: number, sign: number): void {
    const header = this.arrays.header.array;
    const ends = this.arrays.segments.array;
    const cells = this.arrays.windings.array;
    const side = header[HEADER_CELL];
    const margin = MARGIN * side;
    const lower = ends[at + 1] < ends[at + 3] ? at : at + 2;
    const upper = 2 * at + 2 - lower;
    const rise = ends[upper + 1] - ends[lower + 1];
    const run = ends[upper] - ends[lower];
    const firstRow = tableIndex(header, 1, ends[lower + 1] - margin);
    const lastRow = tableIndex(header, 1, ends[upper + 1] + margin);
    for (let row = firstRow; row <= lastRow; row++) {
      // Where the wall enters and leaves the row, with its margin.
      const below = header[HEADER_BOTTOM] + row * side - margin - ends[lower + 1];
      const above = below + side + 2 * margin;
      const from = row > firstRow && below > 0 ? ends[lower] + run * Math.min(below / rise, 1) : ends[lower];
      const to = row < lastRow && above < rise ? ends[lower] + run * Math.max(above / rise, 0) : ends[upper];
      const first = tableIndex(header, 0, Math.min(from, to) - margin);
      const last = tableIndex(header, 0, Math.max(from, to) + margin);
      const start = row * this.columns;
      for (let cell = start + first; cell <= start + last; cell++) cells[CELL_FIELDS * cell + CELL_WALLS] += sign;
      this.note(row, first, last);
      if (straddles(ends, at + 1, sampleY(header, row))) this.cross(at, row, first, sign);
    }
  }

  /** Steps the winding number where a wall crosses a row's samples, by the very test that queries make. */
  private cross(at: number, row: number, guess: number, sign: number): void {
    const header = this.arrays.header.array;
    const ends = this.arrays.segments.array;
    const { columns } = this;
    const y = sampleY(header, row);
    const before = ends[at + 3] > ends[at + 1] ? 1 : 0;
    let column = guess;
    while (column > 0 && innerSide(ends, at, sampleX(header, column - 1), y) !== before) column--;
    while (column < columns && innerSide(ends, at, sampleX(header, column), y) === before) column++;
    if (column === columns) return;
    this.steps[row * columns + column] += sign * (1 - 2 * before);
    this.note(row, column, column);
  }

  private note(row: number, first: number, last: number): void {
    const isNew = this.limits[row] === 0;
    if (isNew) this.changed.push(row);
    if (isNew || first < this.firsts[row]) this.firsts[row] = first;
    if (last >= this.limits[row]) this.limits[row] = last + 1;
  }
}
