import type { Batch } from "../primitives/batch.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import { loadThreats, Movers } from "../world/hazards/movers.ts";
import { beginGroups, countUp, nextGroup } from "../world/pairs/broad-phase.ts";
import { measure } from "../world/pairs/survey.ts";
import { packAgents } from "./agents.ts";
import { packNeighbours } from "./crowd/neighbours.ts";
import { decideGroup } from "./decide.ts";
import { GROUP_SIZE } from "./filter.ts";
import { reservePlanes } from "./half-planes.ts";
import { reserveObstacles } from "./obstacles.ts";
import { reserveResults, writeResults } from "./results.ts";
import { AGENTS, OPTION_HORIZON, OPTION_MARGIN, OPTION_SEPARATE, OPTION_STEP, THREATS } from "./slots.ts";
import { Rules } from "./state.ts";

/** Seconds. Agents that look further ahead for each other than this grow timid. */
const MOST_FORESIGHT: f64 = 0.6;

function readRules(options: F64): void {
  Rules.horizon = options[OPTION_HORIZON];
  Rules.step = options[OPTION_STEP];
  Rules.separate = options[OPTION_SEPARATE] > 0;
  Rules.longest = maxOf(Rules.horizon, Rules.step);
  Rules.foresight = maxOf(minOf(Rules.horizon, MOST_FORESIGHT), 2 * Rules.step);
}

/** No move depends on which other agents are chosen, but a share that lies together in space is done fastest. */
export function dodge(batch: Batch): void {
  const agents = batch.table(AGENTS);
  const count = batch.chosenCount < 0 ? agents.count : batch.chosenCount;
  if (count === 0) return;
  readRules(batch.options);
  reserveResults(count);
  reservePlanes();
  reserveObstacles();
  packAgents(agents, batch.options[OPTION_MARGIN]);

  const order = batch.chosenCount < 0 ? countUp(count) : batch.chosen;
  const neighbours = Rules.separate ? agents.count : 0;
  measure(order, 0, count);
  loadThreats(batch.table(THREATS), Rules.horizon, neighbours);
  if (Rules.separate) packNeighbours(neighbours);

  beginGroups(order, count, Movers.records, Movers.threatCount + neighbours, GROUP_SIZE);
  while (nextGroup()) decideGroup();
  writeResults(batch);
}
