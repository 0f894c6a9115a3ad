import type { Batch } from "../primitives/batch.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { threatEnd } from "../world/hazards/ending.ts";
import { wallCount } from "../world/walls/query.ts";
import { packAgents } from "./agents.ts";
import { visit } from "./broad-phase.ts";
import { packNeighbours } from "./crowd/neighbours.ts";
import { Results } from "./decide.ts";
import { reservePlanes } from "./half-planes.ts";
import { reserveObstacles } from "./obstacles.ts";
import { packThreats } from "./pack.ts";
import { AGENT_SIZE, FROM, MOVER_SIZE, Records, TO } from "./records.ts";
import {
  AGENTS,
  MOVE_DURATION,
  MOVE_SURVIVAL,
  MOVE_VX,
  MOVE_VY,
  OPTION_HORIZON,
  OPTION_MARGIN,
  OPTION_SEPARATE,
  OPTION_STEP,
  THREATS,
} from "./slots.ts";
import { Rules } from "./state.ts";
import { measure } from "./survey.ts";

/** Seconds. Agents that look further ahead for each other than this grow timid. */
const MOST_FORESIGHT: f64 = 0.6;

/** Ends each threat at its first wall, and drops those that are spent before now. */
function stopAtWalls(threats: Table): void {
  const movers = Records.movers;
  let kept = 0;
  for (let k = 0; k < Records.threatCount; k++) {
    const end = threatEnd(threats, Records.rows[k], Rules.horizon);
    if (end < movers[MOVER_SIZE * k + FROM]) continue;
    if (kept < k)
      for (let field = 0; field < TO; field++) movers[MOVER_SIZE * kept + field] = movers[MOVER_SIZE * k + field];
    movers[MOVER_SIZE * kept++ + TO] = end;
  }
  Records.threatCount = kept;
}

function scatter(results: F64, column: F64): void {
  const rows = Results.rows;
  for (let k = 0, count = Results.count; k < count; k++) column[rows[k]] = results[k];
}

function countUp(length: i32): I32 {
  const list = allocI32(length);
  for (let k = 0; k < length; k++) list[k] = k;
  return list;
}

function readRules(options: F64): void {
  Rules.horizon = options[OPTION_HORIZON];
  Rules.step = options[OPTION_STEP];
  Rules.margin = options[OPTION_MARGIN];
  Rules.separate = options[OPTION_SEPARATE] > 0;
  Rules.longest = maxOf(Rules.horizon, Rules.step);
  Rules.foresight = maxOf(minOf(Rules.horizon, MOST_FORESIGHT), 2 * Rules.step);
}

/** No move depends on which other agents are chosen, but a share that lies together in space is done fastest. */
export function dodge(batch: Batch): void {
  const agents = batch.table(AGENTS);
  const threats = batch.table(THREATS);
  const count = batch.chosenCount < 0 ? agents.count : batch.chosenCount;
  if (count === 0) return;
  readRules(batch.options);
  Results.count = 0;
  Results.rows = allocI32(count);
  Results.vx = allocF64(count);
  Results.vy = allocF64(count);
  Results.duration = allocF64(count);
  Results.survival = allocF64(count);
  reservePlanes();
  reserveObstacles();

  Records.agents = allocF64(AGENT_SIZE * agents.count);
  packAgents(agents);
  const order = batch.chosenCount < 0 ? countUp(count) : batch.chosen;
  measure(order, 0, count);

  const neighbours = Rules.separate ? agents.count : 0;
  // Packing writes one mover past those that it keeps.
  Records.movers = allocF64(MOVER_SIZE * (threats.count + 1 + neighbours));
  Records.rows = allocI32(threats.count + 1);
  Records.threatCount = packThreats(threats);
  if (wallCount() > 0) stopAtWalls(threats);
  if (Rules.separate) packNeighbours(neighbours);
  const movers = Records.threatCount + neighbours;
  visit(order, 0, count, countUp(movers), 0, movers, 0);
  scatter(Results.vx, batch.f64(MOVE_VX));
  scatter(Results.vy, batch.f64(MOVE_VY));
  scatter(Results.duration, batch.f64(MOVE_DURATION));
  scatter(Results.survival, batch.f64(MOVE_SURVIVAL));
}
