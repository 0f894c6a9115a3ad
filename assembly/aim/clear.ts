// Shots among walls, seen from the side: z is left out.

import { blurOfArc } from "../geometry/arc.ts";
import { progressAt } from "../geometry/drag.ts";
import { DRAG, FLIGHT_SIZE, GRAVITY, ORIGIN, placeAlong, VELOCITY } from "../geometry/flight.ts";
import { Pursuit, pursue } from "../geometry/pursuit.ts";
import { ROOTS_SIZE } from "../geometry/roots.ts";
import { leanOf, lengthOf, singleBlur } from "../geometry/segment.ts";
import { maxOf } from "../primitives/math.ts";
import { allocF64, type F64 } from "../primitives/memory.ts";
import { liesOnWall } from "../world/walls/touch.ts";
import { OPTION_HIGH_ARC, OPTION_SHOT_RADIUS, SHOT_MEETING, SHOT_MUZZLE } from "./slots.ts";
import { describeShot, listMeetings, targetAlong } from "./solve.ts";
import { ArcEnd, followArc } from "./walk.ts";

/** The share of a flight, at its end, in which a wall counts as met together with the target. */
const DEAD_HEAT: f64 = 1e-9;
/** The same for a short flight far from the origin: a shot that comes in at a slant meets a wall's blur early. */
const SLANT: f64 = 1000;

/** Leaves out a flight's z. */
export function flatten(flight: F64): void {
  for (let vector = ORIGIN; vector <= GRAVITY; vector += 3) flight[vector + 2] = 0;
}

/** Whether a shot flies for `time`, or until it touches the target of the `Pursuit`, before a wall stops it. */
function arrives(shot: F64, time: f64, radius: f64, targetRadius: f64): bool {
  const course = Pursuit.course;
  const flight = allocF64(FLIGHT_SIZE);
  for (let k = 0; k < FLIGHT_SIZE; k++) flight[k] = Pursuit.drift[k];
  for (let axis = 0; axis < 2; axis++) flight[VELOCITY + axis] += shot[SHOT_MUZZLE + axis];
  flatten(flight);
  followArc(flight, radius, time);
  if (time - ArcEnd.time <= DEAD_HEAT * time) return true;
  progressAt(flight[DRAG], ArcEnd.time);
  const x = targetAlong(course, 0, ArcEnd.time) - placeAlong(flight, 0);
  const y = targetAlong(course, 1, ArcEnd.time) - placeAlong(flight, 1);
  const meetingX = shot[SHOT_MEETING];
  const meetingY = shot[SHOT_MEETING + 1];
  // A point of a wall is hit with it, even if it is kept in f32. A disc that leans on the wall's far side is not.
  const single = liesOnWall(ArcEnd.wall, meetingX, meetingY) ? singleBlur(meetingX) + singleBlur(meetingY) : 0;
  const blur = SLANT * (blurOfArc(flight, lengthOf(meetingX, meetingY), 0) + single);
  const firm = targetRadius - leanOf(course[ORIGIN], course[ORIGIN + 1], targetRadius);
  return lengthOf(x, y) <= radius + maxOf(firm, blur);
}

/** As `solveShot`, for the first arc that no wall stops: the one asked for, then the later ones, then the earliest. */
export function solveClearShot(options: F64, gun: F64, course: F64, speed: f64, targetRadius: f64, shot: F64): bool {
  const radius = options[OPTION_SHOT_RADIUS];
  const times = allocF64(ROOTS_SIZE);
  const count = listMeetings(options, gun, course, speed, ROOTS_SIZE, times);
  for (let k = 0; k < count; k++) {
    const time = times[options[OPTION_HIGH_ARC] > 0 ? (k + 1) % count : k];
    // Meeting walls is a pursuit too, so this one is taken up afresh.
    pursue(gun, course, speed, 0);
    describeShot(options, time, shot);
    if (arrives(shot, time, radius, targetRadius)) return true;
  }
  return false;
}
