// Which beacons may be the best for some point of a box. It errs towards keeping them.
import { lengthOf } from "../../geometry/segment.ts";
import { SLACK } from "../../geometry/tolerances.ts";
import { endOf } from "../../primitives/list.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, NO_I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Beacons, WALK } from "../beacons.ts";
import { Gauge } from "../chart/gauge.ts";
import { NOOK } from "../chart/stations.ts";
import * as v from "../chart/view.ts";
import { Glimpse } from "../chart/view.ts";
import { offer } from "./loops.ts";

/** The box in hand. */
export class Region {
  static minX: f64 = NaN;
  static minY: f64 = NaN;
  static maxX: f64 = NaN;
  static maxY: f64 = NaN;
}

class Hiders {
  static pieces: I32 = NO_I32;
}

export function reserveSifting(): void {
  Hiders.pieces = allocI32(endOf(Beacons.list) >> 1);
}

// @inline
export function useRegion(minX: f64, minY: f64, maxX: f64, maxY: f64): void {
  Region.minX = minX;
  Region.minY = minY;
  Region.maxX = maxX;
  Region.maxY = maxY;
}

/** How much of the region a beacon serves, if its walks there are not all above `longest`. It sets `Glimpse`. */
// @inline
function serviceOf(beacon: i32, longest: f64): i32 {
  const list = Beacons.list;
  if (v.gapToBox(list, beacon, Region.minX, Region.minY, Region.maxX, Region.maxY) > 0) return v.HIDDEN;
  const nook = NOOK * Gauge.radius;
  const dx = maxOf(maxOf(Region.minX - list[beacon + v.X], list[beacon + v.X] - Region.maxX), 0);
  const dy = maxOf(maxOf(Region.minY - list[beacon + v.Y], list[beacon + v.Y] - Region.maxY), 0);
  const spare = longest - list[beacon + WALK];
  if (dx * dx + dy * dy > spare * Math.abs(spare)) return v.HIDDEN;
  const margin = maxOf(dx, dy) > nook ? 0 : nook;
  return v.viewOfBox(
    list,
    beacon,
    Region.minX - margin,
    Region.minY - margin,
    Region.maxX + margin,
    Region.maxY + margin,
  );
}

/** Above every walk from the region by a beacon. */
function longestVia(beacon: i32): f64 {
  const x = Beacons.list[beacon + v.X];
  const y = Beacons.list[beacon + v.Y];
  const furthest = lengthOf(maxOf(x - Region.minX, Region.maxX - x), maxOf(y - Region.minY, Region.maxY - y));
  return (Beacons.list[beacon + WALK] + furthest) * (1 + SLACK);
}

/** Only the pieces that end short of the region's far side can hide any of it. */
function offerToCluster(beacon: i32, points: i32): void {
  const list = Beacons.list;
  const hiders = Hiders.pieces;
  let count = 0;
  for (let piece = v.pieceAt(list, beacon, Glimpse.from); ; piece += v.PIECE_SIZE) {
    const first = v.nearnessAt(list, piece, maxOf(Glimpse.from, list[piece]));
    const last = v.nearnessAt(list, piece, minOf(Glimpse.to, list[piece + v.PIECE_SIZE]));
    hiders[count] = piece;
    count += Glimpse.far * maxOf(first, last) >= 1 ? 1 : 0;
    if (list[piece + v.PIECE_SIZE] >= Glimpse.to) break;
  }
  offer(list, beacon, hiders, count, NOOK * Gauge.radius, points);
}

/** Copies those of `count` beacons, listed from `at`, that may serve the region to `into` from `to` on. Returns how many. */
export function sift(beacons: F64, at: i32, count: i32, into: F64, to: i32): i32 {
  let longest: f64 = Infinity;
  let kept = 0;
  for (let k = at; k < at + count; k++) {
    const service = serviceOf(nearestInt(beacons[k]), longest);
    if (service === v.WHOLLY) longest = minOf(longest, longestVia(nearestInt(beacons[k])));
    if (service !== v.HIDDEN) into[to + kept++] = beacons[k];
  }
  return kept;
}

/** Offers those that may serve the region to the cluster's `points`, which lie in it. */
export function serveCluster(beacons: F64, at: i32, count: i32, points: i32): void {
  let longest: f64 = Infinity;
  for (let k = at; k < at + count; k++) {
    const beacon = nearestInt(beacons[k]);
    const service = serviceOf(beacon, longest);
    if (service === v.WHOLLY) longest = minOf(longest, longestVia(beacon));
    if (service !== v.HIDDEN) offerToCluster(beacon, points);
  }
}
