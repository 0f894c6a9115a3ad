export { type FetchLevelOptions, fetchLevel } from "./fetch.ts";
export { type GridOptions, levelFromGrid, type TileGrid, wallsFromGrid } from "./grid.ts";
export { type LdtkOptions, levelFromLdtk } from "./ldtk/project.ts";
export { wallsFromPolygons } from "./polygons.ts";
export { levelFromTiled } from "./tiled/map.ts";
export type { LevelFile, LevelItem, LevelOptions, TileLevel } from "./types.ts";
