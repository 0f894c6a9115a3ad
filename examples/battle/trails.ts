import type { Point } from "dodgekit";
import type { Battle } from "../scenes/battle/battle.ts";
import { STEP } from "../scenes/storm.ts";

/** More would hide the level. */
const MOST_UNITS = 300;
const MOST_POINTS = 300;
const MOST_MARKS = 1000;

export interface Trail {
  team: number;
  /** x, y per point. A unit that falls starts a new stretch at its post. */
  stretches: number[][];
}

/** Where some of the units, evenly picked, have been; and where the latest hits and blasts were. */
export class Trails {
  readonly trails: Trail[] = [];
  readonly hits: Point[] = [];
  readonly blasts: Point[] = [];
  private readonly every: number;
  private readonly last: [x: number, y: number][] = [];

  constructor(frames: number) {
    this.every = Math.ceil(frames / MOST_POINTS);
  }

  /** To be called after each frame. */
  record(battle: Battle): void {
    const { army, frame, grenades } = battle;
    battle.onHit ??= (unit) => mark(this.hits, army, unit);
    for (let row = 0; row < grenades.count; row++) if (grenades.start[row] <= STEP) mark(this.blasts, grenades, row);
    const stride = Math.ceil(army.count / MOST_UNITS);
    for (let unit = 0, k = 0; unit < army.count; unit += stride, k++) {
      const [x, y] = [army.x[unit], army.y[unit]];
      const [lastX, lastY] = this.last[k] ?? [Infinity, Infinity];
      this.trails[k] ??= { team: army.team[unit], stretches: [] };
      const { stretches } = this.trails[k];
      if (Math.hypot(x - lastX, y - lastY) > 2 * army.maxSpeed[unit] * STEP) stretches.push([x, y]);
      else if (frame % this.every === 0) stretches[stretches.length - 1].push(x, y);
      this.last[k] = [x, y];
    }
  }
}

function mark(marks: Point[], { x, y }: Record<"x" | "y", Float64Array>, row: number): void {
  if (marks.push({ x: x[row], y: y[row] }) > MOST_MARKS) marks.shift();
}
