import type { Batch } from "../primitives/batch.ts";
import { loadThreats, Movers } from "../world/hazards/movers.ts";
import { beginGroups, countUp, nextGroup } from "../world/pairs/broad-phase.ts";
import { measure } from "../world/pairs/survey.ts";
import { packAgents } from "./agents.ts";
import { packNeighbours } from "./crowd/bodies.ts";
import { decideGroup } from "./decide.ts";
import { GROUP_SIZE } from "./filter.ts";
import { reservePlanes } from "./half-planes.ts";
import { loadBatchHazards } from "./hazards/review.ts";
import { reserveNearbyWalls } from "./nearby-walls.ts";
import { reserveResults, writeResults } from "./results.ts";
import { Rules, readRules } from "./rules.ts";
import { AGENTS, OPTION_MARGIN, THREATS } from "./slots.ts";

/** No move depends on which other agents are chosen, but a share that lies together in space is done fastest. */
export function dodge(batch: Batch): void {
  const agents = batch.table(AGENTS);
  const count = batch.chosenCount < 0 ? agents.count : batch.chosenCount;
  if (count === 0) return;
  readRules(batch.options);
  reserveResults(count);
  reservePlanes();
  reserveNearbyWalls();
  packAgents(agents, batch.options[OPTION_MARGIN]);

  const order = batch.chosenCount < 0 ? countUp(count) : batch.chosen;
  const neighbours = Rules.separate ? agents.count : 0;
  measure(order, 0, count);
  if (Rules.shaped) loadBatchHazards(batch, neighbours);
  else loadThreats(batch.table(THREATS), Rules.horizon, neighbours);
  if (Rules.separate) packNeighbours(agents);

  beginGroups(order, count, Movers.records, Movers.threatCount + neighbours, GROUP_SIZE);
  while (nextGroup()) decideGroup();
  writeResults(batch);
}
