// Where a game piles agents on each other, each would have all the rest for neighbours. So all but the first few on one
// spot are "buried". The buried heed only those that are not, and those heed all, which keeps the work linear.

import { VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minInt, toFloat } from "../../primitives/math.ts";
import { allocI32, allocU8, mark, NO_U8, release, type U8 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, SPEED, X, Y } from "../../world/records.ts";
import { Rules } from "../rules.ts";

/** So many on one spot are not buried. Solid bodies never have one more there, even jostling. */
const SHALLOW: i32 = 2;
/** A spot is a cell whose side is the greatest power of two within this many of the agent's radii. */
const SPOT_RADII: f64 = 1.4;
/** A point has the radius of this share of its step. */
const LEAST_RADIUS: f64 = 0.125;
/** Irrational strides, which spread the cells of any block evenly over the keys. */
const COLUMN_STRIDE: f64 = 0.7548776662466927;
const ROW_STRIDE: f64 = 0.5698402909980532;
const KEY_BITS: i32 = 30;

class Heaps {
  static any: bool = false;
  /** For each row, how many earlier ones share its spot, up to `SHALLOW`. */
  static depths: U8 = NO_U8;
}

// @inline
export function isBuried(row: i32): bool {
  return Heaps.any && Heaps.depths[row] === SHALLOW;
}

/** True if any agent is buried. */
export function findBuried(count: i32): bool {
  const agents = Seekers.records;
  const depths = allocU8(count);
  const top = mark();
  let shift = KEY_BITS;
  while (shift > 0 && 1 << (KEY_BITS - shift) < count) shift--;
  // The key and the row that last fell in each slot.
  const length = 2 * (1 << (KEY_BITS - shift)) + 2;
  const slots = allocI32(length);
  slots.fill(-1, 0, length);
  depths.fill(0, 0, count);
  let side: f64 = 1;
  let perSide: f64 = 1;
  let any = false;
  for (let row = 0; row < count; row++) {
    const at = SEEKER_SIZE * row;
    const size = SPOT_RADII * maxOf(agents[at + RADIUS], LEAST_RADIUS * agents[at + SPEED] * Rules.step);
    if (size < VANISHING) continue;
    for (; side > size; perSide *= 2) side /= 2;
    for (; 2 * side <= size; perSide /= 2) side *= 2;
    const x = agents[at + X];
    const y = agents[at + Y];
    const turns = COLUMN_STRIDE * Math.floor(x * perSide) + ROW_STRIDE * Math.floor(y * perSide);
    const key = nearestInt((turns - Math.floor(turns)) * toFloat(1 << KEY_BITS));
    const slot = 2 * (key >> shift);
    const again = slots[slot] === key;
    const last = slots[slot + 1];
    slots[slot] = key;
    slots[slot + 1] = row;
    if (!again) continue;
    // Two cells may have one key, so the distance decides.
    if (maxOf(Math.abs(x - agents[SEEKER_SIZE * last + X]), Math.abs(y - agents[SEEKER_SIZE * last + Y])) >= side)
      continue;
    depths[row] = minInt(depths[last] + 1, SHALLOW);
    if (depths[row] === SHALLOW) any = true;
  }
  release(top);
  Heaps.depths = depths;
  Heaps.any = any;
  return any;
}
