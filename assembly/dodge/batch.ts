import type { Batch } from "../primitives/batch.ts";
import { mark, release } from "../primitives/memory.ts";
import { loadThreats, Movers } from "../world/hazards/movers.ts";
import { beginGroups, countUp, Group, nextGroup } from "../world/pairs/broad-phase.ts";
import { endOfMovers } from "../world/pairs/extent.ts";
import { measure } from "../world/pairs/survey.ts";
import { reserveRoutes, Traces } from "../world/routes.ts";
import { wallCount } from "../world/walls/query.ts";
import { packAgents, takeInHand } from "./agents.ts";
import { listWithNeighbours } from "./crowd/bodies.ts";
import { loadNeighbours } from "./crowd/neighbours.ts";
import { decide } from "./decide.ts";
import { GROUP_SIZE, loadGroup } from "./filter.ts";
import { reservePlanes } from "./half-planes.ts";
import { loadBatchHazards, loadGroupHazards } from "./hazards/review.ts";
import { drive, loadDrives, prepareDrives } from "./motion/drive.ts";
import { reserveNear } from "./near.ts";
import { loadNearbyWalls, reserveNearbyWalls } from "./nearby-walls.ts";
import { keepMove, reserveResults, traceMove, writeResults } from "./results.ts";
import { Rules, readRules } from "./rules.ts";
import { AGENTS, OPTION_MARGIN, THREATS } from "./slots.ts";

/** Decides for the agents of the `Group`. */
function decideGroup(batch: Batch): void {
  const list = Group.lists;
  const from = Group.from;
  const to = Group.to;
  const top = mark();
  const routes = Traces.list;
  // Lists keep their order, so a group's neighbours follow its threats.
  const threatsEnd = endOfMovers(list, from, to);
  const straightEnd = Rules.shaped ? loadGroupHazards(list, from, threatsEnd) : threatsEnd;
  loadGroup(list, from, straightEnd);
  if (Rules.stepped) prepareDrives(batch.table(AGENTS), straightEnd, threatsEnd);
  loadNearbyWalls(Group.last - Group.first);
  reserveNear(threatsEnd - from);
  if (Rules.separate) loadNeighbours(list, threatsEnd, to);
  for (let k = Group.first; k < Group.last; k++) {
    takeInHand(Group.order[k]);
    if (Rules.stepped) drive(batch);
    else decide();
    if (Rules.trace && !Rules.stepped) traceMove();
    keepMove();
  }
  if (Traces.list === routes) release(top);
}

/** No move depends on which other agents are chosen, but a share that lies together in space is done fastest. */
export function dodge(batch: Batch): void {
  const agents = batch.table(AGENTS);
  const count = batch.chosenCount < 0 ? agents.count : batch.chosenCount;
  readRules(batch.options);
  if (Rules.trace) reserveRoutes();
  if (count === 0) return;
  reserveResults(count);
  reservePlanes();
  reserveNearbyWalls();
  packAgents(agents, batch.options[OPTION_MARGIN]);
  if (Rules.stepped) loadDrives(batch);

  const order = batch.chosenCount < 0 ? countUp(count) : batch.chosen;
  measure(order, 0, count);
  if (Rules.shaped) loadBatchHazards(batch);
  else loadThreats(batch.table(THREATS), Rules.horizon);
  const list = Rules.separate ? listWithNeighbours(agents) : countUp(Movers.threatCount);
  const listed = Movers.threatCount + (Rules.separate ? agents.count : 0);
  // A group that lists walls or neighbours too costs more to form.
  const groupSize = Rules.separate || wallCount() > 0 ? (3 * GROUP_SIZE) >> 1 : GROUP_SIZE;

  beginGroups(order, count, Movers.records, list, listed, groupSize);
  while (nextGroup()) decideGroup(batch);
  writeResults(batch);
}
