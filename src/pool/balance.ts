/** How far shares move, after each call, towards what would have been even. Less is steadier on a noisy machine. */
const GAIN = 0.25;
/** A share counts as out by no more than this part of an even one, since one stall says little of the next call. */
const MOST_ERROR = 0.25;
/** No share falls below about this much of an even one, so that its thread is still measured. */
const LEAST = 0.1;

/**
 * Sizes the shares of one kind of call so that threads finish together, though fire is uneven or cores are unequal.
 * One frame is much like the last, so the last one's times tell. Results do not depend on the shares.
 */
export class Balance {
  private weights: number[] = [];

  /** The edges of `count` shares, as fractions from 0 to 1. */
  edges(count: number): number[] {
    if (this.weights.length !== count) this.weights = new Array(count).fill(1);
    const edges = [0];
    for (const weight of this.weights) edges.push(edges[edges.length - 1] + weight);
    return edges.map((edge) => edge / edges[count]);
  }

  /** Takes the milliseconds from the start of the call until each of those shares ended. */
  learn(times: readonly number[]): void {
    const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value) / values.length;
    const even = mean(times);
    // A coarse clock may have seen nothing.
    if (!(even > 0)) return;
    const weights = this.weights.map(
      (weight, k) => weight * (1 + GAIN * Math.min(Math.max(1 - times[k] / even, -MOST_ERROR), MOST_ERROR)),
    );
    const scale = mean(weights);
    this.weights = weights.map((weight) => Math.max(weight / scale, LEAST));
  }
}
