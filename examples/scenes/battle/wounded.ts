// Infantry who are hit leave the march for cover, and rest there. Searches are rationed, so that no frame pays for many.
import { type Arena, findCover, followPath, type Path } from "dodgekit";
import { STEP } from "../storm.ts";
import { type Army, discOf } from "./army.ts";

/** Units for each search that a frame may make. */
const UNITS_PER_SEARCH = 1250;
const COVER_RANGE = 12;
const HEALING_FRAMES = 180;
/** Frames between two looks at the same path. */
const BEAT = 6;

/** A unit's walk to cover. */
export interface Errand {
  readonly path: Path;
  /** The frame in which it is healed, and marches again. */
  readonly until: number;
}

export class Wounded {
  readonly errands = new Map<number, Errand>();
  /** How many have found cover. */
  covers = 0;
  private readonly army: Army;
  /** Who waits for a search, oldest first, with the unit to hide from. */
  private readonly waiting = new Map<number, number>();

  constructor(army: Army) {
    this.army = army;
  }

  add(unit: number, enemy: number): void {
    if (!this.errands.has(unit)) this.waiting.set(unit, enemy);
  }

  dismiss(unit: number): void {
    this.errands.delete(unit);
    this.waiting.delete(unit);
  }

  /** Makes this frame's searches, and sets the preferred velocities of those whose turn it is. */
  steer(arena: Arena, frame: number): void {
    const { army, errands, waiting } = this;
    let ration = Math.ceil(army.count / UNITS_PER_SEARCH);
    for (const [unit, enemy] of waiting) {
      if (ration-- === 0) break;
      waiting.delete(unit);
      const cover = findCover(arena, discOf(army, unit), [discOf(army, enemy)], { range: COVER_RANGE });
      if (!cover) continue;
      errands.set(unit, { path: cover.path, until: frame + HEALING_FRAMES });
      this.covers++;
    }
    errands.forEach(({ path, until }, unit) => {
      if (frame === until) {
        army.health[unit] = army.fullHealth[unit];
        errands.delete(unit);
      } else if ((until - frame) % BEAT === 0) {
        const steering = followPath(arena, discOf(army, unit), path, { step: BEAT * STEP });
        army.preferredVx[unit] = steering.preferredVx;
        army.preferredVy[unit] = steering.preferredVy;
      }
    });
  }
}
