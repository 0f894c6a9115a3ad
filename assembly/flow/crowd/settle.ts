// If all pressed on to the goal, the crowd would churn for ever. An agent stops once the ground nearer than itself is full.
import { angleOf, FULL_TURN } from "../../geometry/angles.ts";
import { lengthOf } from "../../geometry/segment.ts";
import { leastKey, newList, pop, push } from "../../primitives/list.ts";
import { maxOf, minOf, toFloat, toInt } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import type { Table } from "../../primitives/table.ts";
import { AGENT_MAX_SPEED, AGENT_RADIUS, AGENT_X, AGENT_Y } from "../../world/fields.ts";
import { Beacons, GOAL } from "../beacons.ts";
import { groundWithin, surveyGround } from "./ground.ts";
import { Course, headAlong } from "./heading.ts";
import { beaconOf, Marchers, prefer, remainingOf } from "./marchers.ts";
import { coverAt, Squads } from "./squads.ts";

/** Agents stop where they cover this share of the ground nearer to the goal, and begin to slow at the second. */
const SETTLED_COVER: f64 = 0.55;
const SLOWING_COVER: f64 = 0.49;
/** The crowd is counted in rings of walk, so many to its radius. */
const RINGS_PER_UNIT: f64 = 8;
/** Nobody drifts into ground that is covered this thickly, and the drift fades from the second. */
const JAMMED_COVER: f64 = 0.7;
const CROWDED_COVER: f64 = 0.6;
/** Those that close in on a goal need this much more room than their radii. */
const ELBOW_ROOM: f64 = 1.35;

/** For each goal: how many make for it, how many of those are still arriving, and the sum of their velocities. */
const MEMBERS: i32 = 0;
const ARRIVING: i32 = 1;
const DRIFT_X: i32 = 2;
const DRIFT_Y: i32 = 3;
const PARTY_SIZE: i32 = 4;

class Gathering {
  static parties: F64 = NO_F64;
  /** For each goal, the walk within which its agents may settle. */
  static extents: F64 = NO_F64;
  /** For each agent, its goal; -1 beyond the extent. */
  static goals: I32 = NO_I32;
  /** For each agent, the share of its speed that it keeps. */
  static throttles: F64 = NO_F64;
}

// @inline
function areaOf(agents: Table, agent: i32): f64 {
  return 0.5 * FULL_TURN * agents.at(AGENT_RADIUS, agent) * agents.at(AGENT_RADIUS, agent);
}

// @inline
function ramp(value: f64, full: f64, none: f64): f64 {
  return minOf(maxOf((none - value) / (none - full), 0), 1);
}

function formParties(agents: Table, goalCount: i32): void {
  const needs = allocF64(goalCount);
  const goals = allocI32(Marchers.count);
  Gathering.goals = goals;
  Gathering.extents = allocF64(goalCount);
  Gathering.parties = allocF64(PARTY_SIZE * goalCount);
  Gathering.parties.fill(0, 0, PARTY_SIZE * goalCount);
  needs.fill(0, 0, goalCount);
  for (let agent = 0; agent < Marchers.count; agent++) {
    goals[agent] = remainingOf(agent) < Infinity ? nearestInt(Beacons.list[beaconOf(agent) + GOAL]) : -1;
    if (goals[agent] < 0) continue;
    needs[goals[agent]] += areaOf(agents, agent) / SLOWING_COVER;
    Gathering.parties[PARTY_SIZE * goals[agent] + MEMBERS] += 1;
  }
  surveyGround(needs, Gathering.extents, goalCount, Marchers.unit);
  for (let agent = 0; agent < Marchers.count; agent++) {
    if (goals[agent] >= 0 && remainingOf(agent) >= Gathering.extents[goals[agent]]) goals[agent] = -1;
  }
}

// @inline
function ringOf(walk: f64): i32 {
  return toInt((RINGS_PER_UNIT * walk) / Marchers.unit);
}

/** Turns the areas of a goal's rings into their throttles. `largest` holds the area of the largest agent in each. */
function throttleRings(goal: i32, rings: F64, largest: F64, from: i32, to: i32): void {
  let area: f64 = 0;
  for (let ring = from; ring < to; ring++) {
    area += rings[ring];
    const walk = minOf((toFloat(ring - from + 1) * Marchers.unit) / RINGS_PER_UNIT, Gathering.extents[goal]);
    // An agent does not stand in its own way.
    const cover = rings[ring] > 0 ? (area - largest[ring]) / groundWithin(goal, walk) : 0.0;
    rings[ring] = ramp(cover, SLOWING_COVER, SETTLED_COVER);
  }
  // Inside a ring that has stopped, all stop, or the core would go on jostling for the goal itself.
  for (let ring = to - 2; ring >= from; ring--) rings[ring] = minOf(rings[ring], rings[ring + 1]);
}

