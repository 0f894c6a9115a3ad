// Where the options and the results of `steer` lie in its batch.

export const OPTION_STEP: i32 = 0;
/** 1 for a stream, which does not settle. */
export const OPTION_STREAM: i32 = 1;
export const OPTION_WITHIN: i32 = 2;
/** The greatest radius that an agent may have. */
export const OPTION_RADIUS: i32 = 3;
export const OPTION_GOAL_COUNT: i32 = 4;
/** The way that ranks face, as a unit vector; 0, 0 for no ranks. */
export const OPTION_FACING_X: i32 = 5;
export const OPTION_FACING_Y: i32 = 6;
/** This and the gap are -1 for their defaults. */
export const OPTION_WIDTH: i32 = 7;
export const OPTION_GAP: i32 = 8;

export const STEERING_VX: i32 = 0;
export const STEERING_VY: i32 = 1;
export const STEERING_REMAINING: i32 = 2;
export const STEERING_PLACE_X: i32 = 3;
export const STEERING_PLACE_Y: i32 = 4;
