// A* over the links. The cost of going on depends on where a node's circle was reached, so a corner keeps a label for
// each arrival that no other can beat by walking round to it.
import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import { type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Cache } from "./cache.ts";
import { isBlockedAgain, isClear } from "./clearance.ts";
import { ANGLE_SLACK, FULL_TURN, SECTOR_SPACING, turnBetween } from "./corners.ts";
import { Leg, setTangent } from "./leg.ts";
import { Level, lengthOf } from "./level.ts";
import {
  FIRST_CLOCKWISE,
  FIRST_LINK,
  LINK_ARRIVE,
  LINK_LEAVE,
  LINK_LENGTH,
  LINK_NODE,
  LINK_SIZE,
  LINKS_HORIZON,
  sideOf,
  stationOfLeg,
  useLinksOfCorner,
  useLinksOfPoint,
} from "./links.ts";
import { endOf, FIRST, leastKey, pop, push, regrown, setEnd } from "./list.ts";
import { exposureOf, isSeen } from "./sight.ts";
import { distanceToRay, RAY_LENGTH, RAY_SIZE, RAY_UX, RAY_UY } from "./spans.ts";

/** The node, or -1 for a start. */
export const LABEL_NODE: i32 = 0;
const LABEL_STATION: i32 = 1;
/** Infinity once another label has beaten it. */
const LABEL_COST: i32 = 2;
/** The corner's label before this one, or 0. */
const LABEL_OLDER: i32 = 3;
/** The label that it came from, doubled, plus 1 if it left there clockwise. */
export const LABEL_PARENT: i32 = 4;
/** The angle walked round the parent's circle, anticlockwise. */
export const LABEL_TURN: i32 = 5;
/** The centre of its circle. */
export const LABEL_X: i32 = 6;
export const LABEL_Y: i32 = 7;
const LABEL_SIZE: i32 = 8;

export class Search {
  /** Rays. Starts have no length; a path may end anywhere on a target. */
  static starts: F64 = NO_F64;
  static targets: F64 = NO_F64;
  /** The targets all stand for one point, so the search can head for it. */
  static isAimed: bool = false;
  /** The extra cost of a length walked in sight. With one, a path need not be taut. */
  static toll: f64 = NaN;
  static labels: F64 = NO_F64;
  static queue: F64 = NO_F64;
  /** Each corner's newest label. It is never cleared: an entry counts if that label is at the corner. */
  static newest: I32 = NO_I32;
  /** The same two, for the search back from the goal. */
  static spareQueue: F64 = NO_F64;
  static spareNewest: I32 = NO_I32;
  /** Labels before this belong to the search that is set aside. */
  static firstLabel: i32 = 0;
  /** The centre of the label in hand. */
  static x: f64 = NaN;
  static y: f64 = NaN;
}

/** The best path so far. */
export class Best {
  static cost: f64 = NaN;
  /** As for a label; 0 where there is no path. */
  static parent: i32 = 0;
  static turn: f64 = NaN;
  static target: i32 = 0;
  static x: f64 = NaN;
  static y: f64 = NaN;
}

function addLabel(node: i32, x: f64, y: f64, station: f64, cost: f64, older: i32, parent: i32, turn: f64): void {
  const label = endOf(Search.labels);
  if (toFloat(label + LABEL_SIZE) > Search.labels[1]) Search.labels = regrown(Search.labels);
  const labels = Search.labels;
  labels[label + LABEL_NODE] = toFloat(node);
  labels[label + LABEL_STATION] = station;
  labels[label + LABEL_COST] = cost;
  labels[label + LABEL_OLDER] = toFloat(older);
  labels[label + LABEL_PARENT] = toFloat(parent);
  labels[label + LABEL_TURN] = turn;
  labels[label + LABEL_X] = x;
  labels[label + LABEL_Y] = y;
  setEnd(labels, label + LABEL_SIZE);
}

// @inline
function newestLabel(corner: i32): i32 {
  const label = (Search.newest[corner] & -LABEL_SIZE) + FIRST;
  const exists = label >= Search.firstLabel && label < endOf(Search.labels);
  return exists && nearestInt(Search.labels[label + LABEL_NODE]) >> 1 === corner ? label : 0;
}

