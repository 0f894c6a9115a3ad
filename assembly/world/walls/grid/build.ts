// Builds the index that layout.ts describes. No WASM module has this file: JS owns the index, single queries search it
// there, and a second copy of the builder would only add to every bundle.
import { GRID_ROUNDING } from "../../../geometry/tolerances.ts";
import { fitGrid, PIECE_ALLOWANCE, PIECE_BLUR, PIECE_FIELDS, PIECE_WALL, Trace } from "./fit.ts";
import { GRID_FIELDS, GRID_FIRST_CELL, GRID_MIDDLE_CELL, PAD, UNSKETCHED } from "./layout.ts";

export interface GridArrays {
  grids: Float64Array;
  cells: Int32Array;
  items: Int32Array;
  sketches: Int32Array;
}

/** A cell with more pieces than this gets a grid of its own, where that would part them. */
const CROWDED = 24;
const DEEPEST = 12;

/** Where a layer starts in each of the index's arrays. Sketches lie as items do. */
export interface Offsets {
  readonly grids: number;
  readonly cells: number;
  readonly items: number;
}

/** The layer so far, in a part for each grid. The counts include what lies before it. */
interface Draft {
  readonly firstGrid: number;
  grids: number[];
  cells: Int32Array[];
  items: Int32Array[];
  sketches: Int32Array[];
  cellCount: number;
  itemCount: number;
}

/** Each cell's pieces, by the offsets of their records, from `starts[cell]`; and how many cells list each piece. */
interface Lists {
  starts: Int32Array;
  members: Int32Array;
  copies: Int32Array;
}

function wholeWalls(segments: Float64Array, walls: Int32Array): Float64Array {
  const count = walls.length;
  const pieces = new Float64Array(count * PIECE_FIELDS);
  for (let i = 0, k = 0; i < count; i++, k += PIECE_FIELDS) {
    const wall = walls[i];
    // Not 0, so that walls which are all at the origin still have a grid of some size.
    let size = 1e-80;
    for (let field = 0; field < 4; field++) {
      pieces[k + field] = segments[4 * wall + field];
      size += Math.abs(pieces[k + field]);
    }
    pieces[k + PIECE_WALL] = wall;
    pieces[k + PIECE_BLUR] = GRID_ROUNDING * size;
    pieces[k + PIECE_ALLOWANCE] = Math.min(8 + 2e6 / count, 256);
  }
  return pieces;
}

function sortIntoCells(trace: Trace): Lists {
  const { columns, rows } = trace.grid;
  const starts = new Int32Array(columns * rows + 1);
  const copies = new Int32Array(trace.pieces.length / PIECE_FIELDS);
  let members: Int32Array | undefined;
  let piece = 0;
  const visit = (column: number, row: number): void => {
    if (members) {
      members[--starts[row * columns + column]] = piece * PIECE_FIELDS;
    } else {
      starts[row * columns + column]++;
      copies[piece]++;
    }
  };
  // Once to count, and once to fill each list from its end.
  for (;;) {
    for (piece = copies.length - 1; piece >= 0; piece--) {
      trace.select(piece * PIECE_FIELDS);
      trace.forEachCell(visit);
    }
    if (members) return { starts, members, copies };
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    members = new Int32Array(starts[columns * rows]);
  }
}

/** No grid parts walls that lie on top of each other. */
function parts({ starts, members, copies }: Lists): boolean {
  let occupied = 0;
  for (let cell = 1; cell < starts.length; cell++) if (starts[cell] > starts[cell - 1]) occupied++;
  return members.length < 0.7 * copies.length * occupied;
}

function piecesInCell(trace: Trace, { starts, members, copies }: Lists, column: number, row: number): Float64Array {
  const cell = row * trace.grid.columns + column;
  const { pieces } = trace;
  const cut = new Float64Array((starts[cell + 1] - starts[cell]) * PIECE_FIELDS);
  for (let member = starts[cell], at = 0; at < cut.length; member++, at += PIECE_FIELDS) {
    const k = members[member];
    trace.select(k);
    trace.clipToCell(column, row);
    for (let axis = 0; axis < 2; axis++) {
      const step = pieces[k + 2 + axis] - pieces[k + axis];
      cut[at + axis] = pieces[k + axis] + step * trace.from;
      cut[at + 2 + axis] = pieces[k + axis] + step * trace.to;
    }
    cut[at + PIECE_WALL] = pieces[k + PIECE_WALL];
    cut[at + PIECE_BLUR] = pieces[k + PIECE_BLUR];
    cut[at + PIECE_ALLOWANCE] = pieces[k + PIECE_ALLOWANCE] / copies[k / PIECE_FIELDS];
  }
  return cut;
}

