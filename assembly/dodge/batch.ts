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

/**
 * Writes, at its row, a move for each of the first `chosenCount` rows in `chosen`, which it may reorder; or for every
 * agent if `chosenCount` is negative. No move depends on which others are chosen, but a share that lies together in
 * space is done fastest. A negative `margin` asks for the default.
 */
export function dodge(
  agents: Table,
  threats: Table,
  chosen: I32,
  chosenCount: i32,
  horizon: f64,
  step: f64,
  margin: f64,
  separate: bool,
  minX: f64,
  minY: f64,
  maxX: f64,
  maxY: f64,
  vx: F64,
  vy: F64,
  duration: F64,
  survival: F64,
): void {
  const count = chosenCount < 0 ? agents.count : chosenCount;
  if (count === 0) return;
  Rules.horizon = horizon;
  Rules.step = step;
  Rules.longest = maxOf(horizon, step);
  Rules.foresight = maxOf(minOf(horizon, MOST_FORESIGHT), 2 * step);
  Rules.margin = margin;
  Rules.separate = separate;
  Rules.minX = minX;
  Rules.minY = minY;
  Rules.maxX = maxX;
  Rules.maxY = maxY;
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
  const order = chosenCount < 0 ? countUp(count) : chosen;
  measure(order, 0, count);

  const neighbours = separate ? agents.count : 0;
  // Packing writes one mover past those that it keeps.
  Records.movers = allocF64(MOVER_SIZE * (threats.count + 1 + neighbours));
  Records.rows = allocI32(threats.count + 1);
  Records.threatCount = packThreats(threats);
  if (wallCount() > 0) stopAtWalls(threats);
  if (separate) packNeighbours(neighbours);
  const movers = Records.threatCount + neighbours;
  visit(order, 0, count, countUp(movers), 0, movers, 0);
  scatter(Results.vx, vx);
  scatter(Results.vy, vy);
  scatter(Results.duration, duration);
  scatter(Results.survival, survival);
}