/** Whether an arrival at a node is worth keeping. With `isFinal`, it also retires the labels that it beats. */
function competes(newest: i32, node: i32, station: f64, cost: f64, isFinal: bool): bool {
  const labels = Search.labels;
  const rate = Level.radius * (1 + Search.toll);
  for (let label = newest; label !== 0; label = nearestInt(labels[label + LABEL_OLDER])) {
    const apart = Math.abs(labels[label + LABEL_STATION] - station);
    if (apart >= SECTOR_SPACING / 2) continue;
    // One that goes round the other way is no stand-in on a tie, so it must win by more than rounding.
    const lead = rate * apart + Math.abs(labels[label + LABEL_NODE] - toFloat(node)) * 1e-9 * cost;
    if (labels[label + LABEL_COST] + lead <= cost) return false;
    if (isFinal && cost + lead <= labels[label + LABEL_COST]) labels[label + LABEL_COST] = Infinity;
  }
  return true;
}

/** The anticlockwise angle that a label walks round its circle to leave from a station, or NaN if it may not. */
// @inline
function turnTo(arrived: f64, node: i32, station: f64): f64 {
  if (node < 0) return 0;
  const side = sideOf(node);
  const turn = turnBetween(arrived, station, side);
  // One comparison, for a range from just under 0 to well short of the next sector.
  if (Search.toll === 0) return Math.abs(turn - (FULL_TURN - ANGLE_SLACK)) <= FULL_TURN ? side * turn : NaN;
  if (!(Math.abs(turn) < SECTOR_SPACING / 2)) return NaN;
  return side * (arrived < 0 && turn > FULL_TURN / 2 ? turn - FULL_TURN : turn);
}

/** The toll on the leg, and on the arc before it, which is sampled a quarter of the way from each end. */
function tollOn(turn: f64): f64 {
  let x = Leg.x - Search.x;
  let y = Leg.y - Search.y;
  let exposure = exposureOf(Leg.x, Leg.y, Leg.toX, Leg.toY);
  // Turning back by twice the angle that has this tangent is near enough to a quarter of the arc.
  const tangent = -turn / 8;
  const cosine = (1 - tangent * tangent) / (1 + tangent * tangent);
  const sine = (2 * tangent) / (1 + tangent * tangent);
  for (let quarter = 1; quarter < 4 && turn !== 0 && !Level.isPoint; quarter++) {
    const turned = x * cosine - y * sine;
    y = x * sine + y * cosine;
    x = turned;
    if (quarter !== 2 && isSeen(Search.x + x, Search.y + y, 0)) exposure += 0.5 * Level.radius * Math.abs(turn);
  }
  return Search.toll * exposure;
}

/** Tries the shortest way to a target that leaves the label's circle as `leaving` and bends no more. */
function tryTarget(label: i32, node: i32, leaving: i32, target: i32): void {
  const targets = Search.targets;
  const radius = node < 0 ? 0.0 : sideOf(leaving) * Level.radius;
  const ux = targets[target + RAY_UX];
  const uy = targets[target + RAY_UY];
  const dx = Search.x - targets[target];
  const dy = Search.y - targets[target + 1];
  // A leg that meets the target square on leaves the circle one radius along from the centre.
  const foot = dx * ux + dy * uy + (ux * dy - uy * dx > 0 ? -radius : radius);
  const along = minOf(maxOf(foot, 0), targets[target + RAY_LENGTH]);
  const x = targets[target] + along * ux;
  const y = targets[target + 1] + along * uy;
  if (isBlockedAgain(Search.x, Search.y, x, y)) return;
  setTangent(Search.x, Search.y, radius, x, y, 0);
  const turn = turnTo(Search.labels[label + LABEL_STATION], node, node < 0 ? 0.0 : stationOfLeg(leaving));
  let cost = Search.labels[label + LABEL_COST] + Level.radius * Math.abs(turn) + Leg.length;
  if (!(cost < Best.cost) || !isClear(1)) return;
  if (Search.toll > 0) cost += tollOn(turn);
  if (cost >= Best.cost) return;
  Best.cost = cost;
  Best.parent = 2 * label + (leaving & 1);
  Best.turn = turn;
  Best.target = target;
  Best.x = x;
  Best.y = y;
}

function tryTargets(label: i32, node: i32): void {
  const least = Search.labels[label + LABEL_COST] - Level.radius;
  for (let target = FIRST; target < endOf(Search.targets); target += RAY_SIZE) {
    if (!Search.isAimed && least + distanceToRay(Search.targets, target, Search.x, Search.y) >= Best.cost) continue;
    tryTarget(label, node, node, target);
    if (Search.toll > 0 && node >= 0) tryTarget(label, node, node ^ 1, target);
  }
}

function distanceLeft(x: f64, y: f64): f64 {
  return Search.isAimed ? lengthOf(x - Search.targets[FIRST], y - Search.targets[FIRST + 1]) : 0.0;
}

