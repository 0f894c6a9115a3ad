// The scenes' own hit detection. It uses nothing of the library, so that what it counts is evidence about the library.
import type { Projectiles } from "./projectiles.ts";

const MOST_CELLS_ACROSS = 2048;

/** Discs of one size, each at constant velocity for the step. */
export interface Discs {
  readonly count: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly vx: Float64Array;
  readonly vy: Float64Array;
  readonly team: Int32Array;
  readonly radius: number;
  readonly maxSpeed: number;
}

/** Seconds until a point at offset (x, y) and velocity (vx, vy) first comes within `reach`; Infinity if never. */
export function timeToTouch(x: number, y: number, vx: number, vy: number, reach: number): number {
  const excess = x * x + y * y - reach * reach;
  if (excess <= 0) return 0;
  const closing = -(x * vx + y * vy);
  const slack = closing * closing - (vx * vx + vy * vy) * excess;
  return closing > 0 && slack >= 0 ? excess / (closing + Math.sqrt(slack)) : Infinity;
}

/** Sweeps projectiles against discs in continuous time, through a grid of linked lists. */
export class Collisions {
  private readonly discs: Discs;
  private readonly cell: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly first: Int32Array;
  private readonly next: Int32Array;

  /** The grid runs from the origin to `width` and `height`; whatever is outside falls in its edge cells. */
  constructor(discs: Discs, width: number, height: number) {
    this.discs = discs;
    // Cells grow in a level that is vast and all but empty, since each sweep clears them all.
    this.cell = Math.max(8 * discs.radius, Math.max(width, height) / MOST_CELLS_ACROSS);
    this.columns = Math.ceil(width / this.cell);
    this.rows = Math.ceil(height / this.cell);
    this.first = new Int32Array(this.columns * this.rows);
    this.next = new Int32Array(discs.count);
  }

  /** Ends each projectile at the first disc of another team that it touches within `seconds`, and reports the pair. */
  sweep(projectiles: Projectiles, seconds: number, onHit: (projectile: number, disc: number) => void): void {
    const { discs, first, next } = this;
    first.fill(-1);
    for (let disc = 0; disc < discs.count; disc++) {
      const cell = this.row(discs.y[disc]) * this.columns + this.column(discs.x[disc]);
      next[disc] = first[cell];
      first[cell] = disc;
    }
    for (let k = 0; k < projectiles.count; k++) {
      if (projectiles.start[k] >= seconds) continue;
      const struck = this.strike(projectiles, k, seconds);
      if (struck >= 0) onHit(k, struck);
    }
  }

  private strike(projectiles: Projectiles, k: number, seconds: number): number {
    const { discs, first, next } = this;
    const x = projectiles.x[k];
    const y = projectiles.y[k];
    const vx = projectiles.vx[k];
    const vy = projectiles.vy[k];
    const start = projectiles.start[k];
    const reach = discs.radius + projectiles.radius;
    const pad = reach + discs.maxSpeed * seconds;
    const left = this.column(x + Math.min(vx * seconds, 0) - pad);
    const right = this.column(x + Math.max(vx * seconds, 0) + pad);
    const top = this.row(y + Math.max(vy * seconds, 0) + pad);
    let soonest = Math.min(projectiles.end[k], seconds);
    let struck = -1;
    for (let row = this.row(y + Math.min(vy * seconds, 0) - pad); row <= top; row++) {
      for (let column = left; column <= right; column++) {
        for (let disc = first[row * this.columns + column]; disc >= 0; disc = next[disc]) {
          if (discs.team[disc] === projectiles.team[k]) continue;
          const dx = x - discs.x[disc] - discs.vx[disc] * start;
          const dy = y - discs.y[disc] - discs.vy[disc] * start;
          const time = start + timeToTouch(dx, dy, vx - discs.vx[disc], vy - discs.vy[disc], reach);
          if (time > soonest) continue;
          soonest = time;
          struck = disc;
        }
      }
    }
    if (struck >= 0) projectiles.end[k] = soonest;
    return struck;
  }

  private column(x: number): number {
    return Math.min(Math.max(Math.floor(x / this.cell), 0), this.columns - 1) | 0;
  }

  private row(y: number): number {
    return Math.min(Math.max(Math.floor(y / this.cell), 0), this.rows - 1) | 0;
  }
}
