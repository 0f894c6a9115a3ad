import { toFloat, toInt } from "../primitives/math.ts";
import { type F64, mark, release } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { loadHazards } from "../world/hazards/load.ts";
import { loadThreats } from "../world/hazards/movers.ts";
import { extendRound } from "../world/pairs/extent.ts";
import { Lattice, layOutLattice, useSpacing } from "./lattice.ts";
import { collectHazards, grantGrace, legContact, wakeAll } from "./oncoming.ts";
import {
  QUERY_CELL,
  QUERY_HORIZON,
  QUERY_LASTS,
  QUERY_OPENING,
  QUERY_SHAPED,
  QUERY_START,
  QUERY_STARTS,
  QUERY_SURVIVAL,
} from "./query.ts";
import { beginRoute, restingContact, routeContact, smooth, WAYPOINT, Waypoints } from "./route.ts";
import { Runner, readRunner, TimedLeg } from "./runner.ts";
import { search } from "./search.ts";
import { countOf, goTo, goToStart, listStarts } from "./start.ts";
import { trace } from "./trace.ts";

/**
 * Searches at one spacing, and writes the route to `points` as x, y and time. Gives how many numbers that took.
 * There is room for `capacity` waypoints, at least 4 more than the steps. An agent that cannot move has spacing 0.
 */
export function planRoute(
  agent: F64,
  shots: Table,
  beams: Table,
  blasts: Table,
  query: F64,
  points: F64,
  capacity: i32,
): i32 {
  const top = mark();
  readRunner(agent, query[QUERY_HORIZON], query[QUERY_CELL]);
  useSpacing(query[QUERY_CELL]);
  beginRoute(points, capacity);
  TimedLeg.toTime = Runner.horizon;
  extendRound(Runner.x, Runner.y, Runner.radius + Runner.rounding, Runner.speed);
  if (query[QUERY_SHAPED] > 0) loadHazards(shots, beams, blasts, Runner.horizon);
  else loadThreats(shots, Runner.horizon);
  collectHazards();
  const touched = legContact() === 0;

  if (Lattice.cell > 0) {
    if (touched) grantGrace();
    if (query[QUERY_OPENING + 2] > 0) {
      goTo(query[QUERY_OPENING], query[QUERY_OPENING + 1], query[QUERY_OPENING + 2]);
    } else {
      const starts = listStarts();
      query[QUERY_STARTS] = toFloat(countOf(starts));
      goToStart(starts, toInt(query[QUERY_START]));
    }
    if (Runner.time < Runner.horizon && restingContact() < Infinity) {
      layOutLattice();
      const survived = search();
      wakeAll();
      smooth(WAYPOINT * (capacity - 1), trace(survived));
    }
  }
  query[QUERY_LASTS] = routeContact();
  query[QUERY_SURVIVAL] = touched ? 0 : query[QUERY_LASTS];
  release(top);
  return Waypoints.end;
}
