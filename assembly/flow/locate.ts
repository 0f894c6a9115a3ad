// Finds the beacon that each of many points makes for. The points are halved again and again, and each half keeps only
// the beacons that may serve its box. That merely spares work: a point's answer does not depend on the others.
import { lengthOf } from "../geometry/segment.ts";
import { SLACK } from "../geometry/tolerances.ts";
import { endOf, FIRST } from "../primitives/list.ts";
import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, mark, NO_F64, NO_I32, release } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Beacons, NO_BEACON, precedes, WALK } from "./beacons.ts";
import { Gauge } from "./chart/gauge.ts";
import { NOOK } from "./chart/stations.ts";
import * as v from "./chart/view.ts";
import { findStand, gatherSurroundings, reserveSurroundings, Stand } from "./stand.ts";

/** What `locate` finds for a point. Its stand is where it is, or the nearest place to that with room for the gauge. */
export const STAND_X: i32 = 0;
export const STAND_Y: i32 = 1;
/** From the point to its stand; Infinity if it has none. */
export const SHIFT: i32 = 2;
/** The distance from the point to the nearest wall, up to `SURROUNDINGS` radii. */
export const ROOM: i32 = 3;
/** From the point, by its stand, to the nearest goal; Infinity if there is no way. */
export const REMAINING: i32 = 4;
export const BEACON: i32 = 5;
export const FIX_SIZE: i32 = 6;

/** A point that is being sorted: x, y and its number. */
const ENTRY_SIZE: i32 = 3;
/** A box is not halved further once it has so few points and is so few radii across. */
const FEW_POINTS: i32 = 48;
const SMALL_BOX: f64 = 24;

class Locator {
  static fixes: F64 = NO_F64;
  static entries: F64 = NO_F64;
  /** On the first pass, points without room are put off: their stands are entries for a second. */
  static isFirstPass: bool = false;
  static shifts: bool = false;
  static putOff: I32 = NO_I32;
  static putOffCount: i32 = 0;
}

/** Lists those of some beacons that may be the best for a point in a box, and returns how many. */
function sift(beacons: I32, count: i32, into: I32, minX: f64, minY: f64, maxX: f64, maxY: f64): i32 {
  const list = Beacons.list;
  const nook = NOOK * Gauge.radius;
  let longest: f64 = Infinity;
  let kept = 0;
  for (let k = 0; k < count; k++) {
    const beacon = beacons[k];
    if (v.gapToBox(list, beacon, minX, minY, maxX, maxY) > 0) continue;
    if (shortestVia(beacon, minX, minY, maxX, maxY) > longest) continue;
    const seen = v.viewOfBox(list, beacon, minX - nook, minY - nook, maxX + nook, maxY + nook);
    if (seen === v.HIDDEN) continue;
    into[kept++] = beacon;
    if (seen !== v.WHOLLY) continue;
    const x = list[beacon + v.X];
    const y = list[beacon + v.Y];
    const furthest = lengthOf(maxOf(x - minX, maxX - x), maxOf(y - minY, maxY - y));
    longest = minOf(longest, (list[beacon + WALK] + furthest) * (1 + SLACK));
  }
  return kept;
}

// @inline
function shortestVia(beacon: i32, minX: f64, minY: f64, maxX: f64, maxY: f64): f64 {
  const x = Beacons.list[beacon + v.X];
  const y = Beacons.list[beacon + v.Y];
  return (
    Beacons.list[beacon + WALK] + lengthOf(maxOf(maxOf(minX - x, x - maxX), 0), maxOf(maxOf(minY - y, y - maxY), 0))
  );
}

/** Offers a beacon to the entries from `from` up to `to`. Those in its nook need not be in its view. */
function offer(beacon: i32, from: i32, to: i32): void {
  const list = Beacons.list;
  const entries = Locator.entries;
  const fixes = Locator.fixes;
  const x = list[beacon + v.X];
  const y = list[beacon + v.Y];
  const axisX = list[beacon + v.AXIS_X];
  const axisY = list[beacon + v.AXIS_Y];
  const least = list[beacon + v.PIECES];
  const greatest = list[v.endOfPieces(list, beacon)];
  const onward = list[beacon + WALK];
  const nook = NOOK * Gauge.radius;
  for (let at = from; at < to; at += ENTRY_SIZE) {
    const dx = entries[at] - x;
    const dy = entries[at + 1] - y;
    const ahead = dx * axisX + dy * axisY;
    const aside = dy * axisX - dx * axisY;
    const outside = maxOf(ahead * least - aside, aside - ahead * greatest);
    const distance2 = dx * dx + dy * dy;
    if (minOf(outside, distance2 - nook * nook) > 0) continue;
    const fix = FIX_SIZE * nearestInt(entries[at + 2]);
    const walk = onward + Math.sqrt(distance2);
    if (walk > fixes[fix + REMAINING]) continue;
    if (distance2 > nook * nook && !(ahead > 0 && v.isUnhidden(list, beacon, ahead, aside))) continue;
    if (walk === fixes[fix + REMAINING] && !precedes(list, beacon, nearestInt(fixes[fix + BEACON]))) continue;
    fixes[fix + REMAINING] = walk;
    fixes[fix + BEACON] = toFloat(beacon);
  }
}

