import type { Point } from "dodgekit";

export const SQUAD_SIZE = 9;
export const UNIT_RADIUS = 0.4;
export const FULL_HEALTH = 3;
/** Room that a squad in formation needs round its centre. */
export const SQUAD_REACH = 3.6;
const RANK_SPACING = 2.2;

/** Where a unit stands in its squad's three ranks of three, from the centre. */
export const slotX = (unit: number): number => RANK_SPACING * (((unit + 1) % 3) - 1);
export const slotY = (unit: number): number => RANK_SPACING * (((Math.floor(unit / 3) + 1) % 3) - 1);

/** A row for each unit. The same columns serve the library as agents, as shooters and as targets. */
export class Army {
  readonly count: number;
  readonly radius = UNIT_RADIUS;
  readonly maxSpeed = 5;
  readonly shotSpeed = 20;
  readonly shotRadius = 0.1;
  readonly range = 20;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly vx: Float64Array;
  readonly vy: Float64Array;
  readonly preferredVx: Float64Array;
  readonly preferredVy: Float64Array;
  readonly team: Int32Array;
  readonly lastTarget: Int32Array;
  readonly health: Int32Array;
  /** Frames until it may fire. */
  readonly reload: Int32Array;

  constructor(count: number) {
    const floats = (): Float64Array => new Float64Array(count);
    this.count = count;
    [this.x, this.y, this.vx, this.vy] = [floats(), floats(), floats(), floats()];
    [this.preferredVx, this.preferredVy] = [floats(), floats()];
    this.team = new Int32Array(count);
    this.lastTarget = new Int32Array(count).fill(-1);
    this.health = new Int32Array(count).fill(FULL_HEALTH);
    this.reload = new Int32Array(count);
  }
}

/** Puts a fresh unit at its post. */
export function muster(army: Army, unit: number, post: Point, team: number): void {
  army.x[unit] = post.x;
  army.y[unit] = post.y;
  army.vx[unit] = army.vy[unit] = 0;
  army.team[unit] = team;
  army.health[unit] = FULL_HEALTH;
  army.lastTarget[unit] = -1;
}
