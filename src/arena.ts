import { dodge } from "./dodge/dodge.ts";
import type { DodgeOptions, Moves } from "./dodge/types.ts";
import { raycast, raycastAll, visible, visibleAll } from "./rays/rays.ts";
import type { Ray, RayHit, RayHits, SightLine } from "./rays/types.ts";
import { checkOptions } from "./runtime/input/values.ts";
import type { Agent, BackendOption, Out, Point, Table, Threat } from "./runtime/types.ts";
import { chooseShots } from "./shots/choose-shots.ts";
import type { Shooter, ShotOptions, Shots, Target } from "./shots/types.ts";
import { enableWall, readWalls } from "./world/walls/wall-set.ts";
import { type ArenaState, arenaEngine, readBounds, STATE } from "./world/world.ts";

/** How to set up an {@link Arena}. */
export interface ArenaOptions extends BackendOption {
  /**
   * x1, y1, x2, y2 per wall, thin and two-sided. They may cross, touch, repeat or have no length. A threat ends when
   * its centre meets one. They are copied. Default: none.
   */
  walls?: ArrayLike<number> | undefined;
  /**
   * minX, minY, maxX, maxY; a side may be infinite. It confines agents' whole discs, and nothing else. Agents may
   * touch it and slide along it; one that starts across it heads back. Default: none.
   */
  bounds?: ArrayLike<number> | undefined;
}

/** Agents, threats and walls in the plane. It keeps nothing from one frame to the next, and there is nothing to free. */
export class Arena {
  /** Where its kernels run. */
  readonly backend: "wasm" | "js";
  /** @internal */
  readonly [STATE]: ArenaState;

  constructor(options?: ArenaOptions) {
    const { walls = [], bounds, backend } = checkOptions("options", options, ["walls", "bounds", "backend"]);
    this[STATE] = { bounds: readBounds(bounds), engine: arenaEngine(backend), walls: readWalls(walls) };
    this.backend = this[STATE].engine.backend;
  }

  /** Replaces all the walls, and indexes them afresh. Each is enabled. A refused call leaves the old ones in place. */
  setWalls(walls: ArrayLike<number>): void {
    this[STATE].walls = readWalls(walls);
  }

  /** Opens (`false`) or shuts (`true`) a door, without a rebuild. Walls keep their indices. */
  setWallEnabled(wall: number, enabled: boolean): void {
    enableWall(this[STATE].walls, wall, enabled);
  }

  /**
   * A move for every agent: its preferred velocity, cut to top speed, where holding that for the horizon is safe
   * with the margin; else a safe move that keeps its progress and stays near its present velocity; else the one
   * that survives longest. An agent already in contact has survival 0 and leaves by a short way clear of other threats.
   *
   * @param out The last frame's result, or any arrays to fill, so that a steady frame makes no garbage.
   */
  dodge(agents: Table<Agent>, threats: Table<Threat>, options?: DodgeOptions, out?: Out<Moves>): Moves {
    return dodge(this[STATE], agents, threats, options, out);
  }

  /** The first wall that a ray or swept disc touches, or null. No ray passes between two walls that share an end. */
  raycast(ray: Ray): RayHit | null {
    return raycast(this[STATE].walls, ray);
  }

  /** As {@link raycast}, for many rays at once. Rows that are not listed miss. */
  raycastAll(rays: Table<Ray>, out?: Out<RayHits>): RayHits {
    return raycastAll(this[STATE], rays, out);
  }

  /** Whether no wall touches the line between the centres, up to the near rim of `to`. Symmetric for points. */
  visible(from: Point, to: Point & { radius?: number | undefined }): boolean {
    return visible(this[STATE].walls, from, to);
  }

  /**
   * As {@link visible}, for many pairs at once: 1 for each that is in sight, and 0 for the rest and for rows that are
   * not listed. The result is `out` if that is long enough.
   */
  visibleAll(pairs: Table<SightLine>, out?: Uint8Array): Uint8Array {
    return visibleAll(this[STATE], pairs, out);
  }

  /**
   * Each shooter's best led shot, by priority times hit chance and then by flight time, among the enemies that it
   * can see and whose shot is stopped by no wall and no ally. Allies that overlap the muzzle at launch do not block.
   * Where `shooters` and `targets` are the same object, a row never targets itself.
   *
   * @param out The last frame's result, or any arrays to fill. Its `target` may be the shooters' `lastTarget`.
   */
  chooseShots(shooters: Table<Shooter>, targets: Table<Target>, options?: ShotOptions, out?: Out<Shots>): Shots {
    return chooseShots(this[STATE], shooters, targets, options, out);
  }
}
