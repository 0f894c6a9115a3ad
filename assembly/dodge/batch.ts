import { maxOf } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { packAgents } from "./agents.ts";
import { measure, visit } from "./broad-phase.ts";
import { Results } from "./decide.ts";
import { reservePlanes } from "./half-planes.ts";
import { packThreats } from "./pack.ts";
import { AGENT_SIZE, MOVER_SIZE, Records } from "./records.ts";
import { Rules } from "./state.ts";

function countUp(length: i32): I32 {
  const list = allocI32(length);
  for (let k = 0; k < length; k++) list[k] = k;
  return list;
}

/** Writes a move for every agent. A negative `margin` asks for the default. */
export function dodge(
  agents: Table,
  threats: Table,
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
  if (agents.count === 0) return;
  Rules.horizon = horizon;
  Rules.step = step;
  Rules.longest = maxOf(horizon, step);
  Rules.margin = margin;
  Rules.separate = separate;
  Rules.minX = minX;
  Rules.minY = minY;
  Rules.maxX = maxX;
  Rules.maxY = maxY;
  Results.vx = vx;
  Results.vy = vy;
  Results.duration = duration;
  Results.survival = survival;
  reservePlanes();

  Records.agents = allocF64(AGENT_SIZE * agents.count);
  packAgents(agents);
  const order = countUp(agents.count);
  measure(order, 0, agents.count);

  // Packing writes one mover past those that it keeps.
  Records.movers = allocF64(MOVER_SIZE * (threats.count + 1));
  Records.rows = allocI32(threats.count + 1);
  Records.threatCount = packThreats(threats);
  visit(order, 0, agents.count, countUp(Records.threatCount), 0, Records.threatCount, 0);
}
