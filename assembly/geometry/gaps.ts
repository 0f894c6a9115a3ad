// What is left of an interval as parts of it are closed: a list of the gaps' ends, ascending.

import { endOf, FIRST, setEnd, withRoom } from "../primitives/list.ts";
import type { F64 } from "../primitives/memory.ts";

export function openGaps(gaps: F64, from: f64, to: f64): void {
  gaps[FIRST] = from;
  gaps[FIRST + 1] = to;
  setEnd(gaps, FIRST + 2);
}

/** Index of the first end that is not below `value`. It is odd inside a gap. */
export function rankAmongGaps(gaps: F64, value: f64): i32 {
  let low = FIRST;
  let high = endOf(gaps);
  while (low < high) {
    const middle = (low + high) >> 1;
    if (gaps[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Closes `from` to `to`; where they are equal, that cuts a gap in two. */
export function close(gaps: F64, from: f64, to: f64): F64 {
  const roomy = withRoom(gaps);
  const end = endOf(roomy);
  const first = rankAmongGaps(roomy, from);
  let rest = first;
  while (rest < end && roomy[rest] <= to) rest++;
  const shift = first + (first & 1) + (rest & 1) - rest;
  if (shift > 0) for (let k = end - 1; k >= rest; k--) roomy[k + shift] = roomy[k];
  if (shift < 0) for (let k = rest; k < end; k++) roomy[k + shift] = roomy[k];
  if ((first & 1) !== 0) roomy[first] = from;
  if ((rest & 1) !== 0) roomy[first + (first & 1)] = to;
  setEnd(roomy, end + shift);
  return roomy;
}

/** As `close`, for angles from 0 up: with `to` below `from`, the arc runs through 0. */
export function closeArc(gaps: F64, from: f64, to: f64): F64 {
  return from <= to ? close(gaps, from, to) : close(close(gaps, from, Infinity), 0, to);
}

/** Whether a gap meets the arc, which may run through 0. */
export function isArcOpen(gaps: F64, from: f64, to: f64): bool {
  const end = endOf(gaps);
  const next = rankAmongGaps(gaps, from);
  if (from > to) return next < end || (end > FIRST && gaps[FIRST] <= to);
  return (next & 1) !== 0 || (next < end && gaps[next] <= to);
}
