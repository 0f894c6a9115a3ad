import { engineFor } from "../runtime/backend/engines.ts";
import type { Engine, KernelModule } from "../runtime/backend/workspace.ts";
import {
  checkNumber,
  checkObject,
  checkOptions,
  describe,
  isArrayLike,
  NOT_NEGATIVE,
} from "../runtime/input/values.ts";
import type { BackendOption } from "../runtime/types.ts";
import { type Box, checkWall, MOST_WALLS, readBlocks, readBounds, readIndices, readWalls } from "./input.ts";
import type { Level } from "./level.ts";
import { STATE, type WorldState } from "./state.ts";
import { WallStore } from "./walls/store.ts";

/** How to set up an {@link Arena}. */
export interface ArenaOptions extends BackendOption {
  /**
   * x1, y1, x2, y2 per wall, thin and two-sided. They may cross, touch, repeat or have no length. A threat ends when
   * its centre meets one that stops shots. They are copied. Default: none.
   */
  walls?: ArrayLike<number> | undefined;
  /** What each wall does, or one number for all, as a sum of {@link Blocks}. Default `Blocks.all`. */
  blocks?: ArrayLike<number> | number | undefined;
  /**
   * minX, minY, maxX, maxY; a side may be infinite. It confines agents' whole discs, and nothing else. Agents may
   * touch it and slide along it; one that starts across it heads back. Default: the level's, or none.
   */
  bounds?: ArrayLike<number> | undefined;
  /** In place of `walls`, `blocks` and `bounds`. It is refused beside the first two, and `bounds` stands over its own. */
  level?: Level | undefined;
  /** Seconds between frames: the default `step` of every call on this arena. 0 is a paused game. Default 1/60. */
  step?: number | undefined;
}

/** `prefix` is where `walls` and `blocks` were found, for errors. */
function storeOf(prefix: string, walls: unknown, blocks: unknown, bounds: Box): WallStore {
  const segments = readWalls(`${prefix}walls`, walls);
  return new WallStore(segments, readBlocks(`${prefix}blocks`, blocks, segments.length / 4), bounds);
}

function readLevel({ level, walls, blocks, bounds }: ArenaOptions): Pick<WorldState, "bounds" | "walls"> {
  if (level === undefined) {
    const box = readBounds("bounds", bounds);
    return { bounds: box, walls: storeOf("", walls === undefined ? [] : walls, blocks, box) };
  }
  checkObject("level", level);
  if (walls !== undefined || blocks !== undefined) {
    throw new TypeError(
      `level has its own walls and blocks: leave out ${walls === undefined ? "blocks" : "walls"}, or use addWalls`,
    );
  }
  const box = bounds === undefined ? readBounds("level.bounds", level.bounds) : readBounds("bounds", bounds);
  return { bounds: box, walls: storeOf("level.", level.walls, level.blocks, box) };
}

/** The walls and bounds of an {@link Arena}. A function that takes a `World` is handed an arena. */
export abstract class World {
  /** Where its kernels run. */
  readonly backend: "wasm" | "js";
  /** @internal */
  readonly [STATE]: WorldState;

  /** @internal */
  constructor(module: KernelModule, options: ArenaOptions | undefined) {
    const given = checkOptions("options", options, ["walls", "blocks", "bounds", "level", "step", "backend"]);
    const step = checkNumber("options.step", given.step, NOT_NEGATIVE, 1 / 60);
    const engine: Engine = engineFor(module, given.backend);
    this[STATE] = { engine, step, ...readLevel(given) };
    this.backend = engine.backend;
  }

  /**
   * Replaces all the walls, and indexes them afresh. Each is enabled. A refused call leaves the old ones in place.
   *
   * @param blocks What each wall does, or one number for all, as a sum of {@link Blocks}. Default `Blocks.all`.
   */
  setWalls(walls: ArrayLike<number>, blocks?: ArrayLike<number> | number): void {
    this[STATE].walls = storeOf("", walls, blocks, this[STATE].bounds);
  }

  /** Opens (`false`) or shuts (`true`) a door of one wall or several. Walls keep their indices. */
  setWallEnabled(wall: number | ArrayLike<number>, enabled: boolean): void {
    const store = this[STATE].walls;
    const indices = isArrayLike(wall) ? readIndices("wall", wall, store) : [checkWall("wall", wall, store)];
    if (typeof enabled !== "boolean") throw new TypeError(`enabled must be true or false, not ${describe(enabled)}`);
    for (const index of indices) store.setEnabled(index, enabled);
  }

  /**
   * Adds enabled walls, and returns their indices: each takes the lowest that is free. Like `moveWalls` and
   * `removeWalls`, it costs in line with the change, leaves other walls their indices, and changes nothing if refused.
   *
   * @param blocks What each wall does, or one number for all, as a sum of {@link Blocks}. Default `Blocks.all`.
   */
  addWalls(walls: ArrayLike<number>, blocks?: ArrayLike<number> | number): Int32Array {
    const segments = readWalls("walls", walls);
    const kinds = readBlocks("blocks", blocks, segments.length / 4);
    const store = this[STATE].walls;
    if (store.size + kinds.length > MOST_WALLS) {
      throw new RangeError(`walls adds ${kinds.length} walls to ${store.size}; the limit is ${MOST_WALLS}`);
    }
    return store.add(segments, kinds);
  }

  /** Puts each wall of `indices` at the next x1, y1, x2, y2 of `walls`. It keeps its kind, and stays enabled or not. */
  moveWalls(indices: ArrayLike<number>, walls: ArrayLike<number>): void {
    const segments = readWalls("walls", walls);
    const store = this[STATE].walls;
    const moved = readIndices("indices", indices, store);
    if (segments.length !== 4 * moved.length) {
      throw new RangeError(
        `walls must have x1, y1, x2, y2 for each of ${moved.length} indices, not ${segments.length} numbers`,
      );
    }
    for (let k = 0; k < moved.length; k++) store.move(moved[k], segments, 4 * k);
  }

  /** Removes walls for good. Their indices are refused until `addWalls` uses them again. */
  removeWalls(indices: ArrayLike<number>): void {
    const store = this[STATE].walls;
    for (const index of readIndices("indices", indices, store)) store.remove(index);
  }
}
