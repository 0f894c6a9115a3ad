// Agents as their neighbours see them.

import { lengthOf } from "../../geometry/segment.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import { AGENT_MASS, AGENT_VX, AGENT_VY } from "../../world/fields.ts";
import { Movers } from "../../world/hazards/movers.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { FROM, MOVER_SIZE, RADIUS, SEEKER_SIZE, SPEED, TO, VX, VY, X, Y } from "../../world/records.ts";
import { Rules } from "../rules.ts";

/** Close quarters begin at a gap of this share of the touching distance. */
export const CLOSE: f64 = 0.35;
/** An agent's notice reaches as far as it runs in this many seconds, or this many of its radii if that is less. */
const NOTICE_TIME: f64 = 0.6;
const NOTICE_RADII: f64 = 4;
/** One that cannot give way is noticed from this many of its radii, since going round it takes longer. */
const FIXED_NOTICE_RADII: f64 = 6;
/** Seconds. Gaps are divided by the step, and that of a paused game is 0. */
const SHORTEST_STEP: f64 = 0.001;

export class Bodies {
  static masses: F64 = NO_F64;
  static step: f64 = NaN;
}

/** How fast the agent whose record is at `at` may move: at its top speed, or as the game moves it. */
// @inline
export function fastestOf(at: i32): f64 {
  const agents = Seekers.records;
  return agents[at + SPEED] > 0 ? agents[at + SPEED] : lengthOf(agents[at + VX], agents[at + VY]);
}

/** Two agents notice each other where their discs overlap, each widened by this. It covers close quarters and a step. */
// @inline
export function noticeOf(at: i32): f64 {
  const radius = Seekers.records[at + RADIUS];
  const speed = Seekers.records[at + SPEED];
  if (speed === 0) return FIXED_NOTICE_RADII * radius + fastestOf(at) * (NOTICE_TIME + Bodies.step);
  return maxOf(minOf(NOTICE_TIME * speed, NOTICE_RADII * radius), CLOSE * radius + speed * Bodies.step);
}

/** Appends each agent to the movers as a still disc, so that the broad phase finds neighbours along with threats. */
export function packNeighbours(table: Table): void {
  const agents = Seekers.records;
  const movers = Movers.records;
  const masses = allocF64(table.count);
  Bodies.masses = masses;
  Bodies.step = maxOf(Rules.step, SHORTEST_STEP);
  // The broad phase widens a seeker by its run in some time, so this is the time that covers every agent's notice.
  let lead: f64 = 0;
  for (let row = 0; row < table.count; row++) {
    const source = SEEKER_SIZE * row;
    const at = MOVER_SIZE * (Movers.threatCount + row);
    const radius = agents[source + RADIUS];
    const speed = agents[source + SPEED];
    if (speed === 0) {
      agents[source + VX] = table.at(AGENT_VX, row);
      agents[source + VY] = table.at(AGENT_VY, row);
    }
    const notice = noticeOf(source);
    if (speed > 0 && notice > lead * speed) lead = notice / speed;
    masses[row] = Rules.byMass && table.at(AGENT_MASS, row) >= 0 ? table.at(AGENT_MASS, row) : radius * radius;
    movers[at + X] = agents[source + X];
    movers[at + Y] = agents[source + Y];
    movers[at + VX] = 0;
    movers[at + VY] = 0;
    movers[at + RADIUS] = radius + notice;
  }
  for (let mover = Movers.threatCount; mover < Movers.threatCount + table.count; mover++) {
    movers[MOVER_SIZE * mover + FROM] = lead;
    movers[MOVER_SIZE * mover + TO] = lead;
  }
}
