// The only velocities that agents may aim for, with `choices`.
import { lengthOf } from "../../geometry/segment.ts";
import { maxOf, toInt } from "../../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../../primitives/memory.ts";
import { OPTION_CHOICES } from "../slots.ts";

export class Pad {
  static options: F64 = NO_F64;
  /** Of pairs; 0 without a pad. */
  static count: i32 = 0;
  /** The longest pair's length, or 1 if that is more. */
  static fastest: f64 = NaN;
  /** Infinity for a pair that has been taken. */
  static costs: F64 = NO_F64;
}

/** A share of top speed, as is `padY`. */
// @inline
export function padX(choice: i32): f64 {
  return Pad.options[OPTION_CHOICES + 1 + 2 * choice];
}

// @inline
export function padY(choice: i32): f64 {
  return Pad.options[OPTION_CHOICES + 2 + 2 * choice];
}

export function loadPad(options: F64): void {
  Pad.options = options;
  Pad.count = toInt(options[OPTION_CHOICES]);
  Pad.costs = allocF64(Pad.count);
  Pad.fastest = 1;
  for (let k = 0; k < Pad.count; k++) Pad.fastest = maxOf(Pad.fastest, lengthOf(padX(k), padY(k)));
}

/** Ranks the pairs, at a top `speed`, by their squared distance from (x, y), less what is common to all. */
export function rankChoices(x: f64, y: f64, speed: f64): void {
  for (let k = 0; k < Pad.count; k++) {
    const vx = speed * padX(k);
    const vy = speed * padY(k);
    Pad.costs[k] = speed > 0 ? vx * (vx - 2 * x) + vy * (vy - 2 * y) : lengthOf(padX(k), padY(k));
  }
}

/** Takes the nearest pair that is left, the first on a tie; -1 if there is none. */
export function nextChoice(): i32 {
  const costs = Pad.costs;
  let best = 0;
  for (let k = 1; k < Pad.count; k++) if (costs[k] < costs[best]) best = k;
  if (costs[best] === Infinity) return -1;
  costs[best] = Infinity;
  return best;
}
