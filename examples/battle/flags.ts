import { parseArgs } from "node:util";

export const HELP = `Two teams dodge, shoot, advance and take cover in a generated level, under a storm of strays.
The battle is played twice, with and without dodging, and timed.

Usage: npm start -- [flags]

  --agents N     units in both teams together, 1 to 1000000 (default 10000)
  --threats N    strays at any time, 0 to 2000000 (default 1.2 for each agent)
  --seconds S    length of the battle in game time, at 60 frames a second (default 3)
  --seed N       picks the level and all that is left to chance (default 1)
  --backend B    auto, wasm or js (default auto: WASM, with some frames on JS to compare)
  --threads N    threads that share dodging, aiming and rays, 1 to 64 (default 1)
  -h, --help     print this
`;

const BACKENDS = ["auto", "wasm", "js"] as const;
const VALUED = ["agents", "threats", "seconds", "seed", "backend", "threads"];

export interface Settings {
  agents: number;
  threats: number;
  frames: number;
  seed: number;
  backend: (typeof BACKENDS)[number];
  threads: number;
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
    flags.set(token.name, token.value);
  }
  return flags;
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
  const agents = whole("agents", 10_000, 1, 1_000_000);
  const seconds = read("seconds", 3, "a number above 0, up to 3600", (value) => value > 0 && value <= 3600);
  return {
    agents,
    threats: whole("threats", Math.round(1.2 * agents), 0, 2_000_000),
    frames: Math.max(Math.round(60 * seconds), 1),
    seed: whole("seed", 1, 0, 4_294_967_295),
    backend,
    threads: whole("threads", 1, 1, 64),
  };
}
