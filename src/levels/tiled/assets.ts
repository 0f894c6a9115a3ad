// Tilesets and templates, which point to each other, and the objects that draw on both.
import { describe } from "../../runtime/input/values.ts";
import type { Point } from "../../runtime/types.ts";
import type { Fields } from "../fields.ts";
import { type Folder, pathFrom } from "../files.ts";
import type { Outline } from "../outline.ts";
import { remember } from "../remember.ts";
import { type Figure, half, RECTANGLE, type Shape, shapeOf } from "./figure.ts";
import { drawn, type Placement, place, turned } from "./placement.ts";
import { Palette, type Tile, Tileset } from "./tileset.ts";
import { inherit, oldJson, type Traits, traitsOf, verdictOf } from "./traits.ts";

/** An object, with what it leaves unsaid filled in from its template. */
export interface MapObject extends Traits {
  readonly name: string;
  readonly size: Point;
  readonly rotation: number;
  readonly shape: Shape | undefined;
  readonly tile: Tile | undefined;
  /** Its tile's flips. */
  readonly cell: number;
}

/** Refuses a file of another sort, or of a form that would be misread. JSON need not state its sort. */
export function checkFile(file: Fields, sort: "map" | "tileset" | "template"): Fields {
  const type = file.text("type", sort);
  if (type !== sort) throw file.refusal(`must be a Tiled ${sort}, but its type is ${describe(type)}`);
  // Those versions are numbers, or "1.1" from the old exporter. A 1.10 that became a number is told by its editor's.
  const version = file.get("version");
  const isOld = typeof version === "number" ? version < 1.2 : version === "1.0" || version === "1.1";
  if (isOld && !(version === 1.1 && /^1\.1\d/.test(file.text("tiledversion", "")))) throw oldJson(file);
  return file;
}

/** An object's figure, and what takes that to where the object is, when its place is `at`. */
export function figureOf({ tile, cell, shape = RECTANGLE, size, rotation }: MapObject, at: Point): [Figure, Placement] {
  const turn = turned(at, rotation);
  if (!tile) return [shape(size), turn];
  const box = { x: size.x || tile.size.x, y: size.y || tile.size.y };
  const draw = drawn(tile, cell, { x: -tile.anchor.x * box.x, y: -tile.anchor.y * box.y }, box);
  return [{ outlines: tile.outlines, centre: half(tile.size) }, (point) => turn(draw(point))];
}

export class Assets {
  private readonly folder: Folder;
  private readonly tilesets = new Map<string, Tileset>();
  private readonly templates = new Map<string, MapObject>();

  constructor(folder: Folder) {
    this.folder = folder;
  }

  /** From the tileset entries of the file at `from`. */
  palette(entries: readonly Fields[], from: string): Palette {
    const build = (record: Fields, path: string): Tileset => new Tileset(record, (shape) => this.collider(shape, path));
    return new Palette(entries, (entry) => {
      if (!entry.has("source")) return build(entry, from);
      return remember(this.tilesets, pathFrom(from, entry, "source"), (path) => {
        return build(checkFile(this.folder.open(path, entry), "tileset"), path);
      });
    });
  }

  /** An object of the file at `from`. Without a palette, it may not be a tile. */
  object(record: Fields, from: string, palette: Palette | undefined): MapObject {
    const template = record.has("template") ? this.template(record, from, palette !== undefined) : undefined;
    const cell = record.whole("gid", 0);
    if (!palette && (cell !== 0 || template?.tile)) throw record.refusal("is a tile, which no collision shape may be");
    const size = record.point("width", "height");
    return {
      ...inherit(template, traitsOf(record)),
      name: record.text("name", "") || (template?.name ?? ""),
      size: { x: size.x || (template?.size.x ?? 0), y: size.y || (template?.size.y ?? 0) },
      rotation: record.number("rotation", template?.rotation ?? 0),
      shape: shapeOf(record) ?? template?.shape,
      tile: palette?.tileIn(cell, record) ?? template?.tile,
      cell: cell || (template?.cell ?? 0),
    };
  }

  private template(user: Fields, from: string, mayBeTile: boolean): MapObject {
    return remember(this.templates, pathFrom(from, user, "template"), (path) => {
      const file = checkFile(this.folder.open(path, user), "template");
      const [object, tileset] = [file.child("object"), file.child("tileset")];
      if (!object || object.has("template")) throw file.refusal("must hold one object, with no template of its own");
      return this.object(object, path, mayBeTile ? this.palette(tileset ? [tileset] : [], path) : undefined);
    });
  }

  /** One of a tile's collision shapes. It can opt out, as a sensor does. */
  private collider(record: Fields, from: string): readonly Outline[] {
    const object = this.object(record, from, undefined);
    const [{ outlines }, placement] = figureOf(object, record.point());
    return verdictOf(object).blocks === false ? [] : place(outlines, placement);
  }
}
