import type { Point } from "../../runtime/types.ts";
import type { Fields } from "../fields.ts";
import { checkLimit, NESTING } from "../limits.ts";
import { ORIGIN } from "./placement.ts";
import { inherit, type Traits, traitsOf } from "./traits.ts";

/** A layer, with what its groups hand down. */
export interface Layer extends Traits {
  readonly record: Fields;
  readonly sort: "tilelayer" | "objectgroup" | "group";
  /** Those of its groups, and its own last. */
  readonly names: readonly string[];
  readonly offset: Point;
}

/** The layers of a map or a group, and all those in them, from the bottom up. Image layers hold nothing that blocks. */
export function layersOf(parent: Fields, group?: Layer): Layer[] {
  checkLimit(parent.where, group?.names.length ?? 0, NESTING);
  return parent.list("layers", "layer", group && []).flatMap((record) => {
    const sort = record.choice("type", ["tilelayer", "objectgroup", "group", "imagelayer"]);
    if (sort === "imagelayer") return [];
    const [outer, own] = [group?.offset ?? ORIGIN, record.point("offsetx", "offsety")];
    const layer: Layer = {
      ...inherit(group, traitsOf(record, "class")),
      record,
      sort,
      names: [...(group?.names ?? []), record.text("name", "")],
      offset: { x: outer.x + own.x, y: outer.y + own.y },
    };
    return sort === "group" ? [layer, ...layersOf(record, layer)] : [layer];
  });
}

/** The files that a map, a tileset or a template points to, each as a record and its field. */
export function tiledLinks(file: Fields): [Fields, string][] {
  const present = (...records: (Fields | undefined)[]): Fields[] => records.filter((record) => record !== undefined);
  const tilesets = [...file.list("tilesets", "tileset", []), ...present(file.child("tileset"))];
  const tiles = [file, ...tilesets].flatMap((set) =>
    Array.isArray(set.get("tiles")) ? set.list("tiles", "tile") : [],
  );
  const groups = [
    ...(file.has("layers") ? layersOf(file).map(({ record }) => record) : []),
    ...tiles.flatMap((tile) => present(tile.child("objectgroup"))),
  ];
  const objects = groups.flatMap((group) => group.list("objects", "object", []));
  const having = (records: Fields[], key: string): [Fields, string][] => {
    return records.filter((record) => record.has(key)).map((record) => [record, key]);
  };
  return [...having(tilesets, "source"), ...having(objects, "template")];
}
