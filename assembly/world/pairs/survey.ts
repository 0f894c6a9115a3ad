// The broad phase's two passes over raw geometry.

import { BLUR } from "../../geometry/tolerances.ts";
import { maxOf, minOf, toFloat, toInt } from "../../primitives/math.ts";
import type { F64, I32 } from "../../primitives/memory.ts";
import { FROM, MOVER_SIZE, RADIUS, SEEKER_SIZE, SPEED, TO, VX, VY, X, Y } from "../records.ts";
import { BOTTOM, Cells, FOOTPRINT_SIZE, LEFT, MOVER, RIGHT, TOP } from "./cells.ts";
import { Extent, marginFor, reachOf, Seekers } from "./extent.ts";

/** The part of a mover's life that is under consideration. */
class Span {
  static from: f64 = NaN;
  static to: f64 = NaN;
}

/** Sets the `Extent` to that of the seekers `order[first..last)`. */
export function measure(order: I32, first: i32, last: i32): void {
  const seekers = Seekers.records;
  let minX: f64 = Infinity;
  let minY: f64 = Infinity;
  let maxX: f64 = -Infinity;
  let maxY: f64 = -Infinity;
  let radius: f64 = 0;
  let speed: f64 = 0;
  let reach: f64 = 0;
  for (let k = first; k < last; k++) {
    const at = SEEKER_SIZE * order[k];
    minX = minOf(minX, seekers[at + X]);
    maxX = maxOf(maxX, seekers[at + X]);
    minY = minOf(minY, seekers[at + Y]);
    maxY = maxOf(maxY, seekers[at + Y]);
    radius = maxOf(radius, seekers[at + RADIUS]);
    speed = maxOf(speed, seekers[at + SPEED]);
    reach += reachOf(order[k]);
  }
  Extent.minX = minX;
  Extent.minY = minY;
  Extent.maxX = maxX;
  Extent.maxY = maxY;
  Extent.radius = radius + marginFor(radius);
  Extent.speed = speed;
  Extent.meanReach = reach / toFloat(last - first);
}

/** Narrows the `Span` to when `offset + velocity * t` lies within `pad` of [0, size]. */
function clipSpan(offset: f64, velocity: f64, size: f64, pad: f64): void {
  if (velocity === 0) return;
  const enter = (-pad - offset) / velocity;
  const leave = (size + pad - offset) / velocity;
  Span.from = maxOf(Span.from, minOf(enter, leave));
  Span.to = minOf(Span.to, maxOf(enter, leave));
}

/** Writes the footprints of those of the movers `list[first..last)` that have one, and returns how many do. */
export function traceFootprints(movers: F64, list: I32, first: i32, last: i32, footprints: I32): i32 {
  const width = Extent.maxX - Extent.minX;
  const height = Extent.maxY - Extent.minY;
  const perLength = Cells.perLength;
  let count = 0;
  for (let k = first; k < last; k++) {
    const at = MOVER_SIZE * list[k];
    const x = movers[at + X] - Extent.minX;
    const y = movers[at + Y] - Extent.minY;
    const vx = movers[at + VX];
    const vy = movers[at + VY];
    let from = movers[at + FROM];
    let to = movers[at + TO];
    const travel = (Math.abs(vx) + Math.abs(vy)) * to;
    const radius = (movers[at + RADIUS] + Extent.radius) * (1 + BLUR);
    const pad = radius + BLUR * (Math.abs(x) + Math.abs(y) + travel + Extent.speed * to);
    if (2 * travel > width + height) {
      Span.from = from;
      Span.to = to;
      clipSpan(x, vx, width, pad + Extent.speed * to);
      clipSpan(y, vy, height, pad + Extent.speed * to);
      if (Span.from > Span.to) continue;
      from = Span.from;
      to = Span.to;
    }
    const early = pad + Extent.speed * from;
    const late = pad + Extent.speed * to;
    const left = maxOf(0, minOf(x + vx * from - early, x + vx * to - late));
    const right = minOf(width, maxOf(x + vx * from + early, x + vx * to + late));
    const top = maxOf(0, minOf(y + vy * from - early, y + vy * to - late));
    const bottom = minOf(height, maxOf(y + vy * from + early, y + vy * to + late));
    if (left > right || top > bottom) continue;
    footprints[FOOTPRINT_SIZE * count + LEFT] = toInt(left * perLength);
    footprints[FOOTPRINT_SIZE * count + TOP] = toInt(top * perLength);
    footprints[FOOTPRINT_SIZE * count + RIGHT] = toInt(right * perLength);
    footprints[FOOTPRINT_SIZE * count + BOTTOM] = toInt(bottom * perLength);
    footprints[FOOTPRINT_SIZE * count + MOVER] = list[k];
    count++;
  }
  return count;
}

/** The same for the halos of the seekers that are listed. Their footprints follow the first `count`, which are counted too. */
export function traceHalos(list: I32, first: i32, last: i32, footprints: I32, count: i32): i32 {
  const width = Extent.maxX - Extent.minX;
  const height = Extent.maxY - Extent.minY;
  const reach = Extent.radius + Extent.speed * Seekers.lead + BLUR * (width + height);
  for (let k = first; k < last; k++) {
    const seeker = list[k] - Seekers.firstListed;
    const x = Seekers.records[SEEKER_SIZE * seeker + X] - Extent.minX;
    const y = Seekers.records[SEEKER_SIZE * seeker + Y] - Extent.minY;
    const pad = (Seekers.halos[seeker] + reach) * (1 + BLUR);
    if (x + pad < 0 || y + pad < 0 || x - pad > width || y - pad > height) continue;
    footprints[FOOTPRINT_SIZE * count + LEFT] = toInt(maxOf(0, x - pad) * Cells.perLength);
    footprints[FOOTPRINT_SIZE * count + TOP] = toInt(maxOf(0, y - pad) * Cells.perLength);
    footprints[FOOTPRINT_SIZE * count + RIGHT] = toInt(minOf(width, x + pad) * Cells.perLength);
    footprints[FOOTPRINT_SIZE * count + BOTTOM] = toInt(minOf(height, y + pad) * Cells.perLength);
    footprints[FOOTPRINT_SIZE * count + MOVER] = list[k];
    count++;
  }
  return count;
}
