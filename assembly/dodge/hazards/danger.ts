// Finds how long a plan stays in danger, by doubling the wait until the plan is clear and then bisecting. Kernels have no
// closures, so the caller tests the plan at each `Danger.wait` and hands back what it found.

import { minOf } from "../../primitives/math.ts";
import { Rules } from "../rules.ts";

const MOST_DOUBLINGS: i32 = 40;

export class Danger {
  /** The wait to test next; at the end the answer, which is 0 for a flash and may be Infinity. */
  static wait: f64 = NaN;
  /** The longest wait that was found touched, and the shortest that was found clear. */
  static touched: f64 = NaN;
  static clear: f64 = NaN;
  static longest: f64 = NaN;
  /** How many of each are left. */
  static doublings: i32 = 0;
  static bisections: i32 = 0;
}

/** No wait is tested beyond the `longest`. */
// @inline
export function openDanger(longest: f64, bisections: i32): void {
  Danger.wait = minOf(Rules.step, longest);
  Danger.touched = 0;
  Danger.clear = Infinity;
  Danger.longest = longest;
  Danger.doublings = MOST_DOUBLINGS;
  Danger.bisections = bisections;
}

/** Takes whether the plan is touched after the wait. True while there is another to test. */
export function narrowDanger(touched: bool): bool {
  if (touched) Danger.touched = Danger.wait;
  else Danger.clear = Danger.wait;
  if (Danger.clear === Infinity) {
    const goesOn = Danger.doublings-- > 0 && Danger.wait !== Danger.longest;
    Danger.wait = goesOn ? minOf(2 * Danger.wait, Danger.longest) : Infinity;
    return goesOn;
  }
  if (Danger.bisections-- > 0) {
    Danger.wait = 0.5 * (Danger.touched + Danger.clear);
    return true;
  }
  Danger.wait = Danger.touched === 0 ? 0 : Danger.clear;
  return false;
}
