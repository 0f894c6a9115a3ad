import {
  QUERY_CELL,
  QUERY_HORIZON,
  QUERY_LASTS,
  QUERY_LENGTH,
  QUERY_OPENING,
  QUERY_SHAPED,
  QUERY_START,
  QUERY_STARTS,
  QUERY_SURVIVAL,
} from "../../assembly/escape/query.ts";
import * as js from "../../assembly/modules/escape.ts";
import hex from "../../build/wasm/escape.ts";
import type { KernelModule } from "../runtime/backend/workspace.ts";
import { readRow, readTable } from "../runtime/input/table.ts";
import { checkNumber, checkOptions, POSITIVE } from "../runtime/input/values.ts";
import type { Agent, Table, Threat } from "../runtime/types.ts";
import { threatTables } from "../world/hazards.ts";
import type { Hazards } from "../world/hazards-types.ts";
import { AGENT } from "../world/schemas.ts";
import type { WorldState } from "../world/state.ts";
import { bindWorld } from "../world/walls/bind.ts";
import { defaultCell, spacings, stepsAt } from "./spacing.ts";

/** How far ahead, and how finely, {@link planEscape} searches. */
export interface EscapeOptions {
  /** Seconds to plan for, above 0. */
  horizon: number;
  /**
   * The spacing of the places at which the route may turn. Where it finds no escape, half of it is tried too. Halving
   * it finds narrower gaps, for up to eight times the time and memory. One that makes a search of more than 2^30 cells
   * times steps is refused, with the `cell` that would fit. Default: half the agent's radius, or 1/40 of the distance
   * that it can run within the horizon if that is less; 1/200 of that distance for an agent of radius 0; and coarser
   * where that would not fit.
   */
  cell?: number | undefined;
}

/** Straight legs at even speed between waypoints. Two in one place are a wait, and the agent stands after the last. */
export interface EscapeRoute {
  /** The waypoints. The first is where the agent is. */
  x: Float64Array;
  y: Float64Array;
  /** Seconds from now at which the agent is at each: rising from 0, up to the horizon at most. */
  time: Float64Array;
  /** Seconds until this route's first contact with a threat, exactly; Infinity if there is none within the horizon. */
  survival: number;
}

const escapeModule: KernelModule<typeof js> = { js, hex };

export function toRoute(points: ArrayLike<number>, length: number, survival: number): EscapeRoute {
  const [x, y, time] = [0, 1, 2].map((field) => new Float64Array(length / 3).map((_, k) => points[3 * k + field]));
  return { x, y, time, survival };
}

/** The best route on a lattice, which may have to begin with the leg to `opening`. @internal */
export function searchEscape(
  { engine, bounds, walls }: WorldState,
  agent: Agent,
  threats: Table<Threat> | Hazards,
  options: EscapeOptions,
  opening: [x: number, y: number, time: number] = [0, 0, 0],
): EscapeRoute {
  const fields = readRow("agent", AGENT, agent);
  const given = checkOptions("options", options, ["horizon", "cell"]);
  const horizon = checkNumber("options.horizon", given.horizon, POSITIVE);
  const [x, y, radius, maxSpeed] = fields;
  const travel = maxSpeed * horizon;
  const [width, height] = [x, y].map((at, axis) => {
    return Math.min(Math.max(bounds[axis + 2], at) - Math.min(bounds[axis], at), 2 * travel);
  });
  const scope = { width, height, travel };
  const { shaped, tables, check } = threatTables(threats);
  const cell = given.cell === undefined ? undefined : checkNumber("options.cell", given.cell, POSITIVE);
  // Shorter runs than this are lost when they are squared.
  const cells = travel > 1e-140 ? spacings(scope, cell ?? defaultCell(scope, radius), shaped) : [0];
  const finest = cells[cells.length - 1];
  const capacity = (finest > 0 ? stepsAt(scope, finest) : 0) + 4;

  return engine.run(escapeModule, (workspace) => {
    const inputs = tables.map(({ name, schema, source }) => readTable(workspace, name, schema, source));
    check(inputs, horizon);
    const [shots, beams = shots, blasts = shots] = inputs.map(({ table }) => table);
    bindWorld(workspace, walls.arrays);
    const query = workspace.f64(QUERY_LENGTH);
    const runner = workspace.f64(fields.length);
    runner.set(fields);
    query[QUERY_HORIZON] = horizon;
    query[QUERY_SHAPED] = +shaped;
    query.set(opening, QUERY_OPENING);
    const points = workspace.f64(3 * capacity);
    let route: EscapeRoute | undefined;
    let longest = -1;
    query[QUERY_STARTS] = 1;
    for (const spacing of cells) {
      for (let start = 0; start < query[QUERY_STARTS] && longest < Infinity; start++) {
        query[QUERY_CELL] = spacing;
        query[QUERY_START] = start;
        const length = workspace.kernels.planRoute(runner, shots, beams, blasts, query, points, capacity);
        if (query[QUERY_LASTS] <= longest * (1 + 1e-9)) continue;
        longest = query[QUERY_LASTS];
        route = toRoute(points, length, query[QUERY_SURVIVAL]);
      }
    }
    return route as EscapeRoute;
  });
}
