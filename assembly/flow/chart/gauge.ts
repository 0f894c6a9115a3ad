import { ROUNDING, SQUEEZE, VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import type { F64 } from "../../primitives/memory.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { Walls } from "../../world/walls/state.ts";

/** A point is charted as a disc, which cannot slip through a joint, of this share of the level's size: 2⁻³². */
const POINT: f64 = 2.3283064365386963e-10;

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

/** Writes the radius and grace for agents of a radius. It is raised only where the walls' own rounding would swallow it. */
export function fitGauge(radius: f64, into: F64): void {
  let minX: f64 = Infinity;
  let minY: f64 = Infinity;
  let maxX: f64 = -Infinity;
  let maxY: f64 = -Infinity;
  for (let end = 0; end < 2 * Walls.count; end++) {
    if ((Walls.stops[end >> 1] & STOPS_AGENTS) === 0) continue;
    minX = minOf(minX, Walls.segments[2 * end]);
    minY = minOf(minY, Walls.segments[2 * end + 1]);
    maxX = maxOf(maxX, Walls.segments[2 * end]);
    maxY = maxOf(maxY, Walls.segments[2 * end + 1]);
  }
  const size = maxOf(maxX - minX, maxY - minY);
  const blur = ROUNDING * maxOf(maxOf(maxX, -minX), maxOf(maxY, -minY));
  const fitted = maxOf(maxOf(radius > 0 ? radius : POINT * size, 128 * blur), VANISHING);
  into[0] = fitted;
  into[1] = maxOf(SQUEEZE * fitted, blur);
}
