import { gatherNear } from "../../assembly/dodge/heading.ts";
import { listSuspects } from "../../assembly/dodge/motion/suspects.ts";
import { Near, reserveNear } from "../../assembly/dodge/near.ts";
import { Self } from "../../assembly/dodge/state.ts";
import type { F64, I32 } from "../../assembly/primitives/memory.ts";
import { siftSpheres } from "../../assembly/space/sift.ts";
import { Cone } from "../../assembly/space/state.ts";
import { setLeg, setLegRadius } from "../../assembly/world/hazards/leg.ts";
import { Movers } from "../../assembly/world/hazards/movers.ts";

/** A leg is its x, y and z at time 0, its velocity, its radius and growth, and its first and last time. */
export function suspectsOf(movers: F64, count: i32, leg: F64, into: I32): i32 {
  Self.x = Self.y = Self.radius = Self.margin = 0;
  Movers.records = movers;
  reserveNear(count);
  for (let k = 0; k < count; k++) Near.movers[k] = k;
  Near.count = count;
  gatherNear();
  setLeg(leg[0] + leg[3] * leg[8], leg[1] + leg[4] * leg[8], leg[3], leg[4], leg[8], leg[9]);
  setLegRadius(leg[6]);
  return listSuspects(into);
}

export function sift(spheres: F64, count: i32, leg: F64, into: I32): i32 {
  Cone.x = leg[0];
  Cone.y = leg[1];
  Cone.z = leg[2];
  Cone.vx = leg[3];
  Cone.vy = leg[4];
  Cone.vz = leg[5];
  Cone.radius = leg[6];
  Cone.growth = leg[7];
  Cone.from = leg[8];
  Cone.to = leg[9];
  return siftSpheres(spheres, count, into);
}
