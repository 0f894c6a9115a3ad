import { maxOf, minOf } from "../primitives/math.ts";
import { allocF64, type F64, mark, release } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { Court } from "./court.ts";
import { sortSpans } from "./sort-spans.ts";
import { castShadows } from "./threat-loops.ts";

/**
 * Finds the safe gaps that meet [low, high], whole, and perhaps the next; gives their count. `froms` and `tos` have
 * room for one more than there are threats.
 */
export function sweepGaps(threats: Table, low: f64, high: f64, froms: F64, tos: F64): i32 {
  castShadows(threats, 0, 0, froms, tos);
  const top = mark();

  // Only shadows that begin in (low, high] need sorting. The rest can only move the first gap's start or the last's end.
  const spans = allocF64(2 * (threats.count + 3));
  let count = 0;
  let covered: f64 = 0;
  let limit = Court.width;
  for (let row = 0; row < threats.count; row++) {
    const left = froms[row];
    if (left > high) limit = minOf(limit, left);
    else if (left <= low) covered = maxOf(covered, tos[row]);
    else {
      spans[2 * count] = left;
      spans[2 * count + 1] = tos[row];
      count++;
    }
  }
  sortSpans(spans, 0, count, low, high);
  spans[2 * count] = limit;
  spans[2 * count + 1] = limit;

  let gaps = 0;
  for (let k = 0; k <= count; k++) {
    const left = spans[2 * k];
    froms[gaps] = covered;
    tos[gaps] = left;
    gaps += left > covered ? 1 : 0;
    covered = maxOf(covered, spans[2 * k + 1]);
  }
  release(top);
  return gaps;
}
