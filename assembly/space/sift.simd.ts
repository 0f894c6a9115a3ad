import { BLUR } from "../geometry/tolerances.ts";
import { add, clamp, div, dot, mul, splat, sub } from "../primitives/f64x2.simd.ts";
import type { F64, I32 } from "../primitives/memory.ts";
import { BEGINS, BLOCK_SIZE, Cone, ENDS, PLACE, TOUCH, VELOCITY } from "./state.ts";

// @inline
function squaresOf(x: v128, y: v128, z: v128): v128 {
  return add(dot(x, y, x, y), mul(z, z));
}

export function siftSpheres(spheres: F64, count: i32, into: I32): i32 {
  if (count === 0) return 0;
  const coneX = splat(Cone.x);
  const coneY = splat(Cone.y);
  const coneZ = splat(Cone.z);
  const coneVx = splat(Cone.vx);
  const coneVy = splat(Cone.vy);
  const coneVz = splat(Cone.vz);
  const coneFrom = splat(Cone.from);
  const coneTo = splat(Cone.to);
  const radius = splat(Cone.radius);
  const growth = splat(Cone.growth);
  let found = 0;
  let k = 0;
  do {
    const at = (BLOCK_SIZE / 2) * k;
    const x = sub(spheres.vector(at, PLACE), coneX);
    const y = sub(spheres.vector(at, PLACE + 2), coneY);
    const z = sub(spheres.vector(at, PLACE + 4), coneZ);
    const vx = sub(spheres.vector(at, VELOCITY), coneVx);
    const vy = sub(spheres.vector(at, VELOCITY + 2), coneVy);
    const vz = sub(spheres.vector(at, VELOCITY + 4), coneVz);
    const from = f64x2.pmax(spheres.vector(at, BEGINS), coneFrom);
    const to = f64x2.pmin(spheres.vector(at, ENDS), coneTo);
    const size = add(add(f64x2.abs(x), f64x2.abs(y)), f64x2.abs(z));
    const touch = add(add(spheres.vector(at, TOUCH), radius), mul(splat(BLUR), size));
    const faster = sub(squaresOf(vx, vy, vz), mul(growth, growth));
    const deepest = clamp(div(sub(mul(touch, growth), add(dot(x, y, vx, vy), mul(z, vz))), faster), from, to);
    const time = v128.bitselect(deepest, to, f64x2.gt(faster, splat(0)));
    const reach = add(touch, mul(growth, time));
    const apart = squaresOf(add(x, mul(vx, time)), add(y, mul(vy, time)), add(z, mul(vz, time)));
    const bits = i64x2.bitmask(v128.and(f64x2.le(apart, mul(reach, reach)), f64x2.le(from, to)));
    into[found] = k;
    found += bits & 1;
    into[found] = k + 1;
    found += (bits >> 1) & i32(k + 1 < count);
    k += 2;
  } while (k < count);
  return found;
}
