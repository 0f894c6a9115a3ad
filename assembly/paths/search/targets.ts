// The last leg of a path, from a label to a target.

import { lengthOf } from "../../geometry/segment.ts";
import { endOf, FIRST } from "../../primitives/list.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { sideOf } from "../circles.ts";
import { isBlockedAgain, isClear } from "../clearance.ts";
import { stationOfLeg } from "../graph/sectors.ts";
import { Leg, setRay, setTangent } from "../leg.ts";
import { distanceToRay, RAY_LENGTH, RAY_SIZE, RAY_TAG, RAY_UX, RAY_UY } from "../rays.ts";
import { Traveller } from "../traveller.ts";
import { LABEL_COST, LABEL_STATION, PathSearch, tollOn, turnTo } from "./labels.ts";

/** Register: the best path so far. */
export class BestPath {
  static cost: f64 = NaN;
  /** As for a label; 0 where there is no path. */
  static parent: i32 = 0;
  static turn: f64 = NaN;
  static target: i32 = 0;
  static x: f64 = NaN;
  static y: f64 = NaN;
}

/** A circle that holds the targets, for the search to head for. */
class Destination {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static radius: f64 = NaN;
  /** Every target is wanted, and its tag is the least cost of reaching it so far. */
  static wantsAll: bool = false;
}

export function wantAllTargets(wantsAll: bool): void {
  Destination.wantsAll = wantsAll;
}

export function headForTargets(): void {
  const targets = PathSearch.targets;
  Destination.x = targets[FIRST];
  Destination.y = targets[FIRST + 1];
  let radius: f64 = 0;
  for (let at = FIRST; at < endOf(targets); at += RAY_SIZE) {
    const distance = lengthOf(targets[at] - Destination.x, targets[at + 1] - Destination.y);
    radius = maxOf(radius, distance + targets[at + RAY_LENGTH]);
  }
  Destination.radius = radius;
}

/** No target is nearer than this, which may be negative. */
// @inline
export function distanceLeft(x: f64, y: f64): f64 {
  return lengthOf(x - Destination.x, y - Destination.y) - Destination.radius;
}

// @inline
function costToReach(target: i32): f64 {
  return Destination.wantsAll ? PathSearch.targets[target + RAY_TAG] : BestPath.cost;
}

/** Tries the shortest way to a target that leaves the label's circle as `leaving` and bends no more. */
function tryTarget(label: i32, node: i32, leaving: i32, target: i32): void {
  const targets = PathSearch.targets;
  const radius = sideOf(leaving) * PathSearch.radius;
  const ux = targets[target + RAY_UX];
  const uy = targets[target + RAY_UY];
  const dx = PathSearch.x - targets[target];
  const dy = PathSearch.y - targets[target + 1];
  // A leg that meets the target square on leaves the circle one radius along from the centre.
  const left = ux * dy - uy * dx;
  const side: f64 = left > 0 ? 1 : -1;
  const foot = dx * ux + dy * uy - side * radius;
  const along = minOf(maxOf(foot, 0), targets[target + RAY_LENGTH]);
  const x = targets[target] + along * ux;
  const y = targets[target + 1] + along * uy;
  // Its heading is then known, however short it is.
  if (along === foot && along > 0)
    setRay(PathSearch.x - side * radius * ux, PathSearch.y - side * radius * uy, side * uy, -side * ux, side * left);
  else setTangent(PathSearch.x, PathSearch.y, radius, x, y, 0);
  if (isBlockedAgain()) return;
  const turn = turnTo(PathSearch.labels[label + LABEL_STATION], node, node < 0 ? 0.0 : stationOfLeg(leaving));
  const most = costToReach(target);
  let cost = PathSearch.labels[label + LABEL_COST] + PathSearch.radius * Math.abs(turn) + Leg.length;
  if (!(cost < most) || !isClear(Traveller.squeezed)) return;
  if (PathSearch.toll > 0) cost += tollOn(turn, most - cost);
  if (cost >= most) return;
  if (Destination.wantsAll) {
    targets[target + RAY_TAG] = cost;
    return;
  }
  BestPath.cost = cost;
  BestPath.parent = 2 * label + (leaving & 1);
  BestPath.turn = turn;
  BestPath.target = target;
  BestPath.x = x;
  BestPath.y = y;
}

/** Tries the targets that are within the horizon of a label's circle. */
export function tryTargets(label: i32, node: i32, horizon: f64): void {
  const least = PathSearch.labels[label + LABEL_COST] - PathSearch.radius;
  let dearest: f64 = 0;
  for (let target = FIRST; target < endOf(PathSearch.targets); target += RAY_SIZE) {
    const distance = distanceToRay(PathSearch.targets, target, PathSearch.x, PathSearch.y);
    if (distance <= horizon && least + distance < costToReach(target)) {
      tryTarget(label, node, node, target);
      if (PathSearch.toll > 0 && node >= 0) tryTarget(label, node, node ^ 1, target);
    }
    dearest = maxOf(dearest, costToReach(target));
  }
  if (Destination.wantsAll) BestPath.cost = dearest;
}
