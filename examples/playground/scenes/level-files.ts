// Makes a level of the files that a visitor has handed over.
import { Blocks, type LevelItem, levelFromLdtk, levelFromTiled, type TileLevel } from "dodgekit";

/** Each file's bytes, by a path that starts with a slash. */
export type Folder = Map<string, Uint8Array>;
/** Lists of names, with commas between: what blocks, what is water, and the one level of an LDtk project. */
export type Choices = Record<"walls" | "water" | "only", string>;

/** The kinds of file that can be a level, the surest first. Tilesets can be plain .json or .xml too. */
const LEVELS = [/\.ldtk$/i, /\.tm[xj]$/i, /\.ldtkl$/i, /\.(json|xml)$/i];
const LINKED = /\.(ts[xj]|t[xj])$/i;

const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
const includes = (bytes: Uint8Array, text: RegExp): boolean => text.test(new TextDecoder().decode(bytes));

/** Reads all that can be part of a level, and so no images. */
export async function load(files: Map<string, File>): Promise<Folder> {
  const wanted = [...files].filter(([path]) => [...LEVELS, LINKED].some((kind) => kind.test(path)));
  const read = wanted.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())] as const);
  return new Map(await Promise.all(read));
}

/** The paths of the levels in a folder, of the surest kind that it has. */
export function levelsIn(folder: Folder): string[] {
  const paths = [...folder].filter(([, bytes]) => includes(bytes, /<map\b|"layers"|"layerInstances"|"levels"/));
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

export function readLevel(folder: Folder, path: string, choices: Choices): TileLevel {
  const [walls, water] = [choices.walls, choices.water].map((list) => list.split(/\s*,\s*/).filter(Boolean));
  const blocks = ({ name, type, value, layer }: LevelItem, usual: number): number => {
    const names = [name || `${value ?? ""}`, type, layer];
    if (water.some((each) => names.includes(each))) return Blocks.agents;
    return walls.some((each) => names.includes(each)) ? Blocks.all : usual;
  };
  const options = {
    read: (link: string) => follow(folder, path, link),
    ...(walls.length + water.length > 0 && { blocks }),
  };
  const bytes = folder.get(path) as Uint8Array;
  const isLdtk = /\.ldtkl?$/i.test(path) || (/\.json$/i.test(path) && includes(bytes, /"layerInstances"/));
  return isLdtk
    ? levelFromLdtk(bytes, { ...options, level: choices.only || undefined })
    : levelFromTiled(bytes, options);
}
