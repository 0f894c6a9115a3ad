import { plus, type Vector, ZERO } from "../math/vector.ts";
import { readComponent, readPosition, readVelocity } from "../runtime/input/body.ts";
import { checkFlag, checkNumber, checkObject, checkOptions, describe, NOT_NEGATIVE } from "../runtime/input/values.ts";
import type { Body } from "../runtime/types.ts";
import { progressAt } from "./drag.ts";
import type { AimOptions, Launch } from "./types.ts";

/** A path under gravity and linear drag. Its own time counts from the launch, which is `delay` seconds from now. */
export interface Flight {
  readonly origin: Vector;
  readonly velocity: Vector;
  readonly gravity: Vector;
  readonly drag: number;
  readonly delay: number;
}

export const AIM_OPTIONS = ["gravity", "arc", "drag", "inheritVelocity", "delay"] as const;
const AXES = ["x", "y", "z"] as const;

function readGravity(gravity: AimOptions["gravity"]): Vector {
  if (gravity === undefined) return ZERO;
  const name = "options.gravity";
  checkObject(name, gravity);
  const { x, y, z } = gravity;
  // An engine's own vector has other fields too, so they are a mistake only where it has none of these.
  if (x === undefined && y === undefined && z === undefined) checkOptions(name, gravity, AXES);
  return [readComponent(name, "x", x, 0), readComponent(name, "y", y, 0), readComponent(name, "z", z, 0)];
}

/** The flight of a shot that leaves `shooter` with no muzzle velocity. */
export function readDrift(shooter: Body, options: AimOptions): Flight {
  const position = readPosition("shooter", shooter);
  const own = readVelocity("shooter", shooter);
  const delay = checkNumber("options.delay", options.delay, NOT_NEGATIVE, 0);
  if (options.arc !== undefined && options.arc !== "low" && options.arc !== "high") {
    throw new RangeError(`options.arc must be "low" or "high", not ${describe(options.arc)}`);
  }
  return {
    origin: plus(position, own, delay),
    velocity: checkFlag("options.inheritVelocity", options.inheritVelocity) ? own : ZERO,
    gravity: readGravity(options.gravity),
    drag: checkNumber("options.drag", options.drag, NOT_NEGATIVE, 0),
    delay,
  };
}

/** The flight of `shot`, and the seconds that it lasts. */
export function readFlight(drift: Flight, shot: Launch): { flight: Flight; duration: number } {
  checkObject("shot", shot);
  const muzzle: Vector = [
    readComponent("shot", "vx", shot.vx),
    readComponent("shot", "vy", shot.vy),
    readComponent("shot", "vz", shot.vz, 0),
  ];
  const wording = `from the delay, ${drift.delay}, to 1e50`;
  const time = checkNumber("shot.time", shot.time, { ...NOT_NEGATIVE, least: drift.delay, wording });
  return { flight: { ...drift, velocity: plus(drift.velocity, muzzle, 1) }, duration: time - drift.delay };
}

export function positionAt({ origin, velocity, gravity, drag }: Flight, time: number): Vector {
  const { coast, fall } = progressAt(drag, time);
  return plus(origin, plus(plus(ZERO, velocity, coast), gravity, fall), 1);
}
