// Where the fields of agents and threats lie in a `Table`.

export const THREAT_X: i32 = 0;
export const THREAT_Y: i32 = 1;
export const THREAT_VX: i32 = 2;
export const THREAT_VY: i32 = 3;
export const THREAT_RADIUS: i32 = 4;
export const THREAT_START: i32 = 5;
export const THREAT_END: i32 = 6;
export const THREAT_TEAM: i32 = 7;

export const AGENT_X: i32 = 0;
export const AGENT_Y: i32 = 1;
export const AGENT_RADIUS: i32 = 2;
export const AGENT_MAX_SPEED: i32 = 3;
export const AGENT_VX: i32 = 4;
export const AGENT_VY: i32 = 5;
export const AGENT_PREFERRED_VX: i32 = 6;
export const AGENT_PREFERRED_VY: i32 = 7;
export const AGENT_TEAM: i32 = 8;
/** Only with "byMass". `NO_MASS` for the default. */
export const AGENT_MASS: i32 = 9;
/** These only with `inertia`. */
export const AGENT_MAX_ACCEL: i32 = 10;
export const AGENT_TURN_RATE: i32 = 11;
export const AGENT_HEADING_X: i32 = 12;
export const AGENT_HEADING_Y: i32 = 13;
export const AGENT_MIN_SPEED: i32 = 14;
export const AGENT_TURN_RADIUS: i32 = 15;
export const AGENT_DRIFT: i32 = 16;
