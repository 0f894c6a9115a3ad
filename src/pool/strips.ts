// Parts a crowd into strips, so that each thread meets only what lies near its own. Every thread works out its strip
// alone, from the same sample, so strips that share an edge leave no row out and take none twice.

const MOST_SAMPLES = 256;
const ROWS_PER_SAMPLE = 64;
const GOLDEN = 0.6180339887498949;

/** Where some rows are. A coordinate that all share is one number. */
interface Places {
  readonly x: Float64Array | number;
  readonly y: Float64Array | number;
  readonly count: number;
}

/** Where a strip begins or ends: at a place, and among the rows that are just there, at a row. */
interface Edge {
  readonly place: number;
  readonly row: number;
}

/** Sorted values from all over a column, at no regular stride, which a formation could fall in with. */
function sampleOf(column: Float64Array): Float64Array {
  const sample = new Float64Array(Math.min(Math.ceil(column.length / ROWS_PER_SAMPLE), MOST_SAMPLES));
  for (let k = 0; k < sample.length; k++) {
    const turns = k * GOLDEN;
    sample[k] = column[Math.floor((turns - Math.floor(turns)) * column.length)];
  }
  return sample.sort();
}

/** The width of the middle half, which stragglers do not change. */
function spread(sample: Float64Array): number {
  return sample[(3 * sample.length) >> 2] - sample[sample.length >> 2];
}

function edgeAt(fraction: number, sample: Float64Array, count: number): Edge {
  if (fraction === 0 || fraction === 1) return { place: fraction === 0 ? -Infinity : Infinity, row: 0 };
  const rank = fraction * sample.length;
  const place = sample[Math.floor(rank)];
  const first = sample.indexOf(place);
  return { place, row: Math.floor((count * (rank - first)) / (sample.lastIndexOf(place) + 1 - first)) };
}

function listBetween(column: Float64Array, first: Edge, last: Edge, rows: Int32Array): number {
  const low = first.place;
  const high = last.place;
  let found = 0;
  for (let row = 0; row < column.length; row++) {
    const at = column[row];
    rows[found] = row;
    if (at === low || at === high) found += +((at > low || row >= first.row) && (at < high || row < last.row));
    // No branch here, where it would be a toss-up.
    else found += +(at > low) & +(at < high);
  }
  return found;
}

/**
 * The rows, ascending, that lie between the fractions `from` and `to` of the way through a crowd, along its wider
 * axis. They are the start of `rows`, which is as long as the table.
 */
export function strip({ x, y, count }: Places, from: number, to: number, rows: Int32Array): Int32Array {
  const axes = [x, y].filter((column) => typeof column !== "number");
  // All are on one spot.
  if (axes.length === 0) axes.push(new Float64Array(count));
  const samples = axes.map(sampleOf);
  const k = samples.length > 1 && spread(samples[1]) > spread(samples[0]) ? 1 : 0;
  return rows.subarray(0, listBetween(axes[k], edgeAt(from, samples[k], count), edgeAt(to, samples[k], count), rows));
}
