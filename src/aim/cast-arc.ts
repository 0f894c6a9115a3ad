import { flatten, solveClearShot } from "../../assembly/aim/clear.ts";
import { OPTION_SHOT_RADIUS, SHOT_SIZE } from "../../assembly/aim/slots.ts";
import { ArcEnd, followArc } from "../../assembly/aim/walk.ts";
import { progressAt } from "../../assembly/geometry/drag.ts";
import { DRAG, placeAlong } from "../../assembly/geometry/flight.ts";
import { allocF64 } from "../../assembly/primitives/memory.ts";
import { checkNumber, NOT_NEGATIVE } from "../runtime/input/values.ts";
import type { Body } from "../runtime/types.ts";
import { stateOf } from "../world/state.ts";
import { bindWorld, DIRECT } from "../world/walls/bind.ts";
import type { World } from "../world/world.ts";
import { readBody, readCourse, readFlight, readOptions, readShotSpeed, toShot, withScratch } from "./records.ts";
import type { ArcHit, CastArcOptions, Gun, Launch, Quarry, Shot } from "./types.ts";

/**
 * The first wall that a shot touches up to `shot.time`, or null. The arena is seen from the side: the arc's x and y
 * are the arena's, and z is left out. The curve itself is tested, not chords of it, and no shot passes between two
 * walls that share an end. A wall that the muzzle lies on, or that the shot touches at launch and flies away from,
 * stops it only when it comes back.
 *
 * @param options Those that the shot was aimed with.
 */
export function castArc(arena: World, shooter: Body, shot: Launch, options?: CastArcOptions): ArcHit | null {
  const state = stateOf(arena);
  return withScratch(() => {
    const settings = readOptions(options);
    const { flight, delay, duration } = readFlight(settings, shooter, shot);
    bindWorld(DIRECT, state.walls.arrays);
    flatten(flight);
    followArc(flight, settings[OPTION_SHOT_RADIUS], duration);
    if (ArcEnd.wall < 0) return null;
    progressAt(flight[DRAG], ArcEnd.time);
    return { time: delay + ArcEnd.time, wall: ArcEnd.wall, x: placeAlong(flight, 0), y: placeAlong(flight, 1) };
  });
}

/**
 * As {@link aim}, for a shot that no wall stops, or null if there is none. The arc asked for is tried first and then
 * the others, so a lob takes the high arc when the low one is blocked. A wall does not stop a shot that is already
 * touching the target, so the target may stand on the ground or be a point of it. Walls are met as in {@link castArc}.
 */
export function aimClear(arena: World, shooter: Gun, target: Quarry, options?: CastArcOptions): Shot | null {
  const state = stateOf(arena);
  return withScratch(() => {
    const settings = readOptions(options);
    const gun = readBody("shooter", shooter);
    const speed = readShotSpeed(shooter);
    const course = readCourse(target);
    const radius = checkNumber("target.radius", target.radius, NOT_NEGATIVE, 0);
    const shot = allocF64(SHOT_SIZE);
    bindWorld(DIRECT, state.walls.arrays);
    return solveClearShot(settings, gun, course, speed, radius, shot) ? toShot(shot) : null;
  });
}
