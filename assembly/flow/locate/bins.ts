// Sorts points into the squares of a lattice, in one pass however they are spread.

import { endOf, newList } from "../../primitives/list.ts";
import { maxOf, minOf, toFloat } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { ABSENT, cellOf, cellValue, newCellMap, withCell } from "../cell-map.ts";
import { Gauge } from "../chart/gauge.ts";
import { extended } from "../records.ts";
import { FIX_SIZE, STAND_X, STAND_Y } from "./fix.ts";
import { useRegion } from "./sift.ts";

/** In radii. */
const WIDTH: f64 = 14;

/** A bin begins with the box of its points, as minX, minY, maxX, maxY. Then comes the first of them. */
export const FIRST_POINT: i32 = 4;
const BIN_SIZE: i32 = 5;
export const NO_POINT: i32 = -1;

export class Bins {
  static list: F64 = NO_F64;
  /** Where each bin is in the list, in any order. */
  static all: I32 = NO_I32;
  /** For each point, the next in its bin. */
  static next: I32 = NO_I32;
}

// @inline
export function binWidth(): f64 {
  return WIDTH * Gauge.radius;
}

export function reserveBins(count: i32): void {
  Bins.all = allocI32(count);
  Bins.next = allocI32(count);
}

/** Bins the stands of `count` of the fixes, and returns how many bins there are. */
export function binPoints(fixes: F64, points: I32, count: i32): i32 {
  const perLength = 1 / binWidth();
  let list = newList(64 + (count >> 1));
  let cells = newCellMap(count >> 4);
  let binCount = 0;
  for (let k = 0; k < count; k++) {
    const point = points[k];
    const x = fixes[FIX_SIZE * point + STAND_X];
    const y = fixes[FIX_SIZE * point + STAND_Y];
    const column = cellOf(x * perLength);
    const row = cellOf(y * perLength);
    let bin = cellValue(cells, column, row);
    // Squares that are a whole period apart have one cell, but must not share a bin.
    if (bin === ABSENT || maxOf(Math.abs(x - list[bin]), Math.abs(y - list[bin + 1])) * perLength > 2) {
      bin = endOf(list);
      list = extended(list, BIN_SIZE);
      list.fill(Infinity, bin, bin + 2);
      list.fill(-Infinity, bin + 2, bin + 4);
      list[bin + FIRST_POINT] = toFloat(NO_POINT);
      cells = withCell(cells, column, row, bin);
      Bins.all[binCount++] = bin;
    }
    list[bin] = minOf(list[bin], x);
    list[bin + 1] = minOf(list[bin + 1], y);
    list[bin + 2] = maxOf(list[bin + 2], x);
    list[bin + 3] = maxOf(list[bin + 3], y);
    Bins.next[point] = nearestInt(list[bin + FIRST_POINT]);
    list[bin + FIRST_POINT] = toFloat(point);
  }
  Bins.list = list;
  return binCount;
}

/** Makes the region the box round some of `Bins.all`. */
export function enclose(from: i32, to: i32): void {
  const list = Bins.list;
  let minX: f64 = Infinity;
  let minY: f64 = Infinity;
  let maxX: f64 = -Infinity;
  let maxY: f64 = -Infinity;
  for (let k = from; k < to; k++) {
    const bin = Bins.all[k];
    minX = minOf(minX, list[bin]);
    minY = minOf(minY, list[bin + 1]);
    maxX = maxOf(maxX, list[bin + 2]);
    maxY = maxOf(maxY, list[bin + 3]);
  }
  useRegion(minX, minY, maxX, maxY);
}

/** Moves those of them whose middles lie below a value on an axis to the front, and returns where the rest begin. */
export function partBins(from: i32, to: i32, axis: i32, value: f64): i32 {
  const all = Bins.all;
  let rest = from;
  for (let k = from; k < to; k++) {
    const bin = all[k];
    all[k] = all[rest];
    all[rest] = bin;
    rest += Bins.list[bin + axis] + Bins.list[bin + axis + 2] < 2 * value ? 1 : 0;
  }
  return rest;
}
