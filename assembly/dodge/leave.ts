// The way out of threats that no plan avoids: those that touch the agent already, or that will appear all round it.
import { slackOf } from "../geometry/contact.ts";
import { lengthOf } from "../geometry/segment.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { allocF64, type F64, mark, NO_F64, release } from "../primitives/memory.ts";
import { anchorFan, nextHeading, openFan } from "./fan.ts";
import { gatherNear, testStand } from "./heading.ts";
import { NEAR_FROM, NEAR_TO, NEAR_VX, NEAR_VY, NEAR_X, NEAR_Y, Near, nearAt, PAIR_SIZE, TOUCH } from "./near.ts";
import { runsSafely, stopsSafely, testPlan } from "./plan.ts";
import { Rules } from "./rules.ts";
import { fitHeading } from "./slide.ts";
import { adoptTrial, Move, recallMove, Self, Trial } from "./state.ts";

const HEADINGS: i32 = 32;
/** Where a holder ends before any run has left it, runs are still told apart by this share of the time they would take. */
const TIE_BREAK: f64 = 1e-6;

// How good a way out is, worst first.
const BLOCKED: i32 = 0;
const INTO_A_THREAT: i32 = 1;
const CLEAR: i32 = 2;

/** The threats that hold the agent from `since` on. They are a copy of some of `Near.pairs`, at the same places. */
class Holders {
  static pairs: F64 = NO_F64;
  static count: i32 = 0;
  static since: f64 = NaN;
  /** When the trial's run has left them all. */
  static exit: f64 = NaN;
  /** The same while it is worked out, and for further threats too. */
  static out: f64 = NaN;
}

/** Moves the holders to the back of `Near.movers`, out of its count, and anchors the fan away from the deepest. */
function setHoldersApart(): void {
  const near = Near.pairs;
  const movers = Near.movers;
  const since = Holders.since;
  const run = minOf(since, Move.duration);
  const holders = allocF64(nearAt(Near.count) + PAIR_SIZE);
  let deepest: f64 = -Infinity;
  let deepestMover = 0;
  Holders.pairs = holders;
  Holders.count = 0;
  for (let k = Near.count - 1; k >= 0; k--) {
    const at = nearAt(k);
    const x = near[at + NEAR_X] + near[at + NEAR_VX] * since;
    const y = near[at + NEAR_Y] + near[at + NEAR_VY] * since;
    const apartX = x - Move.vx * run;
    const apartY = y - Move.vy * run;
    const touch = near[at + TOUCH];
    if (near[at + NEAR_FROM] !== since || apartX * apartX + apartY * apartY > touch * touch) continue;
    for (let field = 0; field <= TOUCH; field += 2) holders[nearAt(Holders.count) + field] = near[at + field];
    Holders.count++;
    const mover = movers[k];
    movers[k] = movers[--Near.count];
    movers[Near.count] = mover;
    const depth = touch - lengthOf(x, y);
    if (depth < deepest || (depth === deepest && mover > deepestMover)) continue;
    deepest = depth;
    deepestMover = mover;
    anchorFan(-x, -y);
  }
  gatherNear();
}

/**
 * Puts off `Holders.out` to when the trial's run, held for ever, leaves the threat at `at`, or passes nearest it;
 * Infinity if it keeps pace.
 */
// @inline
function waitToLeave(pairs: F64, at: i32): void {
  const x = pairs[at + NEAR_X];
  const y = pairs[at + NEAR_Y];
  const vx = pairs[at + NEAR_VX] - Trial.vx;
  const vy = pairs[at + NEAR_VY] - Trial.vy;
  const speed2 = vx * vx + vy * vy;
  const chord = Math.sqrt(maxOf(0, slackOf(vx, vy, pairs[at + TOUCH], x * vy - y * vx)));
  const leaves: f64 = speed2 > 0 ? (chord - x * vx - y * vy) / speed2 : Infinity;
  const ends = pairs[at + NEAR_TO];
  const out = ends < minOf(leaves, Rules.horizon) ? ends + TIE_BREAK * minOf(leaves - ends, Rules.horizon) : leaves;
  Holders.out = maxOf(Holders.out, out);
}

function measureExit(): void {
  Holders.out = 0;
  for (let k = 0; k < Holders.count; k++) waitToLeave(Holders.pairs, nearAt(k));
  Holders.exit = Holders.out;
}

/** When the trial's run is out of the holders, and of each further threat that it is in by the time it leaves the last. */
function timeOutOfAll(): f64 {
  const near = Near.pairs;
  for (let before: f64 = -1; Holders.out > before && Holders.out <= Rules.horizon; ) {
    before = Holders.out;
    for (let k = 0; k < Near.count; k++) {
      const at = nearAt(k);
      const x = near[at + NEAR_X] + (near[at + NEAR_VX] - Trial.vx) * before;
      const y = near[at + NEAR_Y] + (near[at + NEAR_VY] - Trial.vy) * before;
      const inside =
        near[at + NEAR_FROM] <= before && before <= near[at + NEAR_TO] && lengthOf(x, y) <= near[at + TOUCH];
      if (inside) waitToLeave(near, at);
    }
  }
  return Holders.out;
}

/** Sets the trial's stop, beyond the exit if it can be, and its first contact with the others; and grades it. */
function gradeTrial(): i32 {
  Trial.earliest = minOf(maxOf(Rules.step, Holders.exit), Trial.limit);
  const gets = Holders.exit < Trial.limit || Trial.limit === Rules.longest;
  if (runsSafely() && gets) return CLEAR;
  const contact = Trial.contact;
  if (gets && stopsSafely()) return CLEAR;
  Trial.stop = Trial.limit;
  Trial.contact = contact;
  if (contact === Infinity) testStand();
  return gets ? INTO_A_THREAT : BLOCKED;
}

function scoreTrial(grade: i32): f64 {
  if (grade === CLEAR) return -Holders.exit;
  // A blocked run is worth the share of the way out that it covers.
  if (grade === BLOCKED) return Trial.limit / Holders.exit;
  // One that gets clear for a while can think again then.
  return Trial.contact > Holders.exit ? Trial.contact - Holders.exit : -timeOutOfAll();
}

/** Of the best ways out of the holders that meet nothing else before they hold, takes the quickest. */
function searchExits(): void {
  let bestGrade = -1;
  let bestScore: f64 = 0;
  openFan(HEADINGS, false);
  while (nextHeading()) {
    if (!fitHeading()) continue;
    measureExit();
    if (bestGrade === CLEAR && -Holders.exit <= bestScore) continue;
    const grade = gradeTrial();
    if (grade < bestGrade || Trial.contact < Holders.since) continue;
    const score = scoreTrial(grade);
    if (grade === bestGrade && score <= bestScore) continue;
    bestGrade = grade;
    bestScore = score;
    adoptTrial();
  }
}

/**
 * Where the `Move` is first hit by threats that appear on top of it, or are there now, all plans are hit then alike.
 * This changes it for the one that is out of them soonest.
 */
export function leaveContact(): void {
  if (Self.speed === 0) return;
  const top = mark();
  Near.reach = TOUCH;
  Holders.since = Move.survival;
  setHoldersApart();
  if (Holders.count > 0) {
    searchExits();
    Near.count += Holders.count;
    gatherNear();
    recallMove();
    testPlan();
    adoptTrial();
  }
  release(top);
}
