import { maxOf, minOf } from "../primitives/math.ts";
import { allocF64, type F64 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { Court } from "./court.ts";
import { sweepGaps } from "./gaps.ts";
import { BestPlace } from "./maximin.ts";
import { arrivalAt, hitTowards, LaneRunner, reachLeft, reachRight, survivalAt } from "./runner.ts";

/** The gap with the best offer that the run does not rule out, or -1. The offer is left in `BestPlace.place`. */
function bestGap(froms: F64, tos: F64, gaps: i32): i32 {
  let best = -1;
  let bestScore: f64 = -Infinity;
  for (let gap = 0; gap < gaps; gap++) {
    const width = tos[gap] - froms[gap];
    const place = minOf(reachRight(LaneRunner.x), maxOf(reachLeft(LaneRunner.x), 0.5 * (froms[gap] + tos[gap])));
    if (width < 2 * Court.radius || place <= froms[gap] || place >= tos[gap]) continue;
    const arrival = arrivalAt(place);
    const score = width - Court.travelCost * arrival;
    if (hitTowards(place) <= arrival || score < bestScore) continue;
    if (score === bestScore && arrival >= arrivalAt(BestPlace.place)) continue;
    best = gap;
    bestScore = score;
    BestPlace.place = place;
  }
  return best;
}

/** Leaves in `BestPlace` the best place that a safe gap offers the runner, if it reaches any untouched. */
export function findOffer(threats: Table): bool {
  const froms = allocF64(threats.count + 1);
  const tos = allocF64(threats.count + 1);
  const gaps = sweepGaps(threats, reachLeft(LaneRunner.x), reachRight(LaneRunner.x), froms, tos);
  for (let gap = bestGap(froms, tos, gaps); gap >= 0; gap = bestGap(froms, tos, gaps)) {
    BestPlace.survival = survivalAt(BestPlace.place, LaneRunner.times);
    if (BestPlace.survival === Infinity) return true;
    // The offer is within a rounding of a shadow's edge. Contact has the last word, so the gap is shut.
    tos[gap] = froms[gap];
  }
  return false;
}
