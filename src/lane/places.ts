import type { Court } from "./court.ts";

/** Keeps the number of places, and so each place's ordinal, a whole number that a double holds exactly. */
const MOST_PLACES = 1e15;

/** The first whole number in [low, high) that passes, else `high`. All after one that passes pass too. */
function firstPassing(low: number, high: number, passes: (index: number) => boolean): number {
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** An agent that can reach the places from `first` to `last`; none if `first` is the greater. */
export interface Claim {
  readonly x: number;
  readonly first: number;
  readonly last: number;
  readonly nearest: number;
  /** The one that it gets, or -1. */
  place: number;
}

/** The places that gaps are cut into, numbered from the left. They are never listed: a wide lane has too many. */
export class Places {
  /** Of each gap that holds any: where it begins, and its places' spacing. */
  private readonly starts: number[] = [];
  private readonly spacings: number[] = [];
  /** How many places lie before each such gap, and then in all. */
  private readonly before: number[] = [0];

  constructor({ width, radius, grid }: Court, from: Float64Array, to: Float64Array, gaps: number) {
    const room = Math.max(2 * radius || grid, width / MOST_PLACES);
    for (let gap = 0, total = 0; gap < gaps; gap++) {
      const span = to[gap] - from[gap];
      if (span < 2 * radius) continue;
      const count = Math.max(1, Math.floor(span / room));
      total += count;
      this.starts.push(from[gap]);
      this.spacings.push(span / count);
      this.before.push(total);
    }
  }

  private within(gap: number, place: number): number {
    return this.starts[gap] + this.spacings[gap] * (place - this.before[gap] + 0.5);
  }

  /** The x of a place. */
  at(place: number): number {
    const gap = firstPassing(0, this.starts.length, (index) => this.before[index + 1] > place);
    return this.within(gap, place);
  }

  /** The first place whose x passes, else the number of places. All after one that passes pass too. */
  first(passes: (x: number) => boolean): number {
    const { before, starts } = this;
    const gap = firstPassing(0, starts.length, (index) => passes(this.within(index, before[index + 1] - 1)));
    if (gap === starts.length) return before[gap];
    return firstPassing(before[gap], before[gap + 1], (place) => passes(this.within(gap, place)));
  }
}
