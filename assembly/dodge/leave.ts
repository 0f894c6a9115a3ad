// The way out for an agent that a threat touches already.

import { maxOf, minOf } from "../primitives/math.ts";
import { allocF64, type F64, mark, NO_F64, release } from "../primitives/memory.ts";
import { anchorFan, nextHeading, openFan } from "./fan.ts";
import { gatherNear, testStand } from "./heading.ts";
import { NEAR_FROM, NEAR_VX, NEAR_VY, NEAR_X, NEAR_Y, Near, nearAt, TOUCH } from "./near.ts";
import { runsSafely, stopsSafely } from "./plan.ts";
import { Rules } from "./rules.ts";
import { fitHeading } from "./slide.ts";
import { adoptTrial, Self, standTouched, Trial } from "./state.ts";

const HEADINGS: i32 = 32;

// How good a way out is, worst first.
const BLOCKED: i32 = 0;
const INTO_A_THREAT: i32 = 1;
const CLEAR: i32 = 2;

/** The threats that touch the agent: offset, velocity and touching distance of each. */
class Holders {
  static values: F64 = NO_F64;
  static count: i32 = 0;
  /** When the trial's run has left them all. */
  static exit: f64 = NaN;
}

/** Moves the touching threats from `Near` to `Holders`, and anchors the fan away from the deepest. */
function setHoldersApart(): void {
  const near = Near.pairs;
  const holders = allocF64(5 * Near.count);
  let others = 0;
  let deepest: f64 = -Infinity;
  Holders.values = holders;
  Holders.count = 0;
  for (let k = 0; k < Near.count; k++) {
    const at = nearAt(k);
    const x = near[at + NEAR_X];
    const y = near[at + NEAR_Y];
    const touch = near[at + TOUCH];
    if (near[at + NEAR_FROM] > 0 || x * x + y * y > touch * touch) {
      Near.movers[others++] = Near.movers[k];
      continue;
    }
    const holder = 5 * Holders.count;
    holders[holder] = x;
    holders[holder + 1] = y;
    holders[holder + 2] = near[at + NEAR_VX];
    holders[holder + 3] = near[at + NEAR_VY];
    holders[holder + 4] = touch;
    Holders.count++;
    const depth = touch - Math.sqrt(x * x + y * y);
    if (depth > deepest) anchorFan(-x, -y);
    deepest = maxOf(deepest, depth);
  }
  Near.count = others;
  gatherNear();
}

function measureExit(): void {
  const holders = Holders.values;
  let exit: f64 = 0;
  for (let at = 0; at < 5 * Holders.count; at += 5) {
    const vx = holders[at + 2] - Trial.vx;
    const vy = holders[at + 3] - Trial.vy;
    const speed2 = vx * vx + vy * vy;
    const miss = holders[at] * vy - holders[at + 1] * vx;
    const chord = Math.sqrt(maxOf(0, speed2 * holders[at + 4] * holders[at + 4] - miss * miss));
    exit = maxOf(exit, speed2 > 0 ? (chord - holders[at] * vx - holders[at + 1] * vy) / speed2 : Infinity);
  }
  Holders.exit = exit;
}

/** Sets the trial's stop, beyond the exit if it can be, and says how good a way out that is. */
function gradeTrial(): i32 {
  Trial.earliest = minOf(maxOf(Rules.step, Holders.exit), Trial.limit);
  const gets = Holders.exit < Trial.limit || Trial.limit === Rules.longest;
  if (runsSafely() && gets) return CLEAR;
  if (!gets) return BLOCKED;
  const contact = Trial.contact;
  if (stopsSafely()) return CLEAR;
  Trial.stop = Trial.limit;
  Trial.contact = contact;
  if (contact === Infinity) testStand();
  return INTO_A_THREAT;
}

/** Of the best ways out, takes the quickest; or, where they all lead into another threat, the one hit latest. */
export function leaveContact(): void {
  const top = mark();
  setHoldersApart();
  Near.reach = TOUCH;
  standTouched();
  let bestGrade = -1;
  let bestScore: f64 = 0;
  openFan(HEADINGS, false);
  while (Self.speed > 0 && nextHeading()) {
    if (!fitHeading()) continue;
    measureExit();
    if (bestGrade === CLEAR && -Holders.exit <= bestScore) continue;
    const grade = gradeTrial();
    // A blocked run is worth the share of the way out that it covers.
    const score =
      grade === CLEAR ? -Holders.exit : grade === BLOCKED ? Trial.limit / Holders.exit : Trial.contact - Holders.exit;
    if (grade < bestGrade || (grade === bestGrade && score <= bestScore)) continue;
    bestGrade = grade;
    bestScore = score;
    Trial.contact = 0;
    adoptTrial();
  }
  release(top);
}
