// Between the aiming functions' objects and the kernels' records, which lie in scratch.
import * as slot from "../../assembly/aim/slots.ts";
import { makeDrift } from "../../assembly/aim/solve.ts";
import { FLIGHT_SIZE, GRAVITY, ORIGIN, VELOCITY } from "../../assembly/geometry/flight.ts";
import { allocF64, mark, release } from "../../assembly/primitives/memory.ts";
import type { Vector } from "../math/vector.ts";
import { readComponent, readPosition, readVelocity } from "../runtime/input/body.ts";
import {
  checkFlag,
  checkNumber,
  checkObject,
  checkOptions,
  checkWhole,
  describe,
  NOT_NEGATIVE,
} from "../runtime/input/values.ts";
import type { BackendOption, Body } from "../runtime/types.ts";
import type { AimOptions, CastArcOptions, Gun, Launch, Quarry, SampleArcOptions, Shot } from "./types.ts";

/** One object serves every aiming call, so each takes the options of all. */
const NAMES = [
  "gravity",
  "wind",
  "arc",
  "drag",
  "inheritVelocity",
  "delay",
  "shotRadius",
  "segments",
  "backend",
] as const;
type EveryOption = CastArcOptions & SampleArcOptions & BackendOption;
const MOST_SEGMENTS = 1_000_000;
const AXES = ["x", "y", "z"] as const;

/** Single shots run the JS build of the kernels directly. This frees the scratch that `job` takes. */
export function withScratch<Result>(job: () => Result): Result {
  const top = mark();
  try {
    return job();
  } finally {
    release(top);
  }
}

function put(record: Float64Array, at: number, vector: Vector): void {
  for (let axis = 0; axis < 3; axis++) record[at + axis] = vector[axis];
}

function readVector(name: string, vector: AimOptions["gravity"]): Vector {
  if (vector === undefined) return [0, 0, 0];
  checkObject(name, vector);
  const { x, y, z } = vector;
  // An engine's own vector has other fields too, so they are a mistake only where it has none of these.
  if (x === undefined && y === undefined && z === undefined) checkOptions(name, vector, AXES);
  return [readComponent(name, "x", x, 0), readComponent(name, "y", y, 0), readComponent(name, "z", z, 0)];
}

export function readOptions(source: AimOptions | undefined): Float64Array {
  const given = checkOptions<EveryOption>("options", source, NAMES);
  if (given.segments !== undefined) checkWhole("options.segments", given.segments, 1, MOST_SEGMENTS);
  const { arc = "low" } = given;
  if (arc !== "low" && arc !== "high") {
    throw new RangeError(`options.arc must be "low" or "high", not ${describe(arc)}`);
  }
  const options = allocF64(slot.OPTIONS_SIZE);
  put(options, slot.OPTION_GRAVITY, readVector("options.gravity", given.gravity));
  put(options, slot.OPTION_WIND, readVector("options.wind", given.wind));
  options[slot.OPTION_DRAG] = checkNumber("options.drag", given.drag, NOT_NEGATIVE, 0);
  options[slot.OPTION_DELAY] = checkNumber("options.delay", given.delay, NOT_NEGATIVE, 0);
  options[slot.OPTION_INHERIT_VELOCITY] = checkFlag("options.inheritVelocity", given.inheritVelocity) ? 1 : 0;
  options[slot.OPTION_HIGH_ARC] = arc === "high" ? 1 : 0;
  options[slot.OPTION_SHOT_RADIUS] = checkNumber("options.shotRadius", given.shotRadius, NOT_NEGATIVE, 0);
  return options;
}

/** A flight with its place and velocity alone. */
export function readBody(name: string, body: Body): Float64Array {
  const flight = allocF64(FLIGHT_SIZE);
  put(flight, ORIGIN, readPosition(name, body));
  put(flight, VELOCITY, readVelocity(name, body));
  return flight;
}

export function readShotSpeed(shooter: Gun): number {
  return checkNumber("shooter.shotSpeed", shooter.shotSpeed, NOT_NEGATIVE);
}

export function readCourse(target: Quarry): Float64Array {
  const course = readBody("target", target);
  course[GRAVITY] = readComponent("target", "ax", target.ax, 0);
  course[GRAVITY + 1] = readComponent("target", "ay", target.ay, 0);
  course[GRAVITY + 2] = readComponent("target", "az", target.az, 0);
  return course;
}

/** The flight of `shot`, which begins `delay` seconds from now and lasts for `duration`. */
export function readFlight(
  options: Float64Array,
  shooter: Body,
  shot: Launch,
): { flight: Float64Array; delay: number; duration: number } {
  const flight = readBody("shooter", shooter);
  makeDrift(options, flight);
  checkObject("shot", shot);
  flight[VELOCITY] += readComponent("shot", "vx", shot.vx);
  flight[VELOCITY + 1] += readComponent("shot", "vy", shot.vy);
  flight[VELOCITY + 2] += readComponent("shot", "vz", shot.vz, 0);
  const delay = options[slot.OPTION_DELAY];
  const range = { ...NOT_NEGATIVE, least: delay, wording: `from the delay, ${delay}, to 1e50` };
  return { flight, delay, duration: checkNumber("shot.time", shot.time, range) - delay };
}

export function toShot(record: Float64Array): Shot {
  return {
    vx: record[slot.SHOT_MUZZLE],
    vy: record[slot.SHOT_MUZZLE + 1],
    vz: record[slot.SHOT_MUZZLE + 2],
    x: record[slot.SHOT_MEETING],
    y: record[slot.SHOT_MEETING + 1],
    z: record[slot.SHOT_MEETING + 2],
    time: record[slot.SHOT_TIME],
  };
}
