export { Blocks, type Level, type LevelObject } from "./level.ts";
export type { ArenaOptions, World } from "./world.ts";
