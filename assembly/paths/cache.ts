// What has been worked out for one radius. It only saves time: no answer depends on what it holds.

import { endOf, setEnd } from "../primitives/list.ts";
import { toFloat } from "../primitives/math.ts";
import { type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Walls } from "../world/walls/state.ts";

/** Each wall end has a slot for its sectors, then one for its links. */
export const SLOTS_PER_END: i32 = 2;
export const SECTORS: i32 = 0;
export const LINKS: i32 = 1;
/** Where the log counts the numbers that it has dropped for want of room. */
export const DROPPED: i32 = 2;
export const LOG_START: i32 = 3;

export class Cache {
  /** A list of lists, which is added to until it is full and then emptied. */
  static log: F64 = NO_F64;
  /** Where each list is in the log, or 0. */
  static slots: I32 = NO_I32;
  /** The list last recalled or remembered runs from `at` to `end` in `store`. */
  static store: F64 = NO_F64;
  static at: i32 = 0;
  static end: i32 = 0;
}

export function useCache(log: F64, slots: I32): void {
  Cache.log = log;
  Cache.slots = slots;
}

export function useList(store: F64, at: i32): void {
  Cache.store = store;
  Cache.at = at;
  Cache.end = at + nearestInt(store[at]);
}

// @inline
export function recall(slot: i32): bool {
  const at = Cache.slots[slot];
  if (at !== 0) useList(Cache.log, at);
  return at !== 0;
}

/** Keeps a copy of the list, and makes that the list in hand. */
export function remember(slot: i32, list: F64): void {
  const log = Cache.log;
  const size = endOf(list);
  useList(list, 0);
  if (log[0] + list[0] > log[1]) {
    log[DROPPED] += log[0] + list[0];
    if (toFloat(LOG_START + size) > log[1]) return;
    setEnd(log, LOG_START);
    Cache.slots.fill(0, 0, 2 * SLOTS_PER_END * Walls.count);
  }
  const at = endOf(log);
  for (let k = 0; k < size; k++) log[at + k] = list[k];
  setEnd(log, at + size);
  Cache.slots[slot] = at;
}
