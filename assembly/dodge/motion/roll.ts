// Rolls a plan out by the body's own rule, and judges it on the way.
import { LEG_RUN, MOST_LEGS } from "../../geometry/motion.ts";
import { minInt, minOf, toFloat, toInt } from "../../primitives/math.ts";
import { beginTally } from "../../world/hazards/nearby.ts";
import { Rules } from "../rules.ts";
import { burst } from "./bursts.ts";
import { Clearing, isInClearing, lastClearStep } from "./clearing.ts";
import { Guard, guard } from "./guard.ts";
import { isOpen, judgeLegs, Verdict } from "./judge.ts";
import { cutLegs, END_STEP, END_X, END_Y, endLeg, LEG_SIZE, Legs } from "./legs.ts";
import { aimAt, coast, Helm, steer } from "./steer.ts";

/** Takes back all but the first `steps` of the plan, and what was found of them. */
function rewind(steps: f64): void {
  const keeps = steps > 0;
  const time = steps * Rules.step;
  if (keeps) cutLegs(steps);
  else Legs.last = 0;
  if (!keeps || Verdict.contact > time) Verdict.contact = Infinity;
  if (!keeps || Verdict.graze > time) Verdict.graze = Infinity;
  if (!keeps || Verdict.crash > time) Verdict.crash = Infinity;
  if (!Verdict.tallies) return;
  Verdict.lastContact = 0;
  beginTally();
  if (Verdict.contact < Infinity) judgeLegs(0, Legs.last);
}

/** Adds what steps it can in one burst, within the run of legs that began after `judged`, and gives where the last lies. */
// @inline
function burstAhead(at: i32, judged: i32): i32 {
  const room = toInt(minOf(Legs.steps - Legs.values[at + END_STEP] - 1, toFloat(LEG_RUN)));
  const last = burst(at, minInt(minInt(at + LEG_SIZE * room, judged + LEG_SIZE * (LEG_RUN - 1)), LEG_SIZE * MOST_LEGS));
  return Clearing.bounded ? lastClearStep(at, last) : last;
}

/** Keeps the first `steps` of the plan, and from then on aims for the velocity (x, y). It `travels` as the `Helm` does. */
export function rollOut(steps: f64, x: f64, y: f64, travels: bool): void {
  const legs = Legs.values;
  rewind(steps);
  aimAt(x, y);
  Helm.travels = travels;
  Guard.x = x;
  Guard.y = y;
  Guard.firstBent = 0x7fffffff;
  Guard.refused = false;
  let at = Legs.last;
  let judged = at;
  while (legs[at + END_STEP] < Legs.steps && isOpen()) {
    // Near obstacles a burst is often cut short, so it is tried once in each run of legs.
    const bursts = !Clearing.bounded || (at === judged && isInClearing(legs[at + END_X], legs[at + END_Y]));
    if (bursts) at = burstAhead(at, judged);
    const remaining = Legs.steps - legs[at + END_STEP];
    at += LEG_SIZE;
    const steers = at <= LEG_SIZE * MOST_LEGS;
    let length: f64 = (steers ? steer(at) : coast(at)) ? 1 : remaining;
    if (Clearing.bounded && steers) length = guard(at, length, remaining);
    endLeg(at, length);
    if (length < remaining && at - judged < LEG_SIZE * LEG_RUN) continue;
    // A long last leg would stretch the chord of the bend before it.
    const bendEnd = length > 1 ? at - LEG_SIZE : at;
    judgeLegs(judged, bendEnd);
    if (isOpen()) judgeLegs(bendEnd, at);
    judged = at;
  }
  Legs.last = at;
}
