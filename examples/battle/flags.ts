import { parseArgs } from "node:util";
import { Blocks } from "dodgekit";
import { REACTION } from "../scenes/battle/battle.ts";
import type { LevelChoice } from "./read-level.ts";

export const HELP = `Two teams of infantry and tanks march, dodge, shoot, throw grenades and take cover, under a storm of strays.
The battle is played twice, with and without dodging, and timed.

Usage: npm start -- [flags]

  --agents N     units in both teams together, 1 to 1000000 (default 10000, or what suits --level)
  --threats N    strays at any time, 0 to 2000000 (default 1.2 for each agent)
  --seconds S    length of the battle in game time, at 60 frames a second (default 3, or 10 with --level)
  --reaction S   seconds before units notice a shot or a grenade, 0 to 10 (default ${REACTION})
  --seed N       picks the generated level and all that is left to chance (default 1)
  --backend B    auto, wasm or js (default auto: WASM, with some frames on JS to compare)
  --threads N    threads that share dodging, aiming and rays, 1 to 64 (default 1)
  --picture FILE draw the walls, the units and their trails, as SVG
  -h, --help     print this

Your own level:

  --level FILE   a Tiled map (.tmx, .tmj) or an LDtk project (.ldtk, .ldtkl)
  --only NAME    one level of an LDtk project
  --walls NAMES  layers, types, true properties or IntGrid values that stop everything, between commas
  --water NAMES  those that stop units only
  --glass NAMES  those that stop units and shots
  --smoke NAMES  those that stop sight only
  --floor NAMES  those that stop nothing
`;

const BACKENDS = ["auto", "wasm", "js"] as const;
/** What the things named by each flag stop. */
export const KINDS: Record<string, number> = {
  walls: Blocks.all,
  water: Blocks.agents,
  glass: Blocks.agents + Blocks.shots,
  smoke: Blocks.sight,
  floor: 0,
};
const OF_LEVEL = ["only", ...Object.keys(KINDS)];
const VALUED = [
  "agents",
  "threats",
  "seconds",
  "reaction",
  "seed",
  "backend",
  "threads",
  "picture",
  "level",
  ...OF_LEVEL,
];

export interface Settings {
  /** Where not given, it depends on the level, and `threats` on it. */
  agents: number | undefined;
  threats: number | undefined;
  frames: number;
  reaction: number;
  seed: number;
  backend: (typeof BACKENDS)[number];
  threads: number;
  level: LevelChoice | undefined;
  picture: string | undefined;
}

/** A mistake on the command line. */
export class UsageError extends Error {}

function readFlags(args: string[]): Map<string, string> | "help" {
  const options = Object.fromEntries(VALUED.map((name) => [name, { type: "string" as const }]));
  const flags = new Map<string, string>();
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === "positional") throw new UsageError(`unexpected argument "${token.value}"`);
    if (token.kind !== "option") continue;
    if (token.name === "help" || token.name === "h") return "help";
    if (!VALUED.includes(token.name)) throw new UsageError(`unknown flag ${token.rawName}`);
    if (token.value === undefined || token.value.startsWith("--"))
      throw new UsageError(`${token.rawName} needs a value`);
    const earlier = Object.hasOwn(KINDS, token.name) && flags.get(token.name);
    flags.set(token.name, earlier ? `${earlier},${token.value}` : token.value);
  }
  return flags;
}

function readLevelChoice(flags: Map<string, string>): LevelChoice | undefined {
  const file = flags.get("level");
  const stray = OF_LEVEL.find((name) => flags.has(name));
  if (file === undefined && stray) throw new UsageError(`--${stray} needs --level`);
  const kinds = new Map<string, number>();
  for (const [flag, kind] of Object.entries(KINDS)) {
    for (const name of flags
      .get(flag)
      ?.split(",")
      .map((text) => text.trim()) ?? []) {
      if (name === "") throw new UsageError(`--${flag} needs names between its commas`);
      if ((kinds.get(name) ?? kind) !== kind) throw new UsageError(`"${name}" is given as two kinds`);
      kinds.set(name, kind);
    }
  }
  return file === undefined ? undefined : { file, only: flags.get("only"), kinds };
}

export function readSettings(args: string[]): Settings | "help" {
  const flags = readFlags(args);
  if (flags === "help") return flags;
  const read = (name: string, fallback: number, wording: string, fits: (value: number) => boolean): number => {
    const text = flags.get(name);
    if (text === undefined) return fallback;
    if (text.trim() !== "" && fits(Number(text))) return Number(text);
    throw new UsageError(`--${name} must be ${wording}, not "${text}"`);
  };
  const whole = (name: string, fallback: number, least: number, most: number): number => {
    const fits = (value: number): boolean => Number.isInteger(value) && value >= least && value <= most;
    return read(name, fallback, `a whole number from ${least} to ${most}`, fits);
  };
  const backend = BACKENDS.find((name) => name === (flags.get("backend") ?? "auto"));
  if (!backend) throw new UsageError(`--backend must be auto, wasm or js, not "${flags.get("backend")}"`);
  const [level, picture] = [readLevelChoice(flags), flags.get("picture")];
  // So that a slip of the hand cannot write over the level.
  if (picture !== undefined && !/\.svg$/i.test(picture))
    throw new UsageError(`--picture must end in .svg, not "${picture}"`);
  const seconds = read(
    "seconds",
    level ? 10 : 3,
    "a number above 0, up to 3600",
    (value) => value > 0 && value <= 3600,
  );
  return {
    agents: flags.has("agents") ? whole("agents", 0, 1, 1_000_000) : undefined,
    threats: flags.has("threats") ? whole("threats", 0, 0, 2_000_000) : undefined,
    frames: Math.max(Math.round(60 * seconds), 1),
    reaction: read("reaction", REACTION, "a number from 0 to 10", (value) => value >= 0 && value <= 10),
    seed: whole("seed", 1, 0, 4_294_967_295),
    backend,
    threads: whole("threads", 1, 1, 64),
    level,
    picture,
  };
}
