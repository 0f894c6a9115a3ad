// When a plan that is touched is clear of all hazards again.

import { minOf } from "../../primitives/math.ts";
import { contactWith } from "../../world/hazards/contact.ts";
import { setLeg, setLegRadius } from "../../world/hazards/leg.ts";
import { NearHazards } from "../../world/hazards/nearby.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";
import { Danger, narrowDanger, openDanger } from "./danger.ts";

const BISECTIONS: i32 = 7;

/**
 * Whether the plan to hold (vx, vy) until `stop` is touched `wait` after `since`. Past the horizon a run that lasts so long
 * goes on, and only the hazards that cover the agent's place at `since` count, as they are at the horizon. Others there
 * may be out of its reach and so unknown, and an agent that weighed those that it knew would waver.
 */
export function isTouchedAfter(since: f64, wait: f64, vx: f64, vy: f64, stop: f64): bool {
  const time = since + wait;
  const run = stop >= Rules.horizon ? time : minOf(time, stop);
  const instant = minOf(time, Rules.horizon);
  setLegRadius(Self.radius);
  for (let k = 0; k < NearHazards.count; k++) {
    setLeg(Self.x + vx * run, Self.y + vy * run, 0, 0, instant, instant);
    if (contactWith(NearHazards.movers[k]) === Infinity) continue;
    setLeg(Self.x, Self.y, 0, 0, since, since);
    if (time <= Rules.horizon || contactWith(NearHazards.movers[k]) < Infinity) return true;
  }
  return false;
}

/** How long after `since` the plan to hold (vx, vy) until `stop` is seen to be clear, to about 1%: 0 for a flash, or Infinity. */
export function timeInDanger(since: f64, vx: f64, vy: f64, stop: f64): f64 {
  const stands = stop < Rules.horizon || (vx === 0 && vy === 0);
  // One that stands is looked at no later than the horizon.
  openDanger(stands ? Rules.horizon - since : Infinity, BISECTIONS);
  while (narrowDanger(isTouchedAfter(since, Danger.wait, vx, vy, stop)));
  return Danger.wait;
}
