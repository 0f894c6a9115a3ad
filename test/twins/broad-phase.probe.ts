import type { F64, I32 } from "../../assembly/primitives/memory.ts";
import { Cells } from "../../assembly/world/pairs/cells.ts";
import { Extent, useHalos, useSeekers } from "../../assembly/world/pairs/extent.ts";
import { measure } from "../../assembly/world/pairs/survey.ts";

export { faultyField } from "../../assembly/primitives/table.ts";
export { packThreats } from "../../assembly/world/hazards/pack.ts";
export { traceFootprints, traceHalos } from "../../assembly/world/pairs/survey.ts";
export { useHalos };

/** Sets the `Extent` to that of the seekers `order[0..count)`, and copies it out. */
export function survey(seekers: F64, order: I32, count: i32, horizon: f64, cell: f64, extent: F64): void {
  useSeekers(seekers, horizon, 0.25, 0);
  measure(order, 0, count);
  Cells.perLength = 1 / cell;
  extent[0] = Extent.minX;
  extent[1] = Extent.minY;
  extent[2] = Extent.maxX;
  extent[3] = Extent.maxY;
  extent[4] = Extent.radius;
  extent[5] = Extent.speed;
  extent[6] = Extent.meanReach;
}
