import type { Level } from "../world/index.ts";

/** Walls as they are found. */
export class WallList {
  count = 0;
  private ends = new Float64Array(256);
  private kinds = new Uint8Array(64);

  add(x1: number, y1: number, x2: number, y2: number, blocks: number): void {
    if (this.count === this.kinds.length) this.grow();
    const at = 4 * this.count;
    this.ends[at] = x1;
    this.ends[at + 1] = y1;
    this.ends[at + 2] = x2;
    this.ends[at + 3] = y2;
    this.kinds[this.count++] = blocks;
  }

  finish(): Pick<Level, "walls" | "blocks"> {
    return { walls: this.ends.slice(0, 4 * this.count), blocks: this.kinds.slice(0, this.count) };
  }

  private grow(): void {
    const { ends, kinds, count } = this;
    this.ends = new Float64Array(8 * count);
    this.kinds = new Uint8Array(2 * count);
    this.ends.set(ends);
    this.kinds.set(kinds);
  }
}
