import {
  checkArrayLike,
  checkNumber,
  checkObject,
  checkOptions,
  checkWhole,
  describe,
  FINITE,
  POSITIVE,
} from "../runtime/input/values.ts";
import type { Point } from "../runtime/types.ts";

/** The shape of a tile map. */
export interface TileGrid {
  /** Tiles in a row. */
  columns: number;
  /** The side of a tile, as a length. */
  tileSize: number;
}

function readTiles(tiles: ArrayLike<unknown>): Uint8Array {
  const solid = new Uint8Array(tiles.length);
  for (let k = 0; k < solid.length; k++) {
    const tile = tiles[k];
    if (typeof tile !== "boolean" && (typeof tile !== "number" || Number.isNaN(tile))) {
      const Kind = typeof tile === "number" ? RangeError : TypeError;
      throw new Kind(`tiles[${k}] must be a number or a boolean, not ${describe(tile)}`);
    }
    solid[k] = Number(tile) > 0 ? 1 : 0;
  }
  return solid;
}

/** Calls `emit` for each longest run along a grid line that has solid tiles on one and the same side only. */
function findRuns(
  lines: number,
  length: number,
  solid: (line: number, along: number) => number,
  emit: (line: number, from: number, to: number) => void,
): void {
  for (let line = 0; line <= lines; line++) {
    for (let along = 0, from = 0, facing = 0; along <= length; along++) {
      const next =
        along < length ? (line < lines ? solid(line, along) : 0) - (line > 0 ? solid(line - 1, along) : 0) : 0;
      if (next === facing) continue;
      if (facing !== 0) emit(line, from, along);
      from = along;
      facing = next;
    }
  }
}

/**
 * The outlines of a tile map's solid tiles, as walls, with straight runs merged. Outside the map is empty.
 *
 * @param tiles Row by row, with tile (0, 0) reaching from the origin to (`tileSize`, `tileSize`). A tile is solid if
 * it is true or above 0.
 * @returns x1, y1, x2, y2 per wall.
 */
export function wallsFromGrid(tiles: ArrayLike<number | boolean>, grid: TileGrid): Float64Array {
  checkArrayLike("tiles", tiles);
  checkObject("grid", grid);
  checkOptions("grid", grid, ["columns", "tileSize"]);
  const columns = checkWhole("grid.columns", grid.columns, 1, 2 ** 31);
  const size = checkNumber("grid.tileSize", grid.tileSize, POSITIVE);
  const rows = tiles.length / columns;
  if (!Number.isInteger(rows)) {
    throw new RangeError(`tiles has ${tiles.length} tiles, which is no whole number of rows of ${columns} columns`);
  }
  const solid = readTiles(tiles);
  const walls: number[] = [];
  if (rows > 0) {
    const byRow = (row: number, column: number): number => solid[row * columns + column];
    const byColumn = (column: number, row: number): number => byRow(row, column);
    findRuns(rows, columns, byRow, (y, from, to) => walls.push(from * size, y * size, to * size, y * size));
    findRuns(columns, rows, byColumn, (x, from, to) => walls.push(x * size, from * size, x * size, to * size));
  }
  return Float64Array.from(walls);
}

/** A polygon in either form, as x, y pairs. */
function readCorners(path: string, polygon: unknown): number[] {
  checkArrayLike(path, polygon);
  if (typeof polygon[0] === "object") {
    return Array.from(polygon).flatMap((point, k) => {
      checkObject(`${path}[${k}]`, point);
      const { x, y } = point as Point;
      return [checkNumber(`${path}[${k}].x`, x, FINITE), checkNumber(`${path}[${k}].y`, y, FINITE)];
    });
  }
  if (polygon.length % 2 !== 0) throw new RangeError(`${path} must be x, y pairs, but its length is ${polygon.length}`);
  return Array.from(polygon, (value, k) => checkNumber(`${path}[${k}]`, value, FINITE));
}

/**
 * The edges of closed outlines, as walls, in order: one from each corner to the next, and from the last to the first.
 * A last corner that repeats the first is dropped. Two corners make one wall, and one makes a wall of no length.
 *
 * @param polygons Each is a list of points, or of x, y pairs, in either winding.
 * @returns x1, y1, x2, y2 per wall.
 */
export function wallsFromPolygons(polygons: readonly (readonly Point[] | ArrayLike<number>)[]): Float64Array {
  checkArrayLike("polygons", polygons);
  const walls: number[] = [];
  for (let index = 0; index < polygons.length; index++) {
    const corners = readCorners(`polygons[${index}]`, polygons[index]);
    if (corners.length > 2 && corners[0] === corners.at(-2) && corners[1] === corners.at(-1)) corners.length -= 2;
    for (let k = 0; k < (corners.length === 4 ? 2 : corners.length); k += 2) {
      const next = (k + 2) % corners.length;
      walls.push(corners[k], corners[k + 1], corners[next], corners[next + 1]);
    }
  }
  return Float64Array.from(walls);
}
