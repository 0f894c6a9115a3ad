// What a wall stops, as a sum. A query names some of these, and meets the walls that have any of them.

export const STOPS_AGENTS: i32 = 1;
export const STOPS_SHOTS: i32 = 2;
export const STOPS_SIGHT: i32 = 4;
export const STOPS_ALL: i32 = 7;
/** A face of a solid's outline. Kernels see it only on walls that stop agents. */
export const SOLID: i32 = 8;

/** Above all kinds: gathering marks a wall with it, until it has listed them all. */
export const LISTED: i32 = 128;

/**
 * Added to a cast's kinds, it passes over a wall that its start lies on, to within rounding, and one that its disc
 * touches at the start and does not approach.
 */
export const LEAVING: i32 = 256;
