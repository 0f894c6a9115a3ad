// Rolls a plan out as legs of whole steps, within the bounds, and finds its first contact. The first record is the present.
import { brakingSteps, LEG_RUN, MOST_LEGS, SPARE_LEGS, shareLeft } from "../geometry/motion.ts";
import { squareOf, waitForSphere } from "../geometry/sphere.ts";
import { BLUR } from "../geometry/tolerances.ts";
import { maxOf, minOf, toFloat, toInt } from "../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../primitives/memory.ts";
import { siftSpheres } from "./sift.ts";
import {
  Airspace,
  BEGINS,
  Cone,
  copyVector,
  ENDS,
  Flyer,
  HELM,
  HIGH,
  LOW,
  PLACE,
  PRESENT,
  REST,
  ROOM,
  sphereAt,
  TOUCH,
  VELOCITY,
} from "./state.ts";

/** A leg is where it ends, its velocity, and after how many steps from now it ends. */
export const LEG_VELOCITY: i32 = 3;
const LEG_STEP: i32 = 6;
export const LEG_SIZE: i32 = 7;

export class Track {
  static legs: F64 = NO_F64;
  /** Where the last leg so far lies. */
  static last: i32 = 0;
  /** When it is first touched, by which near threat; and when it first comes within a margin. */
  static contact: f64 = NaN;
  static culprit: i32 = 0;
  static graze: f64 = NaN;
  /** The axis along which the bounds last cut a leg short. */
  static axis: i32 = 0;
}

export function reserveTrack(): void {
  Track.legs = allocF64(LEG_SIZE * (toInt(minOf(Airspace.steps, toFloat(MOST_LEGS))) + SPARE_LEGS));
}

// @inline
export function endTime(at: i32): f64 {
  return Track.legs[at + LEG_STEP] * Airspace.step;
}

// @inline
function endLeg(at: i32, steps: f64): void {
  const legs = Track.legs;
  const time = steps * Airspace.step;
  legs[at] = legs[at - LEG_SIZE] + legs[at + LEG_VELOCITY] * time;
  legs[at + 1] = legs[at - LEG_SIZE + 1] + legs[at + LEG_VELOCITY + 1] * time;
  legs[at + 2] = legs[at - LEG_SIZE + 2] + legs[at + LEG_VELOCITY + 2] * time;
  legs[at + LEG_STEP] = legs[at - LEG_SIZE + LEG_STEP] + steps;
}

/** Sets the velocity of the leg at `at` to a step towards the vector at `aim`. False if no later step would differ. */
// @inline
function steer(at: i32, aim: i32, push: f64): bool {
  const legs = Track.legs;
  const vectors = Flyer.vectors;
  const x = legs[at - LEG_SIZE + LEG_VELOCITY] - vectors[aim];
  const y = legs[at - LEG_SIZE + LEG_VELOCITY + 1] - vectors[aim + 1];
  const z = legs[at - LEG_SIZE + LEG_VELOCITY + 2] - vectors[aim + 2];
  const left = shareLeft(squareOf(x, y, z), push);
  legs[at + LEG_VELOCITY] = vectors[aim] + x * left;
  legs[at + LEG_VELOCITY + 1] = vectors[aim + 1] + y * left;
  legs[at + LEG_VELOCITY + 2] = vectors[aim + 2] + z * left;
  return left > 0 && left < 1;
}

/** For how many steps, up to `steps`, the velocity of the leg at `at` leaves it able to stop within the bounds. */
function freeSteps(at: i32, steps: f64): f64 {
  const legs = Track.legs;
  const speed = Math.sqrt(squareOf(legs[at + LEG_VELOCITY], legs[at + LEG_VELOCITY + 1], legs[at + LEG_VELOCITY + 2]));
  const braking = brakingSteps(speed, Flyer.push);
  for (let axis = 0; axis < 3 && speed > 0; axis++) {
    const stride = legs[at + LEG_VELOCITY + axis] * Airspace.step;
    if (stride === 0) continue;
    const gap = Flyer.vectors[(stride > 0 ? HIGH : LOW) + axis] - legs[at - LEG_SIZE + axis];
    const free = maxOf(0, Math.floor(gap / stride - braking));
    if (free >= steps) continue;
    steps = free;
    Track.axis = axis;
  }
  return steps;
}

/** Amends the leg at `at`, which is to last `steps` of the `remaining`, to slide or to brake; and gives how many it may. */
function guard(at: i32, steps: f64, remaining: f64): f64 {
  let free = freeSteps(at, steps);
  // The plan of one with no weight is a single run.
  if (free === 0 && Flyer.weightless && at > LEG_SIZE) {
    steer(at, REST, Flyer.push);
    return remaining;
  }
  while (free === 0 && Flyer.vectors[HELM + Track.axis] * Track.legs[at + LEG_VELOCITY + Track.axis] > 0) {
    Flyer.vectors[HELM + Track.axis] = 0;
    const steers = steer(at, HELM, Flyer.push);
    free = freeSteps(at, steers ? 1 : remaining);
  }
  if (free > 0) return free;
  steer(at, REST, Flyer.push);
  return 1;
}

