import { lengthOf } from "../geometry/segment.ts";
import { SQUEEZE, VANISHING } from "../geometry/tolerances.ts";
import type { Batch } from "../primitives/batch.ts";
import { minOf, toInt } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { AGENT_MAX_SPEED, AGENT_RADIUS, AGENT_VX, AGENT_VY, AGENT_X, AGENT_Y } from "../world/fields.ts";
import { Beacons } from "./beacons.ts";
import { Gauge } from "./chart/gauge.ts";
import { PASSAGE, SIDE, X, Y } from "./chart/view.ts";
import { Course, headForBeacon } from "./crowd/heading.ts";
import { planLanes, swingWide } from "./crowd/lanes.ts";
import { beaconOf, Marchers, prefer, remainingOf, speedOver, useMarchers } from "./crowd/marchers.ts";
import { settle } from "./crowd/settle.ts";
import { clearSquads, enlist, NO_SQUAD } from "./crowd/squads.ts";
import { FIX_SIZE, STAND_X, STAND_Y } from "./locate/fix.ts";
import { AGENTS, locate } from "./locate/locate.ts";
import { formRanks } from "./ranks/ranks.ts";
import * as slot from "./slots.ts";

/** Seconds over which an agent that is to stop slows down. */
const EASE: f64 = 0.1;
/** A column runs along its agents' velocities and, so that it has a direction at rest, this share of top speed along their walks. */
const INTENT: f64 = 0.67;
/** An agent aims this share of its reach inside it, since easing alone would never quite get there. */
const INSIDE_REACH: f64 = 0.03125;

/** The first agent that is too large for the field and can move, or -1. */
function findOversized(agents: Table, radius: f64): i32 {
  for (let agent = 0; agent < agents.count; agent++) {
    if (agents.at(AGENT_RADIUS, agent) > (1 + SQUEEZE) * radius && agents.at(AGENT_MAX_SPEED, agent) > 0) return agent;
  }
  return -1;
}

function unitOf(agents: Table): f64 {
  let radii: f64 = 0;
  let squares: f64 = 0;
  for (let agent = 0; agent < agents.count; agent++) {
    const radius = minOf(agents.at(AGENT_RADIUS, agent), Gauge.radius);
    radii += radius;
    squares += radius * radius;
  }
  return radii > VANISHING ? squares / radii : 0;
}

function locateAgents(agents: Table): F64 {
  const fixes = allocF64(FIX_SIZE * agents.count);
  for (let agent = 0; agent < agents.count; agent++) {
    fixes[FIX_SIZE * agent + STAND_X] = agents.at(AGENT_X, agent);
    fixes[FIX_SIZE * agent + STAND_Y] = agents.at(AGENT_Y, agent);
  }
  locate(fixes, agents.count, AGENTS);
  return fixes;
}

/** Leaves each agent's unit heading as its preferred velocity, and gives its squad. Points form none. */
function findHeadings(agents: Table): I32 {
  const squads = allocI32(agents.count);
  const hasBodies = Marchers.unit > 0;
  clearSquads(Marchers.unit, agents.count);
  for (let agent = 0; agent < agents.count; agent++) {
    prefer(agent, 0, 0);
    squads[agent] = NO_SQUAD;
    if (remainingOf(agent) === Infinity) continue;
    const x = agents.at(AGENT_X, agent);
    const y = agents.at(AGENT_Y, agent);
    const radius = minOf(agents.at(AGENT_RADIUS, agent), Gauge.radius);
    const intent = INTENT * agents.at(AGENT_MAX_SPEED, agent);
    if (intent > 0) {
      headForBeacon(agent, x, y, radius);
      prefer(agent, Course.x, Course.y);
    }
    if (!hasBodies) continue;
    const marchX = agents.at(AGENT_VX, agent) + intent * Marchers.vx[agent];
    const marchY = agents.at(AGENT_VY, agent) + intent * Marchers.vy[agent];
    squads[agent] = enlist(x, y, radius, beaconOf(agent), Marchers.vx[agent], Marchers.vy[agent], marchX, marchY);
  }
  return squads;
}

/** A long step must not carry an agent past the mouth of the passage that it is to turn into. */
// @inline
function speedToTurn(agents: Table, agent: i32): f64 {
  const list = Beacons.list;
  const beacon = beaconOf(agent);
  const maxSpeed = agents.at(AGENT_MAX_SPEED, agent);
  const overshoot = Gauge.radius + 0.5 * list[beacon + PASSAGE];
  if (list[beacon + SIDE] === 0 || maxSpeed * Marchers.step <= overshoot) return maxSpeed;
  const distance = lengthOf(list[beacon + X] - agents.at(AGENT_X, agent), list[beacon + Y] - agents.at(AGENT_Y, agent));
  return speedOver(distance + overshoot, 0, maxSpeed);
}

/** Returns the first agent that is too large, or -1. */
export function steer(batch: Batch): i32 {
  const agents = batch.table(0);
  const options = batch.options;
  const oversized = findOversized(agents, options[slot.OPTION_RADIUS]);
  if (oversized >= 0) return oversized;
  const vx = batch.f64(slot.STEERING_VX);
  const vy = batch.f64(slot.STEERING_VY);
  const remaining = batch.f64(slot.STEERING_REMAINING);
  useMarchers(agents.count, locateAgents(agents), vx, vy, options[slot.OPTION_STEP], unitOf(agents));
  const squads = findHeadings(agents);
  planLanes();

  const within = options[slot.OPTION_WITHIN];
  const settles = options[slot.OPTION_STREAM] === 0;
  const ease = settles || within > 0 ? EASE : 0.0;
  for (let agent = 0; agent < agents.count; agent++) {
    const walk = remainingOf(agent);
    remaining[agent] = walk;
    let speed: f64 = 0;
    if (walk > within && walk < Infinity) {
      swingWide(
        agent,
        squads[agent],
        agents.at(AGENT_X, agent),
        agents.at(AGENT_Y, agent),
        agents.at(AGENT_RADIUS, agent),
      );
      speed = speedOver(walk - (1 - INSIDE_REACH) * within, ease, speedToTurn(agents, agent));
    }
    prefer(agent, speed * vx[agent], speed * vy[agent]);
  }

  if (options[slot.OPTION_FACING_X] !== 0 || options[slot.OPTION_FACING_Y] !== 0) {
    formRanks(agents, options, batch.f64(slot.STEERING_PLACE_X), batch.f64(slot.STEERING_PLACE_Y));
  } else if (settles && Marchers.unit > 0) {
    settle(agents, toInt(options[slot.OPTION_GOAL_COUNT]), within);
  }
  return -1;
}
