// The steps of steer.ts, many at once, while they are all alike, and as if there were no obstacles. A burst adds whole legs
// after the one at `at`, up to that at `last`, and gives where its last lies. It leaves the step that reaches the aim.
import { lengthOf } from "../../geometry/segment.ts";
import { Rules } from "../rules.ts";
import { Chassis, VEHICLE, WALKER } from "./chassis.ts";
import { endLeg, LEG_HEADING_X, LEG_HEADING_Y, LEG_SIZE, LEG_SPEED, LEG_VX, LEG_VY, Legs } from "./legs.ts";
import { cornering, gearFor, Helm, halfTangent, throttle } from "./steer.ts";

// @inline
function addStep(at: i32, vx: f64, vy: f64): void {
  Legs.values[at + LEG_VX] = vx;
  Legs.values[at + LEG_VY] = vy;
  endLeg(at, 1);
}

// @inline
function burstWalker(at: i32, last: i32): i32 {
  const gapX = Legs.values[at + LEG_VX] - Helm.x;
  const gapY = Legs.values[at + LEG_VY] - Helm.y;
  const share = Chassis.push / lengthOf(gapX, gapY);
  for (let left = 1 - share; left > 0 && at < last; left -= share) {
    at += LEG_SIZE;
    addStep(at, Helm.x + gapX * left, Helm.y + gapY * left);
  }
  return at;
}

/** For one that turns at its full rate all the while, which a car does not, nor an aircraft that travels. */
// @inline
function burstVehicle(at: i32, last: i32): i32 {
  const legs = Legs.values;
  let x = legs[at + LEG_HEADING_X];
  let y = legs[at + LEG_HEADING_Y];
  let speed = legs[at + LEG_SPEED];
  const gear = gearFor(Helm.wayX * x + Helm.wayY * y);
  const wayX = gear * Helm.wayX;
  const wayY = gear * Helm.wayY;
  const tangent: f64 = Helm.pace > 0 ? halfTangent(Chassis.turnRate * Rules.step) : 0;
  const scale = 2 / (1 + tangent * tangent);
  const cos = scale - 1;
  const sin = x * wayY >= y * wayX ? scale * tangent : -scale * tangent;
  while (at < last) {
    const facing = x * wayX + y * wayY;
    const turns = facing < cos && tangent > 0;
    const next = throttle(speed, gear * Helm.pace * (Helm.travels ? cornering(facing) : 1));
    if (turns) {
      const turnedX = x * cos - y * sin;
      y = x * sin + y * cos;
      x = turnedX;
    } else if (next === speed) {
      break;
    } else if (tangent > 0) {
      x = wayX;
      y = wayY;
    }
    speed = next;
    at += LEG_SIZE;
    legs[at + LEG_HEADING_X] = x;
    legs[at + LEG_HEADING_Y] = y;
    legs[at + LEG_SPEED] = speed;
    addStep(at, speed * x, speed * y);
  }
  return at;
}

// @inline
export function burst(at: i32, last: i32): i32 {
  if (Chassis.kind === WALKER) return burstWalker(at, last);
  const isSteady = Chassis.kind === VEHICLE && Chassis.turnRadius === 0 && !(Helm.travels && Chassis.minSpeed > 0);
  return isSteady ? burstVehicle(at, last) : at;
}
