// Where the tables, options and result columns of `chooseShots` lie in its `Batch`.

export const SHOOTERS: i32 = 0;
export const TARGETS: i32 = 1;

export const OPTION_MIN_HIT_CHANCE: i32 = 0;

export const SHOT_TARGET: i32 = 0;
export const SHOT_VX: i32 = 1;
export const SHOT_VY: i32 = 2;
export const SHOT_X: i32 = 3;
export const SHOT_Y: i32 = 4;
export const SHOT_TIME: i32 = 5;
export const SHOT_HIT_CHANCE: i32 = 6;
