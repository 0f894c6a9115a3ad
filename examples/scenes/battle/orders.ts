// Where each unit wants to go. A squad shares one path: its banner walks that, and the units keep formation round it.
// Only stragglers and the wounded get paths of their own, and searches are rationed so that no frame pays for many.
import { type Arena, findCover, findPath, followPath, type Path, type Point } from "dodgekit";
import type { Random } from "../random.ts";
import { STEP } from "../storm.ts";
import { type Army, FULL_HEALTH, SQUAD_SIZE, slotX, slotY } from "./army.ts";
import type { Camp } from "./field.ts";

const MARCH_SPEED = 3;
/** A unit this near its banner is with it. */
const IN_TOUCH = 5;
/** Per second: how fast a unit makes up the distance to its place. */
const DISCIPLINE = 1.5;
/** Frames between two looks at the same squad, or the same errand. */
const BEAT = 6;
/** Frames between two checks that a unit can see its banner. */
const ROLL_CALL = 60;
/** Units for each search of each kind that a frame may make. */
const UNITS_PER_SEARCH = 1250;
const COVER_RANGE = 12;
const HEALING_FRAMES = 180;
/** About how far a squad goes to find the enemy. */
const RAID = 40;

const districtOf = ({ x, y, team }: Camp): string => `${team} ${Math.floor(x / RAID)} ${Math.floor(y / RAID)}`;

interface Banner extends Point {
  vx: number;
  vy: number;
  path: Path | null;
}

/** A unit's own walk: to cover, where it rests until it is healed, or else back to its squad. */
export interface Errand {
  readonly path: Path;
  readonly toCover: boolean;
  rest: number;
}

export class Orders {
  readonly banners: Banner[];
  readonly errands: (Errand | undefined)[];
  paths = 0;
  covers = 0;
  private readonly army: Army;
  private readonly camps: readonly Camp[];
  private readonly random: Random;
  private readonly districts = new Map<string, Camp[]>();
  /** Who waits for a search, oldest first. The wounded come with the unit to hide from. */
  private readonly idleSquads = new Set<number>();
  private readonly stragglers = new Set<number>();
  private readonly wounded = new Map<number, number>();

  constructor(army: Army, camps: readonly Camp[], random: Random) {
    this.army = army;
    this.camps = camps;
    this.random = random;
    for (const camp of camps)
      this.districts.set(districtOf(camp), [...(this.districts.get(districtOf(camp)) ?? []), camp]);
    this.banners = camps.map(({ x, y }) => ({ x, y, vx: 0, vy: 0, path: null }));
    this.errands = Array.from({ length: army.count }, () => undefined);
  }

  /** Gives every squad its first path, with no ration. */
  deploy(arena: Arena): void {
    for (const squad of this.banners.keys()) this.attack(arena, squad);
  }

  takeCover(unit: number, enemy: number): void {
    if (!this.errands[unit]?.toCover) this.wounded.set(unit, enemy);
  }

  dismiss(unit: number): void {
    this.errands[unit] = undefined;
    this.wounded.delete(unit);
  }

  /** Makes this frame's searches. */
  search(arena: Arena): void {
    const ration = Math.ceil(this.army.count / UNITS_PER_SEARCH);
    const serve = (queue: Set<number> | Map<number, number>, job: (row: number) => void): void => {
      let left = ration;
      for (const row of queue.keys()) {
        if (left-- === 0) break;
        job(row);
        queue.delete(row);
      }
    };
    serve(this.idleSquads, (squad) => this.attack(arena, squad));
    serve(this.stragglers, (unit) => this.rejoin(arena, unit));
    serve(this.wounded, (unit) => this.hide(arena, unit, this.wounded.get(unit) ?? unit));
  }

  /** Sets every unit's preferred velocity. */
  steer(arena: Arena, frame: number): void {
    const { army, banners, errands } = this;
    for (let squad = frame % BEAT; squad < banners.length; squad += BEAT) this.march(arena, squad);
    for (const banner of banners) {
      banner.x += banner.vx * STEP;
      banner.y += banner.vy * STEP;
    }
    for (let unit = frame % BEAT; unit < army.count; unit += BEAT) {
      const errand = errands[unit];
      if (errand) this.run(arena, unit, errand);
      else this.keepFormation(unit);
    }
    for (let unit = frame % ROLL_CALL; unit < army.count; unit += ROLL_CALL) {
      if (!errands[unit] && !arena.visible(this.disc(unit), this.bannerOf(unit))) this.stragglers.add(unit);
    }
  }