// @inline
function swapEntries(entries: F64, first: i32, second: i32): void {
  const x = entries[first];
  const y = entries[first + 1];
  const point = entries[first + 2];
  entries[first] = entries[second];
  entries[first + 1] = entries[second + 1];
  entries[first + 2] = entries[second + 2];
  entries[second] = x;
  entries[second + 1] = y;
  entries[second + 2] = point;
}

/** Finds the stands of some entries, and moves those that are not their own to the end. Returns where they begin. */
function putOffCramped(from: i32, to: i32): i32 {
  const entries = Locator.entries;
  const fixes = Locator.fixes;
  for (let at = to - ENTRY_SIZE; at >= from; at -= ENTRY_SIZE) {
    const point = nearestInt(entries[at + 2]);
    const fix = FIX_SIZE * point;
    const shift = findStand(entries[at], entries[at + 1], Locator.shifts);
    fixes[fix + ROOM] = Stand.room;
    fixes[fix + SHIFT] = shift;
    if (shift === 0) continue;
    to -= ENTRY_SIZE;
    swapEntries(entries, at, to);
    if (shift === Infinity) continue;
    fixes[fix + STAND_X] = Stand.x;
    fixes[fix + STAND_Y] = Stand.y;
    Locator.putOff[Locator.putOffCount++] = point;
  }
  return to;
}

/** Moves the entries that lie below `middle` on an axis to the front, without a branch. Returns where the rest begin. */
function halve(from: i32, to: i32, axis: i32, middle: f64): i32 {
  const entries = Locator.entries;
  let rest = from;
  for (let at = from; at < to; at += ENTRY_SIZE) {
    const isBelow = entries[at + axis] < middle ? 1 : 0;
    swapEntries(entries, at, rest);
    rest += ENTRY_SIZE & -isBelow;
  }
  return rest;
}

function descend(from: i32, to: i32, beacons: I32, count: i32): void {
  const entries = Locator.entries;
  let minX: f64 = Infinity;
  let minY: f64 = Infinity;
  let maxX: f64 = -Infinity;
  let maxY: f64 = -Infinity;
  for (let at = from; at < to; at += ENTRY_SIZE) {
    minX = minOf(minX, entries[at]);
    minY = minOf(minY, entries[at + 1]);
    maxX = maxOf(maxX, entries[at]);
    maxY = maxOf(maxY, entries[at + 1]);
  }
  const top = mark();
  const kept = allocI32(count);
  const keptCount = sift(beacons, count, kept, minX, minY, maxX, maxY);
  const size = maxOf(maxX - minX, maxY - minY) / Gauge.radius;
  let middle = from;
  if (size > (to - from > FEW_POINTS * ENTRY_SIZE ? 1 : SMALL_BOX)) {
    middle =
      maxX - minX > maxY - minY ? halve(from, to, 0, 0.5 * (minX + maxX)) : halve(from, to, 1, 0.5 * (minY + maxY));
  }
  if (middle > from) {
    descend(from, middle, kept, keptCount);
    descend(middle, to, kept, keptCount);
  } else {
    if (Locator.isFirstPass) {
      gatherSurroundings(minX, minY, maxX, maxY);
      to = putOffCramped(from, to);
    }
    for (let k = 0; k < keptCount; k++) offer(kept[k], from, to);
  }
  release(top);
}

// @inline
function enter(entry: i32, point: i32): void {
  Locator.entries[ENTRY_SIZE * entry] = Locator.fixes[FIX_SIZE * point + STAND_X];
  Locator.entries[ENTRY_SIZE * entry + 1] = Locator.fixes[FIX_SIZE * point + STAND_Y];
  Locator.entries[ENTRY_SIZE * entry + 2] = toFloat(point);
}

/** Fills in `count` fixes, whose stands hold the points at first. Unless it `shifts` them, those without room get no beacon. */
export function locate(fixes: F64, count: i32, shifts: bool): void {
  if (count === 0) return;
  const top = mark();
  const list = Beacons.list;
  const beacons = allocI32(endOf(list) >> 4);
  let beaconCount = 0;
  for (let at = FIRST; at < endOf(list); at += nearestInt(list[at + v.SIZE])) beacons[beaconCount++] = at;
  reserveSurroundings();
  Locator.fixes = fixes;
  Locator.shifts = shifts;
  Locator.entries = allocF64(ENTRY_SIZE * count);
  Locator.putOff = allocI32(count);
  Locator.putOffCount = 0;
  for (let point = 0; point < count; point++) {
    enter(point, point);
    fixes[FIX_SIZE * point + REMAINING] = Infinity;
    fixes[FIX_SIZE * point + BEACON] = toFloat(NO_BEACON);
  }
  Locator.isFirstPass = true;
  descend(0, ENTRY_SIZE * count, beacons, beaconCount);
  Locator.isFirstPass = false;
  for (let k = 0; k < Locator.putOffCount; k++) enter(k, Locator.putOff[k]);
  if (Locator.putOffCount > 0) descend(0, ENTRY_SIZE * Locator.putOffCount, beacons, beaconCount);
  for (let k = 0; k < Locator.putOffCount; k++) {
    fixes[FIX_SIZE * Locator.putOff[k] + REMAINING] += fixes[FIX_SIZE * Locator.putOff[k] + SHIFT];
  }
  release(top);
}
