import { maxOf, minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import { OPTION_HORIZON, OPTION_SEPARATE, OPTION_STEP } from "./slots.ts";

/** Seconds. Agents that look further ahead for each other than this grow timid. */
const MOST_FORESIGHT: f64 = 0.6;

/** A paused game gets the moves that it would go on with. */
const PAUSED_STEP: f64 = 1.0 / 60;
/** Gaps are divided by the step, which must leave them finite. */
const SHORTEST_STEP: f64 = 1e-9;

/** The options of the batch. */
export class Rules {
  static horizon: f64 = NaN;
  static step: f64 = NaN;
  static separate: bool = false;
  /** The longest that a move lasts: the horizon, or the step if that is longer. */
  static longest: f64 = NaN;
  /** How far ahead agents look for each other. */
  static foresight: f64 = NaN;
}

export function readRules(options: F64): void {
  Rules.horizon = options[OPTION_HORIZON];
  Rules.step = options[OPTION_STEP] > 0 ? maxOf(options[OPTION_STEP], SHORTEST_STEP) : PAUSED_STEP;
  Rules.separate = options[OPTION_SEPARATE] > 0;
  Rules.longest = maxOf(Rules.horizon, Rules.step);
  Rules.foresight = maxOf(minOf(Rules.horizon, MOST_FORESIGHT), 2 * Rules.step);
}