  private disc(unit: number): Point & { radius: number; maxSpeed: number } {
    const { x, y, radius, maxSpeed } = this.army;
    return { x: x[unit], y: y[unit], radius, maxSpeed };
  }

  private bannerOf(unit: number): Banner {
    return this.banners[Math.floor(unit / SQUAD_SIZE)];
  }

  private attack(arena: Arena, squad: number): void {
    const banner = this.banners[squad];
    banner.path = findPath(arena, banner, this.goalFor(squad), { radius: this.army.radius });
    this.paths++;
  }

  /** An enemy camp in a district nearby, by lot. Where none turns up, any camp will do. */
  private goalFor(squad: number): Camp {
    const { random } = this;
    const { x, y } = this.banners[squad];
    const team = 1 - this.camps[squad].team;
    let camps: readonly Camp[] | undefined;
    for (let tries = 0; tries < 30 && !camps; tries++) {
      camps = this.districts.get(districtOf({ x: x + random(-RAID, RAID), y: y + random(-RAID, RAID), team }));
    }
    camps ??= this.camps;
    return camps[Math.floor(random(0, camps.length))];
  }

  private rejoin(arena: Arena, unit: number): void {
    if (this.errands[unit]) return;
    const banner = this.bannerOf(unit);
    const path = findPath(arena, this.disc(unit), banner);
    if (path) this.errands[unit] = { path, toCover: false, rest: 0 };
    this.paths++;
  }

  private hide(arena: Arena, unit: number, enemy: number): void {
    const cover = findCover(arena, this.disc(unit), [this.disc(enemy)], { range: COVER_RANGE });
    if (!cover) return;
    this.errands[unit] = { path: cover.path, toCover: true, rest: HEALING_FRAMES };
    this.covers++;
  }

  private march(arena: Arena, squad: number): void {
    const banner = this.banners[squad];
    const walker = { x: banner.x, y: banner.y, radius: this.army.radius, maxSpeed: this.pace(squad) };
    const steering = banner.path && followPath(arena, walker, banner.path, { step: BEAT * STEP });
    banner.vx = steering?.preferredVx ?? 0;
    banner.vy = steering?.preferredVy ?? 0;
    if (!steering || steering.remaining < 1 || steering.remaining === Infinity) this.idleSquads.add(squad);
  }

  /** A banner slows down for those who lag, and all but stops when it is alone. */
  private pace(squad: number): number {
    const [first, end] = [squad * SQUAD_SIZE, Math.min((squad + 1) * SQUAD_SIZE, this.army.count)];
    let present = 0;
    for (let unit = first; unit < end; unit++) if (this.inTouch(unit)) present++;
    return MARCH_SPEED * Math.max((present * present) / ((end - first) * (end - first)), 0.1);
  }

  private inTouch(unit: number): boolean {
    const banner = this.bannerOf(unit);
    const [dx, dy] = [banner.x - this.army.x[unit], banner.y - this.army.y[unit]];
    return dx * dx + dy * dy < IN_TOUCH * IN_TOUCH;
  }

  private keepFormation(unit: number): void {
    const { army } = this;
    const banner = this.bannerOf(unit);
    const vx = banner.vx + DISCIPLINE * (banner.x + slotX(unit) - army.x[unit]);
    const vy = banner.vy + DISCIPLINE * (banner.y + slotY(unit) - army.y[unit]);
    const cut = Math.min((0.8 * army.maxSpeed) / Math.sqrt(vx * vx + vy * vy), 1);
    army.preferredVx[unit] = vx * cut;
    army.preferredVy[unit] = vy * cut;
  }

  private run(arena: Arena, unit: number, errand: Errand): void {
    const { army } = this;
    const disc = this.disc(unit);
    const { preferredVx, preferredVy, remaining } = followPath(arena, disc, errand.path, { step: BEAT * STEP });
    army.preferredVx[unit] = preferredVx;
    army.preferredVy[unit] = preferredVy;
    if (errand.toCover) {
      errand.rest -= BEAT;
      if (errand.rest > 0) return;
      army.health[unit] = FULL_HEALTH;
    } else if (remaining > 1 && remaining < Infinity) return;
    this.errands[unit] = undefined;
  }
}
