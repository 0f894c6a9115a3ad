import { squareOf } from "../geometry/sphere.ts";
import { BLUR } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import type { F64, I32 } from "../primitives/memory.ts";
import { BEGINS, Cone, ENDS, PLACE, sphereAt, TOUCH, VELOCITY } from "./state.ts";

/** Lists which of so many `spheres` may touch the `Cone`, and returns how many do. `into` has room for one more. */
export function siftSpheres(spheres: F64, count: i32, into: I32): i32 {
  const growth = Cone.growth;
  let found = 0;
  for (let k = 0; k < count; k++) {
    const at = sphereAt(k);
    const x = spheres[at + PLACE] - Cone.x;
    const y = spheres[at + PLACE + 2] - Cone.y;
    const z = spheres[at + PLACE + 4] - Cone.z;
    const vx = spheres[at + VELOCITY] - Cone.vx;
    const vy = spheres[at + VELOCITY + 2] - Cone.vy;
    const vz = spheres[at + VELOCITY + 4] - Cone.vz;
    const from = maxOf(spheres[at + BEGINS], Cone.from);
    const to = minOf(spheres[at + ENDS], Cone.to);
    const touch = spheres[at + TOUCH] + Cone.radius + BLUR * (Math.abs(x) + Math.abs(y) + Math.abs(z));
    // One that is slower than the growth is deepest in at its end.
    const faster = squareOf(vx, vy, vz) - growth * growth;
    const time = faster > 0 ? minOf(maxOf(from, (touch * growth - (x * vx + y * vy + z * vz)) / faster), to) : to;
    const reach = touch + growth * time;
    if (squareOf(x + vx * time, y + vy * time, z + vz * time) <= reach * reach && from <= to) into[found++] = k;
  }
  return found;
}
