// The battle's own hit detection. It uses nothing of the library, so that what it counts is evidence about the library.
import type { Projectiles } from "./projectiles.ts";
import type { Shelter } from "./shelter.ts";

const CELL = 3.2;
const MOST_CELLS_ACROSS = 2048;

/** Each is at constant velocity for the step. */
export interface Discs extends Readonly<Record<"x" | "y" | "vx" | "vy" | "radius", Float64Array>> {
  readonly count: number;
  readonly team: Int32Array;
}

export type OnHit = (row: number, disc: number) => void;

/** Seconds until a point at offset (x, y) and velocity (vx, vy) first comes within `reach`; Infinity if never. */
function timeToTouch(x: number, y: number, vx: number, vy: number, reach: number): number {
  const excess = x * x + y * y - reach * reach;
  if (excess <= 0) return 0;
  const closing = -(x * vx + y * vy);
  const slack = closing * closing - (vx * vx + vy * vy) * excess;
  return closing > 0 && slack >= 0 ? excess / (closing + Math.sqrt(slack)) : Infinity;
}

/** Tests shots and blasts against discs in continuous time, through a grid of linked lists. */
export class Collisions {
  private readonly discs: Discs;
  private readonly perCell: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly first: Int32Array;
  private readonly next: Int32Array;
  /** What {@link gather} found. */
  private readonly near: Int32Array;
  private seconds = 0;
  /** The furthest that any disc reaches from where its centre is, along x or y, within the step. */
  private reach = 0;

  /** The grid runs from the origin to `width` and `height`; whatever is outside falls in its edge cells. */
  constructor(discs: Discs, width: number, height: number) {
    this.discs = discs;
    // Cells grow in a level that is vast and all but empty, since each step clears them all.
    this.perCell = 1 / Math.max(CELL, Math.max(width, height) / MOST_CELLS_ACROSS);
    this.columns = Math.ceil(width * this.perCell);
    this.rows = Math.ceil(height * this.perCell);
    this.first = new Int32Array(this.columns * this.rows);
    this.next = new Int32Array(discs.count);
    this.near = new Int32Array(discs.count);
  }

  /** Takes the discs as they are now, for a step of `seconds`. */
  begin(seconds: number): void {
    const { first, next } = this;
    const { count, x, y, vx, vy, radius } = this.discs;
    let reach = 0;
    first.fill(-1);
    for (let disc = 0; disc < count; disc++) {
      const cell = this.row(y[disc]) * this.columns + this.column(x[disc]);
      next[disc] = first[cell];
      first[cell] = disc;
      const own = radius[disc] + (Math.abs(vx[disc]) + Math.abs(vy[disc])) * seconds;
      if (own > reach) reach = own;
    }
    this.seconds = seconds;
    this.reach = reach;
  }

  /** Ends each shot at the first disc of another team that it touches in the step (the lowest on a tie), and reports the pair. */
  sweep(shots: Projectiles, onHit: OnHit): void {
    const { discs, near, seconds } = this;
    const { count, x, y, vx, vy, radius, start, end, team } = shots;
    for (let row = 0; row < count; row++) {
      const from = start[row];
      if (from > seconds) continue;
      let soonest = Math.min(end[row], seconds);
      let struck = -1;
      for (let k = this.gather(shots, row) - 1; k >= 0; k--) {
        const disc = near[k];
        if (discs.team[disc] === team[row]) continue;
        const dx = x[row] - discs.x[disc] - discs.vx[disc] * from;
        const dy = y[row] - discs.y[disc] - discs.vy[disc] * from;
        const reach = radius + discs.radius[disc];
        const time = from + timeToTouch(dx, dy, vx[row] - discs.vx[disc], vy[row] - discs.vy[disc], reach);
        if (time > soonest || (time === soonest && struck >= 0 && struck < disc)) continue;
        soonest = time;
        struck = disc;
      }
      if (struck < 0) continue;
      end[row] = soonest;
      onHit(row, struck);
    }
  }

  /** Reports each disc of another team that a blast catches in the open. Blasts last for the instant of their `start`. */
  burst(blasts: Projectiles, shelter: Shelter, onHit: OnHit): void {
    const { discs, near } = this;
    const { count, x, y, radius, start, team } = blasts;
    for (let row = 0; row < count; row++) {
      if (start[row] > this.seconds) continue;
      for (let k = this.gather(blasts, row) - 1; k >= 0; k--) {
        const disc = near[k];
        if (discs.team[disc] === team[row]) continue;
        const discX = discs.x[disc] + discs.vx[disc] * start[row];
        const discY = discs.y[disc] + discs.vy[disc] * start[row];
        const touches = timeToTouch(x[row] - discX, y[row] - discY, 0, 0, radius + discs.radius[disc]) === 0;
        if (touches && !shelter.parts(x[row], y[row], discX, discY)) onHit(row, disc);
      }
    }
  }

  /** Lists the discs that a projectile may touch within the step, and gives their number. */
  private gather({ x, y, vx, vy, radius }: Projectiles, k: number): number {
    const { first, next, near, columns } = this;
    const half = this.seconds / 2;
    const middleX = x[k] + vx[k] * half;
    const middleY = y[k] + vy[k] * half;
    const padX = this.reach + radius + Math.abs(vx[k]) * half;
    const padY = this.reach + radius + Math.abs(vy[k]) * half;
    const left = this.column(middleX - padX);
    const right = this.column(middleX + padX);
    const top = this.row(middleY + padY);
    let count = 0;
    for (let row = this.row(middleY - padY); row <= top; row++) {
      for (let column = left; column <= right; column++) {
        for (let disc = first[row * columns + column]; disc >= 0; disc = next[disc]) near[count++] = disc;
      }
    }
    return count;
  }

  private column(x: number): number {
    return Math.min(Math.max((x * this.perCell) | 0, 0), this.columns - 1);
  }

  private row(y: number): number {
    return Math.min(Math.max((y * this.perCell) | 0, 0), this.rows - 1);
  }
}
