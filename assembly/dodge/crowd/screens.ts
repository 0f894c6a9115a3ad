// A wall that stops agents keeps two apart, so neither heeds the other.

import { rayToSegment } from "../../geometry/segment.ts";
import { maxOf } from "../../primitives/math.ts";
import type { I32 } from "../../primitives/memory.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { SEEKER_SIZE, X, Y } from "../../world/records.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { gatherWallsAlong, wallCount } from "../../world/walls/query.ts";
import { Walls } from "../../world/walls/state.ts";
import { listWallsAlong, NearbyWalls } from "../nearby-walls.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";

/** Lists in `NearbyWalls.found` the walls that may lie between the agent and those of `rows`, and returns how many. */
function listScreens(rows: I32, count: i32): i32 {
  let range: f64 = 0;
  for (let k = 0; k < count; k++) {
    const at = SEEKER_SIZE * rows[k];
    const x = Seekers.records[at + X] - Self.x;
    const y = Seekers.records[at + Y] - Self.y;
    range = maxOf(range, x * x + y * y);
  }
  range = Math.sqrt(range);
  // The group's list holds only what its members can reach.
  if (range < Self.radius + Self.speed * Rules.longest) return listWallsAlong(Self.x, Self.y, Self.x, Self.y, range);
  return gatherWallsAlong(Self.x, Self.y, Self.x, Self.y, range, STOPS_AGENTS, NearbyWalls.found);
}

// @inline
function isScreened(row: i32, walls: i32): bool {
  const x = Seekers.records[SEEKER_SIZE * row + X] - Self.x;
  const y = Seekers.records[SEEKER_SIZE * row + Y] - Self.y;
  for (let k = 0; k < walls; k++) {
    const time = rayToSegment(Walls.segments, 4 * NearbyWalls.found[k], Self.x, Self.y, x, y);
    if (time > 0 && time < 1) return true;
  }
  return false;
}

/** Drops from `rows` the agents that are behind a wall, and returns how many are left. */
export function dropScreened(rows: I32, count: i32): i32 {
  if (count === 0 || wallCount() === 0) return count;
  const walls = listScreens(rows, count);
  if (walls === 0) return count;
  let kept = 0;
  for (let k = 0; k < count; k++) if (!isScreened(rows[k], walls)) rows[kept++] = rows[k];
  return kept;
}
