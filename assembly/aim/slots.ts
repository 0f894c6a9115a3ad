// Where the options of aiming lie in their array, and the fields of a shot in its record.
/** x, y, z. */
export const OPTION_GRAVITY: i32 = 0;
export const OPTION_DRAG: i32 = 3;
export const OPTION_DELAY: i32 = 4;
/** 0 or 1, as is `OPTION_HIGH_ARC`. */
export const OPTION_INHERIT_VELOCITY: i32 = 5;
export const OPTION_HIGH_ARC: i32 = 6;
export const OPTION_SHOT_RADIUS: i32 = 7;
export const OPTIONS_SIZE: i32 = 8;

/** x, y, z, as is `SHOT_MEETING`. */
export const SHOT_MUZZLE: i32 = 0;
export const SHOT_MEETING: i32 = 3;
export const SHOT_TIME: i32 = 6;
export const SHOT_SIZE: i32 = 7;
