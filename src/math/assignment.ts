// Rows are added one at a time, each by the cheapest chain of rows that hand on their column and take another. Columns
// have prices, at which every row likes its own best: so no link costs less than 0, and Dijkstra's search finds the chain.

/** The dearest pair that is allowed. */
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

/** The pairing of least cost, for finite costs and no more rows than columns. */
class Market {
  /** Each column's row, or -1. */
  readonly holders: Int32Array;
  private readonly costs: readonly Float64Array[];
  private readonly held: Int32Array;
  private readonly prices: Float64Array;
  /** The cheapest chain to each column so far: its cost, and its last row. */
  private readonly distances: Float64Array;
  private readonly takers: Int32Array;
  /** The columns, with those whose distance is final at the front. */
  private readonly order: Int32Array;

  constructor(costs: readonly Float64Array[], columns: number) {
    this.costs = costs;
    this.held = new Int32Array(costs.length).fill(-1);
    this.holders = new Int32Array(columns).fill(-1);
    this.distances = new Float64Array(columns);
    this.takers = new Int32Array(columns);
    this.order = this.takers.map((_, column) => column);
    // Where every column will be taken any first prices will do, and these keep rows from all wanting the same few.
    this.prices = this.distances.map((_, column) => {
      return costs.length < columns ? 0 : -costs.reduce((least, line) => Math.min(least, line[column]), Infinity);
    });
    for (let row = 0; row < costs.length; row++) this.add(row);
  }

  private add(newcomer: number): void {
    const { costs, held, holders, prices, distances, takers, order } = this;
    distances.fill(Infinity);
    let settled = 0;
    let column = this.settleNearest(newcomer, 0, settled++);
    for (let row = holders[column]; row >= 0; row = holders[column]) {
      column = this.settleNearest(row, distances[column] - costs[row][column] - prices[column], settled++);
    }
    for (let k = 0; k < settled; k++) prices[order[k]] += distances[column] - distances[order[k]];
    while (column >= 0) {
      holders[column] = takers[column];
      [held[takers[column]], column] = [column, held[takers[column]]];
    }
  }

  /** Extends a chain that has `spent` so much from `row` to each open column, and settles the nearest. Free ones win ties. */
  private settleNearest(row: number, spent: number, settled: number): number {
    const { holders, prices, distances, takers, order } = this;
    const line = this.costs[row];
    let nearest = settled;
    let least = Infinity;
    for (let k = settled; k < order.length; k++) {
      const column = order[k];
      let distance = spent + line[column] + prices[column];
      if (distance < distances[column]) {
        distances[column] = distance;
        takers[column] = row;
      } else {
        distance = distances[column];
      }
      if (distance <= least && (distance < least || holders[column] < 0)) {
        least = distance;
        nearest = k;
      }
    }
    const column = order[nearest];
    order[nearest] = order[settled];
    order[settled] = column;
    return column;
  }
}

/**
 * Pairs rows with columns: as many pairs as can be, and of those pairings the one of least total cost. The matrix may
 * have any shape. Costs are not negative, and Infinity forbids a pair. Gives each row's column, or -1.
 */
export function assign(costs: readonly ArrayLike<number>[]): Int32Array {
  const columns = costs[0]?.length ?? 0;
  const turned = costs.length > columns;
  const [few, many] = turned ? [columns, costs.length] : [costs.length, columns];
  // Dearer than all allowed pairs together, so one more pair always pays, yet small enough not to round them away.
  const forbidden = (few + 1) * (dearest(costs, columns) || 1);
  const finite = Array.from({ length: few }, (_, a) => {
    const line = new Float64Array(many);
    for (let b = 0; b < many; b++) line[b] = Math.min(turned ? costs[b][a] : costs[a][b], forbidden);
    return line;
  });
  const chosen = new Int32Array(costs.length).fill(-1);
  new Market(finite, many).holders.forEach((a, b) => {
    if (a >= 0 && finite[a][b] < forbidden) chosen[turned ? b : a] = turned ? a : b;
  });
  return chosen;
}
