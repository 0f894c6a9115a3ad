// Where the tables, fields, options and result columns of aiming lie. A shot's record has the layout of the columns.
export const GUNS: i32 = 0;
/** Its fields are those of a flight, less the drag. */
export const QUARRIES: i32 = 1;

// A gun's first six fields are the origin and velocity of a flight.
export const GUN_SHOT_SPEED: i32 = 6;
/** As the caller gave it. */
export const GUN_TARGET: i32 = 7;
/** Its row of the quarries, or -1. */
export const GUN_QUARRY: i32 = 8;
/** x, y, z. */
export const OPTION_GRAVITY: i32 = 0;
export const OPTION_DRAG: i32 = 3;
export const OPTION_DELAY: i32 = 4;
/** 0 or 1, as is `OPTION_HIGH_ARC`. */
export const OPTION_INHERIT_VELOCITY: i32 = 5;
export const OPTION_HIGH_ARC: i32 = 6;
export const OPTION_SHOT_RADIUS: i32 = 7;
/** x, y, z. */
export const OPTION_WIND: i32 = 8;
export const OPTIONS_SIZE: i32 = 11;

/** x, y, z, as is `SHOT_MEETING`. */
export const SHOT_MUZZLE: i32 = 0;
export const SHOT_MEETING: i32 = 3;
export const SHOT_TIME: i32 = 6;
export const SHOT_SIZE: i32 = 7;
