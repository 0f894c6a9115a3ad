// Two teams in a level, under a storm of strays. The same options give the same battle on every engine.
import { Arena, type Hazards, type Moves, type RayHits, type Shots } from "dodgekit";
import { type Random, randomDirection, seededRandom } from "../random.ts";
import { STEP } from "../storm.ts";
import { Army, isTank, muster } from "./army.ts";
import { type Battlefield, generateBattlefield } from "./battlefield.ts";
import { Collisions } from "./collisions.ts";
import { Guns, KINDS, STRAY } from "./guns.ts";
import { March } from "./march.ts";
import type { Projectiles } from "./projectiles.ts";
import { Shelter } from "./shelter.ts";
import { Wounded } from "./wounded.ts";

export const HORIZON = 0.6;
/** Seconds, by default: about what a person takes to see a thing and choose a way. */
export const REACTION = 0.4;
export const STAGES = ["march", "cover", "aim", "rays", "dodge", "collide"] as const;
export type Stage = (typeof STAGES)[number];

/** Seconds for which a stray is known before it flies, so that none appears on top of a unit unannounced. */
const WARNING = 0.25;
const DODGE = { horizon: HORIZON, step: STEP, separate: true, inertia: true };
const GUNNERY = { facing: true, share: true };

export interface BattleOptions {
  agents: number;
  /** How many strays there are at any time. */
  threats: number;
  seed: number;
  /** Seconds before units know of a shot or a grenade. */
  reaction?: number;
  backend?: "auto" | "wasm" | "js";
  /** With posts for `agents` units. By default one is generated. */
  level?: Battlefield;
}

type Batch = "dodge" | "raycastAll" | "chooseShots";
/** What runs the batches: an arena, or a pool of threads. */
export type Crew = {
  [Name in Batch]: (...input: Parameters<Arena[Name]>) => ReturnType<Arena[Name]> | Promise<ReturnType<Arena[Name]>>;
};

export class Battle {
  readonly level: Battlefield;
  readonly army: Army;
  readonly march: March;
  readonly wounded: Wounded;
  readonly guns: Guns;
  readonly projectiles: Projectiles;
  readonly grenades: Projectiles;
  /** It may be replaced between steps by another from {@link arenaOn}. */
  arena: Arena;
  /** Without it, units still keep clear of walls and of each other, but are told of no threats. */
  dodging = true;
  reaction: number;
  threats: number;
  frame = 0;
  /** By kind of projectile. */
  readonly fired: number[];
  readonly hits: number[] = KINDS.map(() => 0);
  /** The hits that were on the unit aimed at, and those that were on tanks. */
  readonly onTarget: number[] = KINDS.map(() => 0);
  onTanks = 0;
  /** The last step's decisions. The velocities and headings are the army's own columns. */
  readonly moves: Moves;
  /** Told of each hit, before the unit is hurt. */
  onHit: ((unit: number, by: Projectiles, row: number) => void) | undefined;

  private readonly random: Random;
  private readonly collisions: Collisions;
  private readonly shelter: Shelter;
  private readonly fallen: number[] = [];
  private shots: Shots | undefined;
  private rayHits: RayHits | undefined;
  private strays = 0;

  constructor(options: BattleOptions) {
    const { agents, threats, seed, reaction = REACTION, level = generateBattlefield(agents, seed) } = options;
    const army = new Army(agents);
    for (const [unit, post] of level.posts.entries()) muster(army, unit, post);
    this.level = level;
    this.army = army;
    this.threats = threats;
    this.reaction = reaction;
    this.random = seededRandom(seed);
    this.march = new March(army, level.posts, this.random);
    this.wounded = new Wounded(army);
    this.guns = new Guns(army, this.random);
    ({ projectiles: this.projectiles, grenades: this.grenades, fired: this.fired } = this.guns);
    this.collisions = new Collisions(army, level.bounds[2], level.bounds[3]);
    this.shelter = new Shelter(level);
    const { vx, vy, headingX, headingY } = army;
    const [duration, survival] = [new Float64Array(agents), new Float64Array(agents).fill(Infinity)];
    this.moves = { vx, vy, headingX, headingY, duration, survival };
    this.arena = this.arenaOn(options.backend);
  }

