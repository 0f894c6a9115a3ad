import { ROUNDING, SQUEEZE, VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocF64, type F64 } from "../../primitives/memory.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { Walls } from "../../world/walls/state.ts";

/** A point is charted as a disc, which cannot slip through a joint, of this share of the level's size: 2⁻²⁸. */
const POINT: f64 = 3.725290298461914e-9;
/** 2²⁵⁶, whose square is above the ratio of any magnitude to `VANISHING`. */
const WIDEST_FACTOR: f64 = 1.157920892373162e77;

/** The disc that a field is made for. */
export class Gauge {
  static radius: f64 = NaN;
  /** A place has room if the disc overlaps nothing there by more than this. */
  static grace: f64 = NaN;
  /** What legs keep from walls. It is less than any place with room has, so rounding cuts none that runs along a wall. */
  static clearance: f64 = NaN;
}

export function useGauge(radius: f64, grace: f64): void {
  Gauge.radius = radius;
  Gauge.grace = grace;
  Gauge.clearance = radius - 2 * grace;
}

/** How far from the origin a wall reaches along either axis; 0 for one that does not stop agents. */
// @inline
function magnitudeOf(wall: i32): f64 {
  if ((Walls.stops[wall] & STOPS_AGENTS) === 0) return 0;
  let magnitude: f64 = 0;
  for (let at = 4 * wall; at < 4 * wall + 4; at++) magnitude = maxOf(magnitude, Math.abs(Walls.segments[at]));
  return magnitude;
}

function countAbove(magnitudes: F64, value: f64): i32 {
  let count = 0;
  for (let wall = 0; wall < Walls.count; wall++) count += magnitudes[wall] > value ? 1 : 0;
  return count;
}

/** The walls' median magnitude, to within a factor of two, so that a few stray ones do not blunt the whole level. */
function usualMagnitude(): f64 {
  const magnitudes = allocF64(Walls.count);
  for (let wall = 0; wall < Walls.count; wall++) magnitudes[wall] = magnitudeOf(wall);
  const count = countAbove(magnitudes, 0);
  let usual = VANISHING;
  // It bisects the exponent.
  for (let factor = WIDEST_FACTOR; factor >= 2; factor = Math.sqrt(factor)) {
    if (2 * countAbove(magnitudes, usual * factor) > count) usual *= factor;
  }
  return usual;
}

/** Along the axis on which the walls that stop agents spread further. */
function sizeOfLevel(): f64 {
  let size: f64 = 0;
  for (let axis = 0; axis < 2; axis++) {
    let least: f64 = Infinity;
    let greatest: f64 = -Infinity;
    for (let at = axis; at < 4 * Walls.count; at += 2) {
      if ((Walls.stops[at >> 2] & STOPS_AGENTS) === 0) continue;
      least = minOf(least, Walls.segments[at]);
      greatest = maxOf(greatest, Walls.segments[at]);
    }
    size = maxOf(size, greatest - least);
  }
  return size;
}

/** Writes the radius and grace for agents of a radius. It is raised only where the walls' rounding would swallow it. */
export function fitGauge(radius: f64, into: F64): void {
  const magnitude = usualMagnitude();
  const blur = 2 * ROUNDING * magnitude;
  const body = radius > 0 ? radius : POINT * minOf(sizeOfLevel(), magnitude);
  const fitted = maxOf(maxOf(body, 128 * blur), VANISHING);
  into[0] = fitted;
  into[1] = maxOf(SQUEEZE * fitted, blur);
}
