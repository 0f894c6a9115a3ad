// Where the fields of hazards lie in a `Table`, after those of a threat.

export const HAZARD_DAMAGE: i32 = 8;
export const HAZARD_THROUGH_WALLS: i32 = 9;

export const PROJECTILE_AX: i32 = 10;
export const PROJECTILE_AY: i32 = 11;
export const PROJECTILE_BOUNCES: i32 = 12;

/** A beam's line, or the way that a blast faces. */
export const HAZARD_DX: i32 = 10;
export const HAZARD_DY: i32 = 11;

export const BEAM_WIDTH: i32 = 12;
export const BEAM_SPIN: i32 = 13;

export const BLAST_INNER: i32 = 12;
export const BLAST_GROWTH: i32 = 13;
export const BLAST_ANGLE: i32 = 14;
