// The hazards near one agent, and what its legs come to among them: gather once, then for each plan set its legs in
// turn (leg.ts) and ask for their first contact, or tally them.

import { lengthOf } from "../../geometry/segment.ts";
import { ROUNDING, SLACK } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../../primitives/memory.ts";
import { FROM, MOVER_SIZE, RADIUS, TO, VX, VY, X, Y } from "../records.ts";
import { contactWith, mayTouch, spares } from "./contact.ts";
import { endLegAt, HazardLeg, setLeg, setLegRadius } from "./leg.ts";
import { Damages } from "./load.ts";
import { Movers } from "./movers.ts";

export class NearHazards {
  static movers: I32 = NO_I32;
  static count: i32 = 0;
}

/** What a plan has touched. A hazard counts once, however many legs and bounces meet. */
export class Tally {
  static contact: f64 = NaN;
  /** Summed as they were met, so its rounding may differ from that of `talliedDamage`. */
  static damage: f64 = NaN;
  /** Their numbers in `Movers.rows`, ascending. */
  static hazards: I32 = NO_I32;
  static count: i32 = 0;
}

/** Makes room to gather from up to `count` movers. */
export function reserveNearby(count: i32): void {
  NearHazards.movers = allocI32(count);
  Tally.hazards = allocI32(count);
}

/** Whether a mover's disc ever meets the leg's, which stands and grows at `speed`. */
// @inline
function comesInReach(mover: i32, speed: f64): bool {
  const movers = Movers.records;
  const at = MOVER_SIZE * mover;
  const x = movers[at + X] - HazardLeg.x;
  const y = movers[at + Y] - HazardLeg.y;
  const vx = movers[at + VX];
  const vy = movers[at + VY];
  const touch = movers[at + RADIUS] + HazardLeg.radius;
  // One that is slower than the agent is most within reach at its end.
  const faster = vx * vx + vy * vy - speed * speed;
  const nearest = faster > 0 ? (touch * speed - x * vx - y * vy) / faster : Infinity;
  const time = minOf(maxOf(nearest, movers[at + FROM]), movers[at + TO]);
  const blur = ROUNDING * (Math.abs(x) + Math.abs(y) + touch + speed * time);
  return lengthOf(x + vx * time, y + vy * time) <= touch + speed * time + blur;
}

/**
 * Makes `NearHazards` those of the movers `list[from..to)` that an agent could touch, and that do not spare its team. It
 * keeps their order, and the same ones from any list that the broad phase gives. It leaves the leg with this `radius`.
 */
export function gatherNearby(list: I32, from: i32, to: i32, x: f64, y: f64, radius: f64, speed: f64, team: f64): void {
  let count = 0;
  setLeg(x, y, 0, 0, 0, Infinity);
  setLegRadius(radius);
  for (let k = from; k < to; k++) {
    const mover = list[k];
    if (!comesInReach(mover, speed) || spares(mover, team)) continue;
    if (mover >= Movers.straightCount) {
      setLegRadius((radius + speed * Movers.records[MOVER_SIZE * mover + TO]) * (1 + SLACK));
      const reached = mayTouch(mover);
      setLegRadius(radius);
      if (!reached) continue;
    }
    NearHazards.movers[count++] = mover;
  }
  NearHazards.count = count;
}

/** The leg's first contact with any of the `NearHazards`, or Infinity. It ends the leg there. */
export function nearbyContact(): f64 {
  let first: f64 = Infinity;
  for (let k = 0; k < NearHazards.count && first > HazardLeg.from; k++) {
    first = minOf(first, contactWith(NearHazards.movers[k]));
    endLegAt(minOf(first, HazardLeg.to));
  }
  return first;
}

// @inline
export function damageOf(mover: i32): f64 {
  return Damages.values[Movers.rows[mover]];
}

/** No plan that is touched takes less. */
export function leastNearbyDamage(): f64 {
  let least: f64 = Infinity;
  for (let k = 0; k < NearHazards.count; k++) least = minOf(least, damageOf(NearHazards.movers[k]));
  return least;
}

// @inline
export function beginTally(): void {
  Tally.contact = Infinity;
  Tally.damage = 0;
  Tally.count = 0;
}

/** Counts a `contact` with a mover, at this `damage` if it is the first with its hazard. */
export function tallyContact(mover: i32, contact: f64, damage: f64): void {
  const hazards = Tally.hazards;
  const hazard = Movers.rows[mover];
  Tally.contact = minOf(Tally.contact, contact);
  let at = Tally.count;
  while (at > 0 && hazards[at - 1] > hazard) at--;
  if (at > 0 && hazards[at - 1] === hazard) return;
  for (let k = Tally.count++; k > at; k--) hazards[k] = hazards[k - 1];
  hazards[at] = hazard;
  Tally.damage += damage;
}

/** Counts all of the `NearHazards` that the leg touches. They must have been loaded as `Hazards`. */
export function tallyLeg(): void {
  for (let k = 0; k < NearHazards.count; k++) {
    const mover = NearHazards.movers[k];
    const contact = contactWith(mover);
    if (contact < Infinity) tallyContact(mover, contact, damageOf(mover));
  }
}

/** The damage of all that has been counted, summed in the order of the caller's rows. */
export function talliedDamage(): f64 {
  let damage: f64 = 0;
  for (let k = 0; k < Tally.count; k++) damage += Damages.values[Tally.hazards[k]];
  return damage;
}
