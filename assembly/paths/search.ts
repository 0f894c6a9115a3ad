// A* over the links. The cost of going on depends on where a node's circle was reached, so a corner keeps a label for
// each arrival that no other can beat by walking round to it.

import { FULL_TURN } from "../geometry/angles.ts";
import { lengthOf } from "../geometry/segment.ts";
import { endOf, FIRST, leastKey, newList, pop, push, regrown, setEnd } from "../primitives/list.ts";
import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import { allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Walls } from "../world/walls/state.ts";
import { Cache } from "./cache.ts";
import { isBlockedAgain, isClear } from "./clearance.ts";
import { ANGLE_SLACK, SECTOR_SPACING, turnBetween } from "./corners.ts";
import { Leg, setTangent } from "./leg.ts";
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
import { exposureOf, isSeen } from "./sight.ts";
import { distanceToRay, RAY_LENGTH, RAY_SIZE, RAY_UX, RAY_UY } from "./spans.ts";
import { Terrain } from "./terrain.ts";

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

/** Register: the search in hand. */
export class PathSearch {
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

export function reserveSearch(): void {
  PathSearch.newest = allocI32(2 * Walls.count);
  PathSearch.spareNewest = allocI32(2 * Walls.count);
  PathSearch.labels = newList(8192);
  PathSearch.queue = newList(1024);
  PathSearch.spareQueue = newList(64);
  PathSearch.starts = newList(64);
  PathSearch.targets = newList(64);
}

/** The best path so far. */
export class BestPath {
  static cost: f64 = NaN;
  /** As for a label; 0 where there is no path. */
  static parent: i32 = 0;
  static turn: f64 = NaN;
  static target: i32 = 0;
  static x: f64 = NaN;
  static y: f64 = NaN;
}

function addLabel(node: i32, x: f64, y: f64, station: f64, cost: f64, older: i32, parent: i32, turn: f64): void {
  const label = endOf(PathSearch.labels);
  if (toFloat(label + LABEL_SIZE) > PathSearch.labels[1]) PathSearch.labels = regrown(PathSearch.labels);
  const labels = PathSearch.labels;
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
  const label = (PathSearch.newest[corner] & -LABEL_SIZE) + FIRST;
  const exists = label >= PathSearch.firstLabel && label < endOf(PathSearch.labels);
  return exists && nearestInt(PathSearch.labels[label + LABEL_NODE]) >> 1 === corner ? label : 0;
}

/** Whether an arrival at a node is worth keeping. With `isFinal`, it also retires the labels that it beats. */
function competes(newest: i32, node: i32, station: f64, cost: f64, isFinal: bool): bool {
  const labels = PathSearch.labels;
  const rate = Terrain.radius * (1 + PathSearch.toll);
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
  if (PathSearch.toll === 0) return Math.abs(turn - (FULL_TURN - ANGLE_SLACK)) <= FULL_TURN ? side * turn : NaN;
  if (!(Math.abs(turn) < SECTOR_SPACING / 2)) return NaN;
  return side * (arrived < 0 && turn > FULL_TURN / 2 ? turn - FULL_TURN : turn);
}

/** The toll on the leg, and on the arc before it, which is sampled a quarter of the way from each end. */
function tollOn(turn: f64): f64 {
  let x = Leg.x - PathSearch.x;
  let y = Leg.y - PathSearch.y;
  let exposure = exposureOf(Leg.x, Leg.y, Leg.toX, Leg.toY);
  // Turning back by twice the angle that has this tangent is near enough to a quarter of the arc.
  const tangent = -turn / 8;
  const cosine = (1 - tangent * tangent) / (1 + tangent * tangent);
  const sine = (2 * tangent) / (1 + tangent * tangent);
  for (let quarter = 1; quarter < 4 && turn !== 0 && !Terrain.isPoint; quarter++) {
    const turned = x * cosine - y * sine;
    y = x * sine + y * cosine;
    x = turned;
    if (quarter !== 2 && isSeen(PathSearch.x + x, PathSearch.y + y, 0))
      exposure += 0.5 * Terrain.radius * Math.abs(turn);
  }
  return PathSearch.toll * exposure;
}

/** Tries the shortest way to a target that leaves the label's circle as `leaving` and bends no more. */
function tryTarget(label: i32, node: i32, leaving: i32, target: i32): void {
  const targets = PathSearch.targets;
  const radius = node < 0 ? 0.0 : sideOf(leaving) * Terrain.radius;
  const ux = targets[target + RAY_UX];
  const uy = targets[target + RAY_UY];
  const dx = PathSearch.x - targets[target];
  const dy = PathSearch.y - targets[target + 1];
  // A leg that meets the target square on leaves the circle one radius along from the centre.
  const foot = dx * ux + dy * uy + (ux * dy - uy * dx > 0 ? -radius : radius);
  const along = minOf(maxOf(foot, 0), targets[target + RAY_LENGTH]);
  const x = targets[target] + along * ux;
  const y = targets[target + 1] + along * uy;
  if (isBlockedAgain(PathSearch.x, PathSearch.y, x, y)) return;
  setTangent(PathSearch.x, PathSearch.y, radius, x, y, 0);
  const turn = turnTo(PathSearch.labels[label + LABEL_STATION], node, node < 0 ? 0.0 : stationOfLeg(leaving));
  let cost = PathSearch.labels[label + LABEL_COST] + Terrain.radius * Math.abs(turn) + Leg.length;
  if (!(cost < BestPath.cost) || !isClear(1)) return;
  if (PathSearch.toll > 0) cost += tollOn(turn);
  if (cost >= BestPath.cost) return;
  BestPath.cost = cost;
  BestPath.parent = 2 * label + (leaving & 1);
  BestPath.turn = turn;
  BestPath.target = target;
  BestPath.x = x;
  BestPath.y = y;
}

function tryTargets(label: i32, node: i32): void {
  const least = PathSearch.labels[label + LABEL_COST] - Terrain.radius;
  for (let target = FIRST; target < endOf(PathSearch.targets); target += RAY_SIZE) {
    if (
      !PathSearch.isAimed &&
      least + distanceToRay(PathSearch.targets, target, PathSearch.x, PathSearch.y) >= BestPath.cost
    )
      continue;
    tryTarget(label, node, node, target);
    if (PathSearch.toll > 0 && node >= 0) tryTarget(label, node, node ^ 1, target);
  }
}

function distanceLeft(x: f64, y: f64): f64 {
  return PathSearch.isAimed ? lengthOf(x - PathSearch.targets[FIRST], y - PathSearch.targets[FIRST + 1]) : 0.0;
}

function followLinks(label: i32, node: i32, clockwise: i32): void {
  const links = Cache.store;
  const walls = Walls.segments;
  const radius = Terrain.radius;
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
    let cost = spent + radius * Math.abs(turn) + links[link + LINK_LENGTH];
    const x = walls[next & ~1];
    const y = walls[next | 1];
    const estimate = maxOf(distanceLeft(x, y) - radius, 0);
    if (cost + estimate >= BestPath.cost) continue;
    if (PathSearch.toll > 0) {
      if (!competes(newest, next, station, cost, false)) continue;
      const leaving = node < 0 ? 0.0 : sideOf(clockwise) * radius;
      setTangent(PathSearch.x, PathSearch.y, leaving, x, y, sideOf(next) * radius);
      cost += tollOn(turn);
    }
    if (newest !== 0 && !competes(newest, next, station, cost, true)) continue;
    PathSearch.newest[next >> 1] = endOf(PathSearch.labels);
    PathSearch.queue = push(PathSearch.queue, cost + estimate, endOf(PathSearch.labels));
    addLabel(next, x, y, station, cost, newest, 2 * label + clockwise, turn);
  }
}

