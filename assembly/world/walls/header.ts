// A world's header is its bounds, as minX, minY, maxX, maxY, and then these.

/** One more than the highest index of a wall, or 0 while the grid lists none. */
export const HEADER_WALLS: i32 = 4;
/** No coordinate of a wall is larger. */
export const HEADER_EXTENT: i32 = 5;
/** How many walls are `SOLID`. */
export const HEADER_SOLIDS: i32 = 6;

// The table of windings, which solids.ts describes: its least corner, the side of a cell, and how many there are.
export const HEADER_LEFT: i32 = 7;
export const HEADER_BOTTOM: i32 = 8;
export const HEADER_CELL: i32 = 9;
/** The rows come next. */
export const HEADER_COLUMNS: i32 = 10;

export const HEADER_FIELDS: i32 = 12;
