import type { Point } from "dodgekit";

/** What sets the two kinds of unit apart. All but `fullHealth` are fields that the library reads. */
export const INFANTRY = {
  radius: 0.4,
  maxSpeed: 5,
  minSpeed: 0,
  maxAccel: Infinity,
  turnRate: Infinity,
  turretRate: Infinity,
  damage: 1,
  fullHealth: 3,
};
export type Build = typeof INFANTRY;
export const TANK: Build = {
  radius: 0.9,
  maxSpeed: 4,
  minSpeed: -2,
  maxAccel: 6,
  turnRate: 2,
  turretRate: 1.5,
  damage: 3,
  fullHealth: 20,
};
const TRAITS = Object.keys(INFANTRY) as (keyof Build)[];

/** Where a unit starts, and starts again. */
export interface Post extends Point {
  team: number;
  build: Build;
}

/** A row for each unit. The same columns serve the library as agents, as shooters and as targets. */
export class Army {
  readonly count: number;
  readonly shotSpeed = 20;
  readonly shotRadius = 0.1;
  readonly range = 20;
  readonly radius: Float64Array;
  readonly maxSpeed: Float64Array;
  readonly minSpeed: Float64Array;
  readonly maxAccel: Float64Array;
  readonly turnRate: Float64Array;
  readonly turretRate: Float64Array;
  readonly damage: Float64Array;
  readonly fullHealth: Float64Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly vx: Float64Array;
  readonly vy: Float64Array;
  readonly preferredVx: Float64Array;
  readonly preferredVy: Float64Array;
  /** Where a tank's hull points, and where its barrel does: unit vectors. */
  readonly headingX: Float64Array;
  readonly headingY: Float64Array;
  readonly facingX: Float64Array;
  readonly facingY: Float64Array;
  readonly health: Float64Array;
  readonly team: Int32Array;
  readonly lastTarget: Int32Array;
  /** Frames until it may fire. */
  readonly reload: Int32Array;

  /** Its units exist once they are mustered. */
  constructor(count: number) {
    const floats = (): Float64Array => new Float64Array(count);
    this.count = count;
    [this.radius, this.maxSpeed, this.minSpeed, this.maxAccel] = [floats(), floats(), floats(), floats()];
    [this.turnRate, this.turretRate, this.damage, this.fullHealth] = [floats(), floats(), floats(), floats()];
    [this.x, this.y, this.vx, this.vy] = [floats(), floats(), floats(), floats()];
    [this.preferredVx, this.preferredVy, this.health] = [floats(), floats(), floats()];
    [this.headingX, this.headingY, this.facingX, this.facingY] = [floats(), floats(), floats(), floats()];
    this.team = new Int32Array(count);
    this.lastTarget = new Int32Array(count);
    this.reload = new Int32Array(count);
  }
}

export const isTank = (army: Army, unit: number): boolean => army.turnRate[unit] < Infinity;

/** One unit, for the calls that take one. */
export function discOf({ x, y, radius, maxSpeed }: Army, unit: number): Point & { radius: number; maxSpeed: number } {
  return { x: x[unit], y: y[unit], radius: radius[unit], maxSpeed: maxSpeed[unit] };
}

/** Puts a fresh unit at its post. */
export function muster(army: Army, unit: number, { x, y, team, build }: Post): void {
  for (const trait of TRAITS) army[trait][unit] = build[trait];
  army.x[unit] = x;
  army.y[unit] = y;
  army.vx[unit] = army.vy[unit] = 0;
  army.headingX[unit] = army.facingX[unit] = team === 0 ? 1 : -1;
  army.headingY[unit] = army.facingY[unit] = 0;
  army.team[unit] = team;
  army.health[unit] = build.fullHealth;
  army.lastTarget[unit] = -1;
}
