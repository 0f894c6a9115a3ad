// Space is cut into slabs along z, and each slab is sorted into groups by the broad phase of the plane.
import { plannedStep, stepsWithin } from "../geometry/motion.ts";
import { BLUR, DEFAULT_MARGIN, VANISHING } from "../geometry/tolerances.ts";
import type { Batch } from "../primitives/batch.ts";
import { maxOf, minOf, toFloat, toInt } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, mark, NO_F64, NO_I32, release } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { AGENT_RADIUS, AGENT_X, AGENT_Y, THREAT_START } from "../world/fields.ts";
import { packThreats } from "../world/hazards/pack.ts";
import { settled } from "../world/hazards/vanishing.ts";
import { beginGroups, countUp, Group, nextGroup } from "../world/pairs/broad-phase.ts";
import { Extent, useSeekers } from "../world/pairs/extent.ts";
import { measure } from "../world/pairs/survey.ts";
import { FROM, MOVER_SIZE, RADIUS, SEEKER_SIZE, SPEED, TEAM, TO, VX, VY, X, Y } from "../world/records.ts";
import { reserveRoutes, Traces } from "../world/routes.ts";
import { reserveTrack } from "./flight.ts";
import { fly, SPHERE_TEAM, weighFlyer } from "./flyer.ts";
import {
  AGENT_Z,
  AGENTS,
  OPTION_HORIZON,
  OPTION_MARGIN,
  OPTION_STEP,
  OPTION_TRACE,
  THREAT_VZ,
  THREAT_Z,
  THREATS,
} from "./slots.ts";
import { Airspace, BEGINS, BLOCK_SIZE, ENDS, Flyer, PLACE, sphereAt, TOUCH, VECTORS_SIZE, VELOCITY } from "./state.ts";
import { layWays } from "./ways.ts";

const GROUP_SIZE: i32 = 8;

/** The threats as movers in the plane, with the z at time 0 and the vz of each. */
class Swarm {
  static movers: F64 = NO_F64;
  static depths: F64 = NO_F64;
  static count: i32 = 0;
  /** Copies of those that can reach the slab in hand, for only as long as they can; and which each one is. */
  static inSlab: F64 = NO_F64;
  static sources: I32 = NO_I32;
}

function packFlyers(agents: Table, margin: f64): void {
  const seekers = allocF64(SEEKER_SIZE * agents.count);
  useSeekers(seekers, Airspace.horizon, margin < 0 ? DEFAULT_MARGIN : 0, maxOf(margin, 0));
  for (let row = 0; row < agents.count; row++) {
    weighFlyer(agents, row);
    seekers[SEEKER_SIZE * row + X] = agents.at(AGENT_X, row);
    seekers[SEEKER_SIZE * row + Y] = agents.at(AGENT_Y, row);
    seekers[SEEKER_SIZE * row + RADIUS] = agents.at(AGENT_RADIUS, row);
    seekers[SEEKER_SIZE * row + SPEED] = Flyer.fastest;
  }
}

function packSwarm(threats: Table): void {
  // Packing writes one mover past those that it keeps.
  const rows = allocI32(threats.count + 1);
  Swarm.movers = allocF64(MOVER_SIZE * (threats.count + 1));
  Swarm.count = packThreats(threats, Airspace.horizon, Swarm.movers, rows);
  Swarm.depths = allocF64(2 * Swarm.count);
  Swarm.inSlab = allocF64(MOVER_SIZE * (Swarm.count + 1));
  Swarm.sources = allocI32(Swarm.count);
  for (let k = 0; k < Swarm.count; k++) {
    const vz = settled(threats.at(THREAT_VZ, rows[k]));
    Swarm.depths[2 * k] = threats.at(THREAT_Z, rows[k]) - vz * threats.at(THREAT_START, rows[k]);
    Swarm.depths[2 * k + 1] = vz;
  }
}

