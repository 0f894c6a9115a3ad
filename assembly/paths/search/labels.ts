// The cost of going on from a circle depends on where it was reached, so it keeps a label for each arrival that no
// other can beat by walking round to it.

import { FULL_TURN } from "../../geometry/angles.ts";
import { SLACK } from "../../geometry/tolerances.ts";
import { endOf, FIRST, newList, regrown, setEnd } from "../../primitives/list.ts";
import { minOf, toFloat } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Avoided, circleOfDisc, sideOf } from "../circles.ts";
import { SECTOR_SPACING, turnOfStations } from "../graph/sectors.ts";
import { Leg } from "../leg.ts";
import { appendPlace, appendRay } from "../rays.ts";
import { isSeen } from "../sight/enemies.ts";
import { exposureOf } from "../sight/exposure.ts";

/** The node, or -1 for a start. */
export const LABEL_NODE: i32 = 0;
export const LABEL_STATION: i32 = 1;
/** Infinity once another label has beaten it. */
export const LABEL_COST: i32 = 2;
/** The circle's label before this one, or 0. */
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
  /** The extra cost of a length walked in sight. With one, a path need not be taut. */
  static toll: f64 = NaN;
  static labels: F64 = NO_F64;
  static queue: F64 = NO_F64;
  /** Each circle's newest label. It is never cleared: an entry counts if that label is at the circle. */
  static newest: I32 = NO_I32;
  /** The circle of the label in hand. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  static radius: f64 = NaN;
}

export function reserveLabels(): void {
  PathSearch.newest = allocI32(circleOfDisc(Avoided.count));
  PathSearch.labels = newList(8192);
  PathSearch.queue = newList(1024);
  PathSearch.starts = newList(64);
  PathSearch.targets = newList(64);
}

export function clearStarts(): void {
  setEnd(PathSearch.starts, FIRST);
}

export function addStart(x: f64, y: f64): void {
  PathSearch.starts = appendPlace(PathSearch.starts, x, y);
}

export function clearTargets(): void {
  setEnd(PathSearch.targets, FIRST);
}

export function addTarget(x: f64, y: f64, ux: f64, uy: f64, length: f64, tag: f64): void {
  PathSearch.targets = appendRay(PathSearch.targets, x, y, ux, uy, length, tag);
}

export function addTargetPlace(x: f64, y: f64): void {
  PathSearch.targets = appendPlace(PathSearch.targets, x, y);
}

// @inline
export function addLabel(node: i32, x: f64, y: f64, station: f64, cost: f64, older: i32, parent: i32, turn: f64): void {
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
export function newestLabel(circle: i32): i32 {
  const label = (PathSearch.newest[circle] & -LABEL_SIZE) + FIRST;
  const exists = label >= FIRST && label < endOf(PathSearch.labels);
  return exists && nearestInt(PathSearch.labels[label + LABEL_NODE]) >> 1 === circle ? label : 0;
}

/** What it costs to stand in for a label, or be stood in for by it, at another station of a circle. */
// @inline
function leadOver(label: i32, node: i32, station: f64, radius: f64): f64 {
  const labels = PathSearch.labels;
  const apart = Math.abs(labels[label + LABEL_STATION] - station);
  // One that goes round the other way is no stand-in on a tie, so it must win by more than rounding.
  const handicap = labels[label + LABEL_NODE] === toFloat(node) ? 0.0 : SLACK * labels[label + LABEL_COST];
  return apart < SECTOR_SPACING / 2 ? radius * (1 + PathSearch.toll) * apart + handicap : Infinity;
}

/** An arrival at a node is worth keeping only if it costs less than this. It settles for any value up to `cost`. */
// @inline
export function costToBeat(newest: i32, node: i32, station: f64, radius: f64, cost: f64): f64 {
  const labels = PathSearch.labels;
  let least: f64 = Infinity;
  for (let label = newest; label !== 0 && least > cost; label = nearestInt(labels[label + LABEL_OLDER])) {
    least = minOf(least, labels[label + LABEL_COST] + leadOver(label, node, station, radius));
  }
  return least;
}

// @inline
export function retireBeaten(newest: i32, node: i32, station: f64, radius: f64, cost: f64): void {
  const labels = PathSearch.labels;
  for (let label = newest; label !== 0; label = nearestInt(labels[label + LABEL_OLDER])) {
    if (cost + leadOver(label, node, station, radius) <= labels[label + LABEL_COST])
      labels[label + LABEL_COST] = Infinity;
  }
}

/** The anticlockwise angle that a label walks round its circle to leave from a station, or NaN if it may not. */
// @inline
export function turnTo(arrived: f64, node: i32, station: f64): f64 {
  if (node < 0) return 0;
  const side = sideOf(node);
  const turn = turnOfStations(arrived, station, side);
  // One comparison, for a range from just under 0 to well short of the next sector.
  if (PathSearch.toll === 0) return Math.abs(turn - (FULL_TURN - SLACK)) <= FULL_TURN ? side * turn : NaN;
  if (!(Math.abs(turn) < SECTOR_SPACING / 2)) return NaN;
  return side * (arrived < 0 && turn > FULL_TURN / 2 ? turn - FULL_TURN : turn);
}

/**
 * The toll on the leg, and on the arc before it, which is sampled a quarter of the way from each end. Once it is known
 * to pass `most`, any value that does.
 */
export function tollOn(turn: f64, most: f64): f64 {
  const enough = most / PathSearch.toll;
  const arc = PathSearch.radius * Math.abs(turn);
  let x = Leg.x - PathSearch.x;
  let y = Leg.y - PathSearch.y;
  let exposure = exposureOf(Leg.x, Leg.y, Leg.toX, Leg.toY, enough);
  if (exposure > enough) return Infinity;
  // Turning back by twice the angle that has this tangent is near enough to a quarter of the arc.
  const tangent = -turn / 8;
  const cosine = (1 - tangent * tangent) / (1 + tangent * tangent);
  const sine = (2 * tangent) / (1 + tangent * tangent);
  for (let quarter = 1; quarter < 4 && arc > SLACK * Leg.length; quarter++) {
    const turned = x * cosine - y * sine;
    y = x * sine + y * cosine;
    x = turned;
    if (quarter !== 2 && isSeen(PathSearch.x + x, PathSearch.y + y, 0)) exposure += 0.5 * arc;
  }
  return PathSearch.toll * exposure;
}
