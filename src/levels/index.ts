export { type TileGrid, wallsFromGrid, wallsFromPolygons } from "./outlines.ts";
