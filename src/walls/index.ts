export { type TileGrid, wallsFromGrid, wallsFromPolygons } from "./outlines.ts";
export type { Ray, RayHit, RayHits, SightLine } from "./types.ts";
