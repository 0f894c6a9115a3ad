// Paths to free places, which the world lists by their distance from a point: the nearest that can be reached, and the
// shortest way out of the discs that are avoided.

import { lengthOf } from "../geometry/segment.ts";
import { BLUR, SQUEEZE } from "../geometry/tolerances.ts";
import { append, endOf, FIRST, newList } from "../primitives/list.ts";
import { maxOf, minOf, toFloat, toInt } from "../primitives/math.ts";
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { beginFreePlaces, Footing, nextFreePlace } from "../world/walls/free-places.ts";
import { Avoided } from "./circles.ts";
import { slackNear } from "./footings.ts";
import { RAY_SIZE } from "./rays.ts";
import { drawRoute } from "./route/draw.ts";
import { findRoute } from "./route/find.ts";
import { isFencedOff } from "./search/fence.ts";
import { addTargetPlace, clearTargets, PathSearch } from "./search/labels.ts";
import { searchForPoints } from "./search/search.ts";
import { BestPath } from "./search/targets.ts";
import { slackAt, Traveller } from "./traveller.ts";

/** The point is moved this share of the radius towards the other end of the path, which settles ties in its favour. */
const TIE_BREAK: f64 = 0.004;

class FreePlaces {
  /** The free places so far, as x, y pairs by rising distance from (x, y). */
  static places: F64 = NO_F64;
  static x: f64 = NaN;
  static y: f64 = NaN;
}

function beginPlaces(x: f64, y: f64, otherX: f64, otherY: f64): void {
  const distance = lengthOf(otherX - x, otherY - y);
  const share = distance > 0 ? minOf(maxOf((TIE_BREAK * Traveller.radius) / distance, BLUR), 1) : 0.0;
  FreePlaces.x = x + share * (otherX - x);
  FreePlaces.y = y + share * (otherY - y);
  FreePlaces.places = newList(64);
  // Wide enough for the rounding wherever they turn out to be.
  const radius = maxOf(Traveller.radius, 4096 * maxOf(slackNear(x, y), slackAt(otherX, otherY)));
  beginFreePlaces(FreePlaces.x, FreePlaces.y, radius, 0.75 * SQUEEZE * Traveller.radius, Avoided.discs, Avoided.count);
}

/** Lists another place that is not known to be fenced off, and gives its distance, or Infinity if there are no more. */
function listPlace(): f64 {
  do {
    if (!nextFreePlace()) return Infinity;
  } while (isFencedOff(Footing.x, Footing.y));
  FreePlaces.places = append(FreePlaces.places, Footing.x, Footing.y);
  return lengthOf(Footing.x - FreePlaces.x, Footing.y - FreePlaces.y);
}

function aimAtPlaces(from: i32, to: i32): void {
  clearTargets();
  for (let at = FIRST + 2 * from; at < FIRST + 2 * to; at += 2)
    addTargetPlace(FreePlaces.places[at], FreePlaces.places[at + 1]);
}

function placeCount(): i32 {
  return (endOf(FreePlaces.places) - FIRST) >> 1;
}

/** One of the places from `from` up to `to` that can be reached, or -1. */
function findReachable(from: i32, to: i32): i32 {
  aimAtPlaces(from, to);
  return findRoute(Infinity, 0) ? from + toInt(toFloat(BestPath.target - FIRST) / toFloat(RAY_SIZE)) : -1;
}

/** Makes the target the place nearest (x, y) that can be reached from the starts. Places are tried in growing batches. */
export function aimAtNearest(x: f64, y: f64): void {
  const startX = PathSearch.starts[FIRST];
  const startY = PathSearch.starts[FIRST + 1];
  beginPlaces(x, y, startX, startY);
  const furthest = lengthOf(startX - FreePlaces.x, startY - FreePlaces.y);
  let sealed = 0;
  let reached = -1;
  for (let isLast = false; reached < 0 && !isLast; ) {
    sealed = placeCount();
    while (!isLast && placeCount() <= 4 * sealed) isLast = listPlace() > furthest;
    reached = findReachable(sealed, placeCount());
  }
  while (reached > sealed) {
    const middle = (sealed + reached + 1) >> 1;
    const nearer = findReachable(sealed, middle);
    if (nearer < 0) sealed = middle;
    else reached = nearer;
  }
  const at = FIRST + 2 * reached;
  const isNearer =
    reached >= 0 && lengthOf(FreePlaces.places[at] - FreePlaces.x, FreePlaces.places[at + 1] - FreePlaces.y) < furthest;
  clearTargets();
  addTargetPlace(isNearer ? FreePlaces.places[at] : startX, isNearer ? FreePlaces.places[at + 1] : startY);
}

/** Draws the shortest route from the starts to a place outside every disc, for an agent that is bound for (x, y). */
export function leaveDiscs(x: f64, y: f64): bool {
  beginPlaces(PathSearch.starts[FIRST], PathSearch.starts[FIRST + 1], x, y);
  let distance = listPlace();
  let isFound = false;
  for (let limit: f64 = 0; !isFound && limit < Infinity; ) {
    limit = 2 * maxOf(limit, distance) + Traveller.leastSlack;
    while (distance < limit) distance = listPlace();
    aimAtPlaces(0, placeCount());
    isFound = searchForPoints(limit, 0);
  }
  if (isFound) drawRoute();
  return isFound;
}
