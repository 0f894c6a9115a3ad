// Whether an ally would step into a shot.
import { firstContact } from "../contact.ts";
import { lowestBit, maxOf } from "../primitives/math.ts";
import { flightMeets } from "./bounds.ts";
import { keysBelow } from "./near-loops.ts";
import { keyLimit, Near } from "./neighbours.ts";
import {
  CHUNK,
  Field,
  Flight,
  Gun,
  TARGET_RADIUS,
  TARGET_TEAM,
  TARGET_VX,
  TARGET_VY,
  TARGET_X,
  TARGET_Y,
} from "./state.ts";
import { axisOf, firstOf, greatest, highChild, lastOf, least, NODE_SIZE, Tree } from "./tree.ts";

/** Whether the target whose record is at `at` is an ally in the shot's way. */
// @inline
function blocks(at: i32): bool {
  const targets = Field.targets;
  const x = targets[at + TARGET_X] - Gun.x;
  const y = targets[at + TARGET_Y] - Gun.y;
  const vx = targets[at + TARGET_VX] - Flight.vx;
  const vy = targets[at + TARGET_VY] - Flight.vy;
  const reach = targets[at + TARGET_RADIUS] + Gun.radius;
  if (firstContact(x, y, vx, vy, reach, 0, Flight.time) === Infinity) return false;
  return targets[at + TARGET_TEAM] === Gun.team && x * x + y * y > reach * reach;
}

/** Whether a node is a heap that all overlaps the muzzle. */
// @inline
function isOnMuzzle(node: i32): bool {
  const x = maxOf(Gun.x - least(node, TARGET_X), greatest(node, TARGET_X) - Gun.x);
  const y = maxOf(Gun.y - least(node, TARGET_Y), greatest(node, TARGET_Y) - Gun.y);
  const reach = least(node, TARGET_RADIUS) + Gun.radius;
  return x * x + y * y <= reach * reach;
}

function blockerUnder(node: i32): i32 {
  if (!flightMeets(Tree.bounds, node, greatest(node, TARGET_RADIUS) + Gun.radius)) return -1;
  if (least(node, TARGET_TEAM) > Gun.team || greatest(node, TARGET_TEAM) < Gun.team || isOnMuzzle(node)) return -1;
  const axis = axisOf(node);
  if (axis < 0) {
    for (let k = firstOf(node); k < lastOf(node); k++) if (blocks(Tree.order[k])) return Tree.order[k];
    return -1;
  }
  const forwards = (axis === TARGET_X ? Flight.vx : Flight.vy) > 0;
  const blocker = blockerUnder(forwards ? node + NODE_SIZE : highChild(node));
  return blocker >= 0 ? blocker : blockerUnder(forwards ? highChild(node) : node + NODE_SIZE);
}

/** The record of an ally that the `Flight` would touch, an early one for choice, or -1. */
export function findBlocker(): i32 {
  if (!(Gun.team >= 0)) return -1;
  const distance = Flight.time * (Gun.speed + Field.topSpeed) + greatest(0, TARGET_RADIUS) + Gun.radius;
  if (distance > Near.radius) return blockerUnder(0);
  const limit = keyLimit(distance);
  for (let first = 0; first < Near.count; first += CHUNK) {
    for (let bits = keysBelow(Near.allies, first, limit); bits !== 0; bits &= bits - 1) {
      const at = Near.records[first + lowestBit(bits)];
      if (at !== Gun.self && blocks(at)) return at;
    }
  }
  return -1;
}
