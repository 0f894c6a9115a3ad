// In a best assignment, all places from an agent's nearest to its own are taken. So a group of agents needs only the
// places that it would fill by queueing leftwards or rightwards from the nearest ones, and groups whose queues do not
// meet can be solved apart.
import { assign } from "../math/assignment.ts";
import { assignInOrder, type Queued } from "./in-order.ts";
import type { Claim, Places } from "./places.ts";

/** Pairs of an agent and a place that one group may have: 256 MB by either method. */
const MOST_PAIRS = 16_000_000;
const MOST_PAIRS_IN_ORDER = 256_000_000;

function groupsOf(claims: readonly Claim[]): Queued[][] {
  const queue = claims
    .filter(({ first, last }) => first <= last)
    .sort((a, b) => a.nearest - b.nearest)
    .map((claim) => ({ claim, leftmost: 0, rightmost: 0 }));
  for (let k = queue.length - 1, place = Infinity, limit = Infinity; k >= 0; k--) {
    limit = Math.min(limit, queue[k].claim.first);
    queue[k].leftmost = place = Math.max(limit, Math.min(queue[k].claim.nearest, place - 1));
  }
  const groups: Queued[][] = [];
  for (let k = 0, place = -1, limit = -1; k < queue.length; k++) {
    if (queue[k].leftmost > place) groups.push([]);
    groups[groups.length - 1].push(queue[k]);
    limit = Math.max(limit, queue[k].claim.last);
    queue[k].rightmost = place = Math.min(limit, Math.max(queue[k].claim.nearest, place + 1));
  }
  return groups;
}

/** Whether no agent can get further than its neighbour on that side, among the places from `first` to `last`. */
function noneOvertakes(group: readonly Queued[], first: number, last: number): boolean {
  return group.every(({ claim }, k) => {
    const left = group[Math.max(0, k - 1)].claim;
    return left.x <= claim.x && left.first <= Math.max(first, claim.first) && Math.min(last, left.last) <= claim.last;
  });
}

function assignFreely(group: readonly Queued[], first: number, targets: Float64Array): void {
  const costs = group.map(({ claim }) =>
    targets.map((x, k) => (first + k >= claim.first && first + k <= claim.last ? Math.abs(x - claim.x) : Infinity)),
  );
  assign(costs).forEach((column, row) => {
    if (column >= 0) group[row].claim.place = first + column;
  });
}

function assignGroup(group: readonly Queued[], places: Places): void {
  const first = group[0].leftmost;
  const last = group[group.length - 1].rightmost;
  const count = last - first + 1;
  const inOrder = noneOvertakes(group, first, last);
  const pairs = group.reduce((sum, { leftmost, rightmost }) => sum + (inOrder ? rightmost - leftmost + 1 : count), 0);
  if (pairs > (inOrder ? MOST_PAIRS_IN_ORDER : MOST_PAIRS)) {
    throw new RangeError(`xs has ${group.length} agents that all contend for ${count} places; split the team`);
  }
  const targets = new Float64Array(count).map((_, k) => places.at(first + k));
  if (inOrder) assignInOrder(group, first, targets);
  else assignFreely(group, first, targets);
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
    if (group.length === 1) group[0].claim.place = group[0].claim.nearest;
    else assignGroup(group, places);
  }
  uncross(claims);
}
