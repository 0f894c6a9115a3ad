import { engineFor } from "../runtime/backend/engines.ts";
import type { Engine, KernelModule } from "../runtime/backend/workspace.ts";
import { checkOptions, checkWhole, describe } from "../runtime/input/values.ts";
import type { BackendOption } from "../runtime/types.ts";
import { readBounds, readWalls } from "./input.ts";
import { STATE, type WorldState } from "./state.ts";
import { WallStore } from "./walls/store.ts";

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

/** The walls and bounds of an {@link Arena}. A function that takes a `World` is handed an arena. */
export abstract class World {
  /** Where its kernels run. */
  readonly backend: "wasm" | "js";
  /** @internal */
  readonly [STATE]: WorldState;

  /** @internal */
  constructor(module: KernelModule, options: ArenaOptions | undefined) {
    const given = checkOptions("options", options, ["walls", "bounds", "backend"]);
    const bounds = readBounds(given.bounds);
    const engine: Engine = engineFor(module, given.backend);
    const { walls = [] } = given;
    this[STATE] = { bounds, engine, step: 1 / 60, walls: new WallStore(readWalls(walls), bounds) };
    this.backend = engine.backend;
  }

  /** Replaces all the walls, and indexes them afresh. Each is enabled. A refused call leaves the old ones in place. */
  setWalls(walls: ArrayLike<number>): void {
    this[STATE].walls = new WallStore(readWalls(walls), this[STATE].bounds);
  }

  /** Opens (`false`) or shuts (`true`) a door, without a rebuild. Walls keep their indices. */
  setWallEnabled(wall: number, enabled: boolean): void {
    const { walls } = this[STATE];
    if (walls.count === 0) throw new RangeError(`wall ${describe(wall)} does not exist: the arena has no walls`);
    checkWhole("wall", wall, 0, walls.count - 1);
    if (typeof enabled !== "boolean") throw new TypeError(`enabled must be true or false, not ${describe(enabled)}`);
    walls.setEnabled(wall, enabled);
  }
}
