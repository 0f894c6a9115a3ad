// Which threats are `Near`. Most threatened agents need only stop in time on the course that they have, and few threats
// bear on that. So a search starts with those, and lists all that the agent can reach once it tries another course.

import { countIf } from "../primitives/math.ts";
import { Movers } from "../world/hazards/movers.ts";
import { MOVER_SIZE, TEAM } from "../world/records.ts";
import { teamOf } from "./agents.ts";
import { listInWayOfDash, listInWayOfWish, listReachable } from "./filter.ts";
import { gatherNear } from "./heading.ts";
import { Near, yieldMargins } from "./near.ts";
import { Self } from "./state.ts";

// The courses that a list may serve, each with any stop on it.
export const WISH: i32 = 0;
/** The present velocity. The list serves the wish too, if that is held for the whole horizon. */
export const DASH: i32 = 1;
export const ANY_COURSE: i32 = 2;

class Shortlist {
  static course: i32 = 0;
}

/** Lists in `Near.movers` those that may touch the agent on a course, and do not spare it. */
export function listNear(course: i32): void {
  const near = Near.movers;
  Shortlist.course = course;
  Near.count = course === WISH ? listInWayOfWish(near) : course === DASH ? listInWayOfDash(near) : listReachable(near);
  const team = teamOf(Self.row);
  if (team < 0) return;
  let count = 0;
  for (let k = 0; k < Near.count; k++) {
    near[count] = near[k];
    count += countIf(Movers.records[MOVER_SIZE * near[k] + TEAM] !== team);
  }
  Near.count = count;
}

/** Lists and gathers them. True if one touches the agent now. */
export function findNear(course: i32): bool {
  listNear(course);
  return gatherNear() && yieldMargins();
}

/** After `findNear`, makes sure that the list serves this course too. */
// @inline
export function widenNear(course: i32): void {
  if (Shortlist.course !== course && Shortlist.course !== ANY_COURSE) findNear(ANY_COURSE);
}
