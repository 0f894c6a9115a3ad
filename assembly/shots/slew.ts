// How long a barrel takes to point along a led shot, which swings meanwhile as its target moves.
//
// The lead swings one way only, through less than half a turn, at a rate that rises and then falls. So a barrel that
// turns against it meets it once. For one that chases it, the angle left is convex and then concave in time: Newton's
// steps from the start cannot pass its first root, and once they leave the convex part there is only one.

import { angleOf, FULL_TURN } from "../geometry/angles.ts";
import { firstMeeting, speedAlongSight } from "../geometry/lead.ts";
import { lengthOf } from "../geometry/segment.ts";
import { BLUR, SLACK } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { Muzzle } from "./muzzle.ts";
import { Turret } from "./turret.ts";

/** After a step that turns by this many radians, the next would be about its square. */
const SETTLED: f64 = 1e-5;
/** Newton's steps can circle round a root. After this many, every other step halves what is left. */
const TRUSTED_STEPS: i32 = 8;

/** The target in hand, measured from the gun. */
class Chase {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  /** As in geometry/lead.ts. It does not change as the target moves. */
  static across: f64 = NaN;
  /** The lead for a launch now, as a unit vector, and how fast it swings, in radians a second. */
  static firstX: f64 = NaN;
  static firstY: f64 = NaN;
  static firstSwing: f64 = NaN;
  /** The same for the launch that was last tried. */
  static leadX: f64 = NaN;
  static leadY: f64 = NaN;
  static swing: f64 = NaN;
}

// @inline
function leadAfter(delay: f64): void {
  const x = Chase.x + Chase.vx * delay;
  const y = Chase.y + Chase.vy * delay;
  const square = x * x + y * y;
  const across = Chase.across;
  const along = maxOf(0, speedAlongSight(square, across * across, Muzzle.speed * Muzzle.speed));
  const scale = 1 / (Muzzle.speed * square);
  Chase.leadX = (along * x - across * y) * scale;
  Chase.leadY = (along * y + across * x) * scale;
  Chase.swing = (Math.abs(across) / square) * (1 - (x * Chase.vx + y * Chase.vy) / along);
}

/** The angle, up to half a turn, from a unit vector to the lead that was last tried. */
// @inline
function angleToLead(x: f64, y: f64): f64 {
  return angleOf(x * Chase.leadX + y * Chase.leadY, Math.abs(x * Chase.leadY - y * Chase.leadX));
}

/**
 * When the barrel has closed an `angle` that the lead's swing widens (`sense` 1) or narrows (-1), or Infinity if not by
 * `last`. It may give up after `limit`, on which a finite answer does not depend.
 */
function timeToClose(angle: f64, sense: f64, last: f64, limit: f64): f64 {
  let early: f64 = 0;
  let late = last;
  let bracketed = false;
  let delay: f64 = 0;
  let left = angle;
  let leadX = Chase.firstX;
  let leadY = Chase.firstY;
  let swung: f64 = 0;
  let swing = Chase.firstSwing;
  for (let steps = 0; early < last && early <= limit; steps++) {
    const closing = Turret.rate - sense * swing;
    const step = closing > 0 ? left / closing : Infinity;
    if (Math.abs(step) * (Turret.rate + swing) <= SETTLED) return minOf(maxOf(delay + step, early), late);
    const tried = delay;
    delay += step;
    if (!(delay > early && delay < late) || (bracketed && steps > TRUSTED_STEPS && (steps & 1) === 0)) {
      delay = bracketed ? early + 0.5 * (late - early) : last;
      if (bracketed && (delay === early || delay === late)) return late;
    }
    leadAfter(delay);
    // From one try to the next, since small angles are the quickest to find.
    swung += delay > tried ? angleToLead(leadX, leadY) : -angleToLead(leadX, leadY);
    left = angle + sense * swung - Turret.rate * delay;
    leadX = Chase.leadX;
    leadY = Chase.leadY;
    swing = Chase.swing;
    if (left > 0) early = delay;
    else late = delay;
    bracketed = bracketed || !(left > 0);
  }
  return Infinity;
}

