import { QUERY_CELL, QUERY_FOOTING, QUERY_LASTS, QUERY_LENGTH, QUERY_SURVIVAL } from "../../assembly/escape/query.ts";
import * as kernels from "../../assembly/modules/escape.ts";
import hex from "../../build/wasm/escape.ts";
import type { Arena } from "../arena.ts";
import { engines } from "../runtime/backend/engines.ts";
import { AGENT, THREAT } from "../runtime/input/schema.ts";
import { readRow, readTable } from "../runtime/input/table.ts";
import { checkNumber, checkOptions, POSITIVE } from "../runtime/input/values.ts";
import type { Agent, Table, Threat } from "../runtime/types.ts";
import { bindWalls } from "../world/walls/bind.ts";
import { stateOf } from "../world/world.ts";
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

function toRoute(points: ArrayLike<number>, length: number, survival: number): EscapeRoute {
  const [x, y, time] = [0, 1, 2].map((field) => new Float64Array(length / 3).map((_, k) => points[3 * k + field]));
  return { x, y, time, survival };
}

/** The move of `dodge`, as a route. Being off the grid and at full speed, it can outlast the search's. */
function singleRun(arena: Arena, agent: Agent, threats: Table<Threat>, horizon: number): EscapeRoute {
  const { x, y, radius, maxSpeed, team } = agent;
  const move = arena.dodge([{ x, y, radius, maxSpeed, team }], threats, { horizon });
  const [vx, vy, survival] = [move.vx[0], move.vy[0], move.survival[0]];
  const duration = Math.min(move.duration[0], horizon);
  if (duration === 0) return toRoute([x, y, 0], 3, survival);
  // A little short, so that no rounding of its end takes it over top speed.
  const run = Math.max(duration * (1 - 1e-14) - (1e-15 * (Math.abs(x) + Math.abs(y))) / maxSpeed, 0);
  return toRoute([x, y, 0, x + vx * run, y + vy * run, duration], 6, survival);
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

  const { route, startsClear } = escapeEngine(engine.backend).run((workspace) => {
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
    return { route: route as EscapeRoute, startsClear: query[QUERY_FOOTING] === 0 };
  });
  if (!startsClear || route.survival === 0 || route.survival === Infinity) return route;
  const run = singleRun(arena, agent, threats, horizon);
  return run.survival > route.survival * (1 + 1e-9) ? run : route;
}
