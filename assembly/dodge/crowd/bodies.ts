// Agents as their neighbours see them.

import { BLUR } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocF64, type F64, type I32, NO_F64 } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import { AGENT_MASS, AGENT_VX, AGENT_VY } from "../../world/fields.ts";
import { Movers } from "../../world/hazards/movers.ts";
import { countUp } from "../../world/pairs/broad-phase.ts";
import { Seekers, useHalos } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, SPEED, VX, VY } from "../../world/records.ts";
import { Heft } from "../motion/chassis.ts";
import { Rules } from "../rules.ts";
import { WISH_X, WISH_Y } from "../state.ts";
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
  /** Only with "byMass". */
  static masses: F64 = NO_F64;
  /** If not, none is fixed. */
  static anyHeaviest: bool = false;
}

/** Two agents notice each other where their discs overlap, each widened by this. It takes in a whole step. */
// @inline
function noticeOf(at: i32): f64 {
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

// @inline
export function massOf(row: i32): f64 {
  const radius = Seekers.records[SEEKER_SIZE * row + RADIUS];
  if (Seekers.records[SEEKER_SIZE * row + SPEED] === 0) return HEAVIEST;
  const given: f64 = Rules.byMass ? Bodies.masses[row] : NO_MASS;
  return minOf(maxOf(given === NO_MASS ? radius * radius : given, LIGHTEST), HEAVIEST);
}

/** Whether the agent of this row gives no way: the game moves it, or it holds its ground with infinite mass. */
// @inline
export function isFixed(row: i32): bool {
  const agents = Seekers.records;
  const at = SEEKER_SIZE * row;
  if (!Bodies.anyHeaviest || massOf(row) < HEAVIEST) return false;
  return agents[at + SPEED] === 0 || (agents[at + WISH_X] === 0 && agents[at + WISH_Y] === 0);
}

/** Keeps the masses and finds the halos. An agent that the game moves is taken to wish for the velocity that it has. */
function weigh(table: Table): void {
  const agents = Seekers.records;
  const halos = allocF64(table.count);
  // The broad phase widens a seeker by its run in some time. This time covers every agent's notice.
  let lead: f64 = 0;
  Bodies.masses = allocF64(Rules.byMass ? table.count : 0);
  Bodies.anyHeaviest = false;
  for (let row = 0; row < table.count; row++) {
    const at = SEEKER_SIZE * row;
    const speed = agents[at + SPEED];
    if (Rules.byMass) Bodies.masses[row] = table.at(AGENT_MASS, row);
    if (speed === 0) {
      agents[at + VX] = table.at(AGENT_VX, row);
      agents[at + VY] = table.at(AGENT_VY, row);
      agents[at + WISH_X] = agents[at + VX];
      agents[at + WISH_Y] = agents[at + VY];
    }
    const notice = noticeOf(at);
    halos[row] = agents[at + RADIUS] + notice;
    if (speed > 0 && notice > lead * speed) lead = (notice / speed) * (1 + BLUR);
    if (massOf(row) === HEAVIEST) Bodies.anyHeaviest = true;
  }
  useHalos(halos, lead, Movers.threatCount);
}

/** Lists the threats and then the agents, the buried last, so that the broad phase finds neighbours along with threats. */
export function listWithNeighbours(table: Table): I32 {
  weigh(table);
  const list = countUp(Movers.threatCount + table.count);
  if (!findBuried(table.count)) return list;
  let end = Movers.threatCount;
  for (let row = 0; row < table.count; row++) if (!isBuried(row)) list[end++] = Movers.threatCount + row;
  for (let row = 0; row < table.count; row++) if (isBuried(row)) list[end++] = Movers.threatCount + row;
  return list;
}
