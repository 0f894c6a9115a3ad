// Opens the user's level, and puts whatever is wrong with it in terms of the flags.
import { readFileSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { type LevelItem, levelFromLdtk, levelFromTiled, type TileLevel } from "dodgekit";
import { Ground } from "../scenes/battle/ground.ts";
import { type LevelChoice, UsageError } from "./flags.ts";

export interface OpenedLevel {
  name: string;
  level: TileLevel;
  ground: Ground;
}

/** npm runs a script in the package's folder, and tells it where the user was. */
export const fromUser = (path: string): string => resolve(process.env.INIT_CWD ?? "", path);

function contentOf(path: string): Buffer | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${(error as Error).message}`);
  }
}

function readLevel(path: string, { only, kinds }: LevelChoice): TileLevel {
  const content = contentOf(path);
  if (!content) throw new UsageError(`there is no file ${path}`);
  // Both editors can also save as plain .json.
  const isLdtk = /\.ldtkl?$/i.test(path) || (/\.json$/i.test(path) && content.includes('"layerInstances"'));
  if (only !== undefined && !isLdtk) throw new UsageError("--only is for LDtk projects");
  const known = new Set<string>();
  const blocks = ({ name, type, value, properties, layer }: LevelItem, usual: number): number => {
    const flags = Object.keys(properties).filter((key) => properties[key] === true);
    const names = [name || `${value ?? ""}`, type, ...flags, layer].filter((text) => text !== "");
    for (const text of names) known.add(text);
    return names.map((text) => kinds.get(text)).find((kind) => kind !== undefined) ?? usual;
  };
  const options = {
    read: (link: string) => contentOf(resolve(dirname(path), link)),
    ...(kinds.size > 0 && { blocks }),
  };
  const level = isLdtk ? levelFromLdtk(content, { ...options, level: only }) : levelFromTiled(content, options);
  const unknown = [...kinds.keys()].find((name) => !known.has(name));
  if (unknown === undefined) return level;
  const choices = [...known].map((name) => JSON.stringify(name)).join(", ");
  throw new RangeError(`nothing in the level is called "${unknown}"; the names are ${choices}`);
}

export function openLevel(choice: LevelChoice): OpenedLevel {
  const path = fromUser(choice.file);
  let level: TileLevel;
  try {
    level = readLevel(path, choice);
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof TypeError)) throw error;
    const message = error.message.replace("options.blocks", "--walls NAMES").replace("options.level", "--only NAME");
    throw new UsageError(`${path}: ${message}`);
  }
  const ground = new Ground(level);
  if (ground.capacity === 0) {
    throw new UsageError(`${path} has no two free tiles side by side; say what does not block with --floor NAMES`);
  }
  return { name: basename(path), level, ground };
}
