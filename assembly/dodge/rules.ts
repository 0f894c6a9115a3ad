import { plannedStep } from "../geometry/motion.ts";
import { maxOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import {
  BY_MASS,
  OPTION_CHOICES,
  OPTION_HORIZON,
  OPTION_INERTIA,
  OPTION_SEPARATE,
  OPTION_SHAPED,
  OPTION_STEP,
  OPTION_TRACE,
} from "./slots.ts";

/** The options of the batch. */
export class Rules {
  static horizon: f64 = NaN;
  static step: f64 = NaN;
  static separate: bool = false;
  static byMass: bool = false;
  /** Whether the threats are `Hazards`. */
  static shaped: bool = false;
  static inertia: bool = false;
  /** Whether plans change their velocity at whole steps, as they do with `inertia` or `choices`. */
  static stepped: bool = false;
  static trace: bool = false;
  /** The longest that a run lasts: the horizon, or the step if that is longer, unless `lookAhead` has said otherwise. */
  static longest: f64 = NaN;
}

export function readRules(options: F64): void {
  Rules.horizon = options[OPTION_HORIZON];
  Rules.step = plannedStep(options[OPTION_STEP]);
  Rules.separate = options[OPTION_SEPARATE] > 0;
  Rules.byMass = options[OPTION_SEPARATE] === BY_MASS;
  Rules.shaped = options[OPTION_SHAPED] > 0;
  Rules.inertia = options[OPTION_INERTIA] > 0;
  Rules.stepped = Rules.inertia || options[OPTION_CHOICES] > 0;
  Rules.trace = options[OPTION_TRACE] > 0;
  Rules.longest = maxOf(Rules.horizon, Rules.step);
}

/** A body that has to brake minds walls for as long as that takes, whatever the horizon. */
// @inline
export function lookAhead(seconds: f64): void {
  Rules.longest = seconds;
}
