import { checkOptions, describe } from "../../runtime/input/values.ts";
import type { Point } from "../../runtime/types.ts";
import type { Level } from "../../world/index.ts";
import { boundsOf, Draft, listed } from "../draft.ts";
import type { Fields } from "../fields.ts";
import { Folder, parseFile, SAVE_AGAIN } from "../files.ts";
import { COLLISION_NAME, WALL_NAME } from "../kinds.ts";
import type { Outline } from "../outline.ts";
import { remember } from "../remember.ts";
import type { LevelFile, LevelItem, LevelOptions, TileLevel } from "../types.ts";
import { Assets, checkFile, figureOf } from "./assets.ts";
import { cellsOf } from "./cells.ts";
import { type Layer, layersOf } from "./layers.ts";
import { drawn, place } from "./placement.ts";
import type { Palette, Tile } from "./tileset.ts";
import { inherit, type Traits, verdictOf } from "./traits.ts";
import { parseTiled } from "./xml.ts";

/** What a value of a layer's cells comes to. Without outlines, it fills its cell. */
interface Stamp {
  readonly kind: number;
  readonly outlines?: readonly Outline[];
}

function fillsCell({ corners, closed }: Outline, size: Point): boolean {
  const isCorner = ({ x, y }: Point): boolean => (x === 0 || x === size.x) && (y === 0 || y === size.y);
  return closed && corners.length === 4 && corners.every(isCorner);
}

class MapReader {
  private readonly map: Fields;
  private readonly draft: Draft;
  private readonly assets: Assets;
  private readonly palette: Palette;
  private readonly layers: Layer[];
  private readonly tileSize: Point;
  private readonly wallName: RegExp;
  /** In cells. */
  private readonly chunks: Level["bounds"][] = [];

  constructor(map: Fields, options: LevelOptions) {
    this.map = map;
    this.draft = new Draft(options);
    this.assets = new Assets(new Folder(options, parseTiled));
    this.tileSize = { x: map.size("tilewidth"), y: map.size("tileheight") };
    this.palette = this.assets.palette(map.list("tilesets", "tileset", []), "");
    this.layers = layersOf(map);
    // Beside a layer that is plainly for collisions, "Walls" is scenery.
    const isPlain = this.layers.some(({ names }) => names.some((name) => COLLISION_NAME.test(name)));
    this.wallName = isPlain ? COLLISION_NAME : WALL_NAME;
  }

  read(): TileLevel {
    const { map, layers, chunks, tileSize } = this;
    for (const layer of layers) {
      if (layer.sort === "tilelayer") this.readTiles(layer);
      if (layer.sort === "objectgroup") this.readObjects(layer);
    }
    const box =
      chunks.length > 0
        ? boundsOf(chunks)
        : [0, 0, map.whole("width", undefined, 1), map.whole("height", undefined, 1)];
    const bounds = box.map((cells, k) => cells * (k % 2 === 0 ? tileSize.x : tileSize.y)) as Level["bounds"];
    return this.draft.finish(bounds, tileSize, () => listed(layers.flatMap(({ names }) => names)));
  }

  /** An object or a tile in a layer, and what it stops. */
  private judge(where: string, layer: Layer, tile?: Tile, object?: Traits & { name: string }): [LevelItem, number] {
    const traits = inherit(layer, tile, object);
    const item = { layer: layer.names[layer.names.length - 1], name: object?.name ?? "", ...traits };
    const { blocks, doubt } = verdictOf(traits);
    const usually = blocks ?? (tile?.hasShapes || layer.names.some((name) => this.wallName.test(name)));
    return [item, this.draft.kindOf(item, usually, doubt && `${where} ${doubt}`)];
  }