function findThrottles(agents: Table, goalCount: i32): void {
  const goals = Gathering.goals;
  const starts = allocI32(goalCount + 1);
  starts[0] = 0;
  for (let goal = 0; goal < goalCount; goal++) starts[goal + 1] = starts[goal] + ringOf(Gathering.extents[goal]) + 1;
  const rings = allocF64(starts[goalCount]);
  const largest = allocF64(starts[goalCount]);
  rings.fill(0, 0, starts[goalCount]);
  largest.fill(0, 0, starts[goalCount]);
  for (let agent = 0; agent < Marchers.count; agent++) {
    if (goals[agent] < 0) continue;
    const ring = starts[goals[agent]] + ringOf(remainingOf(agent));
    rings[ring] += areaOf(agents, agent);
    largest[ring] = maxOf(largest[ring], areaOf(agents, agent));
  }
  for (let goal = 0; goal < goalCount; goal++) throttleRings(goal, rings, largest, starts[goal], starts[goal + 1]);
  Gathering.throttles = allocF64(Marchers.count);
  for (let agent = 0; agent < Marchers.count; agent++) {
    if (goals[agent] >= 0) Gathering.throttles[agent] = rings[starts[goals[agent]] + ringOf(remainingOf(agent))];
  }
}

/** Settling alone would leave gaps in the ring of those that have the goal within reach. The nearest few press on. */
function closeIn(agents: Table, goalCount: i32, within: f64): void {
  const taken = allocF64(goalCount);
  let queue = newList(64);
  taken.fill(0, 0, goalCount);
  for (let agent = 0; agent < Marchers.count; agent++) {
    const isNear = Gathering.goals[agent] >= 0 && remainingOf(agent) < within + Squads.side;
    if (isNear && agents.at(AGENT_MAX_SPEED, agent) > 0) queue = push(queue, remainingOf(agent), agent);
  }
  while (leastKey(queue) < Infinity) {
    const agent = pop(queue);
    const sine = minOf((ELBOW_ROOM * agents.at(AGENT_RADIUS, agent)) / within, 1);
    taken[Gathering.goals[agent]] += 2 * angleOf(Math.sqrt(1 - sine * sine), sine);
    if (taken[Gathering.goals[agent]] <= FULL_TURN && sine < 1) Gathering.throttles[agent] = 1;
  }
}

/** Those that have stopped move along with the arrivals while there is room, or the crowd would pile up on one side. */
function makeRoom(agents: Table, agent: i32): void {
  const party = PARTY_SIZE * Gathering.goals[agent];
  const parties = Gathering.parties;
  if (parties[party + DRIFT_X] === 0 && parties[party + DRIFT_Y] === 0) return;
  headAlong(parties[party + DRIFT_X], parties[party + DRIFT_Y]);
  const u = agents.at(AGENT_X, agent) * Squads.perLength + 0.5 * Course.x;
  const v = agents.at(AGENT_Y, agent) * Squads.perLength + 0.5 * Course.y;
  // Damped, so that a few stragglers cannot move a large crowd.
  const damping = parties[party + ARRIVING] + Math.sqrt(parties[party + MEMBERS]);
  const drift = minOf(
    lengthOf(parties[party + DRIFT_X], parties[party + DRIFT_Y]) / damping,
    agents.at(AGENT_MAX_SPEED, agent),
  );
  const speed = drift * (1 - Gathering.throttles[agent]) * ramp(coverAt(u, v), CROWDED_COVER, JAMMED_COVER);
  prefer(agent, Marchers.vx[agent] + speed * Course.x, Marchers.vy[agent] + speed * Course.y);
}

/** Slows and stops the agents round each goal. Those `within` reach of it stand already. */
export function settle(agents: Table, goalCount: i32, within: f64): void {
  formParties(agents, goalCount);
  findThrottles(agents, goalCount);
  if (within > 0) closeIn(agents, goalCount, within);
  const goals = Gathering.goals;
  const throttles = Gathering.throttles;
  const parties = Gathering.parties;
  for (let agent = 0; agent < Marchers.count; agent++) {
    if (goals[agent] < 0) continue;
    prefer(agent, throttles[agent] * Marchers.vx[agent], throttles[agent] * Marchers.vy[agent]);
    parties[PARTY_SIZE * goals[agent] + ARRIVING] += throttles[agent];
    parties[PARTY_SIZE * goals[agent] + DRIFT_X] += Marchers.vx[agent];
    parties[PARTY_SIZE * goals[agent] + DRIFT_Y] += Marchers.vy[agent];
  }
  for (let agent = 0; agent < Marchers.count; agent++) {
    if (goals[agent] >= 0 && throttles[agent] < 1 && remainingOf(agent) > within) makeRoom(agents, agent);
  }
}
