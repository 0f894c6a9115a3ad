export type KernelArray = Float64Array | Float32Array | Int32Array | Uint8Array;

/** Changes are remembered while copying them one by one would be quicker than copying everything. */
const FEWEST_CHANGES = 64;
const ENTRIES_PER_CHANGE = 64;

/**
 * An array that JS owns and kernels read call after call, such as a wall index. WASM memory and the pool's threads
 * keep copies, which catch up by the ranges that have changed.
 */
export class Resident<T extends KernelArray = KernelArray> {
  readonly array: T;
  /** How many changes it has had. */
  revision = 0;
  /** From and to, for each of the last few. */
  private readonly changes: number[] = [];

  constructor(array: T) {
    this.array = array;
  }

  /** Notes that the entries from `from` up to `to` have been written. */
  touch(from: number = 0, to: number = this.array.length): void {
    const { changes, array } = this;
    const most = FEWEST_CHANGES + array.length / ENTRIES_PER_CHANGE;
    if (to - from === array.length) changes.length = 0;
    else if (changes.push(from, to) > 4 * most) changes.splice(0, 2 * Math.floor(most));
    this.revision++;
  }

  /** From and to, for each range that a copy made at `revision` lacks. */
  changesSince(revision: number): number[] {
    const start = this.changes.length - 2 * (this.revision - revision);
    return start >= 0 ? this.changes.slice(start) : [0, this.array.length];
  }
}
