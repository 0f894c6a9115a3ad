import type { Point } from "../../runtime/types.ts";
import type { Fields } from "../fields.ts";
import { boxOf, type Outline } from "../outline.ts";
import { remember } from "../remember.ts";
import { ORIGIN, type Picture, TILE_ID } from "./placement.ts";
import { NO_TRAITS, oldJson, type Traits, traitsOf } from "./traits.ts";

export interface Tile extends Picture, Traits {
  readonly hasShapes: boolean;
  /** Its collision shapes, or else its whole picture. */
  readonly outlines: readonly Outline[];
  /** Whether a layer draws it at the size of a cell, and not at its own. */
  readonly fitsCell: boolean;
  /** The point of a tile object that is its place, in shares of its size from the top left. */
  readonly anchor: Point;
}

/** Row by row. */
const ALIGNMENTS = ["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];

function anchorOf(tileset: Fields): Point {
  const name = tileset.choice("objectalignment", ["unspecified", ...ALIGNMENTS]);
  const index = ALIGNMENTS.indexOf(name === "unspecified" ? "bottomleft" : name);
  return { x: (index % 3) / 2, y: Math.floor(index / 3) / 2 };
}

export class Tileset {
  private readonly record: Fields;
  private readonly shapesOf: (object: Fields) => readonly Outline[];
  private readonly listed: Map<number, Fields>;
  /** Of the tiles that need not be listed. A collection of images has none such. */
  private readonly count: number;
  /** Those that are not listed are all alike. */
  private readonly tiles = new Map<Fields | undefined, Tile>();

  constructor(record: Fields, shapesOf: (object: Fields) => readonly Outline[]) {
    if (record.has("tileproperties") || !Array.isArray(record.get("tiles") ?? [])) throw oldJson(record);
    const tiles = record.list("tiles", "tile", []);
    this.record = record;
    this.shapesOf = shapesOf;
    this.listed = new Map(tiles.map((tile) => [tile.whole("id"), tile]));
    const isCollection = !record.has("image") && tiles.some((tile) => tile.has("image"));
    // Old files give no count, and Tiled saves 0 when it cannot find the image.
    this.count = isCollection ? 0 : record.whole("tilecount", 0) || Infinity;
  }

  tile(id: number): Tile | undefined {
    const own = this.listed.get(id);
    return own || id < this.count ? remember(this.tiles, own, () => this.describe(own)) : undefined;
  }

  private describe(own: Fields | undefined): Tile {
    const { record } = this;
    // A tile of a collection is its image, or a part of that.
    const side = (key: string): number => {
      const given = [key, `image${key}`].find((name) => own?.number(name, 0));
      return own && given ? own.size(given) : record.size(`tile${key}`);
    };
    const size = { x: side("width"), y: side("height") };
    const shapes = own?.child("objectgroup")?.list("objects", "object", []).flatMap(this.shapesOf) ?? [];
    if (shapes.length > 0 && record.child("grid")?.get("orientation") === "isometric") {
      throw record.refusal("has collision shapes on an isometric grid; set its Orientation to Orthogonal");
    }
    return {
      ...(own ? traitsOf(own) : NO_TRAITS),
      size,
      offset: record.child("tileoffset")?.point() ?? ORIGIN,
      keepsAspect: record.choice("fillmode", ["stretch", "preserve-aspect-fit"]) !== "stretch",
      fitsCell: record.choice("tilerendersize", ["tile", "grid"]) === "grid",
      anchor: anchorOf(record),
      hasShapes: shapes.length > 0,
      outlines: shapes.length > 0 ? shapes : boxOf(ORIGIN, size),
    };
  }
}

/** The tilesets of a map or a template, which numbers their tiles in one run. */
export class Palette {
  private readonly sets: { first: number; tileset: Tileset }[];

  constructor(entries: readonly Fields[], open: (entry: Fields) => Tileset) {
    this.sets = entries.map((entry) => ({ first: entry.whole("firstgid", undefined, 1), tileset: open(entry) }));
    this.sets.sort((a, b) => b.first - a.first);
  }

  /** The tile in a cell of `user`, if any. */
  tileIn(cell: number, user: Fields): Tile | undefined {
    const id = cell & TILE_ID;
    if (id === 0) return undefined;
    const set = this.sets.find(({ first }) => first <= id);
    const tile = set?.tileset.tile(id - set.first);
    if (tile) return tile;
    throw user.refusal(`uses tile ${id}, which is in no tileset; erase it, or save the tileset again from Tiled`);
  }
}
