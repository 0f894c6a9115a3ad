import { VANISHING } from "../geometry/tolerances.ts";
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
import { AGENT_SIZE, RADIUS, Records, SPEED, VX, VY, WISH_X, WISH_Y, X, Y } from "./records.ts";
import { Rules, Self } from "./state.ts";

const DEFAULT_MARGIN: f64 = 0.0625;

// @inline
export function marginFor(radius: f64): f64 {
  return Rules.margin < 0 ? DEFAULT_MARGIN * radius : Rules.margin;
}

/** How far from where it stands an agent can be touched within the horizon. */
// @inline
export function reachOf(row: i32): f64 {
  const radius = Records.agents[AGENT_SIZE * row + RADIUS];
  return radius + marginFor(radius) + Records.agents[AGENT_SIZE * row + SPEED] * Rules.horizon;
}

/** Stores a velocity at `at`, cut to the top speed. */
// @inline
function putVelocity(at: i32, vx: f64, vy: f64, speed: f64): void {
  const squared = vx * vx + vy * vy;
  const cut: f64 = squared < VANISHING * VANISHING ? 0 : squared > speed * speed ? speed / Math.sqrt(squared) : 1;
  // Adding 0 turns -0 into 0.
  Records.agents[at] = vx * cut + 0;
  Records.agents[at + 1] = vy * cut + 0;
}

export function packAgents(table: Table): void {
  const agents = Records.agents;
  Records.agentTable = table.values;
  Records.teamStart = table.start(AGENT_TEAM);
  Records.teamMask = table.mask(AGENT_TEAM);
  for (let row = 0; row < table.count; row++) {
    const at = AGENT_SIZE * row;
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
  const agents = Records.agents;
  const at = AGENT_SIZE * row;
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
