// A target that no shot can touch within its range is neither worth a shot nor in the way of one. Leaving those out makes
// a few shooters, or one thread's strip of them, cost no more than their own part of the field.

import { lengthOf } from "../geometry/segment.ts";
import { SLACK } from "../geometry/tolerances.ts";
import { countIf, maxOf, minOf } from "../primitives/math.ts";
import type { I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { Orders } from "./orders.ts";
import {
  SHOOTER_RANGE,
  SHOOTER_SHOT_RADIUS,
  SHOOTER_SHOT_SPEED,
  SHOOTER_TURRET_RATE,
  SHOOTER_X,
  SHOOTER_Y,
  TARGET_RADIUS,
  TARGET_VX,
  TARGET_VY,
  TARGET_X,
  TARGET_Y,
} from "./slots.ts";
import { slewAt } from "./turret.ts";

/** The least and the greatest of the column that was last measured. */
class Extremes {
  static least: f64 = NaN;
  static greatest: f64 = NaN;
}

/** Sets the `Extremes`, and returns the greater in size. Columns are padded to fours, which shortens the chain of waits. */
function measureColumn(table: Table, field: i32): f64 {
  const values = table.values;
  const start = table.start(field);
  const end = start + (table.mask(field) === 0 ? 1 : table.count);
  let least: f64 = Infinity;
  let greatest: f64 = -Infinity;
  for (let k = start; k < end; k += 4) {
    least = minOf(least, minOf(minOf(values[k], values[k + 1]), minOf(values[k + 2], values[k + 3])));
    greatest = maxOf(greatest, maxOf(maxOf(values[k], values[k + 1]), maxOf(values[k + 2], values[k + 3])));
  }
  Extremes.least = least;
  Extremes.greatest = greatest;
  return maxOf(-least, greatest);
}

/** How far off a target can be now, and yet be touched by a shot within its `range` and a `time`. It may be NaN. */
// @inline
export function reachWithin(range: f64, pace: f64, time: f64, radii: f64): f64 {
  return (range + pace * time + radii) * (1 + SLACK);
}

/** The same for any of the shooters and targets. */
function reachOf(shooters: Table, targets: Table): f64 {
  const range = measureColumn(shooters, SHOOTER_RANGE);
  if (range === Infinity) return range;
  // The longest time until a touch. Those with no speed hold fire.
  let time: f64 = 0;
  const rows = (shooters.mask(SHOOTER_RANGE) | shooters.mask(SHOOTER_SHOT_SPEED)) === 0 ? 1 : shooters.count;
  for (let row = 0; row < rows; row++) {
    const speed = shooters.at(SHOOTER_SHOT_SPEED, row);
    if (speed > 0) time = maxOf(time, shooters.at(SHOOTER_RANGE, row) / speed);
  }
  if (Orders.facing) {
    measureColumn(shooters, SHOOTER_TURRET_RATE);
    time += slewAt(Extremes.least);
  }
  const pace = lengthOf(measureColumn(targets, TARGET_VX), measureColumn(targets, TARGET_VY));
  const radii = measureColumn(shooters, SHOOTER_SHOT_RADIUS) + measureColumn(targets, TARGET_RADIUS);
  return reachWithin(range, pace, time, radii);
}

/** Lists, in ascending order, the rows of the targets that are within reach of the box of the shooters. Returns how many. */
export function listWithinReach(targets: Table, shooters: Table, rows: I32): i32 {
  // With hardly more targets than shooters, there is little to gain.
  const reach = targets.count - (targets.count >> 3) > shooters.count ? reachOf(shooters, targets) : Infinity;
  if (!(reach < Infinity)) {
    for (let row = 0; row < targets.count; row++) rows[row] = row;
    return targets.count;
  }
  measureColumn(shooters, SHOOTER_X);
  const left = Extremes.least - reach;
  const right = Extremes.greatest + reach;
  measureColumn(shooters, SHOOTER_Y);
  const bottom = Extremes.least - reach;
  const top = Extremes.greatest + reach;
  let count = 0;
  for (let row = 0; row < targets.count; row++) {
    const x = targets.at(TARGET_X, row);
    const y = targets.at(TARGET_Y, row);
    rows[count] = row;
    count += countIf(x >= left) & countIf(x <= right) & countIf(y >= bottom) & countIf(y <= top);
  }
  return count;
}
