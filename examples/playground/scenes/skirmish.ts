// The sandbox's rules. Unit 0 is the visitor; the others roam, fire at it, and take cover when shots come close.
import {
  Arena,
  assignCover,
  type Cover,
  findContacts,
  findPath,
  followPath,
  type Moves,
  type Path,
  type Point,
} from "dodgekit";
import { Army, discOf, INFANTRY, muster } from "../../scenes/battle/army.ts";
import { Projectiles } from "../../scenes/battle/projectiles.ts";
import { seededRandom } from "../../scenes/random.ts";
import { STEP } from "../../scenes/storm.ts";
import type { Backend } from "../scene.ts";
import type { Meter } from "../ui/meter.ts";

export const BOUNDS = [0, 0, 40, 28] as const;
export const VISITOR = 0;
export const HORIZON = 0.8;
const SHOT_SPEED = 16;
/** A shot that passes this near sends an agent to cover. */
const ALARM = 1.5;
/** In frames. An agent in cover hides and peeks by turns. */
const [COVER_TIME, PEEK_TIME, RETHINK, RELOAD] = [480, 80, 20, 110];

interface Mind {
  path: Path | null;
  cover: Cover | null;
  /** Frames for which it will still keep to cover. */
  fear: number;
}

export class Skirmish {
  readonly army: Army;
  readonly fire: Projectiles = new Projectiles(0.1);
  readonly minds: Mind[];
  /** Shots fired and hits scored, by team. */
  readonly fired = [0, 0];
  readonly hits = [0, 0];
  arena!: Arena;
  moves: Moves | undefined;
  onHit: ((at: Point) => void) | undefined;
  private readonly random = seededRandom(1);
  private readonly agents: number[];
  private frame = 0;
  private coverIsStale = false;

  constructor(agents: number, walls: number[], backend: Backend) {
    this.army = new Army(agents + 1);
    this.agents = Array.from({ length: agents }, (_, k) => k + 1);
    this.minds = Array.from({ length: agents + 1 }, () => ({ path: null, cover: null, fear: 0 }));
    muster(this.army, VISITOR, { x: 8, y: 14, team: 0, build: INFANTRY });
    this.build(walls, backend);
    for (const unit of this.agents) this.enlist(unit);
  }

  /** Takes new walls, or a new backend. Shots in flight stop at the new walls, and everyone thinks again. */
  build(walls: number[], backend: Backend): void {
    this.arena = new Arena({ walls, bounds: BOUNDS, backend });
    this.stopAtWalls(0);
    for (const mind of this.minds) mind.path = null;
    this.coverIsStale = true;
  }

  disc(unit: number): Point & { radius: number; maxSpeed: number } {
    return discOf(this.army, unit);
  }

  walk(unit: number, to: Point): void {
    this.minds[unit].path = findPath(this.arena, this.disc(unit), to) ?? this.minds[unit].path;
  }

  shoot(unit: number, dx: number, dy: number): void {
    const pace = SHOT_SPEED / Math.hypot(dx, dy);
    if (pace === Infinity) return;
    const { x, y } = this.disc(unit);
    const team = this.army.team[unit];
    this.fire.add({ x, y, vx: dx * pace, vy: dy * pace, team, owner: unit });
    this.stopAtWalls(this.fire.count - 1);
    this.fired[team]++;
  }

  step(meter: Meter): void {
    const { army, fire } = this;
    this.raiseAlarms();
    const moves = meter.time(() => {
      if (this.coverIsStale && this.frame % RETHINK === 0) this.shareCover();
      for (const unit of this.minds.keys()) this.steer(unit);
      this.returnFire();
      return this.arena.dodge({ ...army, rows: this.agents }, fire, { horizon: HORIZON, separate: true }, this.moves);
    });
    this.moves = moves;
    army.vx.set(moves.vx);
    army.vy.set(moves.vy);
    [army.vx[VISITOR], army.vy[VISITOR]] = [army.preferredVx[VISITOR], army.preferredVy[VISITOR]];
    if (army.vx[VISITOR] !== 0 || army.vy[VISITOR] !== 0) this.coverIsStale = true;
    const { count, body, threat, time } = findContacts(this.arena, army, fire, { first: "threat" });
    for (let k = 0; k < count; k++) {
      const [unit, row] = [body[k], threat[k]];
      fire.end[row] = time[k];
      this.hits[fire.team[row]]++;
      this.onHit?.(this.disc(unit));
      if (unit !== VISITOR) army.health[unit]--;
    }
    for (const unit of this.minds.keys()) {
      army.x[unit] += army.vx[unit] * STEP;
      army.y[unit] += army.vy[unit] * STEP;
      if (army.health[unit] <= 0) this.enlist(unit);
    }
    fire.advance(STEP);
    this.frame++;
  }

