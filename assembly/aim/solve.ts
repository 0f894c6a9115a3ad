// One gun against one target. Both come as flights, as they are now, and are moved on to the launch in place.

import { progressAt } from "../geometry/drag.ts";
import { DRAG, GRAVITY, lengthOf3, ORIGIN, VELOCITY } from "../geometry/flight.ts";
import { firstMeeting, LONGEST_FLIGHT, secondMeeting, speedAlongSight } from "../geometry/lead.ts";
import { LOB, lastChance, offsetAlong, Pursuit, pursue } from "../geometry/pursuit.ts";
import { findRoots } from "../geometry/roots.ts";
import { minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import { plainFirstMeeting } from "./lob.ts";
import {
  OPTION_DELAY,
  OPTION_DRAG,
  OPTION_GRAVITY,
  OPTION_HIGH_ARC,
  OPTION_INHERIT_VELOCITY,
  OPTION_WIND,
  SHOT_MEETING,
  SHOT_MUZZLE,
  SHOT_TIME,
} from "./slots.ts";

/** Turns a gun's place and velocity into its drift: the flight of a shot that leaves it with no muzzle velocity. */
// @inline
export function makeDrift(options: F64, gun: F64): void {
  for (let axis = 0; axis < 3; axis++) {
    gun[ORIGIN + axis] += gun[VELOCITY + axis] * options[OPTION_DELAY];
    if (options[OPTION_INHERIT_VELOCITY] === 0) gun[VELOCITY + axis] = 0;
    // Drag on the velocity through the air is drag on the velocity, and a steady pull downwind.
    gun[GRAVITY + axis] = options[OPTION_GRAVITY + axis] + options[OPTION_DRAG] * options[OPTION_WIND + axis];
  }
  gun[DRAG] = options[OPTION_DRAG];
}

/** Where a target is along an axis after `time`. */
// @inline
export function targetAlong(course: F64, axis: i32, time: f64): f64 {
  return course[ORIGIN + axis] + (course[VELOCITY + axis] + course[GRAVITY + axis] * (0.5 * time)) * time;
}

function listStraightMeetings(times: F64): i32 {
  const x = Pursuit.x;
  const y = Pursuit.y;
  const z = Pursuit.z;
  const vx = Pursuit.vx;
  const vy = Pursuit.vy;
  const vz = Pursuit.vz;
  const acrossX = y * vz - z * vy;
  const acrossY = z * vx - x * vz;
  const acrossZ = x * vy - y * vx;
  const distance2 = x * x + y * y + z * z;
  const receding = x * vx + y * vy + z * vz;
  const speed2 = Pursuit.speed * Pursuit.speed;
  const targetSpeed2 = vx * vx + vy * vy + vz * vz;
  const along = speedAlongSight(distance2, acrossX * acrossX + acrossY * acrossY + acrossZ * acrossZ, speed2);
  times[0] = firstMeeting(distance2, receding, along, speed2, targetSpeed2);
  times[1] = secondMeeting(receding, along, speed2, targetSpeed2);
  return times[0] > LONGEST_FLIGHT ? 0 : times[1] > LONGEST_FLIGHT ? 1 : 2;
}

/** Lists in `times`, of `ROOTS_SIZE`, the first `most` or more times of flight that meet the target. Returns how many. */
// @inline
export function listMeetings(options: F64, gun: F64, course: F64, speed: f64, most: i32, times: F64): i32 {
  makeDrift(options, gun);
  const delay = options[OPTION_DELAY];
  for (let axis = 0; axis < 3 && delay > 0; axis++) {
    course[ORIGIN + axis] = targetAlong(course, axis, delay);
    course[VELOCITY + axis] += course[GRAVITY + axis] * delay;
  }
  pursue(gun, course, speed, 0);
  const pull2 = Pursuit.ax * Pursuit.ax + Pursuit.ay * Pursuit.ay + Pursuit.az * Pursuit.az;
  if (Pursuit.top === LOB && pull2 === 0) return listStraightMeetings(times);
  const first = Pursuit.top === LOB ? plainFirstMeeting() : -1;
  const isPlain = first > 0 && first <= LONGEST_FLIGHT;
  const count = isPlain && most === 1 ? 1 : findRoots(0, minOf(LONGEST_FLIGHT, lastChance()), most, times);
  // So that it has the same bits however many are asked for.
  if (isPlain) times[0] = first;
  return count;
}

/** Writes the shot that meets the target of the `Pursuit` after `time` in flight. */
// @inline
export function describeShot(options: F64, time: f64, shot: F64): void {
  progressAt(Pursuit.drift[DRAG], time);
  let x = offsetAlong(0, time);
  let y = offsetAlong(1, time);
  let z = offsetAlong(2, time);
  if (x * x + y * y + z * z === 0) {
    // Any shot meets a target that is at the muzzle; this one follows it.
    const moves = lengthOf3(Pursuit.vx, Pursuit.vy, Pursuit.vz) > 0;
    x = moves ? Pursuit.vx : 1;
    y = moves ? Pursuit.vy : 0;
    z = moves ? Pursuit.vz : 0;
  }
  const scale = Pursuit.speed / lengthOf3(x, y, z);
  // Adding 0 turns -0 into 0.
  shot[SHOT_MUZZLE] = x * scale + 0;
  shot[SHOT_MUZZLE + 1] = y * scale + 0;
  shot[SHOT_MUZZLE + 2] = z * scale + 0;
  for (let axis = 0; axis < 3; axis++) shot[SHOT_MEETING + axis] = targetAlong(Pursuit.course, axis, time);
  shot[SHOT_TIME] = options[OPTION_DELAY] + time;
}

/** Writes the shot on the arc that the options ask for. False if there is none. */
export function solveShot(options: F64, gun: F64, course: F64, speed: f64, times: F64, shot: F64): bool {
  const high = options[OPTION_HIGH_ARC] > 0;
  const count = listMeetings(options, gun, course, speed, high ? 2 : 1, times);
  if (count > 0) describeShot(options, times[high && count > 1 ? 1 : 0], shot);
  return count > 0;
}
