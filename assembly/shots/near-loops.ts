// Loops over a list of neighbours, whose length is a multiple of `CHUNK`. A place is two 16-bit integers, and a key is
// a squared distance with the neighbour's index in its low byte.

import { lowestBit, maxOf, minInt } from "../primitives/math.ts";
import type { I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { TARGET_SIZE, TARGET_X, TARGET_Y } from "./slots.ts";
import { Targets } from "./targets.ts";
import { countIn, firstOf, greatest, lastOf, least, NODE_SIZE, nodeAfter } from "./tree.ts";
import { ALLIED, CHUNK, FLAT, NO_KEY, STEPS } from "./vicinity.ts";

/** Lists the targets within `half` of (x, y) along both axes, to half a step. Returns how many. It stops soon after `most`. */
export function listSquare(x: f64, y: f64, half: f64, most: i32, records: I32, places: I32): i32 {
  const targets = Targets.records;
  const scale = STEPS / half;
  let count = 0;
  for (let node = 0; node < nodeAfter(0) && count <= most; ) {
    const gapX = maxOf(least(node, TARGET_X) - x, x - greatest(node, TARGET_X));
    const gapY = maxOf(least(node, TARGET_Y) - y, y - greatest(node, TARGET_Y));
    const meets = maxOf(gapX, gapY) <= half;
    for (let k = firstOf(node); meets && countIn(node) <= FLAT && k < lastOf(node); k++) {
      const at = TARGET_SIZE * k;
      const stepsX = (targets[at + TARGET_X] - x) * scale + STEPS;
      const stepsY = (targets[at + TARGET_Y] - y) * scale + STEPS;
      records[count] = at;
      places[count] = nearestInt(stepsX) | (nearestInt(stepsY) << 16);
      count += Number(Math.abs(stepsX + 0.5 - STEPS) < STEPS) & Number(Math.abs(stepsY + 0.5 - STEPS) < STEPS);
    }
    node = meets && countIn(node) > FLAT ? node + NODE_SIZE : nodeAfter(node);
  }
  return count;
}

/** Writes each neighbour's key from `place`, marked `ALLIED` if it is of `team`, and returns their `leastKey`. */
export function rangeNeighbours(places: I32, teams: I32, count: i32, place: i32, team: i32, keys: I32): i32 {
  let least = NO_KEY;
  for (let k = 0; k < count; k++) {
    const x = (places[k] & 0xffff) - (place & 0xffff);
    const y = (places[k] >> 16) - (place >> 16);
    const key = ((x * x + y * y) << 8) | k | (Number(teams[k] === team) << 31);
    keys[k] = key;
    least = minInt(least, key ^ ALLIED);
  }
  return least < 0 ? least ^ ALLIED : NO_KEY;
}

/** The least key of an enemy, or NO_KEY. */
export function leastKey(keys: I32, count: i32): i32 {
  let least = NO_KEY;
  for (let k = 0; k < count; k++) least = minInt(least, keys[k] ^ ALLIED);
  return least < 0 ? least ^ ALLIED : NO_KEY;
}

/** Lists the neighbours whose keys are below `limit`, among those with the `mark` ALLIED or 0, and returns how many. */
export function listBelow(keys: I32, count: i32, limit: i32, mark: i32, into: I32): i32 {
  let listed = 0;
  for (let first = 0; first < count; first += CHUNK) {
    let bits = 0;
    for (let k = 0; k < CHUNK; k++) bits |= Number((keys[first + k] ^ mark) >>> 0 < limit) << k;
    for (; bits !== 0; bits &= bits - 1) into[listed++] = first + lowestBit(bits);
  }
  return listed;
}
