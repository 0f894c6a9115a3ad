// Where the tables, fields, options and result columns of `chooseShots` lie in its `Batch`.
export const SHOOTERS: i32 = 0;
export const TARGETS: i32 = 1;

// Their records have the same layout.
export const TARGET_X: i32 = 0;
export const TARGET_Y: i32 = 1;
export const TARGET_VX: i32 = 2;
export const TARGET_VY: i32 = 3;
export const TARGET_TEAM: i32 = 4;
export const TARGET_RADIUS: i32 = 5;
export const TARGET_MAX_SPEED: i32 = 6;
export const TARGET_PRIORITY: i32 = 7;
export const TARGET_SIZE: i32 = 8;
/** With `share`. It is not in the record. */
export const TARGET_HEALTH: i32 = 8;

export const SHOOTER_X: i32 = 0;
export const SHOOTER_Y: i32 = 1;
export const SHOOTER_SHOT_SPEED: i32 = 2;
export const SHOOTER_SHOT_RADIUS: i32 = 3;
export const SHOOTER_TEAM: i32 = 4;
export const SHOOTER_RANGE: i32 = 5;
export const SHOOTER_SPREAD: i32 = 6;
export const SHOOTER_LAST_TARGET: i32 = 7;
/** Its own row of the targets, or -1. */
export const SHOOTER_SELF: i32 = 8;
// With `facing`.
export const SHOOTER_FACING_X: i32 = 9;
export const SHOOTER_FACING_Y: i32 = 10;
export const SHOOTER_FOV: i32 = 11;
export const SHOOTER_TURRET_RATE: i32 = 12;
export const SHOOTER_SIZE: i32 = 13;
/** With `share`. It is not in the record. */
export const SHOOTER_DAMAGE: i32 = 13;

export const OPTION_MIN_HIT_CHANCE: i32 = 0;
export const OPTION_FACING: i32 = 1;
export const OPTION_SHARE: i32 = 2;

export const SHOT_TARGET: i32 = 0;
export const SHOT_VX: i32 = 1;
export const SHOT_VY: i32 = 2;
export const SHOT_X: i32 = 3;
export const SHOT_Y: i32 = 4;
export const SHOT_TIME: i32 = 5;
export const SHOT_HIT_CHANCE: i32 = 6;
/** With `facing`. */
export const SHOT_DELAY: i32 = 7;
export const SHOT_SIZE: i32 = 8;
