// The maximin, by branch and bound. In (place, time), the points that one threat touches form a convex set, and so do
// those that the agent can be at. So a threat that hits both ends of a stretch by some time hits all of it by then,
// and a stretch is halved only while that time leaves room to beat the best place so far.
import { maxOf, minOf } from "../primitives/math.ts";
import { allocF64, type F64, mark, release } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { Court } from "./court.ts";
import { Nearby, narrowNearby, packNearby, restoreNearby } from "./nearby.ts";
import { earliestAtBoth } from "./packed-loops.ts";
import { LaneRunner, reachLeft, reachRight, survivalAt } from "./runner.ts";

/** 2^-52: a grid finer than this share of a place cannot be told from one this fine. */
const FINEST_GRID: f64 = 2.220446049250313e-16;
/** A list of more threats than this is narrowed after so many halvings. */
const FEW_THREATS: i32 = 32;
const HALVINGS_PER_LIST: i32 = 4;

/** Register: the answer so far, of the gaps or of the maximin. */
export class BestPlace {
  static place: f64 = NaN;
  static survival: f64 = NaN;
  static distance: f64 = NaN;
  static grid: f64 = NaN;
}

/** Keeps `place` if it is the best so far, and gives each threat's first contact there. */
function weigh(place: f64): F64 {
  const times = allocF64(Nearby.count);
  const survival = survivalAt(place, times);
  const distance = Math.abs(place - LaneRunner.x);
  const nearer = distance < BestPlace.distance || (distance === BestPlace.distance && place < BestPlace.place);
  if (survival > BestPlace.survival || (survival === BestPlace.survival && nearer)) {
    BestPlace.place = place;
    BestPlace.survival = survival;
    BestPlace.distance = distance;
  }
  return times;
}

/** A multiple of the grid strictly between two places, next to their middle; `near` if there is none. */
// @inline
function gridBetween(near: f64, far: f64): f64 {
  const step = Math.floor((0.5 * (near + far)) / BestPlace.grid);
  if (step * BestPlace.grid > minOf(near, far) && step * BestPlace.grid < maxOf(near, far))
    return step * BestPlace.grid;
  const above = (step + 1) * BestPlace.grid;
  return above > minOf(near, far) && above < maxOf(near, far) ? above : near;
}

/** Whether a stretch that begins at `near`, and is all hit by `ceiling`, could hold a better place. */
// @inline
function promising(near: f64, ceiling: f64): bool {
  return (
    ceiling > BestPlace.survival ||
    (ceiling === BestPlace.survival && Math.abs(near - LaneRunner.x) < BestPlace.distance)
  );
}

/** Weighs the grid between two places that have been weighed, `near` being the nearer to the agent. */
function search(threats: Table, near: f64, far: f64, nearTimes: F64, farTimes: F64, halvings: i32): void {
  const middle = gridBetween(near, far);
  if (middle === near) return;
  const top = mark();
  if (halvings >= HALVINGS_PER_LIST && Nearby.count > FEW_THREATS) {
    searchNarrowed(threats, near, far);
  } else {
    const times = weigh(middle);
    const inner = earliestAtBoth(nearTimes, times, Nearby.count);
    const outer = earliestAtBoth(times, farTimes, Nearby.count);
    // The more promising half goes first, as it may rule the other out.
    if (inner >= outer && promising(near, inner)) search(threats, near, middle, nearTimes, times, halvings + 1);
    if (promising(middle, outer)) search(threats, middle, far, times, farTimes, halvings + 1);
    if (inner < outer && promising(near, inner)) search(threats, near, middle, nearTimes, times, halvings + 1);
  }
  release(top);
}

function searchNarrowed(threats: Table, near: f64, far: f64): void {
  const rows = Nearby.rows;
  const count = Nearby.count;
  const packed = Nearby.packed;
  narrowNearby(rows, count, minOf(near, far), maxOf(near, far));
  packNearby(threats);
  search(threats, near, far, weigh(near), weigh(far), 0);
  restoreNearby(rows, count, packed);
}

/** Leaves the runner's longest-lived place in `BestPlace`. */
export function findMaximin(threats: Table): void {
  const x = LaneRunner.x;
  BestPlace.survival = -1;
  const here = weigh(x);
  if (BestPlace.survival === 0 || BestPlace.survival === Infinity) return;

  // All places beyond where a run is cut short are alike, so the first of them stands for the rest.
  const grid = maxOf(Court.grid, FINEST_GRID * reachRight(x));
  const left = maxOf(reachLeft(x), (Math.ceil((x - Court.speed * LaneRunner.hitLeft) / grid) - 1) * grid);
  const right = minOf(reachRight(x), (Math.floor((x + Court.speed * LaneRunner.hitRight) / grid) + 1) * grid);
  BestPlace.grid = grid;
  const leftTimes = weigh(left);
  const rightTimes = weigh(right);
  const onLeft = earliestAtBoth(here, leftTimes, Nearby.count);
  const onRight = earliestAtBoth(here, rightTimes, Nearby.count);
  if (onLeft >= onRight && promising(x, onLeft)) search(threats, x, left, here, leftTimes, 0);
  if (promising(x, onRight)) search(threats, x, right, here, rightTimes, 0);
  if (onLeft < onRight && promising(x, onLeft)) search(threats, x, left, here, leftTimes, 0);
}
