import { munkres } from "munkres";

/** The dearest pair that is allowed. `munkres` would accept a NaN and answer with nonsense. */
function dearest(costs: readonly ArrayLike<number>[], columns: number): number {
  let most = 0;
  for (let row = 0; row < costs.length; row++) {
    for (let column = 0; column < columns; column++) {
      const cost = costs[row][column];
      if (!(cost >= 0)) throw new RangeError(`costs[${row}][${column}] must be 0 or more, or Infinity, not ${cost}`);
      if (cost > most && cost < Infinity) most = cost;
    }
  }
  return most;
}

/**
 * Pairs rows with columns: as many pairs as can be, and of those pairings the one of least total cost. The matrix may
 * have any shape. Costs are not negative, and Infinity forbids a pair. Gives each row's column, or -1.
 */
export function assign(costs: readonly ArrayLike<number>[]): Int32Array {
  const columns = costs[0]?.length ?? 0;
  const unit = dearest(costs, columns) || 1;
  // Dearer than all allowed pairs together, so one more pair always pays, yet small enough not to round them away.
  const forbidden = Math.min(costs.length, columns) + 1;
  const finite = costs.map((row) => {
    const scaled = new Float64Array(columns);
    for (let column = 0; column < columns; column++) scaled[column] = Math.min(row[column] / unit, forbidden);
    return scaled;
  });
  const chosen = new Int32Array(costs.length).fill(-1);
  for (const [row, column] of munkres(finite)) if (costs[row][column] < Infinity) chosen[row] = column;
  return chosen;
}