/**
 * The first moment at which the barrel can point along the shot at a target that is at (x, y) from the gun.
 * It is Infinity if there is none, and may be if that is after `limit`.
 */
export function delayFor(x: f64, y: f64, vx: f64, vy: f64, limit: f64): f64 {
  const square = x * x + y * y;
  if (square === 0) return 0;
  const across = x * vy - y * vx;
  const receding = x * vx + y * vy;
  const speed2 = Muzzle.speed * Muzzle.speed;
  const pace2 = vx * vx + vy * vy;
  const excess = pace2 / speed2 - 1;
  // One that cannot be met now never can.
  if (
    excess >= 0 &&
    firstMeeting(square, receding, speedAlongSight(square, across * across, speed2), speed2, pace2) === Infinity
  )
    return Infinity;
  Chase.x = x;
  Chase.y = y;
  Chase.vx = vx;
  Chase.vy = vy;
  Chase.across = across;
  leadAfter(0);
  Chase.firstX = Chase.leadX;
  Chase.firstY = Chase.leadY;
  Chase.firstSwing = Chase.swing;
  const angle = angleToLead(Turret.x, Turret.y);
  if (angle <= BLUR) return 0;
  // The lead stands still, until a target that comes straight on reaches the muzzle, where any shot meets it.
  if (Math.abs(across) <= SLACK * Math.abs(receding))
    return minOf(angle / Turret.rate, receding < 0 ? square / -receding : Infinity);

  // A target that is faster than the shot can be led only until the shot can just keep pace with it.
  const last =
    excess < 0 ? Turret.slew : minOf(Turret.slew, (-receding - Math.abs(across) * Math.sqrt(excess)) / pace2);
  const nears = (Turret.x * Chase.leadY - Turret.y * Chase.leadX) * across < 0;
  // The lead tends to the target's own heading, so it comes to a fixed barrel only if that lies beyond it.
  const beyond = (Turret.x * vy - Turret.y * vx) * (across < 0 ? -1.0 : 1.0);
  if (Turret.rate === 0 && !(nears && beyond > 2 * SETTLED * Math.sqrt(pace2))) return Infinity;
  const delay = timeToClose(angle, nears ? -1 : 1, last, limit);
  if (nears || delay < Infinity || 0.5 * FULL_TURN - angle > Turret.rate * limit) return delay;
  // A lead that outruns the barrel comes round to meet it the other way.
  return timeToClose(FULL_TURN - angle, -1, last, limit);
}

/**
 * The latest launch, or a little later, that meets by `time` a target which is at (x, y) from the gun. It is negative
 * where there is plainly none. Unless the target's bearing can outrun the barrel, what can be met sooner can be met
 * then too, so it is enough to look at where it will be.
 */
// @inline
export function latestLaunch(x: f64, y: f64, vx: f64, vy: f64, time: f64): f64 {
  const pace = lengthOf(vx, vy);
  const lateX = x + vx * time;
  const lateY = y + vy * time;
  const distance = lengthOf(lateX, lateY);
  const nearest = maxOf(0, distance - pace * time);
  const perSpeed = 1 / Muzzle.speed;
  const latest = time * (1 + SLACK) - nearest * perSpeed;
  if (!(Math.abs(x * vy - y * vx) < Turret.rate * (1 - pace * perSpeed) * nearest * nearest)) return latest;
  const turn = Turret.rate * (time * (1 + SLACK) - distance * perSpeed);
  const square = turn * turn;
  // The series, cut off here, is below the cosine at every angle.
  const cos = 1 - SLACK - square * (0.5 - square * (1.0 / 24 - square * (1.0 / 720)));
  return turn >= 0 && cos * distance <= Turret.x * lateX + Turret.y * lateY ? latest : -1;
}