/** Tests the legs after `from`, up to `to`, against one near threat. */
function meetLegs(from: i32, to: i32, k: i32): void {
  const legs = Track.legs;
  const near = Flyer.near;
  const sphere = sphereAt(k);
  for (let at = from; at < to; at += LEG_SIZE) {
    const start = maxOf(near[sphere + BEGINS], endTime(at));
    const end = minOf(minOf(near[sphere + ENDS], endTime(at + LEG_SIZE)), Track.contact);
    if (start > end) continue;
    const run = at + LEG_SIZE + LEG_VELOCITY;
    const late = start - endTime(at);
    const x = near[sphere + PLACE] + near[sphere + VELOCITY] * start - legs[at] - legs[run] * late;
    const y = near[sphere + PLACE + 2] + near[sphere + VELOCITY + 2] * start - legs[at + 1] - legs[run + 1] * late;
    const z = near[sphere + PLACE + 4] + near[sphere + VELOCITY + 4] * start - legs[at + 2] - legs[run + 2] * late;
    const vx = near[sphere + VELOCITY] - legs[run];
    const vy = near[sphere + VELOCITY + 2] - legs[run + 1];
    const vz = near[sphere + VELOCITY + 4] - legs[run + 2];
    const graze = start + waitForSphere(x, y, z, vx, vy, vz, near[sphere + ROOM]);
    if (graze > end) continue;
    Track.graze = minOf(Track.graze, graze);
    const contact = start + waitForSphere(x, y, z, vx, vy, vz, near[sphere + TOUCH]);
    if (contact > end || contact === Track.contact) continue;
    Track.contact = contact;
    Track.culprit = k;
  }
}

/** Tests a run of legs as its chord, widened to hold them all, and then leg by leg against what comes near that. */
function judgeLegs(from: i32, to: i32): void {
  const legs = Track.legs;
  if (from === to || Flyer.nearCount === 0 || Track.contact < Infinity) return;
  Cone.from = endTime(from);
  Cone.to = endTime(to);
  const perTime = 1 / (Cone.to - Cone.from);
  Cone.vx = (legs[to] - legs[from]) * perTime;
  Cone.vy = (legs[to + 1] - legs[from + 1]) * perTime;
  Cone.vz = (legs[to + 2] - legs[from + 2]) * perTime;
  Cone.x = legs[from] - Cone.vx * Cone.from;
  Cone.y = legs[from + 1] - Cone.vy * Cone.from;
  Cone.z = legs[from + 2] - Cone.vz * Cone.from;
  let sag2: f64 = 0;
  for (let at = from + LEG_SIZE; at < to; at += LEG_SIZE) {
    const x = legs[at] - Cone.x - Cone.vx * endTime(at);
    const y = legs[at + 1] - Cone.y - Cone.vy * endTime(at);
    sag2 = maxOf(sag2, squareOf(x, y, legs[at + 2] - Cone.z - Cone.vz * endTime(at)));
  }
  Cone.radius = Flyer.margin + Math.sqrt(sag2) + BLUR * Flyer.fastest * Cone.to;
  Cone.growth = 0;
  const count = siftSpheres(Flyer.near, Flyer.nearCount, Flyer.found);
  for (let k = 0; k < count; k++) meetLegs(from, to, Flyer.found[k]);
}

/** Takes back all but the first `steps` of the plan, which are untouched or else not to be judged again. */
function rewind(steps: f64): void {
  const legs = Track.legs;
  const keeps = steps > 0;
  if (!keeps || Track.contact > steps * Airspace.step) Track.contact = Infinity;
  if (!keeps || Track.graze > steps * Airspace.step) Track.graze = Infinity;
  if (keeps) {
    while (legs[Track.last - LEG_SIZE + LEG_STEP] >= steps) Track.last -= LEG_SIZE;
    endLeg(Track.last, steps - legs[Track.last - LEG_SIZE + LEG_STEP]);
    return;
  }
  Track.last = 0;
  legs.fill(0, 0, LEG_SIZE);
  for (let axis = 0; axis < 3; axis++) legs[LEG_VELOCITY + axis] = Flyer.vectors[PRESENT + axis];
}

/** Keeps the first `steps` of the plan, and then steers for the vector at `aim`: to its first contact, or if `whole` to the horizon. */
export function flyOut(steps: f64, aim: i32, whole: bool): void {
  const legs = Track.legs;
  rewind(steps);
  copyVector(aim, HELM);
  let at = Track.last;
  let judged = at;
  while (legs[at + LEG_STEP] < Airspace.steps && (Track.contact === Infinity || whole)) {
    const remaining = Airspace.steps - legs[at + LEG_STEP];
    at += LEG_SIZE;
    const steers = at <= LEG_SIZE * MOST_LEGS;
    let length: f64 = steer(at, HELM, steers ? Flyer.push : 0) ? 1 : remaining;
    if (Flyer.bounded && steers) length = guard(at, length, remaining);
    endLeg(at, length);
    if (length < remaining && at - judged < LEG_SIZE * LEG_RUN) continue;
    const bendEnd = length > 1 ? at - LEG_SIZE : at;
    judgeLegs(judged, bendEnd);
    judgeLegs(bendEnd, at);
    judged = at;
  }
  Track.last = at;
}
