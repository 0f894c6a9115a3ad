// Bends velocities so that they can be held for a step without going into a wall or the bounds.

import { lengthOf } from "../geometry/segment.ts";
import { VANISHING } from "../geometry/tolerances.ts";
import { endOf, FIRST, newList } from "../primitives/list.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { mark, release } from "../primitives/memory.ts";
import { listFootings } from "../world/walls/footing.ts";
import { insideSolid } from "../world/walls/solids.ts";
import { constrainTrial, keepPlanes, Planes, pushPlane } from "./half-planes.ts";
import { allowedLean, Blocker, Girth, measureRun, slim } from "./obstacles.ts";
import { Rules } from "./rules.ts";
import { Self, setTrial, Trial } from "./state.ts";

/** Planes that a slide may add. */
const MOST_BLOCKERS: i32 = 4;
/** What is left of a slide below this share of top speed is rounding. */
const NEGLIGIBLE: f64 = 1e-7;
/** A heading that loses more than this of its squared speed to a slide is left to the headings beside it. */
const SLIDING_LOSS: f64 = 0.2;
/** A squeeze uses this share of the allowed lean, and leaves the rest for the rounding of the next place. */
const PINCH: f64 = 0.8;
/** A squeeze must gain this many times its depth in a step. */
const WORTH_SQUEEZING: f64 = 8;

// @inline
function trialSpeed2(): f64 {
  return Trial.vx * Trial.vx + Trial.vy * Trial.vy;
}

/** Turns a measured trial along whatever blocks it within a step; `closing` lets it use up the gap to that first. Returns how many things did. */
function slide(closing: bool): i32 {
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
  const blockers = Planes.count - first;
  keepPlanes(first);
  return blockers;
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

/** Slides the measured trial if it is blocked within a step. Returns how many obstacles it then bears on. */
function slideWish(): i32 {
  const vx = Trial.vx;
  const vy = Trial.vy;
  const blockers = slide(false);
  // Sliding from where it stands would leave it short of a wall that it faces, or stuck before a tight doorway.
  if (4 * trialSpeed2() >= vx * vx + vy * vy) return blockers;
  Trial.vx = vx;
  Trial.vy = vy;
  measureRun();
  return slide(true);
}

/** As `slideWish`, but an agent that is caught between two walls squeezes through if it is only a rounding too wide. */
function slideOrSqueeze(): void {
  const wishX = Trial.vx;
  const wishY = Trial.vy;
  const depth = Girth.radius - (Self.radius - PINCH * allowedLean());
  if (slideWish() < 2 || depth <= 0 || Girth.radius > Self.radius) return;
  const vx = Trial.vx;
  const vy = Trial.vy;
  const limit = Trial.limit;
  slim(depth);
  Trial.vx = wishX;
  Trial.vy = wishY;
  measureRun();
  slideWish();
  // In a mere corner it gains about what it has slimmed by.
  if (lengthOf(Trial.vx - vx, Trial.vy - vy) * Rules.step > WORTH_SQUEEZING * depth) return;
  slim(-depth);
  Trial.vx = vx;
  Trial.vy = vy;
  Trial.limit = limit;
}

/** Makes the trial take the agent to its footing, which lies (x, y) away, and on with its wish if there is time to spare. */
function headOut(x: f64, y: f64, buried: bool): void {
  const distance = lengthOf(x, y);
  const outX = x / distance;
  const outY = y / distance;
  const speed = minOf(distance / Rules.step, Self.speed);
  if (!buried && speed < Self.speed && trialSpeed2() > 0) {
    const first = Planes.count;
    pushPlane(outX, outY, speed);
    constrainTrial(first, first);
    keepPlanes(first);
    measureRun();
    if (Trial.limit >= Rules.step) return;
  }
  Trial.vx = speed * outX;
  Trial.vy = speed * outY;
  Trial.limit = maxOf(Rules.step, minOf(distance / speed, Rules.longest));
}

/** An agent that is exactly on a wall has a footing on each side, and takes the one that it wishes to go to. */
function seekFooting(grace: f64, buried: bool): void {
  const top = mark();
  const places = listFootings(newList(16), Self.x, Self.y, Girth.radius, grace);
  let x: f64 = 0;
  let y: f64 = 0;
  for (let k = FIRST; k < endOf(places); k += 2) {
    const gain = (places[k] - Self.x - x) * Trial.vx + (places[k + 1] - Self.y - y) * Trial.vy;
    if (k > FIRST && gain <= 0) continue;
    x = places[k] - Self.x;
    y = places[k + 1] - Self.y;
  }
  release(top);
  if (lengthOf(x, y) > VANISHING) headOut(x, y, buried);
}

/** For an agent that lies across something. One that only leans on it, or that is wedged, goes no deeper. */
function regainFooting(buried: bool): void {
  const lean = allowedLean();
  if (buried || maxOf(Blocker.inWalls, Blocker.inBounds) > lean) {
    if (Self.speed > 0) seekFooting(PINCH * lean, buried);
  } else if (Blocker.inWalls > 0) {
    slim(Blocker.inWalls);
    measureRun();
  }
}

function fitTrial(): void {
  measureRun();
  const buried = insideSolid(Self.x, Self.y);
  if (buried || Blocker.inWalls + Blocker.inBounds > 0) regainFooting(buried);
  if (Trial.limit < Rules.step) slideOrSqueeze();
  Self.wishX = Trial.vx;
  Self.wishY = Trial.vy;
}

/** Makes the wish one that can be held for a step, and leaves it as the trial. */
// @inline
export function fitWish(): void {
  setTrial(Self.wishX, Self.wishY, Rules.longest);
  if (Girth.matters) fitTrial();
  Self.wishLimit = Trial.limit;
}
