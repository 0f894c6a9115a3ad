import { LAST_PLACES } from "../../assembly/geometry/tolerances.ts";
import { minOf } from "../../assembly/primitives/math.ts";
import { cross, dot, lengthOf, minus, plus, type Vector, ZERO } from "../math/vector.ts";
import { readComponent, readPosition, readVelocity } from "../runtime/input/body.ts";
import { checkNumber, checkOptions, NOT_NEGATIVE } from "../runtime/input/values.ts";
import { AIM_OPTIONS, type Flight, readDrift } from "./flight.ts";
import { type Course, Pursuit } from "./pursuit.ts";
import { rootsOf } from "./roots.ts";
import type { AimOptions, Gun, Quarry, Shot } from "./types.ts";

/** Seconds. Squares of distances stay finite until then. */
const LONGEST_FLIGHT = 1e50;

function courseAfter({ position, velocity, acceleration }: Course, time: number): Course {
  const later = plus(position, plus(velocity, acceleration, time / 2), time);
  return { position: later, velocity: plus(velocity, acceleration, time), acceleration };
}

function readCourse(target: Quarry): Course {
  return {
    position: readPosition("target", target),
    velocity: readVelocity("target", target),
    acceleration: [
      readComponent("target", "ax", target.ax, 0),
      readComponent("target", "ay", target.ay, 0),
      readComponent("target", "az", target.az, 0),
    ],
  };
}

/** The roots of |offset + velocity t| = speed t. The forms used do not divide by zero at equal speeds. */
function straightMeetings(offset: Vector, velocity: Vector, speed: number): number[] {
  const distance2 = dot(offset, offset);
  if (distance2 === 0) return [0];
  const speed2 = speed * speed;
  const miss = cross(offset, velocity);
  const slack = speed2 * distance2 - dot(miss, miss);
  if (slack < -2 * LAST_PLACES * speed2 * distance2) return [];
  const root = Math.sqrt(Math.max(slack, 0));
  const closing = -dot(offset, velocity);
  // A difference of speeds that is mere rounding would put a meeting ages away.
  const excess = dot(velocity, velocity) - speed2;
  const tie = LAST_PLACES * speed2;
  if (closing <= LAST_PLACES * speed * Math.sqrt(distance2)) return excess < -tie ? [(closing - root) / excess] : [];
  const first = distance2 / (closing + root);
  return excess > tie && root > 0 ? [first, (closing + root) / excess] : [first];
}

/** The first of `directions` that has a length, as a velocity of `speed`. */
function along(speed: number, ...directions: Vector[]): Vector {
  const direction = directions.find((each) => lengthOf(each) > 0) ?? [1, 0, 0];
  return plus(ZERO, direction, speed / lengthOf(direction));
}

/** Every shot that meets the target, earliest first. `drift` is the flight of one with no muzzle velocity. */
export function shotsAt(drift: Flight, shooter: Gun, target: Quarry): Shot[] {
  const speed = checkNumber("shooter.shotSpeed", shooter.shotSpeed, NOT_NEGATIVE);
  const course = courseAfter(readCourse(target), drift.delay);
  const pursuit = new Pursuit(drift, course, speed, 0);
  const relative = minus(course.velocity, drift.velocity);
  const straight = drift.drag === 0 && lengthOf(minus(course.acceleration, drift.gravity)) === 0;
  const times = straight
    ? straightMeetings(minus(course.position, drift.origin), relative, speed).filter((time) => time <= LONGEST_FLIGHT)
    : rootsOf(pursuit, 0, minOf(LONGEST_FLIGHT, pursuit.lastChance()));
  return times.map((time) => {
    // Any shot meets a target that is at the muzzle; this one follows it.
    const [vx, vy, vz] = along(speed, pursuit.offsetAt(time), relative);
    const [x, y, z] = courseAfter(course, time).position;
    return { vx, vy, vz, x, y, z, time: drift.delay + time };
  });
}

/**
 * The shot at `shotSpeed` that meets the target's centre, or null if none can. Lead and drop are solved together, in
 * 2D or 3D, and the result has the same bits on every engine.
 *
 * @example
 * aim({ x: 0, y: 0, shotSpeed: 30 }, { x: 40, y: 0, vx: 5 }, { gravity: { y: -10 }, arc: "high" });
 */
export function aim(shooter: Gun, target: Quarry, options?: AimOptions): Shot | null {
  const given = checkOptions("options", options, AIM_OPTIONS);
  const shots = shotsAt(readDrift(shooter, given), shooter, target);
  return (given.arc === "high" ? shots[1] : undefined) ?? shots[0] ?? null;
}
