// What `locate` finds for a point.

/** The point itself, or else the nearest place to it with room for the gauge. */
export const STAND_X: i32 = 0;
export const STAND_Y: i32 = 1;
/** From the point to its stand; Infinity if it has none. */
export const SHIFT: i32 = 2;
/** From the point to the nearest wall, up to two of the gauge's radii. */
export const ROOM: i32 = 3;
/** From the point, by its stand, to the nearest goal; Infinity if there is no way. */
export const REMAINING: i32 = 4;
export const BEACON: i32 = 5;
export const FIX_SIZE: i32 = 6;
