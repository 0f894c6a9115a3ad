import type { F64 } from "../primitives/memory.ts";
import { OPTION_MIN_HIT_CHANCE } from "./slots.ts";

/** The options of the call. */
export class Rules {
  static minHitChance: f64 = NaN;
}

export function useRules(options: F64): void {
  Rules.minHitChance = options[OPTION_MIN_HIT_CHANCE];
}
