// In a best assignment, all places from an agent's nearest to its own are taken. So a group of agents needs only the
// places that it would fill by queueing leftwards or rightwards from the nearest ones, and groups whose queues do not
// meet can be solved apart.
import { assign } from "../assignment.ts";
import type { Places } from "./places.ts";

/** An agent that can reach the places from `first` to `last`; none if `first` is the greater. */
export interface Claim {
  readonly x: number;
  readonly first: number;
  readonly last: number;
  readonly nearest: number;
  /** The one that it gets, or -1. */
  place: number;
}

/** Agents that may want the same places, which run from `first` to `last`. */
interface Group {
  readonly claims: Claim[];
  readonly first: number;
  last: number;
}

function groupsOf(claims: readonly Claim[]): Group[] {
  const queue = claims.filter(({ first, last }) => first <= last).sort((a, b) => a.nearest - b.nearest);
  const leftmost = new Float64Array(queue.length);
  for (let k = queue.length - 1, place = Infinity, limit = Infinity; k >= 0; k--) {
    limit = Math.min(limit, queue[k].first);
    leftmost[k] = place = Math.max(limit, Math.min(queue[k].nearest, place - 1));
  }
  const groups: Group[] = [];
  for (let k = 0, place = -1, limit = -1; k < queue.length; k++) {
    if (leftmost[k] > place) groups.push({ claims: [], first: leftmost[k], last: place });
    const group = groups[groups.length - 1];
    limit = Math.max(limit, queue[k].last);
    group.last = place = Math.min(limit, Math.max(queue[k].nearest, place + 1));
    group.claims.push(queue[k]);
  }
  return groups;
}

function assignGroup({ claims, first, last }: Group, places: Places): void {
  const targets = new Float64Array(last - first + 1).map((_, k) => places.at(first + k));
  const costs = claims.map((claim) =>
    targets.map((x, k) => (first + k >= claim.first && first + k <= claim.last ? Math.abs(x - claim.x) : Infinity)),
  );
  assign(costs).forEach((column, row) => {
    if (column >= 0) claims[row].place = first + column;
  });
}

/** Swaps places so that agents keep their order where they can. On a line that never adds to the total travel. */
function uncross(claims: readonly Claim[]): void {
  const placed = claims.filter(({ place }) => place >= 0);
  for (let next = 1; next < placed.length; next++) {
    for (let k = next; k > 0; k--) {
      const left = placed[k - 1];
      const right = placed[k];
      if (left.place < right.place || right.place < left.first || left.place > right.last) break;
      [left.place, right.place] = [right.place, left.place];
    }
  }
}

/** Gives as many of `claims`, which ascend by x, a place as can have one, at the least total travel. */
export function sharePlaces(claims: readonly Claim[], places: Places): void {
  for (const group of groupsOf(claims)) {
    if (group.claims.length === 1) group.claims[0].place = group.claims[0].nearest;
    else assignGroup(group, places);
  }
  uncross(claims);
}
