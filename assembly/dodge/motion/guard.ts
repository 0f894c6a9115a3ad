// Keeps a plan out of walls and the bounds. A step is taken only if braking straight afterwards would stop short of
// them, so braking is always a step that may be taken.
import { brakingSteps } from "../../geometry/motion.ts";
import { lengthOf } from "../../geometry/segment.ts";
import { minInt, minOf } from "../../primitives/math.ts";
import { Blocker, measureRun } from "../obstacles.ts";
import { lookAhead, Rules } from "../rules.ts";
import { Self, setTrial, Trial } from "../state.ts";
import { Chassis, reaction, VEHICLE } from "./chassis.ts";
import { isInClearing } from "./clearing.ts";
import { Verdict } from "./judge.ts";
import {
  END_X,
  END_Y,
  endTime,
  LEG_HEADING_X,
  LEG_HEADING_Y,
  LEG_SIZE,
  LEG_SPEED,
  LEG_VX,
  LEG_VY,
  Legs,
} from "./legs.ts";
import { Pad } from "./pad.ts";
import { aimAt, Helm, steer, stepVehicle } from "./steer.ts";

/** A slide at less than this share of top speed has no direction to trust. */
const LEAST_SLIDE: f64 = 1e-6;

/** Register. */
export class Guard {
  /** The aim, before walls bent it. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  /** Where the first leg lies that an obstacle has changed; past them all if none. */
  static firstBent: i32 = 0;
  /** Whether a pad's first step could not head for its pair. */
  static refused: bool = false;
}

/** For how many steps, up to `steps`, the velocity of the leg at `at` can be held. If fewer, the `Blocker` is why. */
function freeSteps(at: i32, steps: f64): f64 {
  const legs = Legs.values;
  const x = legs[at - LEG_SIZE + END_X];
  const y = legs[at - LEG_SIZE + END_Y];
  const vx = legs[at + LEG_VX];
  const vy = legs[at + LEG_VY];
  const speed = lengthOf(vx, vy);
  if (speed === 0) return steps;
  const braking: f64 = Chassis.brakes ? brakingSteps(speed, Chassis.push) : 0;
  const time = (steps + braking) * Rules.step;
  if (isInClearing(x, y) && isInClearing(x + vx * time, y + vy * time)) return steps;
  Self.x = x;
  Self.y = y;
  lookAhead(time);
  setTrial(vx, vy, time);
  measureRun();
  Self.x = legs[END_X];
  Self.y = legs[END_Y];
  return Trial.limit === time ? steps : minOf(Math.floor(Trial.limit / Rules.step - braking), steps - 1);
}

/** Bends the aim along the `Blocker`, for the rest of the plan, and tries the step again. */
function slides(at: i32): bool {
  const into = Guard.x * Blocker.normalX + Guard.y * Blocker.normalY;
  if (into >= 0) return false;
  const along = Guard.y * Blocker.normalX - Guard.x * Blocker.normalY;
  const speed: f64 = Math.abs(along) > LEAST_SLIDE * Chassis.maxSpeed ? along : 0;
  const x = -speed * Blocker.normalY;
  const y = speed * Blocker.normalX;
  // That step has just been tried.
  if (x === Helm.x && y === Helm.y) return false;
  aimAt(x, y);
  steer(at);
  return freeSteps(at, 1) > 0;
}

/** Makes the leg at `at` a step of braking, and says whether the body was at rest already. */
function brake(at: i32): bool {
  const x = Helm.x;
  const y = Helm.y;
  aimAt(0, 0);
  steer(at);
  // A pad cannot feather its way up to a wall.
  if (Pad.count === 0) aimAt(x, y);
  else if (at === LEG_SIZE && (x !== 0 || y !== 0)) Guard.refused = true;
  return Legs.values[at - LEG_SIZE + LEG_VX] === 0 && Legs.values[at - LEG_SIZE + LEG_VY] === 0;
}

/**
 * A body that cannot brake is the game's to stop, so its plans are ranked as if it lost its speed into the `Blocker`. The
 * crash is a flaw only if there will be no time to turn away later.
 */
function crash(at: i32): f64 {
  const legs = Legs.values;
  const time = endTime(at - LEG_SIZE);
  if (time <= reaction()) Verdict.crash = minOf(Verdict.crash, time);
  const along = legs[at + LEG_VY] * Blocker.normalX - legs[at + LEG_VX] * Blocker.normalY;
  legs[at + LEG_VX] = -along * Blocker.normalY;
  legs[at + LEG_VY] = along * Blocker.normalX;
  if (freeSteps(at, 1) === 0) legs[at + LEG_VX] = legs[at + LEG_VY] = 0;
  legs[at + LEG_SPEED] = legs[at + LEG_VX] * legs[at + LEG_HEADING_X] + legs[at + LEG_VY] * legs[at + LEG_HEADING_Y];
  return 1;
}

/** Amends the leg at `at`, which is to last `steps` of the `remaining`, and gives how many it may. */
export function guard(at: i32, steps: f64, remaining: f64): f64 {
  const free = freeSteps(at, steps);
  if (free > 0) return free;
  Guard.firstBent = minInt(Guard.firstBent, at);
  if (!Chassis.brakes) return crash(at);
  // The second slide is along the other wall of a corner.
  for (let round = 0; round < 2 && Pad.count === 0; round++) if (slides(at)) return 1;
  if (Chassis.kind === VEHICLE && stepVehicle(at, true) && freeSteps(at, 1) > 0) return 1;
  return brake(at) ? remaining : 1;
}