  private readObjects(layer: Layer): void {
    for (const record of layer.record.list("objects", "object", [])) {
      const object = this.assets.object(record, "", this.palette);
      const { x, y } = record.point();
      const [{ outlines, centre }, placement] = figureOf(object, { x: layer.offset.x + x, y: layer.offset.y + y });
      const [item, kind] = this.judge(record.where, layer, object.tile, object);
      this.draft.addObject(item, placement(centre), kind === 0 ? [] : place(outlines, placement), kind);
    }
  }

  private stampOf(layer: Layer, cell: number): Stamp {
    const { tileSize } = this;
    const tile = this.palette.tileIn(cell, layer.record);
    const kind = tile ? this.judge(`a tile of ${layer.record.where}`, layer, tile)[1] : 0;
    if (!tile || kind === 0) return { kind: 0 };
    // A tile of any size stands on the bottom left corner of its cell.
    const size = tile.fitsCell ? tileSize : tile.size;
    const outlines = place(tile.outlines, drawn(tile, cell, { x: 0, y: tileSize.y - size.y }, size));
    return outlines.every((outline) => fillsCell(outline, tileSize)) ? { kind } : { kind, outlines };
  }

  /** A layer's chunks, or else itself. */
  private partsOf({ record }: Layer): Fields[] {
    const { map } = this;
    if (record.has("chunks")) return record.list("chunks", "chunk");
    if (map.flag("infinite")) {
      const data = record.get("data") ?? [];
      return (typeof data === "string" ? data.trim() : record.array("data", [])).length === 0 ? [] : [record];
    }
    const [own, whole] = [record, map].map((sized) => `${sized.whole("width")} x ${sized.whole("height")}`);
    if (own !== whole) throw record.refusal(`is ${own} cells, but the map is ${whole}; ${SAVE_AGAIN}`);
    return [record];
  }

  private readTiles(layer: Layer): void {
    const { draft, tileSize } = this;
    const { record, offset } = layer;
    const paint = draft.brushFor(offset, tileSize);
    const stamps = new Map<number, Stamp>();
    const stampOf = (cell: number): Stamp => this.stampOf(layer, cell);
    for (const part of this.partsOf(layer)) {
      const [left, top] = ["x", "y"].map((key) => part.whole(key, 0, -(2 ** 31)));
      const [columns, rows] = draft.claimCells(part, "width", "height");
      const cells = cellsOf(record, part, columns * rows);
      if (this.map.flag("infinite") && cells.length > 0) this.chunks.push([left, top, left + columns, top + rows]);
      for (let row = top, k = 0; row < top + rows; row++) {
        for (let column = left; column < left + columns; column++, k++) {
          if (cells[k] === 0) continue;
          const { kind, outlines } = remember(stamps, cells[k], stampOf);
          if (outlines) draft.addTile(outlines, offset.x + column * tileSize.x, offset.y + row * tileSize.y, kind);
          else if (kind !== 0) paint(column, row, kind);
        }
      }
    }
  }
}

/**
 * Reads an orthogonal Tiled map, as XML or JSON, hidden layers included. Lengths are pixels, with y down.
 *
 * By default these stop everything, unless a `collides` or `solid` property is false: a tile with collision shapes;
 * whatever has such a property true; whatever is in a layer or group with "collision", "collide" or "solid" in its
 * name, or "wall" where no layer has one of those. A tile blocks by its collision shapes if it has any, else whole.
 *
 * @throws RangeError or TypeError, naming the place, for a file that is ambiguous, unsupported, cut short or too large.
 */
export function levelFromTiled(map: LevelFile, options?: LevelOptions): TileLevel {
  const known = checkOptions("options", options, ["read", "blocks"]);
  const file = checkFile(parseFile("map", map, parseTiled), "map");
  if (!file.has("layers")) throw file.refusal("has no layers, so it is no Tiled map");
  const orientation = file.text("orientation");
  if (orientation !== "orthogonal") {
    throw file.refusal(
      `is ${describe(orientation)}, and only orthogonal maps are read; use levelFromGrid on its cells`,
    );
  }
  return new MapReader(file, known).read();
}