/** Fills `Swarm.inSlab` for the agents of the `Extent`, which lie from `low` to `high`, and returns its count. */
function sliceSwarm(low: f64, high: f64): i32 {
  const movers = Swarm.movers;
  let count = 0;
  for (let k = 0; k < Swarm.count; k++) {
    const at = MOVER_SIZE * k;
    const z = Swarm.depths[2 * k];
    const vz = Swarm.depths[2 * k + 1];
    const reach = movers[at + RADIUS] + Extent.radius + Extent.speed * movers[at + TO];
    const pad = reach + BLUR * (reach + Math.abs(z) + Math.abs(low) + Math.abs(high));
    // Infinite for one that keeps its z, and NaN, which is passed over, if that is on the very edge.
    const enters = ((vz < 0 ? high + pad : low - pad) - z) / (vz + 0);
    const leaves = ((vz < 0 ? low - pad : high + pad) - z) / (vz + 0);
    const from = maxOf(movers[at + FROM], enters);
    const to = minOf(movers[at + TO], leaves);
    if (from > to) continue;
    for (let field = 0; field < FROM; field++) Swarm.inSlab[MOVER_SIZE * count + field] = movers[at + field];
    Swarm.inSlab[MOVER_SIZE * count + FROM] = from;
    Swarm.inSlab[MOVER_SIZE * count + TO] = to;
    Swarm.sources[count++] = k;
  }
  return count;
}

function flyGroup(batch: Batch): void {
  const movers = Swarm.movers;
  const count = Group.to - Group.from;
  const spheres = allocF64(sphereAt(count) + BLOCK_SIZE);
  Flyer.near = allocF64(sphereAt(count) + BLOCK_SIZE);
  Flyer.found = allocI32(count + 1);
  for (let k = 0; k < count; k++) {
    const mover = Swarm.sources[Group.lists[Group.from + k]];
    const from = MOVER_SIZE * mover;
    const at = sphereAt(k);
    spheres[at + PLACE] = movers[from + X];
    spheres[at + PLACE + 2] = movers[from + Y];
    spheres[at + PLACE + 4] = Swarm.depths[2 * mover];
    spheres[at + VELOCITY] = movers[from + VX];
    spheres[at + VELOCITY + 2] = movers[from + VY];
    spheres[at + VELOCITY + 4] = Swarm.depths[2 * mover + 1];
    spheres[at + BEGINS] = movers[from + FROM];
    spheres[at + ENDS] = movers[from + TO];
    spheres[at + TOUCH] = movers[from + RADIUS];
    spheres[at + SPHERE_TEAM] = movers[from + TEAM];
  }
  for (let k = Group.first; k < Group.last; k++) fly(batch, Group.order[k], spheres, count);
}

/** Decides for the agents from `low` up to `high`. `order` has room for them all. */
function flySlab(batch: Batch, order: I32, low: f64, high: f64): void {
  const agents = batch.table(AGENTS);
  let count = 0;
  for (let row = 0; row < agents.count; row++) {
    if (agents.at(AGENT_Z, row) >= low && agents.at(AGENT_Z, row) < high) order[count++] = row;
  }
  if (count === 0) return;
  measure(order, 0, count);
  const sliced = sliceSwarm(low, high);
  beginGroups(order, count, Swarm.inSlab, countUp(sliced), sliced, GROUP_SIZE);
  while (nextGroup()) {
    const top = mark();
    const routes = Traces.list;
    flyGroup(batch);
    if (Traces.list === routes) release(top);
  }
}

export function dodgeInSpace(batch: Batch): void {
  const agents = batch.table(AGENTS);
  if (batch.options[OPTION_TRACE] > 0) reserveRoutes();
  if (agents.count === 0) return;
  Airspace.horizon = batch.options[OPTION_HORIZON];
  Airspace.step = plannedStep(batch.options[OPTION_STEP]);
  Airspace.steps = stepsWithin(Airspace.horizon, Airspace.step);
  Flyer.vectors = allocF64(VECTORS_SIZE);
  Flyer.vectors.fill(0, 0, VECTORS_SIZE);
  reserveTrack();
  layWays();
  packFlyers(agents, batch.options[OPTION_MARGIN]);
  const order = countUp(agents.count);
  measure(order, 0, agents.count);
  packSwarm(batch.table(THREATS));

  let low: f64 = Infinity;
  let high: f64 = -Infinity;
  for (let row = 0; row < agents.count; row++) {
    low = minOf(low, agents.at(AGENT_Z, row));
    high = maxOf(high, agents.at(AGENT_Z, row));
  }
  // Just past the last, since a slab leaves out its upper face.
  high += BLUR * Math.abs(high) + VANISHING;
  // Each slab goes through all agents and threats, and slabs thinner than an agent's reach share most of theirs.
  const slabs = 1 + toInt(minOf(Math.sqrt(Math.sqrt(toFloat(agents.count - 1))), (high - low) / Extent.meanReach));
  for (let left = slabs; left > 0; left--) {
    const top = mark();
    const routes = Traces.list;
    const next = left > 1 ? low + (high - low) / toFloat(left) : high;
    flySlab(batch, order, low, next);
    low = next;
    if (Traces.list === routes) release(top);
  }
}
