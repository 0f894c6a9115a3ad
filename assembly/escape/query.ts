// Where the arguments and results of `planRoute` lie in its `query` array.

export const QUERY_HORIZON: i32 = 0;
export const QUERY_CELL: i32 = 1;
/** Out: the route's first contact. */
export const QUERY_SURVIVAL: i32 = 2;
/** Out: the same, leaving aside threats that touch the agent from the start while it gets out of them. */
export const QUERY_LASTS: i32 = 3;
/** Which of the places that the search may start from to take, and, out, how many there are. */
export const QUERY_START: i32 = 4;
export const QUERY_STARTS: i32 = 5;
/** 1 for `Hazards`; 0 for a plain table, and then there are no beams or blasts to read. */
export const QUERY_SHAPED: i32 = 6;
/** The x, y and time at which a given first leg ends, and the search is to start. A time of 0 is none. */
export const QUERY_OPENING: i32 = 7;
export const QUERY_LENGTH: i32 = 10;

/**
 * The most cells that one step covers. The lattice points of this disc include (5, 0) and (4, 3), so steps keep the
 * whole of the agent's speed along the axes and 94.8% of it in the worst direction.
 */
export const STRIDE: i32 = 5;
