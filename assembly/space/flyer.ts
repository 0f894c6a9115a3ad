// One sphere, from its row to its move.
import { canBrake, pushOf, speedBound } from "../geometry/motion.ts";
import { squareOf } from "../geometry/sphere.ts";
import { BLUR, KEPT_CLEARANCE, VANISHING } from "../geometry/tolerances.ts";
import type { Batch } from "../primitives/batch.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import {
  AGENT_MAX_ACCEL,
  AGENT_MAX_SPEED,
  AGENT_PREFERRED_VX,
  AGENT_PREFERRED_VY,
  AGENT_RADIUS,
  AGENT_TEAM,
  AGENT_VX,
  AGENT_VY,
  AGENT_X,
  AGENT_Y,
} from "../world/fields.ts";
import { marginFor } from "../world/pairs/extent.ts";
import { beginRoute, extendRoute } from "../world/routes.ts";
import { endTime, LEG_SIZE, Track } from "./flight.ts";
import { leaveHolders } from "./leave.ts";
import { BestFlight, replayFlight, searchFlights } from "./search.ts";
import { siftSpheres } from "./sift.ts";
import {
  AGENT_PREFERRED_VZ,
  AGENT_VZ,
  AGENT_Z,
  AGENTS,
  MOVE_DURATION,
  MOVE_SURVIVAL,
  MOVE_VX,
  OPTION_BOUNDS,
  OPTION_STEP,
  OPTION_TRACE,
} from "./slots.ts";
import {
  Airspace,
  BEGINS,
  Cone,
  copyVector,
  Flyer,
  HIGH,
  LOW,
  MOVE,
  ORIGIN,
  PLACE,
  PRESENT,
  ROOM,
  sphereAt,
  TOUCH,
  WISH,
} from "./state.ts";

/** A threat of the group has its team where a near one has its room. */
export const SPHERE_TEAM: i32 = ROOM;
/** A wish closes a gap to the bounds, or an overlap, only if that takes more than this share of top speed. */
const SLIGHT: f64 = 1e-3;

// @inline
function loadVector(agents: Table, row: i32, vector: i32, x: i32, y: i32, z: i32): void {
  Flyer.vectors[vector] = agents.at(x, row);
  Flyer.vectors[vector + 1] = agents.at(y, row);
  Flyer.vectors[vector + 2] = agents.at(z, row);
}

// @inline
function lengthOfVector(vector: i32): f64 {
  return Math.sqrt(squareOf(Flyer.vectors[vector], Flyer.vectors[vector + 1], Flyer.vectors[vector + 2]));
}

/** Loads what bounds the agent's speed. */
export function weighFlyer(agents: Table, row: i32): void {
  loadVector(agents, row, PRESENT, AGENT_VX, AGENT_VY, AGENT_VZ);
  Flyer.maxSpeed = agents.at(AGENT_MAX_SPEED, row) < VANISHING ? 0 : agents.at(AGENT_MAX_SPEED, row);
  Flyer.weightless = agents.at(AGENT_MAX_ACCEL, row) === Infinity;
  Flyer.push = pushOf(agents.at(AGENT_MAX_ACCEL, row), Airspace.step);
  Flyer.fastest = speedBound(lengthOfVector(PRESENT), Flyer.maxSpeed, Flyer.push);
}

function cutWish(): void {
  const length = lengthOfVector(WISH);
  const cut: f64 = length < VANISHING ? 0 : minOf(1, Flyer.maxSpeed / length);
  for (let axis = 0; axis < 3; axis++) Flyer.vectors[WISH + axis] *= cut;
}

/** Measures the room within the bounds, and makes the wish one that can be held for a step, or that leads back in. */
function confine(options: F64, radius: f64): void {
  const vectors = Flyer.vectors;
  const step = Airspace.step;
  const reach = Flyer.fastest * step * (Airspace.steps + 1 + Flyer.fastest / Flyer.push);
  let bounded = false;
  cutWish();
  for (let axis = 0; axis < 3; axis++) {
    let low = options[OPTION_BOUNDS + axis] - vectors[ORIGIN + axis] + radius;
    let high = options[OPTION_BOUNDS + 3 + axis] - vectors[ORIGIN + axis] - radius;
    if (low > high) low = high = (low + high) / 2;
    vectors[LOW + axis] = low;
    vectors[HIGH + axis] = high;
    if (low > -reach || high < reach) bounded = true;
    const wish = vectors[WISH + axis];
    // A hair less, so that rounding cannot put the step out of bounds.
    const allowed = minOf(maxOf(wish, low / step), high / step) * (1 - BLUR);
    if (wish * step < low || wish * step > high) {
      vectors[WISH + axis] = Math.abs(allowed) > SLIGHT * Flyer.maxSpeed ? allowed : 0;
    }
  }
  if (bounded) cutWish();
  Flyer.bounded = bounded && canBrake(Flyer.fastest, Flyer.push);
}

