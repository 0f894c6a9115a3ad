// The agent in hand and one of its neighbours. Each works out the same encounter from its own side.

import { lengthOf } from "../../geometry/segment.ts";
import { maxOf, minOf, toFloat } from "../../primitives/math.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, SPEED, VX, VY, X, Y } from "../../world/records.ts";
import { WISH_X, WISH_Y } from "../agents.ts";
import { Self } from "../state.ts";
import { Bodies, CLOSE } from "./bodies.ts";

/** A wish of this share of top speed is in full earnest. */
const EARNEST: f64 = 0.5;
/** Wishes in this direction have the better claim, so that at a doorway a whole stream wins together. */
const FAVOURED_X: f64 = 0.56;
const FAVOURED_Y: f64 = 0.42;
/** What else makes a claim to the right of way: going anywhere, being the heavier, and gaining ground head-on. */
const WALKING_CLAIM: f64 = 2;
const MASS_CLAIM: f64 = 4;
const MOMENTUM_CLAIM: f64 = 8;
/** How steeply the better claim takes the right of way. A switch would flicker between equals. */
const STEEPNESS: f64 = 3;

/** The agent in hand, beyond `Self`. */
export class Own {
  static mass: f64 = NaN;
  static wishSpeed: f64 = NaN;
  /** From 0, with no wish, to 1. */
  static zeal: f64 = NaN;
}

export class Other {
  static distance: f64 = NaN;
  /** A unit vector towards it. */
  static towardsX: f64 = NaN;
  static towardsY: f64 = NaN;
  /** The distance at which the two touch, and how far they are from that. */
  static touch: f64 = NaN;
  static gap: f64 = NaN;
  static speed: f64 = NaN;
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  static wishX: f64 = NaN;
  static wishY: f64 = NaN;
  static wishSpeed: f64 = NaN;
  static zeal: f64 = NaN;
  /** It gives no way. */
  static fixed: bool = false;
  /** From -1, where the agent is far the heavier, to 1, where the other is. */
  static heft: f64 = NaN;
  /** From 0, out of close quarters, to 1, touching. */
  static nearness: f64 = NaN;
}

// @inline
function zealOf(wishSpeed: f64, speed: f64): f64 {
  return minOf(1, wishSpeed / (EARNEST * speed));
}

/** Whether the agent of this row gives no way: the game moves it, or it holds its ground with infinite mass. */
// @inline
export function isFixed(row: i32): bool {
  const agents = Seekers.records;
  const at = SEEKER_SIZE * row;
  if (agents[at + SPEED] === 0) return true;
  return Bodies.masses[row] === Infinity && agents[at + WISH_X] === 0 && agents[at + WISH_Y] === 0;
}

// @inline
export function introduceSelf(): void {
  Own.mass = Bodies.masses[Self.row];
  Own.wishSpeed = lengthOf(Self.wishX, Self.wishY);
  Own.zeal = zealOf(Own.wishSpeed, Self.speed);
}

/** For parting from others on the very same spot, a direction of the agent's own. Nearby rows get distant ones. */
function faceOwnWay(): void {
  const turn = toFloat(Self.row) * 0.6180339887498949;
  const quarter = 4 * (turn - Math.floor(turn));
  const x = Math.abs(quarter - 2) - 1;
  const y = (1 - Math.abs(x)) * (quarter < 2 ? 1.0 : -1.0);
  Other.towardsX = x / lengthOf(x, y);
  Other.towardsY = y / lengthOf(x, y);
}

/** Sets where the `Other` is and how it moves. */
// @inline
export function locate(row: i32): void {
  const agents = Seekers.records;
  const at = SEEKER_SIZE * row;
  const x = agents[at + X] - Self.x;
  const y = agents[at + Y] - Self.y;
  const distance = lengthOf(x, y);
  Other.distance = distance;
  Other.towardsX = x * (1 / distance);
  Other.towardsY = y * (1 / distance);
  Other.touch = Self.radius + agents[at + RADIUS];
  Other.gap = distance - Other.touch;
  Other.speed = agents[at + SPEED];
  Other.vx = agents[at + VX];
  Other.vy = agents[at + VY];
  if (distance === 0) faceOwnWay();
}

/** Sets all of the `Other`. */
// @inline
export function encounter(row: i32): void {
  locate(row);
  const at = SEEKER_SIZE * row;
  const mass = Bodies.masses[row];
  Other.fixed = isFixed(row);
  // What the game moves will go on as it does.
  Other.wishX = Seekers.records[at + (Other.fixed ? VX : WISH_X)];
  Other.wishY = Seekers.records[at + (Other.fixed ? VY : WISH_Y)];
  Other.wishSpeed = lengthOf(Other.wishX, Other.wishY);
  Other.zeal = Other.wishSpeed > 0 ? zealOf(Other.wishSpeed, Other.speed) : 0;
  if (Other.fixed) Other.heft = Other.zeal;
  else if (mass === Own.mass) Other.heft = 0;
  else Other.heft = 2 / (1 + Own.mass / mass) - 1;
  // Wide enough that a step cannot leap across them, which would make the two shudder.
  const quarters = maxOf(CLOSE * Other.touch, (Self.speed + maxOf(Other.speed, Other.wishSpeed)) * Bodies.step);
  Other.nearness = Other.gap < quarters ? minOf(1, 1 - Other.gap / quarters) : 0;
}

/** A wish's claim, for each unit of zeal. The one in front has the better, and so clears the way. */
// @inline
function claim(wishX: f64, wishY: f64, wishSpeed: f64, towardsX: f64, towardsY: f64): f64 {
  if (wishSpeed === 0) return 0;
  return WALKING_CLAIM + (wishX * (FAVOURED_X - towardsX) + wishY * (FAVOURED_Y - towardsY)) / wishSpeed;
}

/** How much of the yielding falls to the agent, from 0 to 1. The other finds the rest for itself. */
// @inline
export function deference(): f64 {
  if (Other.fixed) return 1;
  const x = Other.towardsX;
  const y = Other.towardsY;
  const own = Own.zeal * claim(Self.wishX, Self.wishY, Own.wishSpeed, x, y);
  let lead = Other.zeal * claim(Other.wishX, Other.wishY, Other.wishSpeed, -x, -y) - own + MASS_CLAIM * Other.heft;
  if (Self.wishX * Other.wishX + Self.wishY * Other.wishY < 0) {
    // Of two that want opposite ways, the one that is gaining ground goes on, or they would seesaw.
    const zeal = maxOf(Own.zeal, Other.zeal);
    const gain = (x * (Self.vx + Other.vx) + y * (Self.vy + Other.vy)) / (Self.speed + Other.speed);
    lead -= MOMENTUM_CLAIM * zeal * zeal * gain;
  }
  return minOf(1, maxOf(0, 0.5 + STEEPNESS * lead));
}
