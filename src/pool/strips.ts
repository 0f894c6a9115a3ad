// Parts a crowd into strips, so that each thread meets only the threats near its own. Every thread works out its
// strip alone, from the same sample, so strips that share an edge leave no row out and take none twice.
import type { Table } from "../../assembly/primitives/table.ts";

const SAMPLES = 509;
const GOLDEN = 0.6180339887498949;

/** Rows from all over the table, at no regular stride, which a formation could fall in with. */
function sampleRows(count: number): number[] {
  return Array.from({ length: SAMPLES }, (_, k) => Math.floor(((k * GOLDEN) % 1) * count));
}

/** The width of the middle half, which stragglers do not change. */
function spread(table: Table, field: number, sample: readonly number[]): number {
  const sorted = Float64Array.from(sample.map((row) => table.at(field, row))).sort();
  return sorted[(3 * SAMPLES) >> 2] - sorted[SAMPLES >> 2];
}

/**
 * Lists in `rows`, ascending, those that lie between the fractions `from` and `to` of the way through the crowd,
 * along the wider of the fields `x` and `y`. Rows that are level go by their numbers.
 */
export function strip(table: Table, x: number, y: number, from: number, to: number, rows: Int32Array): Int32Array {
  const sample = sampleRows(table.count);
  const axis = spread(table, x, sample) >= spread(table, y, sample) ? x : y;
  sample.sort((a, b) => table.at(axis, a) - table.at(axis, b) || a - b);
  const firstRow = sample[Math.floor(from * SAMPLES)] ?? 0;
  const lastRow = sample[Math.floor(to * SAMPLES)] ?? 0;
  const first = from > 0 ? table.at(axis, firstRow) : -Infinity;
  const last = to < 1 ? table.at(axis, lastRow) : Infinity;
  const { values, count } = table;
  const start = table.start(axis);
  const mask = table.mask(axis);
  let found = 0;
  // Without branches, since rows come in no order.
  for (let row = 0; row < count; row++) {
    const at = values[start + (row & mask)];
    const begun = +(at > first) | (+(at === first) & +(row >= firstRow));
    const ended = +(at > last) | (+(at === last) & +(row >= lastRow));
    rows[found] = row;
    found += begun & ~ended;
  }
  return rows.subarray(0, found);
}
