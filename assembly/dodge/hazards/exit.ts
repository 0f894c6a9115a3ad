// When a plan that is touched is clear of all hazards again.

import { minOf } from "../../primitives/math.ts";
import { setLeg, setLegRadius } from "../../world/hazards/leg.ts";
import { nearbyContact } from "../../world/hazards/nearby.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";

const MOST_DOUBLINGS: i32 = 40;
const BISECTIONS: i32 = 7;

/** Past the horizon, hazards are taken to stay as they are then, and a run that lasts so long to go on. */
export function isTouchedAt(time: f64, vx: f64, vy: f64, stop: f64): bool {
  const run = stop >= Rules.horizon ? time : minOf(time, stop);
  const instant = minOf(time, Rules.horizon);
  setLeg(Self.x + vx * run, Self.y + vy * run, 0, 0, instant, instant);
  setLegRadius(Self.radius);
  return nearbyContact() < Infinity;
}

/** How long after `since` the plan to hold (vx, vy) until `stop` is seen to be clear, to about 1%; or Infinity. */
export function timeInDanger(since: f64, vx: f64, vy: f64, stop: f64): f64 {
  const stands = stop < Rules.horizon || (vx === 0 && vy === 0);
  let touched: f64 = 0;
  let clear = Rules.step;
  for (let round = 0; isTouchedAt(since + clear, vx, vy, stop); round++) {
    if (round === MOST_DOUBLINGS || (stands && since + clear >= Rules.horizon)) return Infinity;
    touched = clear;
    clear *= 2;
  }
  for (let round = 0; round < BISECTIONS; round++) {
    const middle = 0.5 * (touched + clear);
    if (isTouchedAt(since + middle, vx, vy, stop)) touched = middle;
    else clear = middle;
  }
  return clear;
}
