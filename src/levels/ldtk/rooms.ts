// Which of a project's levels are read, and where each lies. Here they are rooms, since all of them make one `Level`.
import { describe } from "../../runtime/input/values.ts";
import type { Level } from "../../world/index.ts";
import { listed } from "../draft.ts";
import type { Fields } from "../fields.ts";
import { checkLimit, FILES } from "../limits.ts";

export interface Room {
  readonly record: Fields;
  /** Its identifier, after its world's where a project has several. */
  readonly label: string;
  /** What `options.level` may call it. */
  readonly names: readonly unknown[];
  readonly bounds: Level["bounds"];
}

function roomOf(record: Fields, world?: Fields, amongWorlds?: boolean): Room {
  const identifier = record.text("identifier");
  const inFull = `${world?.text("identifier", "")}/${identifier}`;
  const layout = world?.text("worldLayout", "");
  const at = record.point("worldX", "worldY");
  // A level's own file does not give the layout, but LDtk puts those with no place at -1, -1.
  const { x, y } = (layout ? layout.startsWith("Linear") : at.x === -1 && at.y === -1) ? { x: 0, y: 0 } : at;
  return {
    record,
    label: amongWorlds ? inFull : identifier,
    names: [identifier, inFull, record.get("iid")],
    bounds: [x, y, x + record.size("pxWid"), y + record.size("pxHei")],
  };
}

export function isLdtk(file: Fields): boolean {
  return ["levels", "worlds", "layerInstances"].some((key) => key in file.values);
}

function roomsOf(file: Fields): Room[] {
  if (!isLdtk(file)) throw file.refusal("has no levels or layerInstances, so it is no .ldtk or .ldtkl file");
  if ("layerInstances" in file.values) return [roomOf(file)];
  const worlds = file.list("worlds", "world", []);
  return [file, ...worlds].flatMap((world) => {
    return world.list("levels", "level", []).map((record) => roomOf(record, world, worlds.length > 1));
  });
}

const overlap = ({ bounds: a }: Room, { bounds: b }: Room): boolean =>
  a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** The room that `level` names, or else all of them. */
export function chooseRooms(file: Fields, level: unknown): Room[] {
  if (level !== undefined && typeof level !== "string") {
    throw new TypeError(`options.level must be a level's identifier, not ${describe(level)}`);
  }
  const rooms = roomsOf(file);
  if (rooms.length === 0) throw file.refusal("has no levels; add one in LDtk");
  const choose = (among: Room[]): string => `choose one with options.level: ${listed(among.map(({ label }) => label))}`;
  if (level === undefined) {
    checkLimit(file.where, rooms.length, FILES);
    if (!rooms.some((room, k) => rooms.some((other, j) => j < k && overlap(room, other)))) return rooms;
    throw file.refusal(`has levels that lie over each other, or have no place in the world; ${choose(rooms)}`);
  }
  const named = rooms.filter(({ names }) => names.includes(level));
  if (named.length === 1) return named;
  if (named.length === 0) throw file.refusal(`has no level ${describe(level)}; ${choose(rooms)}`);
  throw file.refusal(`has ${named.length} levels called ${describe(level)}; ${choose(named)}`);
}

/** The files of the chosen levels that are saved apart, each as a record and its field. */
export function ldtkLinks(file: Fields, level: unknown): [Fields, string][] {
  const apart = chooseRooms(file, level).filter(({ record }) => !record.has("layerInstances"));
  return apart.map(({ record }) => [record, "externalRelPath"]);
}
