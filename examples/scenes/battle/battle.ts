// Two teams in a level, under a storm of strays. The same options give the same battle on every engine.
import { Arena, type Moves, type RayHits, type Shots } from "dodgekit";
import { type Random, randomDirection, seededRandom } from "../random.ts";
import { STEP } from "../storm.ts";
import { Army, muster, SQUAD_SIZE } from "./army.ts";
import { Collisions } from "./collisions.ts";
import { type Battlefield, generateField } from "./field.ts";
import { Orders } from "./orders.ts";
import { Projectiles } from "./projectiles.ts";

export const HORIZON = 0.6;
/** The kinds of projectile. */
export const [STRAY, LED, UNLED] = [0, 1, 2];
export const STAGES = ["search", "steer", "aim", "rays", "dodge", "collide"] as const;
export type Stage = (typeof STAGES)[number];

/** Seconds for which a stray is known before it flies, so that none appears on top of a unit unannounced. */
const WARNING = 0.25;
/** Frames between shots, at the least; and between looks for a target. */
const RELOAD = 70;
const LOOK_AGAIN = 15;
const NO_THREATS = [] as const;

export interface BattleOptions {
  agents: number;
  /** How many strays there are at any time. */
  threats: number;
  seed: number;
  backend?: "auto" | "wasm" | "js";
  /** With posts for `agents` units. By default one is generated. */
  field?: Battlefield;
}

type Batch = "dodge" | "raycastAll" | "chooseShots";
/** What runs the batches: an arena, or a pool of threads. */
export type Crew = {
  [Name in Batch]: (...input: Parameters<Arena[Name]>) => ReturnType<Arena[Name]> | Promise<ReturnType<Arena[Name]>>;
};

export class Battle {
  readonly level: Battlefield;
  readonly army: Army;
  readonly projectiles: Projectiles;
  readonly orders: Orders;
  /** It may be replaced between steps by another from {@link arenaOn}. */
  arena: Arena;
  /** Without it, units still keep clear of walls and of each other, but are told of no threats. */
  dodging = true;
  /** The share of shots, picked by lot, that are led. The rest go at where the target is. */
  leadShare = 1;
  /** How many strays there are at any time. */
  threats: number;
  frame = 0;
  /** By kind of projectile. */
  readonly fired = [0, 0, 0];
  readonly hits = [0, 0, 0];
  /** The hits that were on the unit aimed at. */
  readonly onTarget = [0, 0, 0];
  /** The last step's decisions. */
  moves: Moves | undefined;
  /** Told of each hit, before the unit is hurt. */
  onHit: ((unit: number) => void) | undefined;

  private readonly random: Random;
  private readonly collisions: Collisions;
  private readonly ready: Int32Array;
  private shots: Shots | undefined;
  private rayHits: RayHits | undefined;
  private strays = 0;

  constructor({ agents, threats, seed, backend, field = generateField(agents, seed) }: BattleOptions) {
    this.level = field;
    this.arena = this.arenaOn(backend);
    this.random = seededRandom(seed);
    this.threats = threats;
    this.army = new Army(agents);
    for (let unit = 0; unit < agents; unit++) {
      this.muster(unit);
      this.army.reload[unit] = this.random(0, RELOAD);
    }
    this.ready = new Int32Array(agents);
    this.projectiles = new Projectiles(this.army.shotRadius);
    this.collisions = new Collisions(this.army, this.level.bounds[2], this.level.bounds[3]);
    this.orders = new Orders(this.army, field.camps, this.random);
    this.orders.deploy(this.arena);
  }

