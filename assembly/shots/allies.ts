// Whether an ally would step into a shot.
import { firstContact } from "../contact.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { Field, Gun, SLACK, TARGET_RADIUS, TARGET_TEAM, TARGET_VX, TARGET_VY, TARGET_X, TARGET_Y } from "./state.ts";
import { axisOf, firstOf, GREATEST, highChild, LEAST, lastOf, NODE_SIZE, Tree } from "./tree.ts";

/** The shot that is being checked. */
export class Flight {
  static vx: f64 = 0;
  static vy: f64 = 0;
  /** When it touches its target. */
  static time: f64 = 0;
  /** The part of the flight in which it may be inside the node in hand. */
  static from: f64 = 0;
  static to: f64 = 0;
}

/** Whether the target whose record is at `at` is an ally in the shot's way. */
// @inline
export function blocks(at: i32): bool {
  const targets = Field.targets;
  const x = targets[at + TARGET_X] - Gun.x;
  const y = targets[at + TARGET_Y] - Gun.y;
  const vx = targets[at + TARGET_VX] - Flight.vx;
  const vy = targets[at + TARGET_VY] - Flight.vy;
  const reach = targets[at + TARGET_RADIUS] + Gun.radius;
  if (firstContact(x, y, vx, vy, reach, 0, Flight.time) === Infinity) return false;
  return targets[at + TARGET_TEAM] === Gun.team && x * x + y * y > reach * reach;
}

/** Narrows the flight to when `gap + rate * t` is at most `reach`. */
// @inline
function narrow(gap: f64, rate: f64, reach: f64): void {
  const excess = gap - reach - SLACK * (Math.abs(gap) + reach);
  if (rate > 0) Flight.to = minOf(Flight.to, -excess / rate);
  else if (excess > 0) Flight.from = maxOf(Flight.from, excess / Math.abs(rate));
}

function mayBlock(node: i32): bool {
  const bounds = Tree.bounds;
  if (!(bounds[node + LEAST + TARGET_TEAM] <= Gun.team && bounds[node + GREATEST + TARGET_TEAM] >= Gun.team))
    return false;
  const reach = bounds[node + GREATEST + TARGET_RADIUS] + Gun.radius;
  const left = bounds[node + LEAST + TARGET_X] - Gun.x;
  const right = Gun.x - bounds[node + GREATEST + TARGET_X];
  const below = bounds[node + LEAST + TARGET_Y] - Gun.y;
  const above = Gun.y - bounds[node + GREATEST + TARGET_Y];
  Flight.from = 0;
  Flight.to = Flight.time;
  narrow(left, bounds[node + LEAST + TARGET_VX] - Flight.vx, reach);
  narrow(right, Flight.vx - bounds[node + GREATEST + TARGET_VX], reach);
  narrow(below, bounds[node + LEAST + TARGET_VY] - Flight.vy, reach);
  narrow(above, Flight.vy - bounds[node + GREATEST + TARGET_VY], reach);
  if (Flight.from > Flight.to) return false;
  // A heap of allies that all overlap the muzzle.
  const farX = minOf(left, right);
  const farY = minOf(below, above);
  const overlap = bounds[node + LEAST + TARGET_RADIUS] + Gun.radius;
  return farX * farX + farY * farY > overlap * overlap;
}

/** The record of an ally under `node` that the shot would touch, an early one for choice, or -1. */
export function findBlocker(node: i32): i32 {
  if (!mayBlock(node)) return -1;
  const axis = axisOf(node);
  if (axis < 0) {
    for (let k = firstOf(node); k < lastOf(node); k++) if (blocks(Tree.order[k])) return Tree.order[k];
    return -1;
  }
  const forwards = (axis === TARGET_X ? Flight.vx : Flight.vy) > 0;
  const blocker = findBlocker(forwards ? node + NODE_SIZE : highChild(node));
  return blocker >= 0 ? blocker : findBlocker(forwards ? highChild(node) : node + NODE_SIZE);
}
