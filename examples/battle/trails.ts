import type { Battle } from "../scenes/battle/battle.ts";
import { STEP } from "../scenes/storm.ts";

/** More would hide the level. */
const MOST_UNITS = 300;
const MOST_POINTS = 300;

export interface Trail {
  team: number;
  /** x, y per point. A unit that falls starts a new stretch at its post. */
  stretches: number[][];
}

/** Where some of the units, evenly picked, have been. */
export class Trails {
  readonly trails: Trail[] = [];
  private readonly every: number;
  private readonly last: [x: number, y: number][] = [];

  constructor(frames: number) {
    this.every = Math.ceil(frames / MOST_POINTS);
  }

  /** To be called after each frame. */
  record({ army, frame }: Battle): void {
    const stride = Math.ceil(army.count / MOST_UNITS);
    for (let unit = 0, k = 0; unit < army.count; unit += stride, k++) {
      const [x, y] = [army.x[unit], army.y[unit]];
      const [lastX, lastY] = this.last[k] ?? [Infinity, Infinity];
      this.trails[k] ??= { team: army.team[unit], stretches: [] };
      const { stretches } = this.trails[k];
      if (Math.hypot(x - lastX, y - lastY) > 2 * army.maxSpeed * STEP) stretches.push([x, y]);
      else if (frame % this.every === 0) stretches[stretches.length - 1].push(x, y);
      this.last[k] = [x, y];
    }
  }
}
