import { QUERY_CELL, QUERY_LASTS, QUERY_LENGTH, QUERY_SURVIVAL } from "../../assembly/escape/query.ts";
import * as kernels from "../../assembly/modules/escape.ts";
import hex from "../../build/wasm/escape.ts";
import type { Arena } from "../arena/arena.ts";
import { stateOf } from "../arena/state.ts";
import { engines } from "../backend/engines.ts";
import { AGENT, THREAT } from "../input/schema.ts";
import { readRow, readTable } from "../input/table.ts";
import { checkNumber, checkOptions, POSITIVE } from "../input/values.ts";
import type { Agent, Table, Threat } from "../types.ts";
import { bindWalls } from "../walls/bind.ts";
import { defaultCell, spacings, stepsAt } from "./spacing.ts";

/** How far ahead, and how finely, {@link planEscape} searches. */
export interface EscapeOptions {
  /** Seconds to plan for, above 0. */
  horizon: number;
  /**
   * The spacing of the places at which the route may turn. Where it finds no escape, half of it is tried too. Halving
   * it finds narrower gaps, for up to eight times the time and memory. A search of more than 2^30 cells times steps is
   * refused, with the `cell` that would fit. Default: half the agent's radius, or 1/40 of the distance that it can run
   * within the horizon if that is less; 1/200 of that distance for an agent of radius 0.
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

const escapeEngine = /* @__PURE__ */ engines(kernels, hex);

function toRoute(points: Float64Array, length: number, survival: number): EscapeRoute {
  const [x, y, time] = [0, 1, 2].map((field) => new Float64Array(length / 3).map((_, k) => points[3 * k + field]));
  return { x, y, time, survival };
}

/**
 * One agent's route of many legs and waits, clear of threats and walls and within bounds, by search through space and
 * time. With no escape, it is the longest-lived route found. An agent that is safe where it stands does not move.
 *
 * @param agent Its present and preferred velocities play no part.
 * @param threats All that will be dangerous within the horizon, with `start` for those still to come.
 * @throws RangeError at once for a search that is too large, naming the `cell` that would fit.
 */
export function planEscape(arena: Arena, agent: Agent, threats: Table<Threat>, options: EscapeOptions): EscapeRoute {
  const { engine, bounds, walls } = stateOf(arena);
  const fields = readRow("agent", AGENT, agent);
  const given = checkOptions("options", options, ["horizon", "cell"]);
  const horizon = checkNumber("options.horizon", given.horizon, POSITIVE);
  const [x, y, radius, maxSpeed] = fields;
  const travel = maxSpeed * horizon;
  const [width, height] = [x, y].map((at, axis) => {
    return Math.min(Math.max(bounds[axis + 2], at) - Math.min(bounds[axis], at), 2 * travel);
  });
  const scope = { width, height, travel };
  const cell = checkNumber("options.cell", given.cell, POSITIVE, defaultCell(scope, radius));
  // Shorter runs than this are lost when they are squared.
  const cells = travel > 1e-140 ? spacings(scope, cell) : [0];
  const finest = cells[cells.length - 1];
  const capacity = (finest > 0 ? stepsAt(scope, finest) : 0) + 4;

  return escapeEngine(engine.backend).run((workspace) => {
    const { table } = readTable(workspace, "threats", THREAT, threats);
    bindWalls(workspace, walls);
    const query = workspace.f64(QUERY_LENGTH);
    query.set([...fields, ...bounds, horizon]);
    const points = workspace.f64(3 * capacity);
    let route: EscapeRoute | undefined;
    let longest = -1;
    for (let k = 0; k < cells.length && longest < Infinity; k++) {
      query[QUERY_CELL] = cells[k];
      const length = workspace.kernels.planRoute(table, query, points, capacity);
      if (query[QUERY_LASTS] <= longest * (1 + 1e-9)) continue;
      longest = query[QUERY_LASTS];
      route = toRoute(points, length, query[QUERY_SURVIVAL]);
    }
    return route as EscapeRoute;
  });
}
