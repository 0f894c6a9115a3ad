// The plans that `trace` asks for, as one list: for each agent its row and its count of numbers, then those numbers.
import type { Batch } from "../primitives/batch.ts";
import { append, endOf, FIRST, newList } from "../primitives/list.ts";
import { toFloat } from "../primitives/math.ts";
import { type F64, NO_F64 } from "../primitives/memory.ts";

/** The list's slot among a batch's columns. */
export const ROUTES: i32 = 0;
/** A point is its x, y, z and time. */
export const POINT_SIZE: i32 = 4;

export class Traces {
  /** It moves as it grows, so scratch that was marked before then must not be released. */
  static list: F64 = NO_F64;
  /** Where the count of the route in hand lies. */
  static counter: i32 = 0;
}

export function reserveRoutes(): void {
  Traces.list = newList(64);
}

export function beginRoute(row: i32): void {
  Traces.list = append(Traces.list, toFloat(row), 0);
  Traces.counter = endOf(Traces.list) - 1;
}

export function extendRoute(x: f64, y: f64, z: f64, time: f64): void {
  Traces.list = append(append(Traces.list, x, y), z, time);
  Traces.list[Traces.counter] += toFloat(POINT_SIZE);
}

export function measureRoutes(): i32 {
  return endOf(Traces.list) - FIRST;
}

export function copyRoutes(batch: Batch): void {
  const column = batch.f64(ROUTES);
  for (let k = measureRoutes() - 1; k >= 0; k--) column[k] = Traces.list[FIRST + k];
}
