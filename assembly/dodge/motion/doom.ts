import { lengthOf } from "../../geometry/segment.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { Movers } from "../../world/hazards/movers.ts";
import { FROM, MOVER_SIZE, RADIUS, TO, VX, VY, X, Y } from "../../world/records.ts";
import { Near } from "../near.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";
import { Chassis, VEHICLE } from "./chassis.ts";
import { LEG_SPEED, Legs } from "./legs.ts";

/** Bounds its acceleration until then. */
function accelerationBy(time: f64): f64 {
  const thrust = Chassis.push / Rules.step;
  const speed = minOf(Chassis.fastest, Math.abs(Legs.values[LEG_SPEED]) + thrust * time);
  return lengthOf(thrust, speed * Chassis.turnRate);
}

/**
 * Whether one straight shot is sure to touch the body, whatever it does. It can stray from its present line no faster
 * than it accelerates, so that holds if the shot covers all of that when it passes nearest.
 */
export function cannotEscape(): bool {
  if (!Chassis.brakes) return false;
  const movers = Movers.records;
  const runX = Chassis.kind === VEHICLE ? Legs.values[LEG_SPEED] * Chassis.headingX : Chassis.vx;
  const runY = Chassis.kind === VEHICLE ? Legs.values[LEG_SPEED] * Chassis.headingY : Chassis.vy;
  for (let k = 0; k < Near.count && Near.movers[k] < Movers.straightCount; k++) {
    const at = MOVER_SIZE * Near.movers[k];
    const x = movers[at + X] - Self.x;
    const y = movers[at + Y] - Self.y;
    const vx = runX - movers[at + VX];
    const vy = runY - movers[at + VY];
    // NaN for one that keeps pace, which `maxOf` passes over.
    const time = minOf(maxOf(movers[at + FROM], (x * vx + y * vy) / (vx * vx + vy * vy)), movers[at + TO]);
    const straying = 0.5 * accelerationBy(time + Rules.step) * time * (time + Rules.step);
    if (lengthOf(x - vx * time, y - vy * time) + straying < movers[at + RADIUS] + Self.radius) return true;
  }
  return false;
}
