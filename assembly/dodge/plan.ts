// Where to stop on one heading.

import { maxOf, minOf } from "../primitives/math.ts";
import { Doom } from "./doom.ts";
import { castShadows, gatherNear, stepOutOfShadow, surelyStands, testRun, testStand } from "./heading.ts";
import { Near, putImminentFirst, TOUCH } from "./near.ts";
import { Rules } from "./rules.ts";
import { adoptTrial, isMoving, Move, Trial } from "./state.ts";

/** The maximin takes a plan only if it lasts this much longer than the best so far. */
export const WORTHWHILE: f64 = 1.01;
const MOST_BISECTIONS: i32 = 8;
const FEW_THREATS: i32 = 4;

/** Runs the trial as far as it goes. True if that takes it untouched to `Trial.horizon`. */
// @inline
function runThrough(): bool {
  Trial.stop = minOf(Trial.limit, Trial.horizon);
  testRun();
  Trial.stop = Trial.limit;
  return Trial.contact === Infinity && Trial.limit >= Trial.horizon;
}

/** After a run that did not get through, sets the stop to the middle of the last gap on it. False if there is none. */
function findGap(): bool {
  if (Trial.contact <= Trial.earliest || !isMoving(Trial.vx, Trial.vy)) return false;
  Trial.stop = minOf(Trial.limit, Trial.contact);
  castShadows();
  while (!stepOutOfShadow()) if (Trial.stop <= Trial.earliest) return false;
  // A run that ends at a wall, out of every shadow, is run to its end.
  if (Trial.stop < Trial.limit) Trial.stop = (maxOf(Trial.gapStart, Trial.earliest) + Trial.stop) / 2;
  return true;
}

/** Whether the trial can be held, untouched, for the whole horizon. */
// @inline
export function runsSafely(): bool {
  Trial.horizon = Rules.horizon;
  return runThrough();
}

/** After `runsSafely` said no: whether there is a safe place to stop. The shadows propose; a test decides. */
export function stopsSafely(): bool {
  if (!findGap()) return false;
  Trial.contact = Infinity;
  if (surelyStands()) return true;
  const reach = Near.reach;
  Near.reach = TOUCH;
  testStand();
  Near.reach = reach;
  return Trial.contact === Infinity;
}

/** Sets `Trial.contact` to the first contact of the whole plan. */
export function testPlan(): void {
  testRun();
  if (Trial.contact === Infinity) testStand();
}

/** Looks for a stop that lasts beyond `Trial.horizon`, and makes it the move if it is the best so far. */
function outlast(): bool {
  const count = Near.count;
  if (Trial.horizon <= Near.soon) Near.count = Near.imminent;
  const found = runThrough() || findGap();
  Near.count = count;
  if (!found) return false;
  testPlan();
  if (Trial.contact > Move.survival) adoptTrial();
  return true;
}

/** The maximin along one heading, by bisecting the horizon. Most headings fail its first test. */
export function endure(): void {
  Trial.horizon = minOf(Rules.horizon, WORTHWHILE * Move.survival);
  // A doomed agent's horizon is short, and in heavy fire most threats cannot get there by then.
  if (Near.count > FEW_THREATS && Trial.horizon > Near.soon) {
    Near.soon = 1.5 * Trial.horizon;
    putImminentFirst();
    gatherNear();
  }
  if (!outlast()) return;
  let reached = Trial.horizon;
  let failed = minOf(Rules.horizon, Doom.time);
  Trial.horizon = failed;
  for (let round = 0; round < MOST_BISECTIONS && WORTHWHILE * Move.survival < Doom.time; round++) {
    if (outlast()) reached = Trial.horizon;
    else failed = Trial.horizon;
    reached = maxOf(reached, Move.survival);
    if (WORTHWHILE * reached >= failed) return;
    Trial.horizon = Math.sqrt(reached * failed);
  }
}
