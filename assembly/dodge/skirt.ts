// Ways round a threat that will not pass. Stopping short of one is safe, but gets nowhere. An agent does not know how
// far off its goal is, which may be short of the threat: so it keeps to its wish until it is at the rim, and then
// slides along that as along a wall.
import { lengthOf } from "../geometry/segment.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { hasRoom } from "../world/walls/footing.ts";
import { Fan, nextHeading, openFan } from "./fan.ts";
import { NEAR_FROM, NEAR_TO, NEAR_VX, NEAR_VY, NEAR_X, NEAR_Y, Near, nearAt, PER_SPEED, ROOM, TOUCH } from "./near.ts";
import { measureRun } from "./obstacles.ts";
import { Rules } from "./rules.ts";
import { Self, Trial } from "./state.ts";

/** A dash is on course while the cosine between it and the wish is above this. */
export const ON_COURSE: f64 = 0.75;
/** A detour needs this cosine to the wish, or an agent whose goal is inside a hazard would circle it for ever. */
export const FORWARDS: f64 = 0.15;
const DETOUR_HEADINGS: i32 = 32;
/** It slides at this many times its wish's own speed along the rim, up to its pace; less where steps are long. */
const MOST_GAIN: f64 = 6;
const GAIN_SECONDS: f64 = 0.1;
/** A wish that points dead at the centre still slides at this share of its pace, or the agent would stand for ever. */
const CREEP: f64 = 0.015625;

/** Whether the near threat at `at` is there now, and will be in the same place for longer than the horizon. */
// @inline
export function lingers(at: i32): bool {
  const near = Near.pairs;
  const lasts = near[at + NEAR_FROM] === 0 && near[at + NEAR_TO] === Rules.horizon;
  return lasts && near[at + PER_SPEED] * near[at + ROOM] > Rules.horizon;
}

/** How far from a lingerer's centre the agent slides: outside its margin, which would otherwise shrink step by step. */
// @inline
function rimOf(at: i32): f64 {
  return 1.001 * Near.pairs[at + TOUCH] + 1.5 * Self.margin;
}

/** A filter keeps these for certain, and others by chance, on which no answer may depend. */
function endsInReach(at: i32): bool {
  const near = Near.pairs;
  const x = near[at + NEAR_X] + near[at + NEAR_VX] * Rules.horizon;
  const y = near[at + NEAR_Y] + near[at + NEAR_VY] * Rules.horizon;
  return lengthOf(x, y) <= near[at + TOUCH] + Self.speed * Rules.horizon;
}

/** Whether the agent can get all the way round a lingerer's rim, past walls and other lingerers. */
export function standsAlone(at: i32): bool {
  const near = Near.pairs;
  const x = near[at + NEAR_X];
  const y = near[at + NEAR_Y];
  for (let k = 0; k < Near.count; k++) {
    const other = nearAt(k);
    if (other === at || !lingers(other) || !endsInReach(other)) continue;
    if (lengthOf(near[other + NEAR_X] - x, near[other + NEAR_Y] - y) < rimOf(at) + rimOf(other)) return false;
  }
  return hasRoom(Self.x + x, Self.y + y, rimOf(at) + Self.radius, 0);
}

/**
 * If the wish would close the `gap` to a rim within two steps, makes the trial a slide along it, and says so. The rim
 * lies along the unit vector (inX, inY), and moves at (driftX, driftY).
 */
export function slideAlong(inX: f64, inY: f64, gap: f64, driftX: f64, driftY: f64): bool {
  const wishX = Self.wishX - driftX;
  const wishY = Self.wishY - driftY;
  const approach = maxOf(0, gap) / (2 * Rules.step);
  if (wishX * inX + wishY * inY <= approach) return false;

  const pace = lengthOf(wishX, wishY);
  const wished = inX * wishY - inY * wishX;
  const gain = minOf(maxOf(1, GAIN_SECONDS / Rules.step), MOST_GAIN);
  const most = Math.sqrt(maxOf(0, pace * pace - approach * approach));
  const along = minOf(maxOf(gain * Math.abs(wished), CREEP * pace), most) * (wished > 0 ? 1.0 : -1.0);
  const vx = driftX + approach * inX - along * inY;
  const vy = driftY + approach * inY + along * inX;
  const cut = minOf(1, Self.speed / lengthOf(vx, vy));
  Trial.vx = vx * cut;
  Trial.vy = vy * cut;
  return true;
}

/** The same for the rim of a lingerer. */
export function slideRound(at: i32): bool {
  const near = Near.pairs;
  const distance = lengthOf(near[at + NEAR_X], near[at + NEAR_Y]);
  const inX = near[at + NEAR_X] / distance;
  const inY = near[at + NEAR_Y] / distance;
  return slideAlong(inX, inY, distance - rimOf(at), near[at + NEAR_VX], near[at + NEAR_VY]);
}

export function openDetours(): void {
  openFan(DETOUR_HEADINGS, false);
}

/** Makes the trial the next run in the forward half of the fan, at the wish's pace, whose cosine to it is above `least`. */
export function nextDetour(least: f64): bool {
  const pace = lengthOf(Self.wishX, Self.wishY);
  while (2 * Fan.remaining >= DETOUR_HEADINGS && nextHeading()) {
    if (Trial.vx * Self.wishX + Trial.vy * Self.wishY <= least * Self.speed * pace) continue;
    Trial.vx *= pace / Self.speed;
    Trial.vy *= pace / Self.speed;
    measureRun();
    if (Trial.limit >= Rules.step) return true;
  }
  return false;
}
