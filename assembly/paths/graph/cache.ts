// What has been worked out about circles, for any radius. It only saves time: no answer depends on what it holds.
// It is a log of lists, which is added to until it is full and then emptied, and a hash table of where they are.

import { endOf, newList, setEnd } from "../../primitives/list.ts";
import { toFloat } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Traveller } from "../traveller.ts";
import { Edits, KEPT_EDITS } from "./edits.ts";

/** The two lists of a circle. */
export const SECTORS: i32 = 0;
export const LINKS: i32 = 1;

/** Where the log counts the numbers that it has dropped for want of room, and those in lists that have been replaced. */
export const LOG_DROPPED: i32 = 2;
export const LOG_WASTED: i32 = 3;
/** Where it has the number of its table's buckets, a power of two. */
export const LOG_BUCKETS: i32 = 4;
export const LOG_START: i32 = 5;

/** Before each list come these. The next is the list before it in its bucket, and the stamp a number of edits. */
const ENTRY_KEY: i32 = -4;
const ENTRY_RADIUS: i32 = -3;
const ENTRY_NEXT: i32 = -2;
const ENTRY_STAMP: i32 = -1;
const ENTRY_SIZE: i32 = 4;

export class Cache {
  static log: F64 = NO_F64;
  static buckets: I32 = NO_I32;
  static mask: i32 = 0;
  /** Sets the keys of one radius apart from another's. */
  static salt: i32 = 0;
  /** The other log and table: the lasting ones, or those for this call's discs. */
  static spareLog: F64 = NO_F64;
  static spareBuckets: I32 = NO_I32;
  /** The list last recalled or remembered runs from `at` to `end` in `store`. */
  static store: F64 = NO_F64;
  static at: i32 = 0;
  static end: i32 = 0;
}

export function useCache(log: F64, buckets: I32): void {
  Cache.log = log;
  Cache.buckets = buckets;
  Cache.mask = nearestInt(log[LOG_BUCKETS]) - 1;
}

export function useSalt(salt: i32): void {
  Cache.salt = salt;
}

export function emptyLog(log: F64, buckets: I32): void {
  setEnd(log, LOG_START);
  log[LOG_WASTED] = 0;
  buckets.fill(0, 0, nearestInt(log[LOG_BUCKETS]));
}

/** Makes a second cache, in scratch. */
export function reserveSpareCache(bucketCount: i32): void {
  Cache.spareLog = newList(16 * bucketCount);
  Cache.spareLog[LOG_DROPPED] = 0;
  Cache.spareLog[LOG_BUCKETS] = toFloat(bucketCount);
  Cache.spareBuckets = allocI32(bucketCount);
}

export function swapCaches(): void {
  const log = Cache.log;
  const buckets = Cache.buckets;
  useCache(Cache.spareLog, Cache.spareBuckets);
  Cache.spareLog = log;
  Cache.spareBuckets = buckets;
}

// @inline
export function useList(store: F64, at: i32): void {
  Cache.store = store;
  Cache.at = at;
  Cache.end = at + nearestInt(store[at]);
}

/** Makes a circle's list the one in hand, if it is there and the edits since it was made are known. */
// @inline
export function recall(circle: i32, kind: i32): bool {
  const log = Cache.log;
  const key = 2 * circle + kind + Cache.salt;
  let at = Cache.buckets[key & Cache.mask];
  while (at !== 0 && (log[at + ENTRY_KEY] !== toFloat(key) || log[at + ENTRY_RADIUS] !== Traveller.radius)) {
    at = nearestInt(log[at + ENTRY_NEXT]);
  }
  if (at !== 0) useList(log, at);
  return at !== 0 && Edits.count - firstUncheckedEdit() <= KEPT_EDITS;
}

/** The first edit that the recalled list has not been checked against. */
// @inline
export function firstUncheckedEdit(): i32 {
  return nearestInt(Cache.store[Cache.at + ENTRY_STAMP]);
}

// @inline
export function markChecked(): void {
  Cache.store[Cache.at + ENTRY_STAMP] = toFloat(Edits.count);
}

/** Enters the log's lists from `from` on in its table, each in place of any that had its key. */
export function fileEntries(log: F64, buckets: I32, from: i32): void {
  for (let at = from + ENTRY_SIZE; at < endOf(log); at += nearestInt(log[at]) + ENTRY_SIZE) {
    const bucket = nearestInt(log[at + ENTRY_KEY]) & (nearestInt(log[LOG_BUCKETS]) - 1);
    log[at + ENTRY_NEXT] = toFloat(buckets[bucket]);
    buckets[bucket] = at;
    for (let newer = at, older = nearestInt(log[at + ENTRY_NEXT]); older !== 0; ) {
      if (log[older + ENTRY_KEY] === log[at + ENTRY_KEY] && log[older + ENTRY_RADIUS] === log[at + ENTRY_RADIUS]) {
        log[newer + ENTRY_NEXT] = log[older + ENTRY_NEXT];
        log[LOG_WASTED] += log[older] + toFloat(ENTRY_SIZE);
        break;
      }
      newer = older;
      older = nearestInt(log[older + ENTRY_NEXT]);
    }
  }
}

/** Keeps a copy of a circle's list, and makes that the list in hand. */
export function remember(circle: i32, kind: i32, list: F64): void {
  const log = Cache.log;
  const size = endOf(list) + ENTRY_SIZE;
  useList(list, 0);
  if (log[0] + toFloat(size) > log[1]) {
    log[LOG_DROPPED] += log[0] + toFloat(size) - log[LOG_WASTED];
    emptyLog(log, Cache.buckets);
    if (log[0] + toFloat(size) > log[1]) return;
  }
  const from = endOf(log);
  const at = from + ENTRY_SIZE;
  log[at + ENTRY_KEY] = toFloat(2 * circle + kind + Cache.salt);
  log[at + ENTRY_RADIUS] = Traveller.radius;
  log[at + ENTRY_STAMP] = toFloat(Edits.count);
  for (let k = 0; k < Cache.end; k++) log[at + k] = list[k];
  setEnd(log, from + size);
  fileEntries(log, Cache.buckets, from);
}
