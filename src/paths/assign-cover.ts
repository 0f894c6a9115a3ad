import { assign } from "../math/assignment.ts";
import { readTable } from "../runtime/input/table.ts";
import type { Point, Table } from "../runtime/types.ts";
import { stateOf } from "../world/state.ts";
import type { World } from "../world/world.ts";
import { DISC } from "./input.ts";
import { pathsModule } from "./prepared.ts";
import { type Disc, Scout } from "./scout.ts";
import type { Cover, CoverOptions, Enemy } from "./types.ts";

/** The second gives way to an agent that can reach only the first. */
const PLACES_PER_AGENT = 2;
const MOST_AGENTS = 1000;

/** A place, with the agent that found it. It will do for any agent that is no larger. */
interface Place {
  readonly cover: Cover;
  readonly finder: number;
}

/** Places that do not overlap. Agents pick in turn, the one nearest cover first. */
function gatherPlaces(scout: Scout, discs: readonly Disc[], taken: Float64Array): Place[] {
  const nearest = discs.map((disc) => scout.nearest(disc, taken, 0)?.path.length ?? Infinity);
  let finders = [...discs.keys()].filter((agent) => nearest[agent] < Infinity);
  // Ties go by position, so that the order of the rows does not matter.
  finders.sort((a, b) => nearest[a] - nearest[b] || discs[a][0] - discs[b][0] || discs[a][1] - discs[b][1]);
  const places: Place[] = [];
  for (let round = 0; round < PLACES_PER_AGENT; round++) {
    finders = finders.filter((finder) => {
      const cover = scout.nearest(discs[finder], taken, 3 * places.length);
      if (cover) taken.set([cover.x, cover.y, discs[finder][2]], 3 * places.length);
      return cover && places.push({ cover, finder });
    });
  }
  return places;
}

/**
 * Optimal assignment by path length. Costs start as straight distances, which are never more, and only the pairs that
 * get chosen are walked: once all of those are, no other pairing can be shorter.
 */
function shareOut(scout: Scout, discs: readonly Disc[], places: readonly Place[]): (Cover | null)[] {
  const walked = discs.map(() => new Map<number, Cover | null>());
  for (const [place, { cover, finder }] of places.entries()) walked[finder].set(place, cover);
  const costs = discs.map(([x, y, radius], agent) => {
    return places.map(({ cover, finder }) => {
      if (finder === agent) return cover.path.length;
      const distance = Math.sqrt((cover.x - x) * (cover.x - x) + (cover.y - y) * (cover.y - y));
      return radius <= discs[finder][2] && distance <= scout.range ? distance : Infinity;
    });
  });
  for (;;) {
    let settled = true;
    const covers = Array.from(assign(costs), (place, agent) => {
      if (place >= 0 && !walked[agent].has(place)) {
        const cover = scout.reach(discs[agent], places[place].cover);
        const length = cover?.path.length ?? Infinity;
        settled &&= length <= costs[agent][place];
        costs[agent][place] = length;
        walked[agent].set(place, cover);
      }
      return walked[agent].get(place) ?? null;
    });
    if (settled) return covers;
  }
}

/**
 * As {@link findCover}, for a squad of up to 1,000: a place or null for each row. Places do not overlap, and are
 * shared out by optimal assignment: as many agents as possible get one, with the least walking in all.
 */
export function assignCover(
  arena: World,
  agents: Table<Point & { radius: number }>,
  enemies: Table<Enemy>,
  options?: CoverOptions,
): (Cover | null)[] {
  const state = stateOf(arena);
  return state.engine.run(pathsModule, (planner) => {
    const { table, length, rows } = readTable(planner, "agents", DISC, agents);
    if (table.count > MOST_AGENTS) {
      throw new RangeError(`agents has ${table.count} rows; the limit is ${MOST_AGENTS}, so assign squad by squad`);
    }
    const discs = Array.from({ length: table.count }, (_, row) => DISC.map(({ slot }) => table.at(slot, row)));
    const scout = new Scout(planner, state, enemies, options);
    const places = gatherPlaces(scout, discs, planner.f64(3 * PLACES_PER_AGENT * discs.length));
    const covers = new Array<Cover | null>(length).fill(null);
    for (const [agent, cover] of shareOut(scout, discs, places).entries()) covers[rows?.[agent] ?? agent] = cover;
    return covers;
  });
}
