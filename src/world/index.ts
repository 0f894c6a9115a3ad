export type { Beam, Blast, Hazard, Hazards, Projectile } from "./hazards-types.ts";
export { Blocks, type Level, type LevelObject } from "./level.ts";
export { nearestFreePlace } from "./nearest-free-place.ts";
export type { ArenaOptions, World } from "./world.ts";
