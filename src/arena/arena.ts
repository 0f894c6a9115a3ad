import { dodge } from "../dodge/dodge.ts";
import type { DodgeOptions, Moves } from "../dodge/types.ts";
import { checkOptions } from "../input/values.ts";
import type { Agent, BackendOption, Out, Table, Threat } from "../types.ts";
import { type ArenaState, arenaEngine, readBounds, STATE } from "./state.ts";

/** How to set up an {@link Arena}. */
export interface ArenaOptions extends BackendOption {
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
    const { bounds, backend } = checkOptions("options", options, ["bounds", "backend"]);
    this[STATE] = { bounds: readBounds(bounds), engine: arenaEngine(backend) };
    this.backend = this[STATE].engine.backend;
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
}