/** Goes on from at most `budget` labels, and says whether the search is over. */
function explore(budget: i32): bool {
  while (leastKey(PathSearch.queue) < BestPath.cost) {
    if (budget-- === 0) return false;
    const least = PathSearch.queue[FIRST];
    const label = pop(PathSearch.queue);
    const cost = PathSearch.labels[label + LABEL_COST];
    if (cost === Infinity) continue;
    const node = nearestInt(PathSearch.labels[label + LABEL_NODE]);
    PathSearch.x = PathSearch.labels[label + LABEL_X];
    PathSearch.y = PathSearch.labels[label + LABEL_Y];
    if (node < 0) {
      tryTargets(label, node);
      if (BestPath.cost <= least) continue;
      useLinksOfPoint(PathSearch.x, PathSearch.y, BestPath.cost - cost + 2 * Terrain.radius);
    } else {
      useLinksOfCorner(node >> 1);
    }
    const mayEnd = node >= 0 && least - cost <= Cache.store[Cache.at + LINKS_HORIZON];
    const clockwise = node < 0 ? 0 : node & 1;
    followLinks(label, node, clockwise);
    if (PathSearch.toll > 0) followLinks(label, node, 1 - clockwise);
    if (mayEnd) tryTargets(label, node);
  }
  return true;
}

function begin(limit: f64): void {
  BestPath.cost = limit;
  BestPath.parent = 0;
  PathSearch.firstLabel = endOf(PathSearch.labels);
  setEnd(PathSearch.queue, FIRST);
  for (let start = FIRST; start < endOf(PathSearch.starts); start += RAY_SIZE) {
    const x = PathSearch.starts[start];
    const y = PathSearch.starts[start + 1];
    PathSearch.queue = push(PathSearch.queue, distanceLeft(x, y), endOf(PathSearch.labels));
    addLabel(-1, x, y, 0, 0, 0, 0, 0);
  }
}

function reverse(): void {
  const starts = PathSearch.starts;
  const queue = PathSearch.queue;
  const newest = PathSearch.newest;
  PathSearch.starts = PathSearch.targets;
  PathSearch.targets = starts;
  PathSearch.queue = PathSearch.spareQueue;
  PathSearch.spareQueue = queue;
  PathSearch.newest = PathSearch.spareNewest;
  PathSearch.spareNewest = newest;
}

/** Whether a short search back from the goal runs out of places to go. For use while there is no path yet. */
function isGoalSealed(budget: i32): bool {
  const limit = BestPath.cost;
  const toll = PathSearch.toll;
  PathSearch.toll = 0;
  reverse();
  begin(limit);
  const isSealed = explore(budget) && BestPath.parent === 0;
  reverse();
  setEnd(PathSearch.labels, PathSearch.firstLabel);
  PathSearch.firstLabel = FIRST;
  PathSearch.toll = toll;
  BestPath.cost = limit;
  BestPath.parent = 0;
  return isSealed;
}

/** Finds the cheapest path from a start to a target, if one costs less than `limit`. */
export function search(limit: f64): bool {
  setEnd(PathSearch.labels, FIRST);
  if (endOf(PathSearch.targets) === FIRST) return false;
  begin(limit);
  for (let budget = 512; !explore(budget); budget *= 2) {
    if (PathSearch.isAimed && BestPath.parent === 0 && isGoalSealed(budget >> 3)) return false;
  }
  return BestPath.parent !== 0;
}
