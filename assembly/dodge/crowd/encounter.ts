// The agent in hand and one of its neighbours. Each works out the same encounter from its own side.

import { maxOf, minOf, toFloat } from "../../primitives/math.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, SPEED, VX, VY, X, Y } from "../../world/records.ts";
import { WISH_X, WISH_Y } from "../agents.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";

/** Agents aim to keep this many times their touching distance apart, so that small errors do not make them overlap. */
export const ELBOW_ROOM: f64 = 1.05;
/** An agent is pushed back against its wish at no more than this share of its top speed, or crowds would carry it off. */
export const RETREAT: f64 = 0.15;
/** Close quarters begin at a gap of this share of the touching distance. */
const CLOSE: f64 = 0.35;
/** Below this share of the touching distance two agents are entangled, and only push apart. */
const ENTANGLED: f64 = 0.85;
/** Wishes go the same way if the cosine between them is above this. */
const SAME_WAY: f64 = 0.7;
/** A wish of this share of top speed has a full claim to the right of way. */
const EARNEST: f64 = 0.5;
/** Wishes in this direction have the better claim, so that at a doorway a whole stream wins together. */
const FAVOURED_X: f64 = 0.56;
const FAVOURED_Y: f64 = 0.42;

export class Other {
  static distance: f64 = NaN;
  static perDistance: f64 = NaN;
  /** A unit vector towards it. */
  static towardsX: f64 = NaN;
  static towardsY: f64 = NaN;
  static touch: f64 = NaN;
  static entangled: bool = false;
  static speed: f64 = NaN;
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  static wishX: f64 = NaN;
  static wishY: f64 = NaN;
  /** The agent's share of making way: the faster does more. */
  static share: f64 = NaN;
  /** From 0, out of close quarters, to 1, touching. */
  static nearness: f64 = NaN;
}

/** For parting from others on the very same spot, a direction of the agent's own. Nearby rows get distant ones. */
function faceOwnWay(): void {
  const turn = toFloat(Self.row) * 0.6180339887498949;
  const quarter = 4 * (turn - Math.floor(turn));
  const x = Math.abs(quarter - 2) - 1;
  const y = (1 - Math.abs(x)) * (quarter < 2 ? 1.0 : -1.0);
  const length = Math.sqrt(x * x + y * y);
  Other.towardsX = x / length;
  Other.towardsY = y / length;
}

// @inline
export function encounter(row: i32): void {
  const agents = Seekers.records;
  const at = SEEKER_SIZE * row;
  const x = agents[at + X] - Self.x;
  const y = agents[at + Y] - Self.y;
  const distance = Math.sqrt(x * x + y * y);
  const touch = Self.radius + agents[at + RADIUS];
  const speeds = Self.speed + agents[at + SPEED];
  // Wide enough that a step cannot leap across them, which would make the two shudder.
  const quarters = maxOf(CLOSE * touch, speeds * Rules.step);
  Other.distance = distance;
  Other.perDistance = 1 / distance;
  Other.towardsX = x * Other.perDistance;
  Other.towardsY = y * Other.perDistance;
  Other.touch = touch;
  Other.entangled = distance <= ENTANGLED * touch;
  Other.speed = agents[at + SPEED];
  Other.vx = agents[at + VX];
  Other.vy = agents[at + VY];
  Other.wishX = agents[at + WISH_X];
  Other.wishY = agents[at + WISH_Y];
  Other.share = Self.speed / speeds;
  Other.nearness = distance - touch < quarters ? minOf(1, 1 - (distance - touch) / quarters) : 0;
  if (distance === 0) faceOwnWay();
}

export function goesTheSameWay(): bool {
  const dot = Self.wishX * Other.wishX + Self.wishY * Other.wishY;
  const own2 = Self.wishX * Self.wishX + Self.wishY * Self.wishY;
  return dot > 0 && dot * dot > SAME_WAY * SAME_WAY * own2 * (Other.wishX * Other.wishX + Other.wishY * Other.wishY);
}

/** A wish's claim to the right of way: for going anywhere, for leading away from the other, and for its direction. */
// @inline
function claim(wishX: f64, wishY: f64, speed: f64, towardsX: f64, towardsY: f64): f64 {
  const length = Math.sqrt(wishX * wishX + wishY * wishY);
  const score = 2 * length + wishX * (FAVOURED_X - towardsX) + wishY * (FAVOURED_Y - towardsY);
  return length === 0 ? 0 : score / maxOf(length, EARNEST * speed);
}

/** How much of the yielding falls to the agent, from 0 to 1. A ramp, since a switch would flicker between equals. */
// @inline
export function deference(): f64 {
  const own = claim(Self.wishX, Self.wishY, Self.speed, Other.towardsX, Other.towardsY);
  const other = claim(Other.wishX, Other.wishY, Other.speed, -Other.towardsX, -Other.towardsY);
  return minOf(1, maxOf(0, 0.5 + 3 * (other - own)));
}