  /** Plays one frame, and calls `lap` as each stage ends. */
  async step(crew: Crew = this.arena, lap?: (stage: Stage) => void): Promise<void> {
    const { arena, army, guns, projectiles, frame } = this;
    this.march.steer(arena, frame, this.wounded.errands);
    lap?.("march");
    this.wounded.steer(arena, frame);
    lap?.("cover");

    const firstNew = projectiles.count;
    const shooters = guns.shooters();
    this.shots = await crew.chooseShots(shooters, guns.targets(), GUNNERY, this.shots);
    const seen = frame + Math.round(this.reaction / STEP);
    for (const unit of shooters.rows) guns.fire(arena, unit, this.shots, seen);
    lap?.("aim");

    while (this.strays < this.threats) this.launchStray();
    this.rayHits = await crew.raycastAll(projectiles.raysFrom(firstNew), this.rayHits);
    projectiles.stopAtWalls(firstNew, this.rayHits.distance);
    lap?.("rays");

    await crew.dodge(army, this.known(), DODGE, this.moves);
    lap?.("dodge");

    this.play();
    this.frame++;
    lap?.("collide");
  }

  /** What some units would do next if there were no others, with their whole plans, for drawing. It changes nothing. */
  trace(rows: ArrayLike<number>): Moves {
    return this.arena.dodge({ ...this.army, rows }, this.known(), { ...DODGE, trace: true });
  }

  /** An arena with this battle's walls, and its fields ready. */
  arenaOn(backend: BattleOptions["backend"]): Arena {
    const { walls, blocks, bounds } = this.level;
    const arena = new Arena({ walls, blocks, bounds, backend });
    this.march.survey(arena);
    return arena;
  }

  private known(): Hazards {
    const { dodging, projectiles, grenades, frame } = this;
    return dodging ? { shots: projectiles.knownIn(frame), blasts: grenades.knownIn(frame) } : {};
  }

  private launchStray(): void {
    const { random } = this;
    const { spawns } = this.level;
    const at = 2 * Math.floor(random(0, spawns.length / 2));
    const [dx, dy] = randomDirection(random);
    const speed = random(10, 20);
    // The first ones are spread out in time, or they would all come as one wave.
    const start = WARNING + (this.frame === 0 ? random() : 0);
    this.projectiles.add({ x: spawns[at], y: spawns[at + 1], vx: dx * speed, vy: dy * speed, start, kind: STRAY });
    this.strays++;
    this.fired[STRAY]++;
  }

  private play(): void {
    const { army, collisions, projectiles, grenades, fallen } = this;
    const { count, x, y, vx, vy } = army;
    collisions.begin(STEP);
    collisions.sweep(projectiles, (row, unit) => this.hurt(unit, projectiles, row));
    collisions.burst(grenades, this.shelter, (row, unit) => this.hurt(unit, grenades, row));
    for (let unit = 0; unit < count; unit++) {
      x[unit] += vx[unit] * STEP;
      y[unit] += vy[unit] * STEP;
    }
    projectiles.advance(STEP, (row) => {
      if (projectiles.kind[row] === STRAY) this.strays--;
    });
    grenades.advance(STEP);
    // The fallen are replaced at their posts, so that the crowd keeps its size.
    for (const unit of fallen) {
      muster(army, unit, this.level.posts[unit]);
      this.wounded.dismiss(unit);
    }
    fallen.length = 0;
  }

  private hurt(unit: number, by: Projectiles, row: number): void {
    const { army } = this;
    this.onHit?.(unit, by, row);
    this.hits[by.kind[row]]++;
    if (by.target[row] === unit) this.onTarget[by.kind[row]]++;
    if (isTank(army, unit)) this.onTanks++;
    const enemy = by.owner[row] >= 0 ? by.owner[row] : army.lastTarget[unit];
    army.health[unit] -= by.damage[row];
    if (army.health[unit] <= 0) this.fallen.push(unit);
    else if (enemy >= 0 && !isTank(army, unit)) this.wounded.add(unit, enemy);
  }
}
