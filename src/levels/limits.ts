// A few kilobytes of a file can claim any amount of time and memory, so each thing that grows has a limit.

export interface Limit {
  readonly most: number;
  /** Completes "more than 64 ...". */
  readonly wording: string;
}

export const BYTES: Limit = { most: 2 ** 28, wording: "bytes; split the level, or save its layers compressed" };
export const FILES: Limit = { most: 10_000, wording: "files or levels; split it" };
export const SIDE: Limit = { most: 2 ** 16, wording: "cells along a side; split the level" };
export const CELLS: Limit = { most: 2 ** 26, wording: "cells in all layers together; split the level" };
export const ITEMS: Limit = { most: 2 ** 20, wording: "objects and different tiles; split the level" };
export const EDGES: Limit = { most: 2 ** 23, wording: "edges in all; split the level, or simplify its shapes" };
export const CORNERS: Limit = { most: 10_000, wording: "corners and crossings in one polygon; split it" };
export const NESTING: Limit = { most: 64, wording: "levels of nesting; flatten it" };

export function checkLimit(where: string, count: number, { most, wording }: Limit): void {
  if (count > most) throw new RangeError(`${where} goes past the limit of ${most} ${wording}`);
}
