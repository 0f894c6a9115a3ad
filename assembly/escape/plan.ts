import { toFloat } from "../primitives/math.ts";
import { type F64, mark, release } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { AGENT_MAX_SPEED, AGENT_RADIUS, AGENT_TEAM, AGENT_X, AGENT_Y } from "../world/fields.ts";
import { findFooting } from "./footing.ts";
import { Lattice, layOutLattice } from "./lattice.ts";
import { collectHazards, grantGrace, legContact, wakeAll } from "./oncoming.ts";
import { QUERY_CELL, QUERY_FOOTING, QUERY_HORIZON, QUERY_LASTS, QUERY_SURVIVAL, STRIDE } from "./query.ts";
import { append, restingContact, routeContact, smooth, WAYPOINT, Waypoints } from "./route.ts";
import { Runner, TimedLeg } from "./runner.ts";
import { search } from "./search.ts";
import { trace } from "./trace.ts";

function readRunner(agent: F64, query: F64): void {
  Runner.x = agent[AGENT_X];
  Runner.y = agent[AGENT_Y];
  Runner.time = 0;
  Runner.radius = agent[AGENT_RADIUS];
  Runner.speed = agent[AGENT_MAX_SPEED];
  Runner.team = agent[AGENT_TEAM];
  Runner.horizon = query[QUERY_HORIZON];
  Runner.rounding = 1e-15 * (Math.abs(Runner.x) + Math.abs(Runner.y) + Runner.radius);
  Lattice.cell = query[QUERY_CELL];
  Runner.leeway = 1e-11 * (Runner.radius + Lattice.cell) + Runner.rounding;
  // A little slow, so that no rounding of places or times takes a leg over top speed.
  Lattice.tick = (toFloat(STRIDE) * Lattice.cell * (1 + 1e-9) + 2 * Runner.rounding) / Runner.speed;
}

/**
 * Searches at one spacing, and writes the route to `points` as x, y and time. Gives how many numbers that took.
 * There is room for `capacity` waypoints, at least 4 more than the steps. An agent that cannot move has spacing 0.
 */
export function planRoute(agent: F64, threats: Table, query: F64, points: F64, capacity: i32): i32 {
  const top = mark();
  readRunner(agent, query);
  Waypoints.points = points;
  Waypoints.end = 0;
  Waypoints.traced = WAYPOINT * capacity;
  TimedLeg.x = Runner.x;
  TimedLeg.y = Runner.y;
  TimedLeg.time = 0;
  TimedLeg.toX = Runner.x;
  TimedLeg.toY = Runner.y;
  TimedLeg.toTime = 0;
  append();
  TimedLeg.toTime = Runner.horizon;
  collectHazards(threats);
  const touched = legContact() === 0;

  if (Lattice.cell > 0) {
    if (touched) grantGrace();
    findFooting();
    if (Runner.time < Runner.horizon && restingContact() < Infinity) {
      layOutLattice();
      const survived = search();
      wakeAll();
      smooth(WAYPOINT * (capacity - 1), trace(survived));
    }
  }
  query[QUERY_FOOTING] = Runner.time;
  query[QUERY_LASTS] = routeContact();
  query[QUERY_SURVIVAL] = touched ? 0 : query[QUERY_LASTS];
  release(top);
  return Waypoints.end;
}
