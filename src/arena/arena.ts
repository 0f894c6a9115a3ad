import { checkOptions } from "../input/values.ts";
import type { BackendOption } from "../types.ts";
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
}
