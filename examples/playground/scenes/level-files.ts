// Makes a level of the files that a visitor has handed over.
import { Blocks, type TileLevel } from "dodgekit";
import { readLevel } from "../../battle/read-level.ts";

/** Each file's bytes, by a path that starts with a slash. */
export type Folder = Map<string, Uint8Array>;
/** Lists of names, with commas between: what blocks, what is water, and the one level of an LDtk project. */
export type Choices = Record<"walls" | "water" | "only", string>;

/** The kinds of file that can be a level, the surest first. Tilesets can be plain .json or .xml too. */
const LEVELS = [/\.ldtk$/i, /\.tm[xj]$/i, /\.ldtkl$/i, /\.(json|xml)$/i];
const LEVEL_TEXT = /<map\b|"layers"|"layerInstances"|"levels"/;
const LINKED = /\.(ts[xj]|t[xj])$/i;

const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Reads all that can be part of a level, and so no images. */
export async function load(files: Map<string, File>): Promise<Folder> {
  const wanted = [...files].filter(([path]) => [...LEVELS, LINKED].some((kind) => kind.test(path)));
  const read = wanted.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())] as const);
  return new Map(await Promise.all(read));
}

/** The paths of the levels in a folder, of the surest kind that it has. */
export function levelsIn(folder: Folder): string[] {
  const paths = [...folder].filter(([, bytes]) => LEVEL_TEXT.test(new TextDecoder().decode(bytes)));
  const kinds = LEVELS.map((kind) => paths.map(([path]) => path).filter((path) => kind.test(path)));
  return kinds.find((found) => found.length > 0)?.sort() ?? [];
}

/** Files that are picked one by one lose their folders, so a link that leads nowhere is tried by its name alone. */
function follow(folder: Folder, from: string, link: string): Uint8Array | undefined {
  const steps = from.split("/").slice(0, -1);
  for (const step of link.split("/")) {
    if (step === "..") steps.pop();
    else steps.push(step);
  }
  const namesakes = [...folder.keys()].filter((path) => nameOf(path) === nameOf(link));
  return folder.get(steps.join("/")) ?? (namesakes.length === 1 ? folder.get(namesakes[0]) : undefined);
}

export function openLevel(folder: Folder, file: string, { walls, water, only }: Choices): TileLevel {
  const named = (list: string, kind: number): [string, number][] => list.split(/\s*,\s*/).map((name) => [name, kind]);
  const kinds = new Map([...named(walls, Blocks.all), ...named(water, Blocks.agents)]);
  kinds.delete("");
  return readLevel({ file, only: only || undefined, kinds }, folder.get(file) as Uint8Array, (link) =>
    follow(folder, file, link),
  );
}
