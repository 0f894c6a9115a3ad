import type { Level } from "../level.ts";

export const SQUAD_SIZE = 9;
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
  readonly radius = 0.4;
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

/** Where a squad musters. */
export interface Camp {
  x: number;
  y: number;
  team: number;
}

/** Camps on the level's spawn points, half for each team. Rooms go to the teams like the squares of a chessboard. */
export function pitchCamps({ spawns }: Level, roomSize: number, count: number): Camp[] {
  const colour = ({ x, y }: Camp): number => (Math.floor(x / roomSize) + Math.floor(y / roomSize)) % 2;
  const camps = Array.from({ length: count }, (_, k) => ({ x: spawns[2 * k], y: spawns[2 * k + 1], team: 0 }));
  camps.sort((a, b) => colour(a) - colour(b) || a.x - b.x);
  for (const [k, camp] of camps.entries()) camp.team = 2 * k < count ? 0 : 1;
  return camps;
}

/** Puts a fresh unit in its place in the camp. */
export function muster(army: Army, unit: number, camp: Camp): void {
  army.x[unit] = camp.x + slotX(unit);
  army.y[unit] = camp.y + slotY(unit);
  army.vx[unit] = army.vy[unit] = 0;
  army.team[unit] = camp.team;
  army.health[unit] = FULL_HEALTH;
  army.lastTarget[unit] = -1;
}
