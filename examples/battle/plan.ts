import type { BattleOptions } from "../scenes/battle/battle.ts";
import { AREA_PER_UNIT, SQUAD_SIZE } from "../scenes/battle/battlefield.ts";
import type { Ground } from "../scenes/battle/ground.ts";
import { type Settings, UsageError } from "./flags.ts";

const AGENTS = 10_000;
const STRAYS_PER_AGENT = 1.2;
/** In a user's level, by default. Strays fly far there where it is open. */
const MOST_AGENTS = 2000;

/** The flags, once the size of the armies is settled. */
export type Plan = BattleOptions & Pick<Settings, "frames" | "reaction" | "threads" | "backend">;

/** Whole squads, as many for each team, and as crowded as in a generated level. */
function agentsFor({ cells, capacity }: Ground): number {
  const pairs = Math.floor(Math.min(cells.length / AREA_PER_UNIT, MOST_AGENTS) / (2 * SQUAD_SIZE));
  return Math.min(2 * SQUAD_SIZE * Math.max(pairs, 1), capacity);
}

export function planBattle(settings: Settings, ground?: Ground): Plan {
  const { seed, frames, reaction, threads, backend, agents = ground ? agentsFor(ground) : AGENTS } = settings;
  if (ground && agents > ground.capacity) {
    throw new UsageError(`--agents must be at most ${ground.capacity} in this level, not ${agents}`);
  }
  const threats = settings.threats ?? Math.round(STRAYS_PER_AGENT * agents);
  return { agents, threats, seed, frames, reaction, threads, backend, level: ground?.battlefieldFor(agents, seed) };
}
