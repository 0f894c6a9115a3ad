import { VANISHING } from "../../geometry/tolerances.ts";

/** A hazard's rate of change as all features see it: one that friction has all but ended is 0. */
// @inline
export function settled(rate: f64): f64 {
  return Math.abs(rate) < VANISHING ? 0 : rate;
}
