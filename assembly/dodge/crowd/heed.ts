// What the nearest neighbours ask of the agent in hand.

import { maxOf, minOf } from "../../primitives/math.ts";
import { Self } from "../state.ts";
import { Bodies } from "./bodies.ts";
import { addPenalty, clearPenalties } from "./compromise.ts";
import { deference, encounter, Other, Own } from "./encounter.ts";
import { Neighbours } from "./neighbours.ts";
import { Avoidance, findAvoidance } from "./reciprocal.ts";

/** An agent is pushed back against its wish at no more than this share of its top speed, or crowds would carry it off. */
export const RETREAT: f64 = 0.15;
/** The `heft` of three times the mass. Beyond it, the heavier simply shoves the lighter. */
const OUTWEIGHED: f64 = 0.5;
/** Wishes go the same way if the cosine between them is above this. */
const SAME_WAY: f64 = 0.7;
/** A leader whose wish is slower than this share of the follower's is overtaken. */
const PLODDING: f64 = 0.6;
/** The share of its own motion that a neighbour passes on. Below 1, so that a push fades along a chain. */
const PUSH_PASSED_ON: f64 = 0.9;
/** Two may close the gap between them at a rate that would take this many seconds, and neither back off. */
const CLOSING_TIME: f64 = 0.25;
const CLOSING_STEPS: f64 = 3.3;
/** Above 1, so that the one that yields opens the gap and does not merely keep it. */
const BACKING: f64 = 1.4;
/** The gap that agents on the move keep if they can, as a share of the touching distance. In full contact they would lock. */
const ELBOW_ROOM: f64 = 0.08;
/** Penalties for a foreseen collision. It is loose where either is idle, so that agents can nudge into a standing crowd. */
const FIRM: f64 = 20;
const LOOSE: f64 = 2;
const IDLE_ZEAL: f64 = 0.8;

/** The sum of what they ask, besides the penalties. */
export class Demands {
  /** The velocity with which the agent backs off from those that have the right of way. */
  static backX: f64 = NaN;
  static backY: f64 = NaN;
  /** The velocity that would restore its elbow room. */
  static partX: f64 = NaN;
  static partY: f64 = NaN;
  /** One that it must go round is in its way. */
  static crossed: bool = false;
  /** A far heavier one bears down on it. */
  static shoved: bool = false;
}

/** The one that yields takes up the closing that the gap cannot. Wishes count, since one that is blocked has no velocity. */
// @inline
function backOff(yielding: f64): void {
  const x = Other.towardsX;
  const y = Other.towardsY;
  const own = maxOf(0, x * Self.wishX + y * Self.wishY);
  const other = maxOf(-(x * Other.wishX + y * Other.wishY), -PUSH_PASSED_ON * (x * Other.vx + y * Other.vy));
  const absorbed = maxOf(0, Other.gap) / maxOf(CLOSING_TIME, CLOSING_STEPS * Bodies.step);
  const back = BACKING * Other.nearness * yielding * maxOf(0, own + other - absorbed);
  Demands.backX -= back * x;
  Demands.backY -= back * y;
}

/** Each makes half of the room that is missing. Those at rest only undo an overlap. */
// @inline
function part(regard: f64): void {
  const stirring = Own.wishSpeed + Other.wishSpeed > 0 || Other.vx !== 0 || Other.vy !== 0;
  const room: f64 = stirring && !Other.fixed ? ELBOW_ROOM * Other.touch : 0;
  const speed = (regard * maxOf(0, room - Other.gap)) / (2 * Bodies.step);
  Demands.partX -= speed * Other.towardsX;
  Demands.partY -= speed * Other.towardsY;
}

/** Whether the other is a fellow traveller, to be followed. */
// @inline
function keepsPace(): bool {
  const along = Self.wishX * Other.wishX + Self.wishY * Other.wishY;
  return along > SAME_WAY * Own.wishSpeed * Other.wishSpeed && Other.wishSpeed >= PLODDING * Own.wishSpeed;
}

// @inline
function heed(row: i32): void {
  encounter(row);
  const heft = Other.heft;
  const regard = minOf(1, 1 + heft);
  // The heavier presses on, and so does the one with the right of way. If both held back, neither would pass.
  let freedom = maxOf(0, -heft);
  if (Other.nearness > 0) {
    const yielding = deference();
    backOff(yielding);
    part(regard);
    freedom = maxOf(freedom, Other.nearness * (1 - 2 * yielding));
  }
  if (Other.distance === 0) return;
  findAvoidance();
  const wished = Avoidance.normalX * Self.wishX + Avoidance.normalY * Self.wishY;
  let bound = Avoidance.bound;
  if (wished < 0 && heft < OUTWEIGHED) bound = minOf(bound, RETREAT * Self.speed);
  bound -= 2 * Self.speed * freedom;
  if (bound > -Self.speed) {
    const idle = Own.zeal < IDLE_ZEAL || (Other.zeal < IDLE_ZEAL && Other.speed > 0);
    addPenalty(Avoidance.normalX, Avoidance.normalY, bound, (idle ? LOOSE : FIRM) * regard * regard);
  }
  const pressing = Other.nearness > 0 && Other.towardsX * Other.wishX + Other.towardsY * Other.wishY < 0;
  if (!pressing && wished >= bound) return;
  if (heft > -OUTWEIGHED && !keepsPace()) Demands.crossed = true;
  if (heft > OUTWEIGHED && Other.zeal > 0) Demands.shoved = true;
}

/** Sets the `Demands` and the penalties. */
export function heedNeighbours(): void {
  clearPenalties();
  Demands.backX = 0;
  Demands.backY = 0;
  Demands.partX = 0;
  Demands.partY = 0;
  Demands.crossed = false;
  Demands.shoved = false;
  for (let k = 0; k < Neighbours.heededCount; k++) heed(Neighbours.heeded[k]);
}
