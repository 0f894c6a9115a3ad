// Walls cut ranks into strips: runs of places along which an agent can walk. Each strip but the one at the goal has a
// parent: one that it adjoins, or else the first on its way there. In the open the ranks are a chain; among walls, a tree.
import { lengthOf } from "../../geometry/segment.ts";
import { endOf, FIRST, leastKey, newList, pop, push } from "../../primitives/list.ts";
import { maxInt, maxOf, minOf, toFloat } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, NO_I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Beacons, NO_BEACON, ONWARD, WALK } from "../beacons.ts";
import { cellOf } from "../cell-map.ts";
import { Gauge } from "../chart/gauge.ts";
import { X, Y } from "../chart/view.ts";
import { canGo } from "../crowd/heading.ts";
import { BEACON, REMAINING, ROOM, STAND_X, STAND_Y } from "../locate/fix.ts";
import { FILE, Formation, fileAt, NO_PLACE, placeIn, RANK, rankAt, STRIP } from "./places.ts";

/** Where its places begin in `Strips.places`, and how many they are. */
export const START: i32 = 0;
export const LENGTH: i32 = 1;
export const PARENT: i32 = 2;
/** Its place with the shortest walk. */
const INNERMOST: i32 = 3;
export const STRIP_SIZE: i32 = 4;
export const NO_STRIP: i32 = -1;

export class Strips {
  static count: i32 = 0;
  /** Their records, parents first. */
  static records: I32 = NO_I32;
  /** The places that are taken, by rank and then by file. */
  static places: I32 = NO_I32;
  /** The longest walk from any of them. */
  static furthest: f64 = NaN;
}

/** Whether a disc can go straight from a place to a point. */
function reaches(place: i32, radius: f64, x: f64, y: f64): bool {
  const places = Formation.places;
  const fromX = places[place + STAND_X];
  const fromY = places[place + STAND_Y];
  return canGo(fromX, fromY, radius, places[place + ROOM], x - fromX, y - fromY);
}

/** The strip of the nearest place within `cells` of a point's own cell, if no wall lies between them. */
export function stripNear(x: f64, y: f64, cells: i32): i32 {
  const places = Formation.places;
  const file = cellOf(fileAt(x, y));
  const rank = cellOf(rankAt(x, y));
  let strip = NO_STRIP;
  let least: f64 = Infinity;
  for (let files = -cells; files <= cells; files++) {
    for (let ranks = -cells; ranks <= cells; ranks++) {
      const place = placeIn(file + files, rank + ranks);
      if (place === NO_PLACE) continue;
      const distance = lengthOf(places[place + STAND_X] - x, places[place + STAND_Y] - y);
      if (distance >= least || !reaches(place, 0, x, y)) continue;
      least = distance;
      strip = nearestInt(places[place + STRIP]);
    }
  }
  return maxInt(strip, NO_STRIP);
}

/** The first strip that the walk from a point by a beacon comes to; else the one at the goal. */
export function stripOnWalk(x: f64, y: f64, beacon: i32): i32 {
  const list = Beacons.list;
  for (; beacon !== NO_BEACON; beacon = nearestInt(list[beacon + ONWARD])) {
    const dx = x - list[beacon + X];
    const dy = y - list[beacon + Y];
    const length = lengthOf(dx, dy);
    x = list[beacon + X];
    y = list[beacon + Y];
    const first = minOf(length, Strips.furthest + Formation.pitch - list[beacon + WALK]);
    for (let left = first; left > 0; left -= 0.5 * Formation.pitch) {
      const strip = stripNear(x + (dx * left) / length, y + (dy * left) / length, 0);
      if (strip !== NO_STRIP) return strip;
    }
  }
  return 0;
}

