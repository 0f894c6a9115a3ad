// Sorts agents into small groups, each with only the movers that can reach it. A grid is laid over the agents
// themselves, and a crowded cell gets a grid of its own, so the cost does not depend on how far apart things are.
import { allocI32, type I32, mark, release } from "../primitives/memory.ts";
import { reachOf } from "./agents.ts";
import { decideGroup } from "./decide.ts";
import { GROUP_SIZE } from "./filter.ts";
import { binAgents, binMovers, coarsen, FOOTPRINT_SIZE, Grid, layGrid } from "./grid.ts";
import { Extent } from "./records.ts";
import { Rules } from "./state.ts";
import { measure, traceFootprints } from "./survey.ts";

/** With this few movers, sorting them costs more than testing them. */
const FEW_MOVERS: i32 = 16;
/** Only agents spread over dozens of orders of magnitude get this deep. */
const DEEPEST: i32 = 48;

/** Moves the agents that reach much further than most to the front, and returns where they end. */
function partitionByReach(order: I32, first: i32, last: i32): i32 {
  let end = first;
  if (Extent.radius + Extent.speed * Rules.horizon <= 4 * Extent.meanReach) return end;
  for (let k = first; k < last; k++) {
    const agent = order[k];
    if (reachOf(agent) <= 1.5 * Extent.meanReach) continue;
    order[k] = order[end];
    order[end++] = agent;
  }
  return end;
}

/** Decides for the agents `order[first..last)`, whom only the movers `list[from..to)` can reach. */
export function visit(order: I32, first: i32, last: i32, list: I32, from: i32, to: i32, depth: i32): void {
  if (first === last) return;
  measure(order, first, last);
  const divisible = last - first > 2 * GROUP_SIZE && to - from > FEW_MOVERS && depth < DEEPEST;
  // One agent that reaches far must not widen the search for the rest.
  const split = divisible ? partitionByReach(order, first, last) : first;
  if (split > first && split < last) {
    visit(order, first, split, list, from, to, depth + 1);
    visit(order, split, last, list, from, to, depth + 1);
  } else if (divisible && layGrid(last - first)) {
    visitCells(order, first, last, list, from, to, depth + 1);
  } else {
    decideGroup(order, first, last, list, from, to);
  }
}

function visitCells(order: I32, first: i32, last: i32, list: I32, from: i32, to: i32, depth: i32): void {
  const top = mark();
  const footprints = allocI32(FOOTPRINT_SIZE * (to - from));
  const count = traceFootprints(list, from, to, footprints);
  const movers = allocI32(coarsen(footprints, count));
  const cells = Grid.columns * Grid.rows;
  const moverEnds = allocI32(cells);
  const agents = allocI32(last - first);
  const agentEnds = allocI32(cells);
  binMovers(footprints, count, movers, moverEnds);
  binAgents(order, first, last, agents, agentEnds);
  for (let cell = 0; cell < cells; cell++) {
    const agentStart = cell > 0 ? agentEnds[cell - 1] : 0;
    visit(agents, agentStart, agentEnds[cell], movers, cell > 0 ? moverEnds[cell - 1] : 0, moverEnds[cell], depth);
  }
  release(top);
}
