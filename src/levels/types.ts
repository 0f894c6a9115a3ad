import type { Point } from "../runtime/types.ts";
import type { Level } from "../world/index.ts";

/** A level that was made of tiles. */
export interface TileLevel extends Level {
  /** The width and height of a cell. In LDtk, that of the finest IntGrid layer. */
  tileSize: Point;
}

/**
 * A tile, an IntGrid cell, an object or an entity. Its own `type` and `properties` stand over its template's, those
 * over its tile's, and those over its layer's.
 */
export interface LevelItem {
  /** The name of the layer that it is in. */
  layer: string;
  /** An object's name, or the identifier of an IntGrid cell's value; else "". */
  name: string;
  /** Tiled's type or class, an entity's identifier, or the first enum tag of an LDtk tile; else "". */
  type: string;
  /** An IntGrid cell's value. */
  value?: number;
  /** Tiled's custom properties, an entity's fields, or `true` for each enum tag of an LDtk tile. */
  properties: Record<string, unknown>;
}

/** A file as the editor saved it: its text, its bytes or its parsed JSON. */
export type LevelFile = string | Uint8Array | object;

/** Options of {@link levelFromTiled} and {@link levelFromLdtk}. */
export interface LevelOptions {
  /**
   * Gives a tileset, template or level that the file points to, or undefined where there is none. `path` is from the
   * first file's folder, with forward slashes and with `..` only at its start. Each is asked for once, and a missing
   * one is refused by that path.
   */
  read?: (path: string) => LevelFile | undefined;
  /**
   * What an item stops, as a sum of {@link Blocks}, or 0. It overrides the default, which it is handed as `usual`.
   * Like cells of a layer share one call. Without it, a file in which nothing blocks is refused.
   */
  blocks?: (item: LevelItem, usual: number) => number;
}