  /** Plays one frame, and calls `lap` as each stage ends. */
  async step(crew: Crew = this.arena, lap?: (stage: Stage) => void): Promise<void> {
    const { army, projectiles } = this;
    this.orders.search(this.arena);
    lap?.("search");
    this.orders.steer(this.arena, this.frame);
    lap?.("steer");

    const firstNew = projectiles.count;
    const rows = this.reloaded();
    this.shots = await crew.chooseShots({ ...army, rows }, army, undefined, this.shots);
    for (const unit of rows) this.fire(unit, this.shots);
    lap?.("aim");

    while (this.strays < this.threats) this.launchStray();
    this.rayHits = await crew.raycastAll(projectiles.raysFrom(firstNew), this.rayHits);
    projectiles.stopAtWalls(firstNew, this.rayHits.distance);
    lap?.("rays");

    const options = { horizon: HORIZON, step: STEP, separate: true };
    this.moves = await crew.dodge(army, this.dodging ? projectiles : NO_THREATS, options, this.moves);
    lap?.("dodge");

    this.play(this.moves);
    this.frame++;
    lap?.("collide");
  }

  /** An arena with this battle's walls. */
  arenaOn(backend: BattleOptions["backend"]): Arena {
    const { walls, blocks, bounds } = this.level;
    return new Arena({ walls, blocks, bounds, backend });
  }

  private muster(unit: number): void {
    const { posts, camps } = this.level;
    muster(this.army, unit, posts[unit], camps[Math.floor(unit / SQUAD_SIZE)].team);
  }

  private reloaded(): Int32Array {
    const { reload, count } = this.army;
    let found = 0;
    for (let unit = 0; unit < count; unit++) if (--reload[unit] < 0) this.ready[found++] = unit;
    return this.ready.subarray(0, found);
  }

  private fire(unit: number, shots: Shots): void {
    const { army } = this;
    const target = shots.target[unit];
    army.lastTarget[unit] = target;
    army.reload[unit] = target < 0 ? LOOK_AGAIN : this.random(RELOAD, 2 * RELOAD);
    if (target < 0) return;
    const [x, y] = [army.x[unit], army.y[unit]];
    const kind = this.random() < this.leadShare ? LED : UNLED;
    const [dx, dy] = kind === LED ? [shots.vx[unit], shots.vy[unit]] : [army.x[target] - x, army.y[target] - y];
    const pace = army.shotSpeed / Math.sqrt(dx * dx + dy * dy);
    if (pace === Infinity) return;
    const end = army.range / army.shotSpeed;
    const [vx, vy, team] = [dx * pace, dy * pace, army.team[unit]];
    this.projectiles.add({ x, y, vx, vy, start: 0, end, team, owner: unit, target, kind });
    this.fired[kind]++;
  }

  private launchStray(): void {
    const { random } = this;
    const { spawns } = this.level;
    const at = 2 * Math.floor(random(0, spawns.length / 2));
    const [dx, dy] = randomDirection(random);
    const speed = random(10, 20);
    // The first ones are spread out in time, or they would all come as one wave.
    const start = WARNING + (this.frame === 0 ? random() : 0);
    const [x, y, vx, vy] = [spawns[at], spawns[at + 1], dx * speed, dy * speed];
    this.projectiles.add({ x, y, vx, vy, start, end: Infinity, team: -1, owner: -1, target: -1, kind: STRAY });
    this.strays++;
    this.fired[STRAY]++;
  }

  private play(moves: Moves): void {
    const { army, projectiles } = this;
    army.vx.set(moves.vx);
    army.vy.set(moves.vy);
    const fallen: number[] = [];
    this.collisions.sweep(projectiles, STEP, (row, unit) => {
      this.hits[projectiles.kind[row]]++;
      if (projectiles.target[row] === unit) this.onTarget[projectiles.kind[row]]++;
      this.onHit?.(unit);
      const enemy = projectiles.owner[row] >= 0 ? projectiles.owner[row] : army.lastTarget[unit];
      if (--army.health[unit] === 0) fallen.push(unit);
      else if (enemy >= 0) this.orders.takeCover(unit, enemy);
    });
    for (let unit = 0; unit < army.count; unit++) {
      army.x[unit] += army.vx[unit] * STEP;
      army.y[unit] += army.vy[unit] * STEP;
    }
    projectiles.advance(STEP, (row) => {
      if (projectiles.kind[row] === STRAY) this.strays--;
    });
    // The fallen are replaced at their camp, so that the crowd keeps its size.
    for (const unit of fallen) {
      this.muster(unit);
      this.orders.dismiss(unit);
    }
  }
}
