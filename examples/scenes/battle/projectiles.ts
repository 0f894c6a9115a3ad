import type { Hazard, Point, Table } from "dodgekit";

/** One row of {@link Projectiles}: a hazard, and what the scene keeps about it. */
export interface Missile extends Point {
  vx?: number;
  vy?: number;
  start?: number;
  end?: number;
  team?: number;
  damage?: number;
  /** Who fired it at whom, or -1. */
  owner?: number;
  target?: number;
  /** The damage that it is expected to do to its target. */
  claim?: number;
  /** A number of the scene's own choosing. */
  kind?: number;
  /** The frame from which units know of it. */
  seen?: number;
}

const COLUMNS = [
  "x",
  "y",
  "vx",
  "vy",
  "start",
  "end",
  "team",
  "damage",
  "owner",
  "target",
  "claim",
  "kind",
  "seen",
] as const;

/** Shots in the air, or blasts to come, as a table of hazards. Rows move when others are removed. */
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
  damage = new Float64Array(0);
  owner = new Float64Array(0);
  target = new Float64Array(0);
  claim = new Float64Array(0);
  kind = new Float64Array(0);
  seen = new Float64Array(0);
  private columns: Float64Array[] = [];
  private known = new Int32Array(0);

  constructor(radius: number) {
    this.radius = radius;
  }

  add(missile: Missile): void {
    if (this.count === this.x.length) this.grow();
    const row = this.count++;
    this.x[row] = missile.x;
    this.y[row] = missile.y;
    this.vx[row] = missile.vx ?? 0;
    this.vy[row] = missile.vy ?? 0;
    this.start[row] = missile.start ?? 0;
    this.end[row] = missile.end ?? Infinity;
    this.team[row] = missile.team ?? -1;
    this.damage[row] = missile.damage ?? 1;
    this.owner[row] = missile.owner ?? -1;
    this.target[row] = missile.target ?? -1;
    this.claim[row] = missile.claim ?? 0;
    this.kind[row] = missile.kind ?? 0;
    this.seen[row] = missile.seen ?? 0;
  }

  remove(row: number): void {
    this.count--;
    for (const column of this.columns) column[row] = column[this.count];
  }

  /** The table that `dodge` is told of: a reaction time is no more than rows left out. */
  knownIn(frame: number): Table<Hazard> {
    const { x, y, vx, vy, radius, start, end, team, damage, seen, known } = this;
    let count = 0;
    for (let row = 0; row < this.count; row++) if (seen[row] <= frame) known[count++] = row;
    return { x, y, vx, vy, radius, start, end, team, damage, rows: known.subarray(0, count) };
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
    this.known = new Int32Array(Math.max(64, 2 * this.count));
    this.columns = COLUMNS.map((column) => {
      const longer = new Float64Array(this.known.length);
      longer.set(this[column]);
      this[column] = longer;
      return longer;
    });
  }
}
