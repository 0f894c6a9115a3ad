import type { Fields } from "../fields.ts";
import { SAVE_AGAIN } from "../files.ts";
import { remember } from "../remember.ts";

/** The names that a project gives to its numbers. A level's file, read alone, has none. */
export class Definitions {
  private readonly layers: Map<unknown, Fields> | undefined;
  private readonly tilesets: Map<unknown, Fields> | undefined;
  private readonly tags = new Map<unknown, Map<unknown, string[]>>();

  constructor(file: Fields) {
    const byUid = (key: string, noun: string): Map<unknown, Fields> | undefined => {
      const records = file.child("defs")?.list(key, noun, []);
      return records && new Map(records.map((record) => [record.get("uid"), record]));
    };
    this.layers = byUid("layers", "layer");
    this.tilesets = byUid("tilesets", "tileset");
  }

  /** The identifier of each value of an IntGrid layer, or "". */
  valuesOf(layer: Fields): Map<number, string> {
    if (!this.layers) return new Map();
    const definition = this.layers.get(layer.get("layerDefUid"));
    if (!definition) throw layer.refusal(`is not among the project's layers; ${SAVE_AGAIN}`);
    // Early versions numbered the values by their order.
    const values = definition.list("intGridValues", "value", []);
    return new Map(values.map((value, k) => [value.whole("value", k + 1), value.text("identifier", "")]));
  }

  /** The enum tags of a layer's tiles, by tile id. */
  tagsOf(layer: Fields): Map<unknown, string[]> {
    return remember(this.tags, layer.get("__tilesetDefUid"), (uid) => {
      const tags = new Map<unknown, string[]>();
      for (const tag of this.tilesets?.get(uid)?.list("enumTags", "tag", []) ?? []) {
        for (const id of tag.array("tileIds")) remember(tags, id, () => []).push(tag.text("enumValueId"));
      }
      return tags;
    });
  }
}
