// What has been worked out for one radius. It only saves time: no answer depends on what it holds.
import { toFloat, toInt } from "../primitives/math.ts";
import { type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { endOf, setEnd } from "./list.ts";

/** Each wall end has a slot for its sectors, then one for its links. */
export const SLOTS_PER_END: i32 = 2;
export const SECTORS: i32 = 0;
export const LINKS: i32 = 1;
/** Where the log says how much more it would have liked to hold. */
export const WANTED: i32 = 2;
export const LOG_START: i32 = 3;

export class Cache {
  /** A list of lists, which is only added to. */
  static log: F64 = NO_F64;
  /** Where each list is in the log, or 0. */
  static slots: I32 = NO_I32;
  /** The list last recalled or remembered runs from `at` to `end` in `store`. */
  static store: F64 = NO_F64;
  static at: i32 = 0;
  static end: i32 = 0;
}

export function useList(store: F64, at: i32): void {
  Cache.store = store;
  Cache.at = at;
  Cache.end = at + toInt(store[at]);
}

// @inline
export function recall(slot: i32): bool {
  const at = Cache.slots[slot];
  if (at !== 0) useList(Cache.log, at);
  return at !== 0;
}

/** Keeps a copy of the list, if there is room. */
export function remember(slot: i32, list: F64): void {
  const log = Cache.log;
  const at = endOf(log);
  const size = endOf(list);
  useList(list, 0);
  if (toFloat(at + size) > log[1]) {
    log[WANTED] += toFloat(size);
    return;
  }
  for (let k = 0; k < size; k++) log[at + k] = list[k];
  setEnd(log, at + size);
  Cache.slots[slot] = at;
}
