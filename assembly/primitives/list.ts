// Growable lists in scratch, and a heap on top of them. A list is its end, its capacity, then its values.
import { toFloat } from "./math.ts";
import { allocF64, type F64 } from "./memory.ts";
import { nearestInt } from "./round.ts";

/** Index of a list's first value. */
export const FIRST: i32 = 2;

export function newList(capacity: i32): F64 {
  const list = allocF64(capacity);
  list[0] = toFloat(FIRST);
  list[1] = toFloat(capacity);
  return list;
}

// @inline
export function endOf(list: F64): i32 {
  return nearestInt(list[0]);
}

// @inline
export function setEnd(list: F64, end: i32): void {
  list[0] = toFloat(end);
}

export function regrown(list: F64): F64 {
  const larger = newList(2 * nearestInt(list[1]));
  const end = endOf(list);
  for (let k = FIRST; k < end; k++) larger[k] = list[k];
  setEnd(larger, end);
  return larger;
}

/** The list, or a larger copy of it, with room for two more values. */
// @inline
export function withRoom(list: F64): F64 {
  return list[0] + 2 > list[1] ? regrown(list) : list;
}

/** Gives the list to use from now on, as do all functions that add to one. */
export function append(list: F64, first: f64, second: f64): F64 {
  const roomy = withRoom(list);
  const end = endOf(roomy);
  roomy[end] = first;
  roomy[end + 1] = second;
  setEnd(roomy, end + 2);
  return roomy;
}

export function appendIndex(list: F64, index: i32): F64 {
  const roomy = withRoom(list);
  roomy[endOf(roomy)] = toFloat(index);
  roomy[0] += 1;
  return roomy;
}

// @inline
function rise(heap: F64, at: i32, key: f64, item: f64): void {
  while (at > FIRST) {
    const parent = (at >> 2) << 1;
    if (heap[parent] <= key) break;
    heap[at] = heap[parent];
    heap[at + 1] = heap[parent + 1];
    at = parent;
  }
  heap[at] = key;
  heap[at + 1] = item;
}

/** A heap is a list of key and item pairs, with the least key at `FIRST`. */
export function push(heap: F64, key: f64, item: i32): F64 {
  const roomy = withRoom(heap);
  const end = endOf(roomy);
  setEnd(roomy, end + 2);
  rise(roomy, end, key, toFloat(item));
  return roomy;
}

// @inline
export function leastKey(heap: F64): f64 {
  return endOf(heap) > FIRST ? heap[FIRST] : Infinity;
}

export function pop(heap: F64): i32 {
  const item = nearestInt(heap[FIRST + 1]);
  const last = endOf(heap) - 2;
  const key = heap[last];
  setEnd(heap, last);
  let at = FIRST;
  // The hole sinks to the bottom unchecked, since the last pair nearly always belongs there.
  for (let child = 2 * at; child < last; child = 2 * at) {
    child += (heap[child + 2] < heap[child] ? 1 : 0) << 1;
    heap[at] = heap[child];
    heap[at + 1] = heap[child + 1];
    at = child;
  }
  rise(heap, at, key, heap[last + 1]);
  return item;
}
