import { DEFAULT_MARGIN } from "../geometry/tolerances.ts";
import { maxOf } from "../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { AGENT_TEAM } from "../world/fields.ts";
import { marginFor, Seekers, useSeekers } from "../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, SPEED, VX, VY, X, Y } from "../world/records.ts";
import { packRecords } from "./pack-agents.ts";
import { Rules } from "./rules.ts";
import { Self, WISH_X, WISH_Y } from "./state.ts";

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

/** Makes the agents the seekers. A negative `margin` asks for the default. */
export function packAgents(table: Table, margin: f64): void {
  const agents = allocF64(SEEKER_SIZE * (table.count + 1));
  useSeekers(agents, Rules.horizon, margin < 0 ? DEFAULT_MARGIN : 0, maxOf(margin, 0));
  Teams.values = table.values;
  Teams.start = table.start(AGENT_TEAM);
  Teams.mask = table.mask(AGENT_TEAM);
  packRecords(table, agents);
}

// @inline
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
