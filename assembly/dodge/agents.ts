import { DEFAULT_MARGIN, VANISHING } from "../geometry/tolerances.ts";
import { maxOf } from "../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import {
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
import { marginFor, Seekers, useSeekers } from "../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, SPEED, VX, VY, X, Y } from "../world/records.ts";
import { Rules } from "./rules.ts";
import { Self } from "./state.ts";

/** An agent's record is a seeker's, with these. */
export const WISH_X: i32 = 6;
export const WISH_Y: i32 = 7;

/** An agent's team is `values[start + (row & mask)]`. */
class Teams {
  static values: F64 = NO_F64;
  static start: i32 = 0;
  static mask: i32 = 0;
}

// @inline
export function teamOf(row: i32): f64 {
  return Teams.values[Teams.start + (row & Teams.mask)];
}

/** Stores a velocity at `at`, cut to the top speed. */
// @inline
function putVelocity(at: i32, vx: f64, vy: f64, speed: f64): void {
  const squared = vx * vx + vy * vy;
  const cut: f64 = squared < VANISHING * VANISHING ? 0 : squared > speed * speed ? speed / Math.sqrt(squared) : 1;
  // Adding 0 turns -0 into 0.
  Seekers.records[at] = vx * cut + 0;
  Seekers.records[at + 1] = vy * cut + 0;
}

/** Makes the agents the seekers. A negative `margin` asks for the default. */
export function packAgents(table: Table, margin: f64): void {
  const agents = allocF64(SEEKER_SIZE * table.count);
  useSeekers(agents, Rules.horizon, margin < 0 ? DEFAULT_MARGIN : 0, maxOf(margin, 0));
  Teams.values = table.values;
  Teams.start = table.start(AGENT_TEAM);
  Teams.mask = table.mask(AGENT_TEAM);
  for (let row = 0; row < table.count; row++) {
    const at = SEEKER_SIZE * row;
    const speed: f64 = table.at(AGENT_MAX_SPEED, row) < VANISHING ? 0 : table.at(AGENT_MAX_SPEED, row);
    agents[at + X] = table.at(AGENT_X, row);
    agents[at + Y] = table.at(AGENT_Y, row);
    agents[at + RADIUS] = table.at(AGENT_RADIUS, row);
    agents[at + SPEED] = speed;
    putVelocity(at + VX, table.at(AGENT_VX, row), table.at(AGENT_VY, row), speed);
    putVelocity(at + WISH_X, table.at(AGENT_PREFERRED_VX, row), table.at(AGENT_PREFERRED_VY, row), speed);
  }
}

export function takeInHand(row: i32): void {
  const agents = Seekers.records;
  const at = SEEKER_SIZE * row;
  Self.row = row;
  Self.x = agents[at + X];
  Self.y = agents[at + Y];
  Self.vx = agents[at + VX];
  Self.vy = agents[at + VY];
  Self.radius = agents[at + RADIUS];
  Self.speed = agents[at + SPEED];
  Self.wishX = agents[at + WISH_X];
  Self.wishY = agents[at + WISH_Y];
  Self.margin = marginFor(Self.radius);
}
