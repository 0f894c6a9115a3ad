// A* over the links.

import { SLACK } from "../../geometry/tolerances.ts";
import { endOf, FIRST, leastKey, pop, push, setEnd } from "../../primitives/list.ts";
import { maxOf, minInt, minOf } from "../../primitives/math.ts";
import { nearestInt } from "../../primitives/round.ts";
import { centreX, centreY, radiusOf, sideOf } from "../circles.ts";
import { Cache } from "../graph/cache.ts";
import { useLinksOfCircle, useLinksOfPoint } from "../graph/detours.ts";
import {
  FIRST_CLOCKWISE,
  FIRST_LINK,
  LINK_ARRIVE,
  LINK_LEAVE,
  LINK_LENGTH,
  LINK_NODE,
  LINK_SIZE,
  LINKS_HORIZON,
} from "../graph/link-list.ts";
import { setTangent } from "../leg.ts";
import { RAY_SIZE } from "../rays.ts";
import { Traveller } from "../traveller.ts";
import { FENCED, seekFences, UNDECIDED } from "./fence.ts";
import {
  addLabel,
  costToBeat,
  LABEL_COST,
  LABEL_NODE,
  LABEL_STATION,
  LABEL_X,
  LABEL_Y,
  newestLabel,
  PathSearch,
  retireBeaten,
  tollOn,
  turnTo,
} from "./labels.ts";
import { BestPath, distanceLeft, headForTargets, tryTargets, wantAllTargets } from "./targets.ts";

/** After this many labels with no path, and each time that doubles, the targets are suspected of being fenced off. */
const PATIENCE: i32 = 512;
const ENDLESS_PATIENCE: i32 = 0x7fffffff;

function followLinks(label: i32, node: i32, clockwise: i32): void {
  const links = Cache.store;
  const arrived = PathSearch.labels[label + LABEL_STATION];
  const spent = PathSearch.labels[label + LABEL_COST];
  const split = Cache.at + nearestInt(links[Cache.at + FIRST_CLOCKWISE]);
  const end = clockwise === 0 ? split : Cache.end;
  for (let link = clockwise === 0 ? Cache.at + FIRST_LINK : split; link < end; link += LINK_SIZE) {
    const turn = turnTo(arrived, node, links[link + LINK_LEAVE]);
    if (Number.isNaN(turn)) continue;
    const next = nearestInt(links[link + LINK_NODE]);
    const station = links[link + LINK_ARRIVE];
    const newest = newestLabel(next >> 1);
    const radius = radiusOf(next >> 1);
    let cost = spent + PathSearch.radius * Math.abs(turn) + links[link + LINK_LENGTH];
    const x = centreX(next >> 1);
    const y = centreY(next >> 1);
    const estimate = maxOf(distanceLeft(x, y) - radius, 0);
    let most = BestPath.cost - estimate;
    if (newest !== 0 && cost < most) most = minOf(most, costToBeat(newest, next, station, radius, cost));
    if (PathSearch.toll > 0 && cost < most) {
      setTangent(PathSearch.x, PathSearch.y, sideOf(clockwise) * PathSearch.radius, x, y, sideOf(next) * radius);
      cost += tollOn(turn, most - cost);
    }
    if (cost >= most) continue;
    if (newest !== 0) retireBeaten(newest, next, station, radius, cost);
    PathSearch.newest[next >> 1] = endOf(PathSearch.labels);
    PathSearch.queue = push(PathSearch.queue, cost + estimate, endOf(PathSearch.labels));
    addLabel(next, x, y, station, cost, newest, 2 * label + clockwise, turn);
  }
}

/** Goes on from at most `budget` labels, and says whether the search is over. */
function explore(budget: i32): bool {
  while (leastKey(PathSearch.queue) < BestPath.cost) {
    if (budget-- <= 0) return false;
    const least = PathSearch.queue[FIRST];
    const label = pop(PathSearch.queue);
    const cost = PathSearch.labels[label + LABEL_COST];
    if (cost === Infinity) continue;
    const node = nearestInt(PathSearch.labels[label + LABEL_NODE]);
    PathSearch.x = PathSearch.labels[label + LABEL_X];
    PathSearch.y = PathSearch.labels[label + LABEL_Y];
    PathSearch.radius = node < 0 ? 0.0 : radiusOf(node >> 1);
    if (node < 0) {
      tryTargets(label, node, Infinity);
      if (BestPath.cost <= least) continue;
      useLinksOfPoint(PathSearch.x, PathSearch.y, (BestPath.cost - cost) * (1 + SLACK) + 2 * Traveller.radius);
      followLinks(label, node, 0);
      continue;
    }
    useLinksOfCircle(node >> 1);
    // Links that had to be worked out count as a label for each of their numbers.
    if (Cache.store !== Cache.log) budget -= Cache.end - Cache.at;
    const horizon = Cache.store[Cache.at + LINKS_HORIZON];
    followLinks(label, node, node & 1);
    if (PathSearch.toll > 0) followLinks(label, node, ~node & 1);
    if (least - cost <= horizon) tryTargets(label, node, horizon);
  }
  return true;
}

function begin(limit: f64): void {
  BestPath.cost = limit;
  BestPath.parent = 0;
  setEnd(PathSearch.labels, FIRST);
  setEnd(PathSearch.queue, FIRST);
  headForTargets();
  for (let start = FIRST; start < endOf(PathSearch.starts); start += RAY_SIZE) {
    const x = PathSearch.starts[start];
    const y = PathSearch.starts[start + 1];
    PathSearch.queue = push(PathSearch.queue, maxOf(distanceLeft(x, y), 0), endOf(PathSearch.labels));
    addLabel(-1, x, y, 0, 0, 0, 0, 0);
  }
}

function run(limit: f64, toll: f64, patience: i32): bool {
  if (endOf(PathSearch.targets) === FIRST || endOf(PathSearch.starts) === FIRST) return false;
  PathSearch.toll = toll;
  begin(limit);
  let verdict = UNDECIDED;
  for (let budget = patience; !explore(budget); budget = 2 * minInt(budget, ENDLESS_PATIENCE >> 1)) {
    if (verdict === UNDECIDED && BestPath.parent === 0) verdict = seekFences(budget >> 1);
    if (verdict === FENCED) return false;
  }
  return BestPath.parent !== 0;
}

/** Finds the cheapest path from a start to a target, all of which are points, if one costs less than `limit`. */
export function searchForPoints(limit: f64, toll: f64): bool {
  return run(limit, toll, PATIENCE);
}

/** The same for targets that are lines, which a fence may cut in two. */
export function searchForLines(limit: f64): bool {
  return run(limit, 0, ENDLESS_PATIENCE);
}

/** Lowers the tag of every target, from `limit`, to the length of the shortest path to it. */
export function searchForAll(limit: f64): void {
  wantAllTargets(true);
  run(limit, 0, ENDLESS_PATIENCE);
  wantAllTargets(false);
}
