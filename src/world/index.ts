export type { ArenaOptions, World } from "./world.ts";
