// Where a dodge's tables, options and result columns lie in its `Batch`.

export const AGENTS: i32 = 0;
/** With `Hazards`, the shots; and only then are there the next two. */
export const THREATS: i32 = 1;
export const BEAMS: i32 = 2;
export const BLASTS: i32 = 3;

export const OPTION_HORIZON: i32 = 0;
export const OPTION_STEP: i32 = 1;
/** Negative for the default. */
export const OPTION_MARGIN: i32 = 2;
/** 0, 1 or `BY_MASS`. */
export const OPTION_SEPARATE: i32 = 3;
export const BY_MASS: f64 = 2;
/** 1 for `Hazards`, and 0 for a plain table. */
export const OPTION_SHAPED: i32 = 4;
export const OPTION_INERTIA: i32 = 5;
export const OPTION_TRACE: i32 = 6;
/** How many pairs `choices` has, or 0. They follow. */
export const OPTION_CHOICES: i32 = 7;

// The routes come first.
export const MOVE_VX: i32 = 1;
export const MOVE_VY: i32 = 2;
export const MOVE_DURATION: i32 = 3;
export const MOVE_SURVIVAL: i32 = 4;
export const MOVE_DAMAGE: i32 = 5;
export const MOVE_HEADING_X: i32 = 6;
export const MOVE_HEADING_Y: i32 = 7;
export const MOVE_CHOICE: i32 = 8;
