// Where the tables, options and result columns of `findContacts` lie in its `Batch`.

export const BODIES: i32 = 0;
export const SHOTS: i32 = 1;
export const BEAMS: i32 = 2;
export const BLASTS: i32 = 3;

export const OPTION_HORIZON: i32 = 0;
export const OPTION_WALLS: i32 = 1;
/** 0 for all contacts, or one of these. */
export const OPTION_FIRST: i32 = 2;
export const FIRST_OF_THREAT: f64 = 1;
export const FIRST_OF_BODY: f64 = 2;
/** 1 for `Hazards`, and 0 for a plain table. */
export const OPTION_SHAPED: i32 = 3;
/** The kind of threat whose table is that of the bodies, or -1. */
export const OPTION_OWN_KIND: i32 = 4;
/** Which of all the bodies the batch's first is. */
export const OPTION_FIRST_ROW: i32 = 5;

export const CONTACT_BODY: i32 = 0;
export const CONTACT_KIND: i32 = 1;
export const CONTACT_THREAT: i32 = 2;
export const CONTACT_TIME: i32 = 3;
export const SHOT_WALL: i32 = 4;
export const SHOT_WALL_TIME: i32 = 5;
