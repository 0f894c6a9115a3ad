// The places of a formation: cells of a lattice that is centred on the goal. They are those of the block, and in place
// of any that walls take or part from it, the others with the shortest walks.
import { lengthOf } from "../../geometry/segment.ts";
import { SQUEEZE } from "../../geometry/tolerances.ts";
import { endOf, FIRST, leastKey, newList, pop, push } from "../../primitives/list.ts";
import { maxInt, minInt, toFloat, toInt } from "../../primitives/math.ts";
import { allocF64, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Beacons, WALK } from "../beacons.ts";
import { ABSENT, cellOf, cellValue, newCellMap, withCell } from "../cell-map.ts";
import { SIZE, X, Y } from "../chart/view.ts";
import * as s from "../crowd/samples.ts";
import { GroundSamples } from "../crowd/samples.ts";
import { FIX_SIZE, REMAINING, SHIFT, STAND_X, STAND_Y } from "../locate/fix.ts";
import { locate, PLACES } from "../locate/locate.ts";
import { copyValues, extended } from "../records.ts";

/** A place is a fix, and then its cell. Files count to the left, and ranks from the front. */
export const FILE: i32 = FIX_SIZE;
export const RANK: i32 = FIX_SIZE + 1;
/** The number of its strip, once it has one; negative until then. */
export const STRIP: i32 = FIX_SIZE + 2;
const PLACE_SIZE: i32 = FIX_SIZE + 3;
export const NO_PLACE: i32 = 0;

/** In pitches, how far a place may be moved to find room. Under a half, it keeps its order among the others. */
const MOST_SHIFT: f64 = 0.45;
/** A cell of the block is parted from it if its walk is this many times its distance, and a pitch. */
const DETOUR: f64 = 1.25;
/** In pitches: a place that had to be moved waits so long for its neighbours, which it might crowd out. */
const SHIFT_DELAY: f64 = 2;
/** Each search for more cells reaches this much further. */
const GROWTH: f64 = 1.25;

export class Formation {
  static facingX: f64 = NaN;
  static facingY: f64 = NaN;
  /** Between the centres of neighbours. */
  static pitch: f64 = NaN;
  /** The centre of the cell of file 0 and rank 0. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  /** Every cell that has been tried, as a place. */
  static places: F64 = NO_F64;
  /** A heap of those that are taken, by rank. */
  static taken: F64 = NO_F64;
  static takenCount: i32 = 0;
  /** A heap of those that may be taken, by preference. */
  static waiting: F64 = NO_F64;
  /** For each cell that has been tried, its place if that is taken, else `NO_PLACE`. */
  static cells: I32 = NO_I32;
}

/** Where a point is in the lattice, whose cells' centres are the whole numbers. */
// @inline
export function fileAt(x: f64, y: f64): f64 {
  return ((y - Formation.y) * Formation.facingX - (x - Formation.x) * Formation.facingY) / Formation.pitch;
}

// @inline
export function rankAt(x: f64, y: f64): f64 {
  return ((Formation.x - x) * Formation.facingX + (Formation.y - y) * Formation.facingY) / Formation.pitch;
}

// @inline
export function placeIn(file: i32, rank: i32): i32 {
  return maxInt(cellValue(Formation.cells, file, rank), NO_PLACE);
}

function addCell(file: i32, rank: i32): void {
  if (cellValue(Formation.cells, file, rank) !== ABSENT) return;
  Formation.cells = withCell(Formation.cells, file, rank, NO_PLACE);
  const left = Formation.pitch * toFloat(file);
  const back = Formation.pitch * toFloat(rank);
  const place = endOf(Formation.places);
  const places = extended(Formation.places, PLACE_SIZE);
  places[place + STAND_X] = Formation.x - left * Formation.facingY - back * Formation.facingX;
  places[place + STAND_Y] = Formation.y + left * Formation.facingX - back * Formation.facingY;
  places[place + FILE] = toFloat(file);
  places[place + RANK] = toFloat(rank);
  Formation.places = places;
}

/** Locates the cells that have been added from `first` on. */
function locateCells(first: i32): void {
  const places = Formation.places;
  const count = toInt(toFloat(endOf(places) - first) / toFloat(PLACE_SIZE));
  const fixes = allocF64(FIX_SIZE * count);
  for (let k = 0; k < count; k++) copyValues(places, first + PLACE_SIZE * k, fixes, FIX_SIZE * k, FIX_SIZE);
  locate(fixes, count, PLACES);
  for (let k = 0; k < count; k++) copyValues(fixes, FIX_SIZE * k, places, first + PLACE_SIZE * k, FIX_SIZE);
}

