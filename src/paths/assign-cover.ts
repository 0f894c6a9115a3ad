import { TAKEN_SIZE } from "../../assembly/paths/cover/borders.ts";
import { assign } from "../math/assignment.ts";
import { readTable } from "../runtime/input/table.ts";
import type { Point, Table } from "../runtime/types.ts";
import { stateOf } from "../world/state.ts";
import type { World } from "../world/world.ts";
import { DISC } from "./input.ts";
import { pathsModule } from "./planner.ts";
import { type Disc, Scout } from "./scout.ts";
import type { Cover, CoverOptions, Enemy } from "./types.ts";

/** The second gives way to an agent that can reach only the first. */
const PLACES_PER_AGENT = 2;
const MOST_AGENTS = 1000;
/** An agent is seldom sent further than this many times the walk to the further of its own places. */
const LIKELY_DETOUR = 2;

/** A place, with the agent that found it. It will do for any agent that is no larger. */
interface Place {
  readonly cover: Cover;
  readonly finder: number;
}

/** Places that do not overlap. Agents pick in turn, the one nearest cover first. */
function gatherPlaces(scout: Scout, discs: readonly Disc[], taken: Float64Array): Place[] {
  const nearest = discs.map((disc) => scout.nearest(disc, taken, 0)?.path.length ?? Infinity);
  let finders = [...discs.keys()].filter((agent) => nearest[agent] < Infinity);
  finders.sort((a, b) => nearest[a] - nearest[b]);
  const places: Place[] = [];
  for (let round = 0; round < PLACES_PER_AGENT; round++) {
    finders = finders.filter((finder) => {
      const cover = scout.nearest(discs[finder], taken, TAKEN_SIZE * places.length);
      if (cover) taken.set([cover.x, cover.y, discs[finder][2], Infinity], TAKEN_SIZE * places.length);
      return cover && places.push({ cover, finder });
    });
  }
  return places;
}

/**
 * Optimal assignment by path length. An agent's walks are first measured only as far as it is likely to go, and that
 * limit stands in for the rest. Once every pair that gets chosen has been measured, no other pairing can be shorter.
 */
function shareOut(
  scout: Scout,
  discs: readonly Disc[],
  places: readonly Place[],
  taken: Float64Array,
  lengths: Float64Array,
): (Cover | null)[] {
  const walked = discs.map(() => new Map<number, Cover | null>());
  const likely = discs.map(() => 0);
  for (const [place, { cover, finder }] of places.entries()) {
    walked[finder].set(place, cover);
    likely[finder] = Math.max(likely[finder], LIKELY_DETOUR * cover.path.length + 4 * discs[finder][2]);
  }
  const costsOf = (agent: number, limit: number): Float64Array => {
    const [x, y, radius] = discs[agent];
    likely[agent] = limit < scout.range ? limit : Infinity;
    scout.measure(discs[agent], Math.min(limit, scout.range), taken, lengths);
    return lengths.map((length, place) => {
      const { cover, finder } = places[place];
      if (finder === agent) return cover.path.length;
      if (radius > discs[finder][2] || length >= scout.range) return Infinity;
      return Math.max(length, Math.sqrt((cover.x - x) * (cover.x - x) + (cover.y - y) * (cover.y - y)));
    });
  };
  const costs = likely.map((limit, agent) => costsOf(agent, limit));
  for (;;) {
    let isSettled = true;
    const covers = Array.from(assign(costs), (place, agent) => {
      if (place < 0 || walked[agent].has(place)) return walked[agent].get(place) ?? null;
      if (costs[agent][place] >= likely[agent]) {
        costs[agent] = costsOf(agent, Infinity);
        isSettled = false;
        return null;
      }
      const cover = scout.reach(discs[agent], places[place].cover);
      if (cover) walked[agent].set(place, cover);
      else costs[agent][place] = Infinity;
      isSettled &&= cover !== null;
      return cover;
    });
    if (isSettled) return covers;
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
    const squad = Array.from({ length: table.count }, (_, k) => {
      return { row: rows?.[k] ?? k, disc: DISC.map(({ slot }) => table.at(slot, k)) };
    });
    // By position, so that the order of the rows settles no tie.
    squad.sort(({ disc: a }, { disc: b }) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
    const discs = squad.map(({ disc }) => disc);
    const scout = new Scout(planner, state, enemies, options);
    const taken = planner.f64(TAKEN_SIZE * PLACES_PER_AGENT * discs.length);
    const places = gatherPlaces(scout, discs, taken);
    const shares = shareOut(scout, discs, places, taken, planner.f64(places.length));
    const covers = new Array<Cover | null>(length).fill(null);
    for (const [agent, cover] of shares.entries()) covers[squad[agent].row] = cover;
    return covers;
  });
}
