// Giving way, in three layers. From afar, reciprocal avoidance bends the wish round each neighbour. At close quarters,
// where that alone jams, one of each pair has the right of way and the other backs off. And however pressed, neither
// uses more than its share of the gap between them.

import { maxOf, minOf } from "../../primitives/math.ts";
import { constrainTrial, excessOver, keepPlanes, Planes, pushFirmPlane, pushPlane } from "../half-planes.ts";
import { pushFaces } from "../obstacles.ts";
import { Rules } from "../rules.ts";
import { Self, Trial } from "../state.ts";
import { deference, ELBOW_ROOM, encounter, goesTheSameWay, Other, RETREAT } from "./encounter.ts";
import { findNeighbours, Neighbours } from "./neighbours.ts";
import { Avoidance, findAvoidance } from "./reciprocal.ts";

// Shares of the foresight: how long overlapping agents take to part, and how far ahead agents mind walls.
const PARTING: f64 = 0.125;
const WALL_FORESIGHT: f64 = 0.05;
/** An agent that keeps this share of its progress does not veer. */
const UNHINDERED: f64 = 0.95;

class Crowd {
  /** The planes are those of walls, then from here those of gaps, then from `firstSoft` those of avoidance. */
  static firstPlane: i32 = 0;
  static firstSoft: i32 = 0;
  /** The velocity with which it backs off from all its neighbours. */
  static backX: f64 = NaN;
  static backY: f64 = NaN;
  /** Whether one that is not going its way stands in its way. */
  static crossed: bool = false;
}

/** Backs off from a neighbour at close quarters. Returns how far the right of way frees the agent from avoiding it. */
function keepDistance(): f64 {
  const x = Other.towardsX;
  const y = Other.towardsY;
  const gap = Other.distance - Other.touch;
  const closing = (Other.share * maxOf(0, gap)) / Rules.step;
  if (closing < Self.speed && !Other.entangled) pushFirmPlane(-x, -y, -closing, Crowd.firstSoft++);

  const yielding = deference();
  const wanted = -(x * Other.wishX + y * Other.wishY);
  // Its velocity counts too, so that one which is itself being pushed passes the push on.
  const pressed = maxOf(0, maxOf(wanted, -0.9 * (x * Other.vx + y * Other.vy)));
  // Halfway in, this cancels the agent's own approach and matches the other's.
  let back = 2 * Other.nearness * yielding * (maxOf(0, x * Self.wishX + y * Self.wishY) + pressed);
  if (gap < 0) {
    back +=
      (Other.share * (ELBOW_ROOM * Other.touch - Other.distance)) / maxOf(4 * Rules.step, PARTING * Rules.foresight);
  }
  Crowd.backX -= back * x;
  Crowd.backY -= back * y;
  if (wanted > 0 && !goesTheSameWay()) Crowd.crossed = true;
  return 2 * Self.speed * Other.nearness * maxOf(0, 1 - 2 * yielding);
}

// @inline
function heed(row: i32): void {
  encounter(row);
  const freedom: f64 = Other.nearness > 0 ? keepDistance() : 0;
  if (Other.entangled) return;
  findAvoidance();
  const wished = Avoidance.normalX * Self.wishX + Avoidance.normalY * Self.wishY;
  const bound = wished < 0 ? minOf(Avoidance.bound, RETREAT * Self.speed) : Avoidance.bound;
  if (bound > wished && !goesTheSameWay()) Crowd.crossed = true;
  if (bound - freedom > -Self.speed) pushPlane(Avoidance.normalX, Avoidance.normalY, bound - freedom);
}

/** By how much speed the trial's velocity encroaches on a neighbour, at worst. */
// @inline
export function jostle(): f64 {
  return excessOver(Crowd.firstPlane, Planes.count);
}

/** Makes the trial the allowed velocity nearest to its own plus the backing off. */
function settle(): void {
  let x = Trial.vx + Crowd.backX;
  let y = Trial.vy + Crowd.backY;
  const wish = Math.sqrt(Self.wishX * Self.wishX + Self.wishY * Self.wishY);
  const excess = -(x * Self.wishX + y * Self.wishY) - RETREAT * Self.speed * wish;
  if (excess > 0 && wish > 0) {
    x += (excess / wish) * (Self.wishX / wish);
    y += (excess / wish) * (Self.wishY / wish);
  }
  const cut: f64 = x * x + y * y > Self.speed * Self.speed ? Self.speed / Math.sqrt(x * x + y * y) : 1;
  Trial.vx = x * cut;
  Trial.vy = y * cut;
  constrainTrial(0, Crowd.firstSoft);
}

/** The more the agent is held up, the more it bears to a fixed side, unless a wall is there: clockwise, with y up. */
function veer(): void {
  const vx = Trial.vx;
  const vy = Trial.vy;
  const wish2 = Self.wishX * Self.wishX + Self.wishY * Self.wishY;
  const lost = UNHINDERED * wish2 - (vx * Self.wishX + vy * Self.wishY);
  if (lost <= 0 || wish2 === 0) return;
  const turn = minOf(1, lost / wish2);
  const cut = 1 / Math.sqrt(1 + turn * turn);
  Trial.vx = (Self.wishX + turn * Self.wishY) * cut;
  Trial.vy = (Self.wishY - turn * Self.wishX) * cut;
  if (excessOver(0, Crowd.firstPlane) === 0) {
    settle();
  } else {
    Trial.vx = vx;
    Trial.vy = vy;
  }
}

/** Bends the wish round the agent's neighbours, and leaves their planes on the stack for `jostle`. */
export function giveWay(): void {
  keepPlanes(0);
  Crowd.firstPlane = 0;
  if (Self.speed === 0) return;
  findNeighbours();
  if (Neighbours.count === 0) return;
  const wallTime = maxOf(Rules.step, WALL_FORESIGHT * Rules.foresight);
  pushFaces(wallTime);
  for (let at = 2; at < 3 * Planes.count; at += 3) Planes.values[at] = -maxOf(0, Planes.values[at]) / wallTime;
  Crowd.firstPlane = Planes.count;
  Crowd.firstSoft = Planes.count;
  Crowd.backX = 0;
  Crowd.backY = 0;
  Crowd.crossed = false;
  for (let k = 0; k < Neighbours.count; k++) heed(Neighbours.rows[k]);

  Trial.vx = Self.wishX;
  Trial.vy = Self.wishY;
  if (Crowd.backX === 0 && Crowd.backY === 0 && jostle() === 0) return;
  settle();
  if (Crowd.crossed) veer();
  Self.wishX = Trial.vx;
  Self.wishY = Trial.vy;
}
