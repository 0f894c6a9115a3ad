// Among plans that are safe with the margin, a search takes the one that jostles neighbours least.

import { maxOf } from "../primitives/math.ts";
import { jostle } from "./crowd/jostle.ts";
import { Rules } from "./rules.ts";
import { adoptTrial, Self } from "./state.ts";

/** Encroaching on a neighbour by this share of top speed is left for the next step to mend. */
const TOLERATED: f64 = 0.05;

/** Register. */
export class Manners {
  /** The trial's, and the least of any plan accepted. */
  static jostle: f64 = NaN;
  static leastJostle: f64 = NaN;
}

// @inline
export function forgetAccepted(): void {
  Manners.leastJostle = Infinity;
}

// @inline
export function acceptedAny(): bool {
  return Manners.leastJostle < Infinity;
}

/** Whether the trial would jostle neighbours less than any safe move so far. */
// @inline
export function isMorePolite(): bool {
  Manners.jostle = Rules.separate ? maxOf(0, jostle() - TOLERATED * Self.speed) : 0;
  return Manners.jostle < Manners.leastJostle;
}

/** Takes a trial that is safe with the margin. The search goes on only for one that jostles less. */
// @inline
export function accept(): bool {
  adoptTrial();
  Manners.leastJostle = Manners.jostle;
  return Manners.jostle === 0;
}
