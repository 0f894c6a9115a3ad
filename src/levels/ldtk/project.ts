import { checkOptions, checkWhole } from "../../runtime/input/values.ts";
import type { Point } from "../../runtime/types.ts";
import { boundsOf, Draft, listed } from "../draft.ts";
import type { Fields } from "../fields.ts";
import { Folder, parseFile, parseJson, pathFrom, SAVE_AGAIN } from "../files.ts";
import { WALL_NAME } from "../kinds.ts";
import { boxOf } from "../outline.ts";
import { remember } from "../remember.ts";
import type { LevelFile, LevelOptions, TileLevel } from "../types.ts";
import { Definitions } from "./definitions.ts";
import { chooseRooms, type Room } from "./rooms.ts";

/** Options of {@link levelFromLdtk}. */
export interface LdtkOptions extends LevelOptions {
  /** The one level to read: its identifier, "World/Level" or its iid. By default all, at their places in the world. */
  level?: string;
}

/** A layer of one level. */
interface Sheet {
  readonly record: Fields;
  readonly name: string;
  readonly sort: "IntGrid" | "Entities" | "Tiles" | "AutoLayer";
  readonly origin: Point;
  readonly cell: Point;
}

function sheetsOf({ record: room, bounds }: Room, folder: Folder): Sheet[] {
  const file = room.has("layerInstances") ? room : folder.open(pathFrom("", room, "externalRelPath"), room);
  return file.list("layerInstances", "layer").map((record) => {
    const offset = record.point("__pxTotalOffsetX", "__pxTotalOffsetY");
    const side = record.size("__gridSize");
    return {
      record,
      name: record.text("__identifier"),
      sort: record.choice("__type", ["IntGrid", "Entities", "Tiles", "AutoLayer"]),
      origin: { x: bounds[0] + offset.x, y: bounds[1] + offset.y },
      cell: { x: side, y: side },
    };
  });
}

/** What the cells of each value stop. */
function judgeValues(
  draft: Draft,
  { record, name: layer }: Sheet,
  values: Map<number, string>,
): (value: number) => number {
  const names = [...values.values()];
  const goesByLayer = WALL_NAME.test(layer) && !names.some((name) => WALL_NAME.test(name));
  const isMixed = names.length > 1 && names.some((name) => name !== "");
  const choices = listed([...values].map(([value, name]) => name || `${value}`));
  const doubt = goesByLayer && isMixed ? `${record.where} has several values, none named as a wall: ${choices}` : "";
  return (value) => {
    const name = values.get(value) ?? "";
    const usually = goesByLayer ? !isMixed : WALL_NAME.test(name);
    return draft.kindOf({ layer, name, type: "", value, properties: {} }, usually, doubt);
  };
}

function readIntGrid(draft: Draft, sheet: Sheet, definitions: Definitions): void {
  const { record } = sheet;
  if (record.has("intGrid") && !record.has("intGridCsv")) {
    throw record.refusal("is from before LDtk 0.8; open the project in a newer LDtk and save it again");
  }
  const [columns, rows] = draft.claimCells(record, "__cWid", "__cHei");
  const cells = record.array("intGridCsv");
  if (cells.length !== columns * rows) {
    throw record.refusal(`has ${cells.length} cells, but its width and height make ${columns * rows}; ${SAVE_AGAIN}`);
  }
  const paint = draft.brushFor(sheet.origin, sheet.cell);
  const judge = judgeValues(draft, sheet, definitions.valuesOf(record));
  const kinds = new Map<unknown, number>([[0, 0]]);
  let k = 0;
  const kindOf = (value: unknown): number => judge(checkWhole(`${record.where}: cell ${k}`, value, 0, 2 ** 32 - 1));
  for (; k < cells.length; k++) {
    const kind = remember(kinds, cells[k], kindOf);
    if (kind !== 0) paint(k % columns, Math.floor(k / columns), kind);
  }
}

function readTiles(draft: Draft, { record, name: layer, origin, cell }: Sheet, definitions: Definitions): void {
  const paint = draft.brushFor(origin, cell);
  const kinds = new Map<unknown, number>();
  const kindOf = (id: unknown): number => {
    const tags = definitions.tagsOf(record).get(id) ?? [];
    const properties = Object.fromEntries(tags.map((tag) => [tag, true]));
    return draft.kindOf({ layer, name: "", type: tags[0] ?? "", properties }, false);
  };
  for (const tile of record.list("gridTiles", "tile")) {
    const kind = remember(kinds, tile.get("t"), kindOf);
    if (kind === 0) continue;
    const { x, y } = tile.pair("px");
    paint(Math.floor(x / cell.x), Math.floor(y / cell.y), kind);
  }
}

function readEntities(draft: Draft, { record, name: layer, origin }: Sheet): void {
  for (const entity of record.list("entityInstances", "entity")) {
    const fields = entity.list("fieldInstances", "field", []);
    const properties = Object.fromEntries(fields.map((field) => [field.text("__identifier"), field.values.__value]));
    const item = { layer, name: "", type: entity.text("__identifier"), properties };
    const [at, pivot] = [entity.pair("px"), entity.pair("__pivot")];
    const [width, height] = [entity.number("width"), entity.number("height")];
    const pointAt = (share: number): Point => ({
      x: origin.x + at.x + (share - pivot.x) * width,
      y: origin.y + at.y + (share - pivot.y) * height,
    });
    const kind = draft.kindOf(item, false);
    draft.addObject(item, pointAt(0.5), kind === 0 ? [] : boxOf(pointAt(0), pointAt(1)), kind);
  }
}

/**
 * Reads an LDtk project, or one level's file. Lengths are pixels, with y down. A level with no place in the world lies
 * at 0, 0; where levels would lie over each other, `level` is required.
 *
 * A wall name has "collision", "collide", "solid" or "wall" in it. By default an IntGrid cell stops everything if its
 * value has one. In a layer with a wall name and no such value, all cells do if the layer has one value or only
 * nameless ones; with several named ones, `blocks` is required.
 *
 * @throws RangeError or TypeError, naming the place, for a file that is ambiguous, unsupported, cut short or too large.
 */
export function levelFromLdtk(project: LevelFile, options?: LdtkOptions): TileLevel {
  const known = checkOptions("options", options, ["read", "blocks", "level"]);
  const [draft, folder] = [new Draft(known), new Folder(known, parseJson)];
  const file = parseFile("project", project, parseJson);
  const rooms = chooseRooms(file, known.level);
  const definitions = new Definitions(file);
  const sheets = rooms.flatMap((room) => sheetsOf(room, folder));
  for (const sheet of sheets) {
    if (sheet.sort === "IntGrid") readIntGrid(draft, sheet, definitions);
    // No tile blocks by default.
    if (sheet.sort === "Tiles" && known.blocks) readTiles(draft, sheet, definitions);
    if (sheet.sort === "Entities") readEntities(draft, sheet);
  }
  const grids = sheets.filter(({ sort }) => sort === "IntGrid");
  const [finest] = [...(grids.length > 0 ? grids : sheets)].sort((a, b) => a.cell.x - b.cell.x);
  const side = finest?.cell.x ?? file.size("defaultGridSize", 16);
  const bounds = boundsOf(rooms.map((room) => room.bounds));
  return draft.finish(bounds, { x: side, y: side }, () => listed(sheets.map(({ name }) => name)));
}
