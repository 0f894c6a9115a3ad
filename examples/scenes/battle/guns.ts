// Who fires what at whom. Infantry have rifles and grenades; a tank has a gun in a turret, which takes time to turn.
import { type Arena, aim, type Shooter, type Shots, type Table, type Target } from "dodgekit";
import type { Random } from "../random.ts";
import { STEP } from "../storm.ts";
import { type Army, isTank } from "./army.ts";
import { Projectiles } from "./projectiles.ts";

/** The kinds of projectile. A rifle's shot is led or not. */
export const KINDS = [0, 1, 2, 3, 4] as const;
export const [STRAY, LED, UNLED, SHELL, GRENADE] = KINDS;
export const BLAST_RADIUS = 2;

/** Frames between shots, at the least; and between looks for a target. */
const RELOAD = 70;
const LOOK_AGAIN = 15;
/** How often a grenade is tried in place of a rifle. */
const GRENADE_SHARE = 0.25;
const GRENADE_DAMAGE = 2;
/** It carries about 12, and is not thrown at what it would reach sooner than this. */
const [THROW_SPEED, SHORTEST_THROW] = [11, 0.6];
/** The level is seen from above, so a lob rises along z. */
const LOB = { gravity: { z: -9.81 } };

export class Guns {
  readonly projectiles: Projectiles;
  /** A grenade in the air harms nobody. Its blast does: a still disc that lasts an instant, where and when it lands. */
  readonly grenades: Projectiles = new Projectiles(BLAST_RADIUS);
  /** By kind. */
  readonly fired: number[] = KINDS.map(() => 0);
  /** The share of rifle shots, picked by lot, that are led. The rest go at where the target is. */
  leadShare = 1;
  private readonly army: Army;
  private readonly random: Random;
  private readonly ready: Int32Array;
  private readonly unclaimed: Float64Array;
  /** Each tank, and the unit vector that its barrel is turning to. */
  private readonly turrets: Map<number, { x: number; y: number }>;

  constructor(army: Army, random: Random) {
    this.army = army;
    this.random = random;
    this.projectiles = new Projectiles(army.shotRadius);
    this.ready = new Int32Array(army.count);
    this.unclaimed = new Float64Array(army.count);
    this.turrets = new Map();
    for (let unit = 0; unit < army.count; unit++) {
      army.reload[unit] = random(0, RELOAD);
      if (isTank(army, unit)) this.turrets.set(unit, { x: army.facingX[unit], y: army.facingY[unit] });
    }
  }

  /** Lets a frame pass, and gives those who are ready to fire. */
  shooters(): Table<Shooter> & { rows: Int32Array } {
    const { army, ready } = this;
    const { reload } = army;
    this.turrets.forEach((mark, unit) => {
      this.traverse(unit, mark.x, mark.y);
    });
    let count = 0;
    for (let unit = 0; unit < army.count; unit++) if (--reload[unit] < 0) ready[count++] = unit;
    return { ...army, rows: ready.subarray(0, count) };
  }

  /** Everyone, with the health that the shots in the air are expected to leave it. */
  targets(): Table<Target> {
    const { army, unclaimed } = this;
    const { count, target, claim } = this.projectiles;
    unclaimed.set(army.health);
    for (let row = 0; row < count; row++) {
      if (claim[row] > 0) unclaimed[target[row]] = Math.max(unclaimed[target[row]] - claim[row], 0);
    }
    return { ...army, health: unclaimed };
  }

  /** Acts on a unit's row of `shots`. Others know of what it fires from the frame `seen`. */
  fire(arena: Arena, unit: number, shots: Shots, seen: number): void {
    const { army, random } = this;
    const target = shots.target[unit];
    army.lastTarget[unit] = target;
    army.reload[unit] = LOOK_AGAIN;
    if (target < 0) return;
    const mark = this.turrets.get(unit);
    const start = shots.delay?.[unit] ?? 0;
    if (mark) {
      mark.x = shots.vx[unit] / army.shotSpeed;
      mark.y = shots.vy[unit] / army.shotSpeed;
    }
    if (start >= STEP) {
      // It asks again when the barrel is nearly there, for both it and its target will have moved.
      army.reload[unit] = Math.min(start / STEP - 1, LOOK_AGAIN);
      return;
    }
    army.reload[unit] = random(RELOAD, 2 * RELOAD);
    if (!mark && random() < GRENADE_SHARE && this.lob(arena, unit, target, seen)) return;
    const kind = mark ? SHELL : random() < this.leadShare ? LED : UNLED;
    const x = army.x[unit];
    const y = army.y[unit];
    const dx = kind === UNLED ? army.x[target] - x : shots.vx[unit];
    const dy = kind === UNLED ? army.y[target] - y : shots.vy[unit];
    const pace = army.shotSpeed / Math.sqrt(dx * dx + dy * dy);
    if (pace === Infinity) return;
    this.projectiles.add({
      x,
      y,
      vx: dx * pace,
      vy: dy * pace,
      start,
      end: start + army.range / army.shotSpeed,
      team: army.team[unit],
      damage: army.damage[unit],
      owner: unit,
      target,
      claim: army.damage[unit] * shots.hitChance[unit],
      kind,
      seen,
    });
    this.fired[kind]++;
  }

  /** Throws a grenade at where the target will be, if that is within its carry and not behind a wall. */
  private lob(arena: Arena, unit: number, target: number, seen: number): boolean {
    const { x, y, vx, vy, team } = this.army;
    const hand = { x: x[unit], y: y[unit], shotSpeed: THROW_SPEED };
    const lob = aim(hand, { x: x[target], y: y[target], vx: vx[target], vy: vy[target] }, LOB);
    if (!lob || lob.time < SHORTEST_THROW) return false;
    const [dx, dy] = [lob.x - hand.x, lob.y - hand.y];
    if (arena.raycast({ x: hand.x, y: hand.y, dx, dy, range: Math.sqrt(dx * dx + dy * dy) })) return false;
    const blast = { x: lob.x, y: lob.y, start: lob.time, end: lob.time, damage: GRENADE_DAMAGE };
    this.grenades.add({ ...blast, team: team[unit], owner: unit, target, kind: GRENADE, seen });
    this.fired[GRENADE]++;
    return true;
  }

  /** Turns a barrel for one frame towards a unit vector. By the tangent of half the angle: `sin` differs between engines. */
  private traverse(unit: number, toX: number, toY: number): void {
    const { facingX, facingY, turretRate } = this.army;
    const x = facingX[unit];
    const y = facingY[unit];
    const tangent = (turretRate[unit] * STEP) / 2;
    const cos = (1 - tangent * tangent) / (1 + tangent * tangent);
    const sin = (x * toY < y * toX ? -1 : 1) * tangent * (1 + cos);
    const arrives = x * toX + y * toY >= cos;
    facingX[unit] = arrives ? toX : cos * x - sin * y;
    facingY[unit] = arrives ? toY : sin * x + cos * y;
  }
}
