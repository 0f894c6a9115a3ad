// Rows repacked so that each lies in one cache line, because the broad phase visits them out of order.
// A mover is what may touch; a seeker is what may be touched, and can go any way.

export const X: i32 = 0;
export const Y: i32 = 1;
export const VX: i32 = 2;
export const VY: i32 = 3;
export const RADIUS: i32 = 4;

export const TEAM: i32 = 5;
/** A mover is at (X, Y) at time 0, and matters from FROM to TO, both within the horizon. */
export const FROM: i32 = 6;
export const TO: i32 = 7;
export const MOVER_SIZE: i32 = 8;

/** A seeker's top speed. The two fields after it are its feature's own. */
export const SPEED: i32 = 5;
export const SEEKER_SIZE: i32 = 8;
