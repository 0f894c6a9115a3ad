// Agents as their neighbours see them.

import { BLUR } from "../../geometry/tolerances.ts";
import { countIf, maxOf, minOf } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import { AGENT_MASS, AGENT_VX, AGENT_VY } from "../../world/fields.ts";
import { Movers } from "../../world/hazards/movers.ts";
import { Extent, Seekers } from "../../world/pairs/extent.ts";
import { FROM, MOVER_SIZE, RADIUS, SEEKER_SIZE, SPEED, TO, VX, VY, X, Y } from "../../world/records.ts";
import { WISH_X, WISH_Y } from "../agents.ts";
import { Heft } from "../motion/chassis.ts";
import { Rules } from "../rules.ts";
import { findBuried, isBuried } from "./heaps.ts";

/** Masses are held within these, so that any two have a ratio. */
export const HEAVIEST: f64 = 1e150;
const LIGHTEST: f64 = 1e-150;
/** Stands for a missing mass, since a default has to lie in its field's range. */
export const NO_MASS: f64 = 1e-300;
/** An agent's notice reaches as far as it runs in this many seconds, or this many of its radii if that is less. */
const NOTICE_TIME: f64 = 0.6;
const NOTICE_RADII: f64 = 2.3;
/** One that cannot give way is noticed from this many of its radii, since going round it takes longer. */
const FIXED_NOTICE_RADII: f64 = 6;

export class Bodies {
  static masses: F64 = NO_F64;
  /** If not, none is fixed. */
  static anyHeaviest: bool = false;
  /** The row of each mover after the threats. From `firstBuried` on they lie deep in a heap. */
  static rows: I32 = NO_I32;
  static count: i32 = 0;
  static firstBuried: i32 = 0;
  /** The broad phase widens a seeker by its run in some time. This time covers every agent's notice. */
  static lead: f64 = NaN;
}

/** Two agents notice each other where their discs overlap, each widened by this. It takes in a whole step. */
// @inline
export function noticeOf(at: i32): f64 {
  const agents = Seekers.records;
  const radius = agents[at + RADIUS];
  const speed = agents[at + SPEED];
  if (speed === 0) {
    const driven = Math.abs(agents[at + VX]) + Math.abs(agents[at + VY]);
    return FIXED_NOTICE_RADII * radius + driven * (NOTICE_TIME + Rules.step);
  }
  const notice = minOf(NOTICE_TIME * speed, NOTICE_RADII * radius) + speed * Rules.step;
  return Rules.inertia ? maxOf(notice, Heft.berths[at / SEEKER_SIZE]) : notice;
}

/** Whether the agent of this row gives no way: the game moves it, or it holds its ground with infinite mass. */
// @inline
export function isFixed(row: i32): bool {
  const agents = Seekers.records;
  const at = SEEKER_SIZE * row;
  if (Bodies.masses[row] < HEAVIEST) return false;
  return agents[at + SPEED] === 0 || (agents[at + WISH_X] === 0 && agents[at + WISH_Y] === 0);
}

/** Finds the masses and the `lead`. An agent that the game moves is taken to wish for the velocity that it has. */
function weigh(table: Table): void {
  const agents = Seekers.records;
  const masses = allocF64(table.count);
  let lead: f64 = 0;
  Bodies.anyHeaviest = false;
  for (let row = 0; row < table.count; row++) {
    const at = SEEKER_SIZE * row;
    const speed = agents[at + SPEED];
    if (speed > 0) {
      const given: f64 = Rules.byMass ? table.at(AGENT_MASS, row) : NO_MASS;
      const mass = given === NO_MASS ? agents[at + RADIUS] * agents[at + RADIUS] : given;
      masses[row] = minOf(maxOf(mass, LIGHTEST), HEAVIEST);
      if (noticeOf(at) > lead * speed) lead = (noticeOf(at) / speed) * (1 + BLUR);
    } else {
      masses[row] = HEAVIEST;
      agents[at + VX] = table.at(AGENT_VX, row);
      agents[at + VY] = table.at(AGENT_VY, row);
      agents[at + WISH_X] = agents[at + VX];
      agents[at + WISH_Y] = agents[at + VY];
    }
    if (masses[row] === HEAVIEST) Bodies.anyHeaviest = true;
  }
  Bodies.masses = masses;
  Bodies.lead = lead;
}

/** Appends a still disc to the movers for each agent, buried or not, that some agent of the `Extent` may notice. */
function appendMovers(count: i32, buried: bool): void {
  const agents = Seekers.records;
  const movers = Movers.records;
  const lead = Bodies.lead;
  const halo = Extent.radius + Extent.speed * lead;
  let kept = Bodies.count;
  for (let row = 0; row < count; row++) {
    const source = SEEKER_SIZE * row;
    const at = MOVER_SIZE * (Movers.threatCount + kept);
    const x = agents[source + X];
    const y = agents[source + Y];
    const reach = agents[source + RADIUS] + noticeOf(source);
    const outside = maxOf(maxOf(Extent.minX - x, x - Extent.maxX), maxOf(Extent.minY - y, y - Extent.maxY));
    movers[at + X] = x;
    movers[at + Y] = y;
    movers[at + VX] = 0;
    movers[at + VY] = 0;
    movers[at + RADIUS] = reach;
    movers[at + FROM] = lead;
    movers[at + TO] = lead;
    Bodies.rows[kept] = row;
    kept += countIf(outside <= (reach + halo) * (1 + BLUR)) & countIf(isBuried(row) === buried);
  }
  Bodies.count = kept;
}

/** Makes movers of the agents, so that the broad phase finds neighbours along with threats. Returns how many. */
export function packNeighbours(table: Table): i32 {
  weigh(table);
  const anyBuried = findBuried(table.count);
  Bodies.rows = allocI32(table.count + 1);
  Bodies.count = 0;
  appendMovers(table.count, false);
  Bodies.firstBuried = Bodies.count;
  if (anyBuried) appendMovers(table.count, true);
  return Bodies.count;
}
