// Where cells lie in the world.
import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import { has, Lattice, PINCHED } from "./lattice.ts";
import { Runner, TimedLeg } from "./runner.ts";
import { measureRoom, Spot, shove } from "./spot.ts";

/** The most cells by which a pinched cell's place is off the lattice. */
export const PINCH_SHIFT: f64 = 1.5;

// @inline
function spotAt(column: i32, row: i32): void {
  Spot.x = minOf(maxOf(Runner.x + toFloat(column - Lattice.homeColumn) * Lattice.cell, Runner.minX), Runner.maxX);
  Spot.y = minOf(maxOf(Runner.y + toFloat(row - Lattice.homeRow) * Lattice.cell, Runner.minY), Runner.maxY);
}

/**
 * For a cell that overlaps a wall by at most the spacing: moves `Spot` from there to the middle of the gap beside that
 * wall. False if the gap is wide enough to hold cells of its own.
 */
export function centreInGap(column: i32, row: i32): bool {
  const radius = Runner.clearance + 2 * Runner.leeway;
  spotAt(column, row);
  const x = Spot.x;
  const y = Spot.y;
  const depth = radius - measureRoom(radius);
  const awayX = Spot.awayX;
  const awayY = Spot.awayY;
  // One cell further out, the bounds or the far wall push back by what the gap lacks of that.
  shove(depth + Lattice.cell);
  const beyond = (Spot.x - x) * awayX + (Spot.y - y) * awayY;
  const play = beyond - depth - (radius - measureRoom(radius));
  Spot.x = x;
  Spot.y = y;
  Spot.awayX = awayX;
  Spot.awayY = awayY;
  shove(depth + 0.5 * play);
  return play > -Runner.leeway && play < 0.999 * Lattice.cell;
}

/** Ends `TimedLeg` at a cell. */
export function runTo(column: i32, row: i32): void {
  if (has(PINCHED, column, row)) centreInGap(column, row);
  else spotAt(column, row);
  TimedLeg.toX = Spot.x;
  TimedLeg.toY = Spot.y;
}

/** Sets `TimedLeg` to stand at a cell from `step` until `toStep`. */
export function standAt(column: i32, row: i32, step: i32, toStep: i32): void {
  runTo(column, row);
  TimedLeg.x = TimedLeg.toX;
  TimedLeg.y = TimedLeg.toY;
  TimedLeg.time = Runner.time + toFloat(step) * Lattice.tick;
  TimedLeg.toTime = Runner.time + toFloat(toStep) * Lattice.tick;
}
