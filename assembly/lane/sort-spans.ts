// Sorts spans by their left ends: a two-digit radix sort on a key that is fine enough to part nearly all of them,
// then the same again on any that share a key and are out of order.
import { toFloat, toInt } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, mark, release } from "../primitives/memory.ts";
import { copySpan, quantize } from "./span-loops.ts";

const FEW_SPANS: i32 = 24;
/** There are 2 to this power keys for each span, or more. */
const SPARE_BITS: i32 = 5;

function insertionSort(spans: F64, first: i32, end: i32): void {
  for (let next = first + 1; next < end; next++) {
    const left = spans[2 * next];
    const right = spans[2 * next + 1];
    let slot = next;
    for (; slot > first && spans[2 * slot - 2] > left; slot--) copySpan(spans, slot - 1, spans, slot);
    spans[2 * slot] = left;
    spans[2 * slot + 1] = right;
  }
}

/** Where each value of the low digit starts in sorted order, followed by the same for the high digit. */
function digitStarts(keys: I32, count: i32, bits: i32): I32 {
  const base = 1 << bits;
  const starts = allocI32(2 * base);
  starts.fill(0, 0, 2 * base);
  for (let k = 0; k < count; k++) {
    const key = keys[k];
    starts[key & (base - 1)] += 1;
    starts[base + (key >> bits)] += 1;
  }
  for (let digit = 0, total = 0; digit < 2 * base; digit++) {
    const tally = starts[digit];
    starts[digit] = digit < base ? total : total - count;
    total += tally;
  }
  return starts;
}

function sortByKey(spans: F64, first: i32, count: i32, keys: I32, bits: i32): void {
  const base = 1 << bits;
  const starts = digitStarts(keys, count, bits);
  const halfSorted = allocF64(2 * count);
  const highDigits = allocI32(count);
  for (let k = 0; k < count; k++) {
    const key = keys[k];
    const slot = starts[key & (base - 1)];
    starts[key & (base - 1)] = slot + 1;
    highDigits[slot] = base + (key >> bits);
    copySpan(spans, first + k, halfSorted, slot);
  }
  for (let k = 0; k < count; k++) {
    const digit = highDigits[k];
    const slot = starts[digit];
    starts[digit] = slot + 1;
    copySpan(halfSorted, k, spans, first + slot);
  }
}

/** Sorts spans that share a key, by keys that spread over their own range. */
function sortRun(spans: F64, first: i32, end: i32): void {
  let least = spans[2 * first];
  let greatest = least;
  for (let k = first + 1; k < end; k++) {
    if (spans[2 * k] < least) least = spans[2 * k];
    if (spans[2 * k] > greatest) greatest = spans[2 * k];
  }
  sortSpans(spans, first, end, least, greatest);
}

/** Sorts the spans from `first` up to `end`, whose left ends lie in [least, greatest]. There is room for three more. */
export function sortSpans(spans: F64, first: i32, end: i32, least: f64, greatest: f64): void {
  const count = end - first;
  const bits = (32 - toInt(Math.clz32(count)) + SPARE_BITS) >> 1;
  const scale = toFloat((1 << (2 * bits)) - 1) / (greatest - least);
  if (count <= FEW_SPANS || scale === Infinity) {
    insertionSort(spans, first, end);
    return;
  }
  const top = mark();
  const keys = allocI32(count);
  quantize(spans, first, count, least, scale, keys);
  sortByKey(spans, first, count, keys, bits);
  release(top);

  for (let k = first + 1; k < end; k++) {
    if (spans[2 * k - 2] <= spans[2 * k]) continue;
    const key = Math.floor((spans[2 * k] - least) * scale);
    let start = k - 1;
    while (start > first && (spans[2 * start - 2] - least) * scale >= key) start--;
    while (k + 1 < end && (spans[2 * k + 2] - least) * scale < key + 1) k++;
    sortRun(spans, start, k + 1);
  }
}
