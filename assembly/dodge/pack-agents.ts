import { VANISHING } from "../geometry/tolerances.ts";
import type { F64 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import {
  AGENT_MAX_SPEED,
  AGENT_PREFERRED_VX,
  AGENT_PREFERRED_VY,
  AGENT_RADIUS,
  AGENT_VX,
  AGENT_VY,
  AGENT_X,
  AGENT_Y,
} from "../world/fields.ts";
import { RADIUS, SEEKER_SIZE, SPEED, VX, X, Y } from "../world/records.ts";
import { WISH_X } from "./state.ts";

/** Stores a velocity at `at`, cut to the top speed. */
function putVelocity(agents: F64, at: i32, vx: f64, vy: f64, speed: f64): void {
  const squared = vx * vx + vy * vy;
  const cut: f64 = squared < VANISHING * VANISHING ? 0 : squared > speed * speed ? speed / Math.sqrt(squared) : 1;
  // Adding 0 turns -0 into 0.
  agents[at] = vx * cut + 0;
  agents[at + 1] = vy * cut + 0;
}

/** Fills a record for each row of a table that is not empty. `agents` has room for one more. */
export function packRecords(table: Table, agents: F64): void {
  for (let row = 0; row < table.count; row++) {
    const at = SEEKER_SIZE * row;
    const speed: f64 = table.at(AGENT_MAX_SPEED, row) < VANISHING ? 0 : table.at(AGENT_MAX_SPEED, row);
    agents[at + X] = table.at(AGENT_X, row);
    agents[at + Y] = table.at(AGENT_Y, row);
    agents[at + RADIUS] = table.at(AGENT_RADIUS, row);
    agents[at + SPEED] = speed;
    putVelocity(agents, at + VX, table.at(AGENT_VX, row), table.at(AGENT_VY, row), speed);
    putVelocity(agents, at + WISH_X, table.at(AGENT_PREFERRED_VX, row), table.at(AGENT_PREFERRED_VY, row), speed);
  }
}
