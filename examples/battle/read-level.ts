// Reads a level of either editor, with what blocks given by names. The playground uses it too.
import { type LevelItem, type LevelOptions, levelFromLdtk, levelFromTiled, type TileLevel } from "dodgekit";

export interface LevelChoice {
  file: string;
  /** One level of an LDtk project. */
  only: string | undefined;
  /** What each name stops: that of a layer, a type, an object, a true property or an IntGrid value. */
  kinds: Map<string, number>;
}

/** Both editors can also save as plain .json. */
export function isLdtk(file: string, content: Uint8Array): boolean {
  return (
    /\.ldtkl?$/i.test(file) || (/\.json$/i.test(file) && new TextDecoder().decode(content).includes('"layerInstances"'))
  );
}

/** Refuses a name that nothing in the level has. */
export function readLevel(
  { file, only, kinds }: LevelChoice,
  content: Uint8Array,
  read: LevelOptions["read"],
): TileLevel {
  const known = new Set<string>();
  const blocks = ({ name, type, value, properties, layer }: LevelItem, usual: number): number => {
    const flags = Object.keys(properties).filter((key) => properties[key] === true);
    const names = [name || `${value ?? ""}`, type, ...flags, layer].filter((text) => text !== "");
    for (const text of names) known.add(text);
    return names.map((text) => kinds.get(text)).find((kind) => kind !== undefined) ?? usual;
  };
  const options = { read, ...(kinds.size > 0 && { blocks }) };
  const level = isLdtk(file, content)
    ? levelFromLdtk(content, { ...options, level: only })
    : levelFromTiled(content, options);
  const unknown = [...kinds.keys()].find((name) => !known.has(name));
  if (unknown === undefined) return level;
  const choices = [...known].map((name) => JSON.stringify(name)).join(", ");
  throw new RangeError(`nothing in the level is called "${unknown}"; the names are ${choices}`);
}
