import {
  checkArrayLike,
  checkNumber,
  checkObject,
  checkOptions,
  checkWhole,
  describe,
  FINITE,
  isArrayLike,
  POSITIVE,
  type Range,
} from "../runtime/input/values.ts";
import type { Point } from "../runtime/types.ts";
import { Blocks } from "../world/index.ts";
import { checkCallback, checkKind } from "./kinds.ts";
import { traceCells } from "./trace.ts";
import type { TileLevel } from "./types.ts";
import { WallList } from "./wall-list.ts";

/** The shape of a tile map. */
export interface TileGrid {
  /** Tiles in a row. */
  columns: number;
  /** The side of a tile, as a length. */
  tileSize: number;
}

/** Options of {@link levelFromGrid}. */
export interface GridOptions<Tile> {
  /** Tiles in a row. A flat list needs it. */
  columns?: number;
  /** The side of a tile, or its width and height. */
  tileSize: number | Point;
  /** The least corner of the first tile. Default (0, 0). */
  origin?: Point;
  /**
   * What a tile stops, as a sum of {@link Blocks}, or 0. Without it tiles are numbers or booleans, and stop everything
   * where true or above 0.
   */
  blocks?: (tile: Tile) => number;
}

/** What each of `tiles` stops, written to `kinds`. */
function readKinds<Tile>(path: string, tiles: ArrayLike<Tile>, kinds: Uint8Array, blocks?: (tile: Tile) => number) {
  let k = 0;
  const call = (): string => `grid.blocks(${path}[${k}])`;
  for (; k < tiles.length; k++) {
    const tile = tiles[k];
    if (blocks) kinds[k] = checkKind(call, blocks(tile));
    else if (typeof tile === "boolean" || (typeof tile === "number" && !Number.isNaN(tile))) {
      kinds[k] = Number(tile) > 0 ? Blocks.all : 0;
    } else {
      const Kind = typeof tile === "number" ? RangeError : TypeError;
      throw new Kind(`${path}[${k}] must be a number or a boolean, not ${describe(tile)}`);
    }
  }
}

type Cells = [kinds: Uint8Array, columns: number];

function readFlat<Tile>(tiles: ArrayLike<Tile>, grid: GridOptions<Tile>): Cells {
  const columns = checkWhole("grid.columns", grid.columns, 1, 2 ** 31);
  if (tiles.length % columns !== 0) {
    throw new RangeError(`tiles has ${tiles.length} tiles, which is no whole number of rows of ${columns} columns`);
  }
  const kinds = new Uint8Array(tiles.length);
  readKinds("tiles", tiles, kinds, grid.blocks);
  return [kinds, columns];
}

function readRows<Tile>(rows: ArrayLike<ArrayLike<Tile>>, grid: GridOptions<Tile>): Cells {
  const columns = checkWhole("grid.columns", grid.columns ?? rows[0].length, 0, 2 ** 31);
  for (let y = 0; y < rows.length; y++) {
    if (typeof rows[y] !== "string") checkArrayLike(`tiles[${y}]`, rows[y]);
    if (rows[y].length !== columns) {
      throw new RangeError(`tiles[${y}] has ${rows[y].length} tiles, but the grid has ${columns} columns`);
    }
  }
  const kinds = new Uint8Array(rows.length * columns);
  for (let y = 0; y < rows.length; y++) readKinds(`tiles[${y}]`, rows[y], kinds.subarray(y * columns), grid.blocks);
  return [kinds, columns];
}

/** A string may be a row of letters, or beside `columns` one tile, such as "grass". */
function isInRows(tiles: ArrayLike<unknown>, columns: number | undefined): boolean {
  if (typeof tiles === "string") return false;
  if (typeof tiles[0] !== "string") return isArrayLike(tiles[0]);
  if (columns === undefined) return true;
  if (columns === 1 || Array.from(tiles).some((text) => (text as string)?.length !== columns)) return false;
  if (tiles.length % columns !== 0) return true;
  throw new RangeError(
    `tiles may be ${tiles.length} rows of letters, or a flat list of words; leave out grid.columns, and give a list of rows`,
  );
}

function readPoint(path: string, point: Point, range: Range): Point {
  checkObject(path, point);
  return { x: checkNumber(`${path}.x`, point.x, range), y: checkNumber(`${path}.y`, point.y, range) };
}

function readTileSize(size: number | Point): Point {
  if (typeof size === "object") return readPoint("grid.tileSize", size, POSITIVE);
  return { x: checkNumber("grid.tileSize", size, POSITIVE), y: size };
}

/**
 * A level from a tile map. The tiles of each kind get closed outlines, with straight runs merged.
 *
 * @param tiles A list of rows, which may be strings; or, with `columns`, one flat list, row by row.
 */
export function levelFromGrid<Tile>(
  tiles: readonly ArrayLike<Tile>[] | ArrayLike<Tile>,
  grid: GridOptions<Tile>,
): TileLevel {
  if (typeof tiles !== "string") checkArrayLike("tiles", tiles);
  checkObject("grid", grid);
  checkOptions("grid", grid, ["columns", "tileSize", "origin", "blocks"]);
  checkCallback("grid.blocks", grid.blocks);
  const tileSize = readTileSize(grid.tileSize);
  const origin = readPoint("grid.origin", grid.origin ?? { x: 0, y: 0 }, FINITE);
  const [kinds, columns] = isInRows(tiles, grid.columns)
    ? readRows(tiles as ArrayLike<Tile>[], grid)
    : readFlat(tiles as ArrayLike<Tile>, grid);
  if (kinds.length === 0) throw new RangeError("tiles must have at least one tile");
  const xOf = (column: number): number => origin.x + column * tileSize.x;
  const yOf = (row: number): number => origin.y + row * tileSize.y;
  const walls = new WallList();
  traceCells(kinds, columns, (x1, y1, x2, y2, kind) => {
    walls.add(xOf(x1), yOf(y1), xOf(x2), yOf(y2), kind | Blocks.solid);
  });
  const bounds: TileLevel["bounds"] = [origin.x, origin.y, xOf(columns), yOf(kinds.length / columns)];
  return { ...walls.finish(), bounds, objects: [], tileSize };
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
  const size = checkNumber("grid.tileSize", grid.tileSize, POSITIVE);
  const { min, max } = Math;
  const walls: number[] = [];
  traceCells(...readFlat(tiles, grid), (x1, y1, x2, y2) => {
    walls.push(min(x1, x2) * size, min(y1, y2) * size, max(x1, x2) * size, max(y1, y2) * size);
  });
  return Float64Array.from(walls);
}
