import { maxOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import { BY_MASS, OPTION_HORIZON, OPTION_SEPARATE, OPTION_SHAPED, OPTION_STEP } from "./slots.ts";

/** A paused game gets the moves that it would go on with. */
const PAUSED_STEP: f64 = 1.0 / 60;
/** Gaps are divided by the step, which must leave them finite. */
const SHORTEST_STEP: f64 = 1e-9;

/** The options of the batch. */
export class Rules {
  static horizon: f64 = NaN;
  static step: f64 = NaN;
  static separate: bool = false;
  static byMass: bool = false;
  /** Whether the threats are `Hazards`. */
  static shaped: bool = false;
  /** The longest that a move lasts: the horizon, or the step if that is longer. */
  static longest: f64 = NaN;
}

export function readRules(options: F64): void {
  Rules.horizon = options[OPTION_HORIZON];
  Rules.step = options[OPTION_STEP] > 0 ? maxOf(options[OPTION_STEP], SHORTEST_STEP) : PAUSED_STEP;
  Rules.separate = options[OPTION_SEPARATE] > 0;
  Rules.byMass = options[OPTION_SEPARATE] === BY_MASS;
  Rules.shaped = options[OPTION_SHAPED] > 0;
  Rules.longest = maxOf(Rules.horizon, Rules.step);
}
