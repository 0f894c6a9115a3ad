import type { Court } from "./court.ts";

/** Keeps the number of places, and so each place's ordinal, a whole number that a double holds exactly. */
const MOST_PLACES = 1e15;

/** The first whole number in [low, high) that passes, else `high`. All after one that passes pass too. */
export function firstPassing(low: number, high: number, passes: (index: number) => boolean): number {
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The places that gaps are cut into, numbered from the left. They are never listed: a wide lane has too many. */
export class Places {
  readonly count: number;
  private readonly from: Float64Array;
  private readonly to: Float64Array;
  /** How many places lie before each gap, and then in all. */
  private readonly before: Float64Array;

  constructor({ width, radius, grid }: Court, from: Float64Array, to: Float64Array) {
    const room = Math.max(2 * radius || grid, width / MOST_PLACES);
    this.from = from;
    this.to = to;
    this.before = new Float64Array(from.length + 1);
    for (let gap = 0; gap < from.length; gap++) {
      const span = to[gap] - from[gap];
      this.before[gap + 1] = this.before[gap] + (span < 2 * radius ? 0 : Math.max(1, Math.floor(span / room)));
    }
    this.count = this.before[from.length];
  }

  /** The x of a place. */
  at(place: number): number {
    const { from, to, before } = this;
    const gap = firstPassing(0, from.length, (index) => before[index + 1] > place);
    return from[gap] + (to[gap] - from[gap]) * ((place - before[gap] + 0.5) / (before[gap + 1] - before[gap]));
  }
}
