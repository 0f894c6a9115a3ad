// Growable lists in scratch, and a heap on top of them. A list is its end, its capacity, then its values.
import { toFloat, toInt } from "../primitives/math.ts";
import { allocF64, type F64 } from "../primitives/memory.ts";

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
  return toInt(list[0]);
}

// @inline
export function setEnd(list: F64, end: i32): void {
  list[0] = toFloat(end);
}

function regrown(list: F64): F64 {
  const larger = newList(2 * toInt(list[1]));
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

/** A heap is a list of key and item pairs, with the least key at `FIRST`. */
export function push(heap: F64, key: f64, item: i32): F64 {
  const roomy = withRoom(heap);
  let at = endOf(roomy);
  setEnd(roomy, at + 2);
  while (at > FIRST) {
    const parent = (at >> 2) << 1;
    if (roomy[parent] <= key) break;
    roomy[at] = roomy[parent];
    roomy[at + 1] = roomy[parent + 1];
    at = parent;
  }
  roomy[at] = key;
  roomy[at + 1] = toFloat(item);
  return roomy;
}

// @inline
export function leastKey(heap: F64): f64 {
  return endOf(heap) > FIRST ? heap[FIRST] : Infinity;
}

export function pop(heap: F64): i32 {
  const item = toInt(heap[FIRST + 1]);
  const last = endOf(heap) - 2;
  const key = heap[last];
  setEnd(heap, last);
  let at = FIRST;
  for (let child = 2 * at; child < last; child = 2 * at) {
    // Past the last child lies `key` itself, which ends the descent if it is chosen.
    child += (heap[child + 2] < heap[child] ? 1 : 0) << 1;
    if (heap[child] >= key) break;
    heap[at] = heap[child];
    heap[at + 1] = heap[child + 1];
    at = child;
  }
  heap[at] = key;
  heap[at + 1] = heap[last + 1];
  return item;
}