function sortPlaces(): void {
  const taken = Formation.taken;
  let rank = newList(64);
  Strips.places = allocI32(Formation.takenCount);
  Strips.furthest = 0;
  for (let k = 0; k < Formation.takenCount; ) {
    for (const key = leastKey(taken); leastKey(taken) === key; ) {
      const place = pop(taken);
      rank = push(rank, Formation.places[place + FILE], place);
      Strips.furthest = maxOf(Strips.furthest, Formation.places[place + REMAINING]);
    }
    while (endOf(rank) > FIRST) Strips.places[k++] = pop(rank);
  }
}

/** Whether the place at `k` is in one strip with the one before. */
function continues(k: i32): bool {
  const places = Formation.places;
  const last = Strips.places[k - 1];
  const place = Strips.places[k];
  if (places[place + RANK] !== places[last + RANK] || places[place + FILE] !== places[last + FILE] + 1) return false;
  return reaches(last, Gauge.radius, places[place + STAND_X], places[place + STAND_Y]);
}

/** Fills in the strips' records in the order of their places, which get the complement of where theirs is. */
function findRuns(cut: I32): void {
  const places = Formation.places;
  const order = Strips.places;
  Strips.count = 0;
  for (let k = 0; k < Formation.takenCount; Strips.count++) {
    const run = STRIP_SIZE * Strips.count;
    let innermost = order[k];
    cut[run + START] = k;
    do {
      if (places[order[k] + REMAINING] < places[innermost + REMAINING]) innermost = order[k];
      places[order[k] + STRIP] = toFloat(~run);
    } while (++k < Formation.takenCount && continues(k));
    cut[run + LENGTH] = k - cut[run + START];
    cut[run + INNERMOST] = innermost;
    cut[run + PARENT] = NO_STRIP;
  }
}

/** Makes a place's strip the parent of the runs that adjoin it there and have none, and queues them. */
function adoptNeighbours(place: i32, cut: I32, queue: F64): F64 {
  const places = Formation.places;
  for (let ranks = -1; ranks <= 1; ranks += 2) {
    for (let files = -1; files <= 1; files++) {
      const other = placeIn(nearestInt(places[place + FILE]) + files, nearestInt(places[place + RANK]) + ranks);
      const run = other === NO_PLACE ? -1 : ~nearestInt(places[other + STRIP]);
      if (run < 0 || cut[run + PARENT] !== NO_STRIP) continue;
      if (!reaches(place, Gauge.radius, places[other + STAND_X], places[other + STAND_Y])) continue;
      cut[run + PARENT] = nearestInt(places[place + STRIP]);
      queue = push(queue, places[cut[run + INNERMOST] + REMAINING], run);
    }
  }
  return queue;
}

/** Cuts the formation's places, of which it has some, into strips, and numbers them outwards from the goal. */
export function cutStrips(): void {
  sortPlaces();
  const places = Formation.places;
  const cut = allocI32(STRIP_SIZE * Formation.takenCount);
  findRuns(cut);
  const records = allocI32(STRIP_SIZE * Strips.count);
  Strips.records = records;
  // A run that nothing adopts has its turn after all that are adopted.
  let queue = newList(64);
  for (let run = 0; run < STRIP_SIZE * Strips.count; run += STRIP_SIZE) {
    queue = push(queue, places[cut[run + INNERMOST] + REMAINING] + Strips.furthest, run);
  }
  for (let strip = 0; strip < Strips.count; ) {
    const run = pop(queue);
    const innermost = cut[run + INNERMOST];
    if (places[innermost + STRIP] >= 0) continue;
    if (cut[run + PARENT] === NO_STRIP) {
      const beacon = nearestInt(places[innermost + BEACON]);
      cut[run + PARENT] = stripOnWalk(places[innermost + STAND_X], places[innermost + STAND_Y], beacon);
    }
    for (let field = 0; field < STRIP_SIZE; field++) records[STRIP_SIZE * strip + field] = cut[run + field];
    for (let k = cut[run + START]; k < cut[run + START] + cut[run + LENGTH]; k++) {
      places[Strips.places[k] + STRIP] = toFloat(strip);
      queue = adoptNeighbours(Strips.places[k], cut, queue);
    }
    strip++;
  }
}
