import { BLUR } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import type { I32 } from "../../primitives/memory.ts";
import { HazardLeg } from "../../world/hazards/leg.ts";
import { NEAR_FROM, NEAR_TO, NEAR_VX, NEAR_VY, NEAR_X, NEAR_Y, Near, nearAt, TOUCH } from "../near.ts";
import { Self } from "../state.ts";

/** Lists the near threats whose discs may touch the `HazardLeg`, and returns how many. `into` has room for one more. */
export function listSuspects(into: I32): i32 {
  const near = Near.pairs;
  const startX = HazardLeg.x - Self.x - HazardLeg.vx * HazardLeg.from;
  const startY = HazardLeg.y - Self.y - HazardLeg.vy * HazardLeg.from;
  const extra = HazardLeg.radius - Self.radius;
  let count = 0;
  for (let k = 0; k < Near.count; k++) {
    const at = nearAt(k);
    const x = near[at + NEAR_X] - startX;
    const y = near[at + NEAR_Y] - startY;
    const vx = HazardLeg.vx - near[at + NEAR_VX];
    const vy = HazardLeg.vy - near[at + NEAR_VY];
    const from = maxOf(near[at + NEAR_FROM], HazardLeg.from);
    const to = minOf(near[at + NEAR_TO], HazardLeg.to);
    const time = minOf(maxOf(from, (x * vx + y * vy) / (vx * vx + vy * vy)), to);
    const apartX = x - vx * time;
    const apartY = y - vy * time;
    const reach = near[at + TOUCH] + extra + BLUR * (Math.abs(x) + Math.abs(y));
    if (apartX * apartX + apartY * apartY <= reach * reach && from <= to) into[count++] = k;
  }
  return count;
}
