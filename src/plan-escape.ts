// `planEscape` is the better of two features' answers, so it lies above both.
import type { Arena } from "./arena.ts";
import { arenaModule } from "./arena-module.ts";
import { dodgeCall } from "./dodge/call.ts";
import type { Moves } from "./dodge/types.ts";
import { type EscapeOptions, type EscapeRoute, searchEscape, toRoute } from "./escape/search.ts";
import type { Agent, Table, Threat } from "./runtime/types.ts";
import type { Hazards } from "./world/hazards-types.ts";
import { runInWorld, stateOf } from "./world/state.ts";

/** The move of `dodge`, as a route. Being off the grid and at full speed, it can outlast the search's. */
function singleRun(arena: Arena, agent: Agent, threats: Table<Threat> | Hazards, horizon: number): EscapeRoute {
  const { x, y, radius, maxSpeed, team } = agent;
  const state = stateOf(arena);
  const call = dodgeCall(state, [{ x, y, radius, maxSpeed, team }], threats, { horizon });
  // With no damage to tell plans apart, it takes the one that lasts longest.
  const tables = call.tables.map((table) => ({
    ...table,
    schema: table.schema.filter(({ name }) => name !== "damage"),
  }));
  const move = runInWorld<Moves>(state, arenaModule, { ...call, tables }, undefined);
  const [vx, vy, survival] = [move.vx[0], move.vy[0], move.survival[0]];
  const duration = Math.min(move.duration[0], horizon);
  if (duration === 0) return toRoute([x, y, 0], 3, survival);
  // A little short, so that no rounding of its end takes it over top speed.
  const run = Math.max(duration * (1 - 1e-14) - (1e-15 * (Math.abs(x) + Math.abs(y))) / maxSpeed, 0);
  return toRoute([x, y, 0, x + vx * run, y + vy * run, duration], 6, survival);
}

const outlasts = (route: EscapeRoute, other: EscapeRoute): boolean => route.survival > other.survival * (1 + 1e-9);

/**
 * One agent's route of many legs and waits, clear of threats and walls and within bounds, by search through space and
 * time. With no escape, it is the longest-lived route found. An agent that is safe where it stands does not move.
 *
 * @param agent Its present and preferred velocities play no part.
 * @param threats All that will be dangerous within the horizon, with `start` for those still to come. Damage
 * plays no part.
 * @throws RangeError at once for a `cell` that makes the search too large, naming one that would fit.
 */
export function planEscape(
  arena: Arena,
  agent: Agent,
  threats: Table<Threat> | Hazards,
  options: EscapeOptions,
): EscapeRoute {
  const route = searchEscape(stateOf(arena), agent, threats, options);
  if (route.survival === 0 || route.survival === Infinity) return route;
  const run = singleRun(arena, agent, threats, options.horizon);
  if (!outlasts(run, route)) return route;
  if (run.survival === Infinity || run.time.length < 2 || run.time[1] >= run.survival) return run;
  // The run has got through a gap that the lattice could not, so the search goes on from its end.
  const onward = searchEscape(stateOf(arena), agent, threats, options, [run.x[1], run.y[1], run.time[1]]);
  return outlasts(onward, run) ? onward : run;
}