function followLinks(label: i32, node: i32, clockwise: i32): void {
  const links = Cache.store;
  const walls = Level.walls;
  const radius = Level.radius;
  const arrived = Search.labels[label + LABEL_STATION];
  const spent = Search.labels[label + LABEL_COST];
  const split = Cache.at + nearestInt(links[Cache.at + FIRST_CLOCKWISE]);
  const end = clockwise === 0 ? split : Cache.end;
  for (let link = clockwise === 0 ? Cache.at + FIRST_LINK : split; link < end; link += LINK_SIZE) {
    const turn = turnTo(arrived, node, links[link + LINK_LEAVE]);
    if (Number.isNaN(turn)) continue;
    const next = nearestInt(links[link + LINK_NODE]);
    const station = links[link + LINK_ARRIVE];
    const newest = newestLabel(next >> 1);
    let cost = spent + radius * Math.abs(turn) + links[link + LINK_LENGTH];
    const x = walls[next & ~1];
    const y = walls[next | 1];
    const estimate = maxOf(distanceLeft(x, y) - radius, 0);
    if (cost + estimate >= Best.cost) continue;
    if (Search.toll > 0) {
      if (!competes(newest, next, station, cost, false)) continue;
      const leaving = node < 0 ? 0.0 : sideOf(clockwise) * radius;
      setTangent(Search.x, Search.y, leaving, x, y, sideOf(next) * radius);
      cost += tollOn(turn);
    }
    if (newest !== 0 && !competes(newest, next, station, cost, true)) continue;
    Search.newest[next >> 1] = endOf(Search.labels);
    Search.queue = push(Search.queue, cost + estimate, endOf(Search.labels));
    addLabel(next, x, y, station, cost, newest, 2 * label + clockwise, turn);
  }
}

/** Goes on from at most `budget` labels, and says whether the search is over. */
function explore(budget: i32): bool {
  while (leastKey(Search.queue) < Best.cost) {
    if (budget-- === 0) return false;
    const least = Search.queue[FIRST];
    const label = pop(Search.queue);
    const cost = Search.labels[label + LABEL_COST];
    if (cost === Infinity) continue;
    const node = nearestInt(Search.labels[label + LABEL_NODE]);
    Search.x = Search.labels[label + LABEL_X];
    Search.y = Search.labels[label + LABEL_Y];
    if (node < 0) {
      tryTargets(label, node);
      if (Best.cost <= least) continue;
      useLinksOfPoint(Search.x, Search.y, Best.cost - cost + 2 * Level.radius);
    } else {
      useLinksOfCorner(node >> 1);
    }
    const mayEnd = node >= 0 && least - cost <= Cache.store[Cache.at + LINKS_HORIZON];
    const clockwise = node < 0 ? 0 : node & 1;
    followLinks(label, node, clockwise);
    if (Search.toll > 0) followLinks(label, node, 1 - clockwise);
    if (mayEnd) tryTargets(label, node);
  }
  return true;
}

function begin(limit: f64): void {
  Best.cost = limit;
  Best.parent = 0;
  Search.firstLabel = endOf(Search.labels);
  setEnd(Search.queue, FIRST);
  for (let start = FIRST; start < endOf(Search.starts); start += RAY_SIZE) {
    const x = Search.starts[start];
    const y = Search.starts[start + 1];
    Search.queue = push(Search.queue, distanceLeft(x, y), endOf(Search.labels));
    addLabel(-1, x, y, 0, 0, 0, 0, 0);
  }
}

function reverse(): void {
  const starts = Search.starts;
  const queue = Search.queue;
  const newest = Search.newest;
  Search.starts = Search.targets;
  Search.targets = starts;
  Search.queue = Search.spareQueue;
  Search.spareQueue = queue;
  Search.newest = Search.spareNewest;
  Search.spareNewest = newest;
}

/** Whether a short search back from the goal runs out of places to go. For use while there is no path yet. */
function isGoalSealed(budget: i32): bool {
  const limit = Best.cost;
  const toll = Search.toll;
  Search.toll = 0;
  reverse();
  begin(limit);
  const isSealed = explore(budget) && Best.parent === 0;
  reverse();
  setEnd(Search.labels, Search.firstLabel);
  Search.firstLabel = FIRST;
  Search.toll = toll;
  Best.cost = limit;
  Best.parent = 0;
  return isSealed;
}

/** Finds the cheapest path from a start to a target, if one costs less than `limit`. */
export function search(limit: f64): bool {
  setEnd(Search.labels, FIRST);
  if (endOf(Search.targets) === FIRST) return false;
  begin(limit);
  for (let budget = 512; !explore(budget); budget *= 2) {
    if (Search.isAimed && Best.parent === 0 && isGoalSealed(budget >> 3)) return false;
  }
  return Best.parent !== 0;
}
