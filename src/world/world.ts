import * as kernels from "../../assembly/modules/arena.ts";
import hex from "../../build/wasm/arena.ts";
import { engines } from "../runtime/backend/engines.ts";
import type { Engine } from "../runtime/backend/workspace.ts";
import { checkArrayLike, checkNumber, describe, FINITE } from "../runtime/input/values.ts";
import type { WallSet } from "./walls/wall-set.ts";

export type ArenaKernels = typeof kernels;
export const arenaEngine = /* @__PURE__ */ engines<ArenaKernels>(kernels, hex);

/** minX, minY, maxX, maxY; infinite where the arena has none. */
export type Bounds = readonly [number, number, number, number];

/** What an `Arena` holds, for the functions that work on one. */
export interface ArenaState {
  readonly engine: Engine<ArenaKernels>;
  readonly bounds: Bounds;
  walls: WallSet;
}

/** The key of an arena's state, which only the library has. */
export const STATE: unique symbol = /* @__PURE__ */ Symbol("state");

export function stateOf(arena: unknown): ArenaState {
  const state = (arena as { [STATE]?: ArenaState } | undefined)?.[STATE];
  if (state === undefined) throw new TypeError(`arena must be an Arena, not ${describe(arena)}`);
  return state;
}

export function readBounds(bounds: unknown): Bounds {
  if (bounds === undefined) return [-Infinity, -Infinity, Infinity, Infinity];
  checkArrayLike("bounds", bounds);
  if (bounds.length !== 4) throw new RangeError(`bounds must be minX, minY, maxX, maxY, not ${bounds.length} numbers`);
  const [minX, minY, maxX, maxY] = [0, 1, 2, 3].map((k) => {
    const open = k < 2 ? -Infinity : Infinity;
    return bounds[k] === open ? open : checkNumber(`bounds[${k}]`, bounds[k], FINITE);
  });
  if (minX > maxX || minY > maxY) {
    throw new RangeError(`bounds must be minX, minY, maxX, maxY, but [${[minX, minY, maxX, maxY]}] is inside out`);
  }
  return [minX, minY, maxX, maxY];
}
