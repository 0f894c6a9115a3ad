const COLUMNS = ["x", "y", "vx", "vy", "start", "end", "team", "owner", "target", "kind"] as const;

/** One row of {@link Projectiles}: a threat, with who fired it at whom (or -1), and a number of the scene's own choosing. */
export type Projectile = Record<(typeof COLUMNS)[number], number>;

/** Everything in the air, as a table of threats. Rows move when others are removed. */
export class Projectiles {
  count = 0;
  readonly radius: number;
  x = new Float64Array(0);
  y = new Float64Array(0);
  vx = new Float64Array(0);
  vy = new Float64Array(0);
  start = new Float64Array(0);
  end = new Float64Array(0);
  team = new Float64Array(0);
  owner = new Float64Array(0);
  target = new Float64Array(0);
  kind = new Float64Array(0);
  private columns: Float64Array[] = [];

  constructor(radius: number) {
    this.radius = radius;
  }

  add(projectile: Projectile): void {
    if (this.count === this.x.length) this.grow();
    for (const column of COLUMNS) this[column][this.count] = projectile[column];
    this.count++;
  }

  remove(row: number): void {
    this.count--;
    for (const column of this.columns) column[row] = column[this.count];
  }

  /** The rows from `first` on, as rays along their flight. */
  raysFrom(first: number): Record<"x" | "y" | "dx" | "dy", Float64Array> {
    const [x, y, dx, dy] = [this.x, this.y, this.vx, this.vy].map((column) => column.subarray(first, this.count));
    return { x, y, dx, dy };
  }

  /** Ends the rows from `first` on where their rays met a wall. */
  stopAtWalls(first: number, distance: ArrayLike<number>): void {
    const { vx, vy, start, end } = this;
    for (let row = first; row < this.count; row++) {
      const speed = Math.sqrt(vx[row] * vx[row] + vy[row] * vy[row]);
      end[row] = Math.min(end[row], start[row] + distance[row - first] / speed);
    }
  }

  /** Flies for `seconds`, and drops those that have ended. */
  advance(seconds: number, onEnd?: (row: number) => void): void {
    const { x, y, vx, vy, start, end } = this;
    for (let row = this.count - 1; row >= 0; row--) {
      const flown = Math.max(Math.min(seconds, end[row]) - start[row], 0);
      x[row] += vx[row] * flown;
      y[row] += vy[row] * flown;
      start[row] = Math.max(start[row] - seconds, 0);
      end[row] -= seconds;
      if (end[row] > 0) continue;
      onEnd?.(row);
      this.remove(row);
    }
  }

  private grow(): void {
    this.columns = COLUMNS.map((column) => {
      const longer = new Float64Array(Math.max(64, 2 * this.count));
      longer.set(this[column]);
      this[column] = longer;
      return longer;
    });
  }
}
