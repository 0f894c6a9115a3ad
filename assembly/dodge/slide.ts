// Bends velocities so that they can be held for a step without going into a wall or the bounds.

import { maxOf, minOf } from "../primitives/math.ts";
import { constrainTrial, keepPlanes, Planes, pushPlane } from "./half-planes.ts";
import { Blocker, measureRun, pushFaces } from "./obstacles.ts";
import { Rules } from "./rules.ts";
import { Self, Trial } from "./state.ts";

/** Planes that a slide may add. */
const MOST_BLOCKERS: i32 = 4;
/** What is left of a slide below this share of top speed is rounding. */
const NEGLIGIBLE: f64 = 1e-7;
/** A heading that loses more than this of its squared speed to a slide is left to the headings beside it. */
const SLIDING_LOSS: f64 = 0.2;

// @inline
function trialSpeed2(): f64 {
  return Trial.vx * Trial.vx + Trial.vy * Trial.vy;
}

/** Turns a measured trial along whatever blocks it within a step; `closing` lets it use up the gap to that first. */
function slide(closing: bool): void {
  const first = Planes.count;
  const vx = Trial.vx;
  const vy = Trial.vy;
  const slowest = NEGLIGIBLE * Self.speed;
  while (Trial.limit < Rules.step) {
    const approach = closing ? ((1 - NEGLIGIBLE) * Blocker.gap) / Rules.step : 0;
    pushPlane(Blocker.normalX, Blocker.normalY, approach > slowest ? -approach : 0);
    Trial.vx = vx;
    Trial.vy = vy;
    constrainTrial(first, Planes.count);
    if (Planes.count - first === MOST_BLOCKERS || trialSpeed2() <= slowest * slowest) {
      Trial.vx = 0;
      Trial.vy = 0;
    }
    measureRun();
  }
  keepPlanes(first);
}

/** Measures a trial at top speed, sliding it if need be. False if it points too squarely at an obstacle. */
export function fitHeading(): bool {
  measureRun();
  if (Trial.limit >= Rules.step) return true;
  const into = Blocker.normalX * Trial.vx + Blocker.normalY * Trial.vy;
  if (into * into > SLIDING_LOSS * Self.speed * Self.speed) return false;
  slide(false);
  if (trialSpeed2() < (1 - SLIDING_LOSS) * Self.speed * Self.speed) return false;
  const boost = Self.speed / Math.sqrt(trialSpeed2());
  Trial.vx *= boost;
  Trial.vy *= boost;
  measureRun();
  return Trial.limit >= Rules.step;
}

/** Adds to the trial what takes the agent out of the obstacles that it lies across, as soon as it can. */
function headOut(): void {
  const idle = trialSpeed2() === 0;
  const first = Planes.count;
  let deepest: f64 = 0;
  pushFaces(0);
  for (let plane = first; plane < Planes.count; plane++) {
    const depth = maxOf(0, -Planes.values[3 * plane + 2]);
    Planes.values[3 * plane + 2] = minOf(depth / Rules.step, Self.speed);
    deepest = maxOf(deepest, depth);
  }
  constrainTrial(first, first);
  keepPlanes(first);
  if (idle) Self.wishLimit = maxOf(Rules.step, deepest / Math.sqrt(trialSpeed2()));
  measureRun();
}

/** Makes the wish one that can be held for a step, and leaves it as the trial. */
export function fitWish(): void {
  Trial.vx = Self.wishX;
  Trial.vy = Self.wishY;
  Self.wishLimit = Infinity;
  measureRun();
  if (Blocker.overlapped) headOut();
  if (Trial.limit < Rules.step) {
    const vx = Trial.vx;
    const vy = Trial.vy;
    slide(false);
    // Sliding from where it stands would leave it short of a wall that it faces, or stuck before a tight doorway.
    if (4 * trialSpeed2() < vx * vx + vy * vy) {
      Trial.vx = vx;
      Trial.vy = vy;
      measureRun();
      slide(true);
    }
  }
  Self.wishX = Trial.vx;
  Self.wishY = Trial.vy;
  Self.wishLimit = minOf(Trial.limit, Self.wishLimit);
  Trial.limit = Self.wishLimit;
}
