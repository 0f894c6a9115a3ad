import { BLUR } from "../../geometry/tolerances.ts";
import { add, clamp, div, dot, mul, splat, sub } from "../../primitives/f64x2.simd.ts";
import type { I32 } from "../../primitives/memory.ts";
import { HazardLeg } from "../../world/hazards/leg.ts";
import { NEAR_FROM, NEAR_TO, NEAR_VX, NEAR_VY, NEAR_X, NEAR_Y, Near, PAIR_SIZE, TOUCH } from "../near.ts";
import { Self } from "../state.ts";

export function listSuspects(into: I32): i32 {
  const near = Near.pairs;
  const end = Near.count;
  if (end === 0) return 0;
  const startX = splat(HazardLeg.x - Self.x - HazardLeg.vx * HazardLeg.from);
  const startY = splat(HazardLeg.y - Self.y - HazardLeg.vy * HazardLeg.from);
  const extra = splat(HazardLeg.radius - Self.radius);
  const runX = splat(HazardLeg.vx);
  const runY = splat(HazardLeg.vy);
  const runFrom = splat(HazardLeg.from);
  const runTo = splat(HazardLeg.to);
  let count = 0;
  let k = 0;
  do {
    const at = (PAIR_SIZE / 2) * k;
    const x = sub(near.vector(at, NEAR_X), startX);
    const y = sub(near.vector(at, NEAR_Y), startY);
    const vx = sub(runX, near.vector(at, NEAR_VX));
    const vy = sub(runY, near.vector(at, NEAR_VY));
    const from = f64x2.pmax(near.vector(at, NEAR_FROM), runFrom);
    const to = f64x2.pmin(near.vector(at, NEAR_TO), runTo);
    const time = clamp(div(dot(x, y, vx, vy), dot(vx, vy, vx, vy)), from, to);
    const apartX = sub(x, mul(vx, time));
    const apartY = sub(y, mul(vy, time));
    const reach = add(add(near.vector(at, TOUCH), extra), mul(splat(BLUR), add(f64x2.abs(x), f64x2.abs(y))));
    const close = f64x2.le(dot(apartX, apartY, apartX, apartY), mul(reach, reach));
    const bits = i64x2.bitmask(v128.and(close, f64x2.le(from, to)));
    into[count] = k;
    count += bits & 1;
    into[count] = k + 1;
    count += (bits >> 1) & i32(k + 1 < end);
    k += 2;
  } while (k < end);
  return count;
}
