// With `facing`, a shot is weighed as at its launch.

import { LONGEST_FLIGHT } from "../geometry/lead.ts";
import { lengthOf } from "../geometry/segment.ts";
import { SLACK } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { Muzzle } from "./muzzle.ts";
import { appraiseAtBest, couldWin, Prospect } from "./prospect.ts";
import { BestShot } from "./shot.ts";
import { delayFor, latestLaunch } from "./slew.ts";
import { TARGET_MAX_SPEED, TARGET_PRIORITY, TARGET_RADIUS, TARGET_VX, TARGET_VY, TARGET_X, TARGET_Y } from "./slots.ts";
import { Targets } from "./targets.ts";
import { isInView, Turret } from "./turret.ts";

/** The launch that was last planned: its delay, and where the target is then, from the gun. */
export class Liftoff {
  static delay: f64 = NaN;
  static x: f64 = NaN;
  static y: f64 = NaN;
}

/** The nearest that a target comes to the gun by `time`, or a little less. */
// @inline
export function nearestBy(at: i32, time: f64): f64 {
  const x = Targets.records[at + TARGET_X] - Muzzle.x;
  const y = Targets.records[at + TARGET_Y] - Muzzle.y;
  const vx = Targets.records[at + TARGET_VX];
  const vy = Targets.records[at + TARGET_VY];
  const nearing = minOf(maxOf(0, -(x * vx + y * vy) / (vx * vx + vy * vy)), time);
  return maxOf(0, lengthOf(x + vx * nearing, y + vy * nearing) - SLACK * (Math.abs(x) + Math.abs(y)));
}

/** Whether the shot at a target might be worth more than the best, whatever its delay. */
// @inline
function mayOutdoBest(at: i32): bool {
  const targets = Targets.records;
  const pace = lengthOf(targets[at + TARGET_VX], targets[at + TARGET_VY]) * (1 + SLACK);
  const distance = nearestBy(at, Turret.slew);
  const flight = distance / (Muzzle.speed + pace);
  appraiseAtBest(
    targets[at + TARGET_PRIORITY],
    targets[at + TARGET_RADIUS],
    targets[at + TARGET_MAX_SPEED],
    pace,
    distance,
    flight,
    flight,
  );
  return couldWin(Prospect.score, flight);
}

/** Sets the `Liftoff`. False if the target is out of view, or its shot is plainly no match for the best. */
export function planLaunch(at: i32): bool {
  const x = Targets.records[at + TARGET_X] - Muzzle.x;
  const y = Targets.records[at + TARGET_Y] - Muzzle.y;
  const vx = Targets.records[at + TARGET_VX];
  const vy = Targets.records[at + TARGET_VY];
  if (!isInView(x, y)) return false;
  let delay: f64 = 0;
  if (Turret.slew > 0) {
    let limit: f64 = Infinity;
    if (Targets.records[at + TARGET_PRIORITY] <= BestShot.score) limit = latestLaunch(x, y, vx, vy, BestShot.time);
    else if ((BestShot.target >= 0 || Muzzle.range < Infinity) && !mayOutdoBest(at)) return false;
    delay = limit < 0 ? Infinity : delayFor(x, y, vx, vy, limit);
    if (!(delay <= LONGEST_FLIGHT)) return false;
  }
  // A target that has come straight to the muzzle has no bearing, whatever rounding says.
  const arrived = maxOf(Math.abs(x + vx * delay), Math.abs(y + vy * delay)) <= 2 * SLACK * (Math.abs(x) + Math.abs(y));
  Liftoff.delay = delay;
  Liftoff.x = arrived ? 0 : x + vx * delay;
  Liftoff.y = arrived ? 0 : y + vy * delay;
  return true;
}
