// Where the tables, options and result columns of a dodge in space lie in its `Batch`, and the fields that space adds.

export const AGENTS: i32 = 0;
export const THREATS: i32 = 1;

export const AGENT_Z: i32 = 9;
export const AGENT_VZ: i32 = 11;
export const AGENT_PREFERRED_VZ: i32 = 12;
export const THREAT_Z: i32 = 8;
export const THREAT_VZ: i32 = 9;

export const OPTION_HORIZON: i32 = 0;
export const OPTION_STEP: i32 = 1;
/** Negative for the default. */
export const OPTION_MARGIN: i32 = 2;
export const OPTION_TRACE: i32 = 3;
/** The three least coordinates, then the three greatest. */
export const OPTION_BOUNDS: i32 = 4;

// The routes come first.
export const MOVE_VX: i32 = 1;
export const MOVE_VY: i32 = 2;
export const MOVE_VZ: i32 = 3;
export const MOVE_DURATION: i32 = 4;
export const MOVE_SURVIVAL: i32 = 5;
