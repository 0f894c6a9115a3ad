// A wall that stops agents keeps two apart, so neither heeds the other.

import { lengthOf, rayToSegment } from "../../geometry/segment.ts";
import { maxOf } from "../../primitives/math.ts";
import type { I32 } from "../../primitives/memory.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, SPEED, X, Y } from "../../world/records.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { gatherWallsAlong, timeToWall, wallCount } from "../../world/walls/query.ts";
import { Walls } from "../../world/walls/state.ts";
import { listWallsAlong, NearbyWalls } from "../nearby-walls.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";

/** Shorter steps than this share of the touching distance, together, hardly cut a corner. */
const LONG_STRIDES: f64 = 0.6;

/** The walls that `listScreens` last left in `NearbyWalls.found`. */
class Screens {
  static count: i32 = 0;
}

/** The square of the distance to the furthest agent of `rows`. */
// @inline
export function furthestOf(rows: I32, count: i32): f64 {
  let furthest: f64 = 0;
  for (let k = 0; k < count; k++) {
    const x = Seekers.records[SEEKER_SIZE * rows[k] + X] - Self.x;
    const y = Seekers.records[SEEKER_SIZE * rows[k] + Y] - Self.y;
    furthest = maxOf(furthest, x * x + y * y);
  }
  return furthest;
}

/** Lists the walls that may lie within `range` of the agent, along x and y. False if there are none. */
// @inline
export function listScreens(range: f64): bool {
  // The group's list holds only what its members can reach.
  Screens.count =
    range < Self.radius + Self.speed * Rules.longest
      ? listWallsAlong(Self.x, Self.y, Self.x, Self.y, range)
      : gatherWallsAlong(Self.x, Self.y, Self.x, Self.y, range, STOPS_AGENTS, NearbyWalls.found);
  return Screens.count > 0;
}

/** Whether a wall lies on the line to the place (x, y) from the agent. */
export function isBehindWall(x: f64, y: f64): bool {
  if (wallCount() === 0) return false;
  const listed = Math.abs(x) + Math.abs(y) < Self.radius + Self.speed * Rules.horizon;
  if (listed && listWallsAlong(Self.x, Self.y, Self.x + x, Self.y + y, 0) === 0) return false;
  return timeToWall(Self.x, Self.y, x, y, 1, 0, STOPS_AGENTS) < Infinity;
}

/** Whether the two take steps so long that they could meet round an end of the wall. */
function canMeetRound(row: i32, wall: i32): bool {
  const agents = Seekers.records;
  const at = SEEKER_SIZE * row;
  const touch = Self.radius + agents[at + RADIUS];
  const strides = (Self.speed + agents[at + SPEED]) * Rules.step;
  if (strides < LONG_STRIDES * touch) return false;
  for (let end = 4 * wall; end < 4 * wall + 4; end += 2) {
    const own = lengthOf(Walls.segments[end] - Self.x, Walls.segments[end + 1] - Self.y);
    const other = lengthOf(Walls.segments[end] - agents[at + X], Walls.segments[end + 1] - agents[at + Y]);
    if (own + other < 2 * touch + strides) return true;
  }
  return false;
}

// @inline
function isScreened(row: i32): bool {
  const x = Seekers.records[SEEKER_SIZE * row + X] - Self.x;
  const y = Seekers.records[SEEKER_SIZE * row + Y] - Self.y;
  for (let k = 0; k < Screens.count; k++) {
    const time = rayToSegment(Walls.segments, 4 * NearbyWalls.found[k], Self.x, Self.y, x, y);
    if (time > 0 && time < 1 && !canMeetRound(row, NearbyWalls.found[k])) return true;
  }
  return false;
}

/** Drops from `rows` the agents that are behind one of the walls listed, and returns how many are left. */
export function dropScreened(rows: I32, count: i32): i32 {
  let kept = 0;
  for (let k = 0; k < count; k++) if (!isScreened(rows[k])) rows[kept++] = rows[k];
  return kept;
}