  private enlist(unit: number): void {
    const { army, random } = this;
    // Any outline that the visitor draws may be closed, so the place is the nearest that can be walked to from outside.
    const spot = { x: random(24, BOUNDS[2] - 1), y: random(1, BOUNDS[3] - 1) };
    const gate = { x: BOUNDS[2] - INFANTRY.radius, y: spot.y, radius: INFANTRY.radius };
    const [x, y] = findPath(this.arena, gate, spot, { nearest: true })?.points.slice(-2) ?? [gate.x, gate.y];
    muster(army, unit, { x, y, team: 1, build: INFANTRY });
    army.reload[unit] = random(0, RELOAD);
    this.minds[unit] = { path: null, cover: null, fear: 0 };
  }

  /** The bounds confine only agents, so shots are ended at the edge here. */
  private stopAtWalls(first: number): void {
    const { fire } = this;
    fire.stopAtWalls(first, this.arena.raycastAll(fire.raysFrom(first)).distance);
    const toEdge = (at: number, velocity: number, size: number): number =>
      (velocity > 0 ? size - at : at) / Math.abs(velocity);
    for (let k = first; k < fire.count; k++) {
      fire.end[k] = Math.min(
        fire.end[k],
        toEdge(fire.x[k], fire.vx[k], BOUNDS[2]),
        toEdge(fire.y[k], fire.vy[k], BOUNDS[3]),
      );
    }
  }

  private raiseAlarms(): void {
    const { army, fire } = this;
    for (let k = 0; k < fire.count; k++) {
      if (fire.owner[k] !== VISITOR) continue;
      for (const unit of this.agents) {
        const mind = this.minds[unit];
        if (mind.fear > 0 || Math.hypot(fire.x[k] - army.x[unit], fire.y[k] - army.y[unit]) > ALARM) continue;
        mind.fear = COVER_TIME;
        this.coverIsStale = true;
      }
    }
  }

  private shareCover(): void {
    const rows = this.agents.filter((unit) => this.minds[unit].fear > 0);
    const covers = assignCover(this.arena, { ...this.army, rows }, [this.disc(VISITOR)], { peek: true, range: 14 });
    for (const unit of rows) Object.assign(this.minds[unit], { cover: covers[unit], path: covers[unit]?.path ?? null });
    this.coverIsStale = false;
  }

  private steer(unit: number): void {
    const { army, random } = this;
    const mind = this.minds[unit];
    if (mind.fear > 0 && --mind.fear === 0) mind.cover = null;
    if (mind.cover && mind.fear % PEEK_TIME === 0) {
      this.walk(unit, (mind.fear / PEEK_TIME) % 2 === 1 ? (mind.cover.peek ?? mind.cover) : mind.cover);
    }
    const roaming = unit !== VISITOR && !mind.cover;
    if (roaming && !mind.path) this.walk(unit, { x: random(12, BOUNDS[2] - 1), y: random(1, BOUNDS[3] - 1) });
    const walker = { ...this.disc(unit), maxSpeed: army.maxSpeed[unit] / (roaming ? 2 : 1) };
    const steering = mind.path && followPath(this.arena, walker, mind.path);
    army.preferredVx[unit] = steering?.preferredVx ?? 0;
    army.preferredVy[unit] = steering?.preferredVy ?? 0;
    if (!mind.cover && steering && (steering.remaining < 0.1 || steering.remaining === Infinity)) mind.path = null;
  }

  private returnFire(): void {
    const { army } = this;
    const rows = this.agents.filter((unit) => --army.reload[unit] < 0);
    const shots = this.arena.chooseShots({ ...army, rows, shotSpeed: SHOT_SPEED, range: undefined }, army);
    for (const unit of rows) {
      if (shots.target[unit] < 0) continue;
      this.shoot(unit, shots.vx[unit], shots.vy[unit]);
      army.reload[unit] = this.random(RELOAD, 2 * RELOAD);
    }
  }
}
