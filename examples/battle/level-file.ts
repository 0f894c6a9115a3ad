// Opens the user's level, and puts whatever is wrong with it in terms of the flags.
import { readFileSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import type { TileLevel } from "dodgekit";
import { Ground } from "../scenes/battle/ground.ts";
import { UsageError } from "./flags.ts";
import { isLdtk, type LevelChoice, readLevel } from "./read-level.ts";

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

export function openLevel(choice: LevelChoice): OpenedLevel {
  const path = fromUser(choice.file);
  const content = contentOf(path);
  if (!content) throw new UsageError(`there is no file ${path}`);
  if (choice.only !== undefined && !isLdtk(path, content)) throw new UsageError("--only is for LDtk projects");
  let level: TileLevel;
  try {
    level = readLevel(choice, content, (link) => contentOf(resolve(dirname(path), link)));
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