function sketchByte(inCell: number): number {
  return Math.min(Math.max(Math.floor(256 * inCell - 127.5), -128), 127) & 255;
}

function sketch(trace: Trace, column: number, row: number): number {
  if (trace.pad > 2 * PAD) return UNSKETCHED;
  trace.clipToCell(column, row);
  const { u, v, du, dv, from, to } = trace;
  const us = sketchByte(u + du * from - column) | (sketchByte(u + du * to - column) << 8);
  return us | (sketchByte(v + dv * from - row) << 16) | (sketchByte(v + dv * to - row) << 24);
}

/** Adds a grid for `pieces`, and those inside it. Returns its offset, or -1 for an inner grid that would not help. */
function addGrid(draft: Draft, pieces: Float64Array, depth: number): number {
  const trace = new Trace(fitGrid(pieces), pieces);
  const lists = sortIntoCells(trace);
  if (depth > 0 && !parts(lists)) return -1;
  const { ux, uy, u0, vx, vy, v0, columns, rows, scale } = trace.grid;
  const offset =
    draft.grids.push(
      ux,
      vx,
      uy,
      vy,
      u0 - columns / 2,
      v0 - rows / 2,
      columns,
      rows,
      0,
      scale,
      (columns - 1) / 2,
      (rows - 1) / 2,
      0,
      0,
    ) - GRID_FIELDS;

  const { starts, members } = lists;
  const margin = 2 * columns;
  const cells = new Int32Array(starts.length + 2 * margin);
  const items = new Int32Array(members.length);
  const sketches = new Int32Array(members.length).fill(UNSKETCHED);
  let count = 0;
  for (let cell = 0; cell < columns * rows; cell++) {
    const column = cell % columns;
    const row = (cell - column) / columns;
    const crowded = starts[cell + 1] - starts[cell] > CROWDED && depth < DEEPEST;
    const inner = crowded ? addGrid(draft, piecesInCell(trace, lists, column, row), depth + 1) : -1;
    if (inner >= 0) items[count++] = ~inner;
    for (let member = starts[cell]; inner < 0 && member < starts[cell + 1]; member++) {
      trace.select(members[member]);
      items[count] = pieces[members[member] + PIECE_WALL];
      sketches[count++] = sketch(trace, column, row);
    }
    cells[margin + cell + 1] = count;
  }
  cells.fill(count, margin + starts.length);

  for (let cell = 0; cell < cells.length; cell++) cells[cell] += draft.itemCount;
  draft.grids[offset + GRID_FIRST_CELL] = draft.cellCount + margin;
  draft.grids[offset + GRID_MIDDLE_CELL] = draft.cellCount + margin + (columns * rows - 1) / 2;
  draft.cells.push(cells);
  draft.items.push(items.subarray(0, count));
  draft.sketches.push(sketches.subarray(0, count));
  draft.cellCount += cells.length;
  draft.itemCount += count;
  return draft.firstGrid + offset;
}

function join(arrays: Int32Array[], length: number): Int32Array {
  const joined = new Int32Array(length);
  let at = 0;
  for (const array of arrays) {
    joined.set(array, at);
    at += array.length;
  }
  return joined;
}

/** A layer that lists `walls`, of which there is at least one. */
export function buildLayer(segments: Float64Array, walls: Int32Array, start: Offsets): GridArrays {
  const { grids: firstGrid, cells: cellCount, items: itemCount } = start;
  const draft: Draft = { firstGrid, grids: [], cells: [], items: [], sketches: [], cellCount, itemCount };
  addGrid(draft, wholeWalls(segments, walls), 0);
  return {
    grids: Float64Array.from(draft.grids),
    cells: join(draft.cells, draft.cellCount - cellCount),
    items: join(draft.items, draft.itemCount - itemCount),
    sketches: join(draft.sketches, draft.itemCount - itemCount),
  };
}
