// The wall index, as its builder and the kernels both see it: uniform grids, each turned to suit its walls, in which
// a crowded cell holds a finer grid. Cell `c` lists `items[cells[c]]` up to `items[cells[c + 1]]`. An item is a
// wall, or `~offset` of a grid in `grids`. Two rows of empty cells lie before and after each grid's own, since a walk
// may take one step too many and look one further.
//
// Such a nest of grids is a layer, and a query searches every layer. The first one's outermost grid is at offset 0, and
// edits add others after it. A wall that has moved is still listed where it was, which costs a test and changes no answer.

// A grid's record. A point lies (x, y) · U + U0 columns and (x, y) · V + V0 rows from the grid's centre.
export const GRID_UX: i32 = 0;
export const GRID_VX: i32 = 1;
export const GRID_UY: i32 = 2;
export const GRID_VY: i32 = 3;
export const GRID_U0: i32 = 4;
export const GRID_V0: i32 = 5;
export const GRID_COLUMNS: i32 = 6;
export const GRID_ROWS: i32 = 7;
export const GRID_FIRST_CELL: i32 = 8;
/** The most cells that a unit of length can span. */
export const GRID_SCALE: i32 = 9;
/** From the grid's centre to that of its last cell. */
export const GRID_LAST_COLUMN: i32 = 10;
export const GRID_LAST_ROW: i32 = 11;
/** The mean of its cells' numbers. */
export const GRID_MIDDLE_CELL: i32 = 12;
/** For an outermost grid, the offset of the next layer's, or 0. */
export const GRID_NEXT_LAYER: i32 = 13;
export const GRID_FIELDS: i32 = 14;

/** Keeps the drift of a walk in integers well within `PAD`. */
export const MOST_CELLS_ACROSS: i32 = 8192;
/** A cell also lists the walls that pass within this many cells of it: 2⁻¹¹. */
export const PAD: f64 = 0.00048828125;
/** Walls keep this many cells from a grid's edge, so that a walk which strays by `PAD` stays inside. */
export const RIM: f64 = 0.015625;

// Beside each item is its sketch: the part of the wall that is in the cell, as four signed bytes (u1, u2, v1, v2)
// in 256ths of a cell from the cell's centre. A ray that misses the sketch misses the wall, in that cell.

/** The sketch of an item that every ray must look at. */
export const UNSKETCHED: i32 = 0;
