// Where a game piles agents on each other, each would have all the rest for neighbours. So all but the first few on one
// spot are "buried". The buried heed only those that are not, and those heed all, which keeps the work linear.

import { VANISHING } from "../../geometry/tolerances.ts";
import { countIf, maxOf, minInt, toFloat } from "../../primitives/math.ts";
import { allocI32, allocU8, mark, NO_U8, release, type U8 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, SPEED, X, Y } from "../../world/records.ts";
import { Rules } from "../rules.ts";

const SHALLOW: i32 = 3;
/** A point has the size of this share of its step. */
const LEAST_SIZE: f64 = 0.125;
/** Irrational strides, which spread the cells of any block evenly over the slots. */
const COLUMN_STRIDE: f64 = 0.7548776662466927;
const ROW_STRIDE: f64 = 0.5698402909980532;

class Heaps {
  /** For each row, how many earlier ones share its spot, up to `SHALLOW`. */
  static depths: U8 = NO_U8;
}

// @inline
export function isBuried(row: i32): bool {
  return Heaps.depths[row] === SHALLOW;
}

/** A spot is a cell whose side is the greatest power of two within the agent's radius. True if any agent is buried. */
export function findBuried(count: i32): bool {
  const agents = Seekers.records;
  const depths = allocU8(count);
  const top = mark();
  // The last row to fall in each slot. Cells share slots, so the distance decides.
  const slots = 2 * count;
  const latest = allocI32(slots + 1);
  latest.fill(-1, 0, slots + 1);
  let side: f64 = 1;
  let any = false;
  for (let row = 0; row < count; row++) {
    const at = SEEKER_SIZE * row;
    const size = maxOf(agents[at + RADIUS], LEAST_SIZE * agents[at + SPEED] * Rules.step);
    depths[row] = 0;
    if (size < VANISHING) continue;
    while (side > size) side /= 2;
    while (2 * side <= size) side *= 2;
    const turns = COLUMN_STRIDE * Math.floor(agents[at + X] / side) + ROW_STRIDE * Math.floor(agents[at + Y] / side);
    const slot = nearestInt((turns - Math.floor(turns)) * toFloat(slots));
    // Itself where the slot is empty, which spares a branch that would be a toss-up.
    const last = latest[slot] < 0 ? row : latest[slot];
    const apart = maxOf(
      Math.abs(agents[at + X] - agents[SEEKER_SIZE * last + X]),
      Math.abs(agents[at + Y] - agents[SEEKER_SIZE * last + Y]),
    );
    latest[slot] = row;
    if ((countIf(apart < side) & countIf(last < row)) === 0) continue;
    depths[row] = minInt(depths[last] + 1, SHALLOW);
    if (depths[row] === SHALLOW) any = true;
  }
  release(top);
  Heaps.depths = depths;
  return any;
}