/** Makes the near threats those of the group's that can reach the agent and do not spare it. */
function gatherNear(group: F64, count: i32, radius: f64, team: f64): void {
  const near = Flyer.near;
  const vectors = Flyer.vectors;
  Cone.x = vectors[ORIGIN];
  Cone.y = vectors[ORIGIN + 1];
  Cone.z = vectors[ORIGIN + 2];
  Cone.vx = Cone.vy = Cone.vz = Cone.from = 0;
  Cone.to = Airspace.horizon;
  Cone.radius = (radius + Flyer.margin) * (1 + BLUR);
  Cone.growth = Flyer.fastest * (1 + BLUR);
  Flyer.nearCount = 0;
  for (let k = 0, found = siftSpheres(group, count, Flyer.found); k < found; k++) {
    const from = sphereAt(Flyer.found[k]);
    if (team >= 0 && group[from + SPHERE_TEAM] === team) continue;
    const at = sphereAt(Flyer.nearCount++);
    for (let field = 0; field < TOUCH; field += 2) near[at + field] = group[from + field];
    for (let axis = 0; axis < 3; axis++) near[at + PLACE + 2 * axis] -= vectors[ORIGIN + axis];
    const touch = group[from + TOUCH] + radius;
    const clearance = Math.sqrt(squareOf(near[at + PLACE], near[at + PLACE + 2], near[at + PLACE + 4])) - touch;
    const kept = near[at + BEGINS] > 0 ? Flyer.margin : KEPT_CLEARANCE * maxOf(0, clearance);
    near[at + TOUCH] = touch;
    near[at + ROOM] = touch + minOf(Flyer.margin, kept);
  }
}

function traceFlight(row: i32): void {
  const legs = Track.legs;
  const vectors = Flyer.vectors;
  replayFlight();
  beginRoute(row);
  for (let at = 0; at <= Track.last; at += LEG_SIZE) {
    extendRoute(
      vectors[ORIGIN] + legs[at],
      vectors[ORIGIN + 1] + legs[at + 1],
      vectors[ORIGIN + 2] + legs[at + 2],
      endTime(at),
    );
  }
}

/** Decides for one row, among the first `count` threats of its `group`. */
export function fly(batch: Batch, row: i32, group: F64, count: i32): void {
  const agents = batch.table(AGENTS);
  const radius = agents.at(AGENT_RADIUS, row);
  weighFlyer(agents, row);
  loadVector(agents, row, ORIGIN, AGENT_X, AGENT_Y, AGENT_Z);
  loadVector(agents, row, WISH, AGENT_PREFERRED_VX, AGENT_PREFERRED_VY, AGENT_PREFERRED_VZ);
  Flyer.margin = marginFor(radius);
  confine(batch.options, radius);
  gatherNear(group, count, radius, agents.at(AGENT_TEAM, row));
  searchFlights();
  if (BestFlight.survival < Infinity && Flyer.maxSpeed > 0) leaveHolders();
  if (batch.options[OPTION_TRACE] > 0) traceFlight(row);

  const step = batch.options[OPTION_STEP];
  if (step === 0 && !Flyer.weightless) copyVector(PRESENT, MOVE);
  // Adding 0 turns -0 into 0.
  for (let axis = 0; axis < 3; axis++) batch.f64(MOVE_VX + axis)[row] = Flyer.vectors[MOVE + axis] + 0;
  batch.f64(MOVE_DURATION)[row] = lengthOfVector(MOVE) === 0 ? 0 : Flyer.weightless ? BestFlight.duration : step;
  batch.f64(MOVE_SURVIVAL)[row] = BestFlight.survival;
}
