import type { F64 } from "../../assembly/primitives/memory.ts";
import { Footing, findFooting, findFreePlace } from "../../assembly/world/walls/footing.ts";
import { walkRay } from "../../assembly/world/walls/grid/walk-ray.ts";
import { STOPS_ALL } from "../../assembly/world/walls/kinds.ts";
import { meetDisc, siftItems } from "../../assembly/world/walls/meet-disc.ts";
import { aimProbe, shapeProbe } from "../../assembly/world/walls/query.ts";
import { Hit, Probe, Walls } from "../../assembly/world/walls/state.ts";

export { faultyField } from "../../assembly/primitives/table.ts";
export { castRays } from "../../assembly/rays/cast-all.ts";
export { useWorld } from "../../assembly/world/bind.ts";
export { insideSolid } from "../../assembly/world/walls/solids.ts";
export { timesToWalls } from "../../assembly/world/walls/wave.ts";

/** Walks the first layer, and writes the time and the wall. */
export function walk(x: f64, y: f64, dx: f64, dy: f64, limit: f64, into: F64): void {
  aimProbe(x, y, dx, dy, limit, STOPS_ALL);
  shapeProbe(0);
  Hit.wall = -1;
  walkRay(0);
  into[0] = Probe.limit;
  into[1] = Hit.wall;
}

/** Writes when a disc meets the wall of one item, or Infinity. Returns whether sifting keeps that item. */
export function meet(x: f64, y: f64, dx: f64, dy: f64, limit: f64, radius: f64, item: i32, into: F64): i32 {
  aimProbe(x, y, dx, dy, limit, STOPS_ALL);
  shapeProbe(radius);
  Probe.speed = Math.sqrt(dx * dx + dy * dy);
  Hit.wall = -1;
  const kept = siftItems(item, item + 1);
  if (Walls.items[item] >= 0) meetDisc(Walls.items[item]);
  into[0] = Hit.wall < 0 ? Infinity : Probe.limit;
  return kept;
}

/** Writes the place that is found, or NaN. */
export function stand(x: f64, y: f64, radius: f64, walks: bool, discs: F64, discCount: i32, into: F64): void {
  const found = walks
    ? findFooting(x, y, radius, 0, discs, discCount)
    : findFreePlace(x, y, radius, 0, discs, discCount);
  into[0] = found ? Footing.x : NaN;
  into[1] = found ? Footing.y : NaN;
}
