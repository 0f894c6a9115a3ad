export { dodge3d } from "./dodge3d.ts";
export type { Agent3d, Dodge3dOptions, Moves3d, Threat3d } from "./types.ts";