function take(place: i32): void {
  const places = Formation.places;
  Formation.cells = withCell(
    Formation.cells,
    nearestInt(places[place + FILE]),
    nearestInt(places[place + RANK]),
    place,
  );
  Formation.taken = push(Formation.taken, places[place + RANK], place);
  Formation.takenCount++;
}

function isCrowded(place: i32): bool {
  const places = Formation.places;
  for (let file = -1; file <= 1; file++) {
    for (let rank = -1; rank <= 1; rank++) {
      const other = placeIn(nearestInt(places[place + FILE]) + file, nearestInt(places[place + RANK]) + rank);
      if (other === NO_PLACE || places[place + SHIFT] + places[other + SHIFT] === 0) continue;
      const apart = lengthOf(
        places[other + STAND_X] - places[place + STAND_X],
        places[other + STAND_Y] - places[place + STAND_Y],
      );
      if (apart < (1 - SQUEEZE) * Formation.pitch) return true;
    }
  }
  return false;
}

function wait(place: i32): void {
  const shift = Formation.places[place + SHIFT] / Formation.pitch;
  const walk = Formation.places[place + REMAINING] / Formation.pitch;
  if (shift > MOST_SHIFT || walk === Infinity) return;
  Formation.waiting = push(Formation.waiting, shift > 0 ? walk + SHIFT_DELAY : walk, place);
}

/** The last rank is centred, as nearly as the files allow. */
function layOutBlock(count: i32, files: i32): void {
  const goal = Beacons.list;
  const left = 0.5 * Formation.pitch * toFloat(files - 1);
  const front = 0.5 * Formation.pitch * (Math.ceil(toFloat(count) / toFloat(files)) - 1);
  Formation.x = goal[FIRST + X] + front * Formation.facingX + left * Formation.facingY;
  Formation.y = goal[FIRST + Y] + front * Formation.facingY - left * Formation.facingX;
  for (let rank = 0; rank * files < count; rank++) {
    const filled = minInt(files, count - rank * files);
    for (let file = 0; file < filled; file++) addCell(file + ((files - filled) >> 1), rank);
  }
  locateCells(FIRST);
  const places = Formation.places;
  for (let place = FIRST; place < endOf(places); place += PLACE_SIZE) {
    const distance = lengthOf(places[place + STAND_X] - goal[FIRST + X], places[place + STAND_Y] - goal[FIRST + Y]);
    if (places[place + SHIFT] === 0 && places[place + REMAINING] <= DETOUR * distance + Formation.pitch) take(place);
    else wait(place);
  }
}

/** Tries the cells whose walks are from so many pitches to so many. False if there is no ground there. */
function tryBetween(from: f64, to: f64): bool {
  const list = Beacons.list;
  const pitch = Formation.pitch;
  s.clearSamples();
  for (let at = FIRST; at < endOf(list) && list[at + WALK] < to * pitch; at += nearestInt(list[at + SIZE])) {
    for (let walk = from; walk < to; walk += 0.5)
      s.sampleBand(at, walk * pitch, (walk + 0.5) * pitch, 0.125 * pitch, 0);
  }
  const samples = GroundSamples.list;
  const first = endOf(Formation.places);
  for (let at = FIRST; at < endOf(samples); at += s.SAMPLE_SIZE) {
    const x = samples[at + s.SAMPLE_X];
    const y = samples[at + s.SAMPLE_Y];
    addCell(cellOf(fileAt(x, y)), cellOf(rankAt(x, y)));
  }
  locateCells(first);
  for (let place = first; place < endOf(Formation.places); place += PLACE_SIZE) wait(place);
  return endOf(samples) > FIRST;
}

/** Takes `count` places, or all that there is ground for, round the field's one goal. */
export function findPlaces(count: i32, files: i32, pitch: f64, facingX: f64, facingY: f64): void {
  Formation.pitch = pitch;
  Formation.facingX = facingX;
  Formation.facingY = facingY;
  Formation.places = newList(FIRST + 2 * PLACE_SIZE * count);
  Formation.taken = newList(FIRST + 2 * count);
  Formation.takenCount = 0;
  Formation.waiting = newList(64);
  Formation.cells = newCellMap(count);
  layOutBlock(count, files);
  for (let from: f64 = 0, isOpen = true; isOpen && Formation.takenCount < count; ) {
    const to = Math.ceil(GROWTH * from + 4);
    isOpen = tryBetween(from, to);
    from = to;
    // A cell lies up to a pitch from the samples that find it.
    while (Formation.takenCount < count && leastKey(Formation.waiting) < (isOpen ? to - 1 : Infinity)) {
      const place = pop(Formation.waiting);
      if (!isCrowded(place)) take(place);
    }
  }
}
