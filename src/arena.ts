import { arenaModule } from "./arena-module.ts";
import { dodgeCall } from "./dodge/call.ts";
import type { DodgeOptions, Moves } from "./dodge/types.ts";
import { raysCall, sightsCall } from "./rays/calls.ts";
import { raycast, visible } from "./rays/single.ts";
import type { Ray, RayHit, RayHits, RayOptions, SightLine } from "./rays/types.ts";
import { describe } from "./runtime/input/values.ts";
import type { Agent, Out, Point, Table, Threat } from "./runtime/types.ts";
import { shotsCall } from "./shots/call.ts";
import type { Shooter, ShotOptions, Shots, Target } from "./shots/types.ts";
import type { Hazards } from "./world/hazards-types.ts";
import { runInWorld, STATE } from "./world/state.ts";
import { type ArenaOptions, World } from "./world/world.ts";

/** Agents, threats and walls in the plane. It keeps nothing from one frame to the next, and there is nothing to free. */
export class Arena extends World {
  constructor(options?: ArenaOptions) {
    super(arenaModule, options);
  }

  /**
   * A move for every agent: its preferred velocity, cut to top speed, where holding that for the horizon is safe
   * with the margin; else a safe move that keeps its progress and stays near its present velocity; else the one
   * that survives longest. An agent already in contact has survival 0 and leaves by a short way clear of other threats.
   *
   * @param out The last frame's result, or any arrays to fill, so that a steady frame makes no garbage.
   */
  dodge(agents: Table<Agent>, threats: Table<Threat> | Hazards, options?: DodgeOptions, out?: Out<Moves>): Moves {
    return runInWorld(this[STATE], arenaModule, dodgeCall(this[STATE], agents, threats, options), out);
  }

  /** The first wall that a ray or swept disc touches, or null. No ray passes between two walls that share an end. */
  raycast(ray: Ray, options?: RayOptions): RayHit | null {
    return raycast(this[STATE].walls, ray, options);
  }

  /** As {@link raycast}, for many rays at once. Rows that are not listed miss. */
  raycastAll(rays: Table<Ray>, out?: Out<RayHits>, options?: RayOptions): RayHits {
    return runInWorld(this[STATE], arenaModule, raysCall(rays, options), out);
  }

  /** Whether no wall that stops sight touches the line between the centres, up to the near rim of `to`. Symmetric for points. */
  visible(from: Point, to: Point & { radius?: number | undefined }): boolean {
    return visible(this[STATE].walls, from, to);
  }

  /**
   * As {@link visible}, for many pairs at once: 1 for each that is in sight, and 0 for the rest and for rows that are
   * not listed. The result is `out` if that is long enough.
   */
  visibleAll(pairs: Table<SightLine>, out?: Uint8Array): Uint8Array {
    if (out !== undefined && !(out instanceof Uint8Array)) {
      throw new TypeError(`out must be a Uint8Array, not ${describe(out)}`);
    }
    return runInWorld(this[STATE], arenaModule, sightsCall(pairs), { seen: out }).seen;
  }

  /**
   * Each shooter's best led shot, by priority times hit chance and then by flight time, among the enemies that it
   * can see and whose shot is stopped by no wall and no ally. Allies that overlap the muzzle at launch do not block.
   * A shooter never targets itself: the very row object, or the same row of a table that shares its `x` array.
   *
   * @param out The last frame's result, or any arrays to fill. Its `target` may be the shooters' `lastTarget`.
   */
  chooseShots(shooters: Table<Shooter>, targets: Table<Target>, options?: ShotOptions, out?: Out<Shots>): Shots {
    return runInWorld(this[STATE], arenaModule, shotsCall(shooters, targets, options), out);
  }
}
