import type { Engine, KernelModule } from "../runtime/backend/workspace.ts";
import { type Call, runCall } from "../runtime/call.ts";
import { describe } from "../runtime/input/values.ts";
import type { Box } from "./input.ts";
import { bindWorld, type WorldKernels } from "./walls/bind.ts";
import type { WallStore } from "./walls/store.ts";

/** What an arena holds, for the functions that work on one. */
export interface WorldState {
  readonly engine: Engine;
  readonly bounds: Box;
  /** The default `step` of its calls. */
  readonly step: number;
  walls: WallStore;
}

/** The key of an arena's state, which only the library has. */
export const STATE: unique symbol = /* @__PURE__ */ Symbol("state");

export function stateOf(arena: unknown): WorldState {
  const state = (arena as { [STATE]?: WorldState } | undefined)?.[STATE];
  if (state === undefined) throw new TypeError(`arena must be an Arena, not ${describe(arena)}`);
  return state;
}

/** Carries out a call, whose kernel is in `module`, among a world's walls. */
export function runInWorld<Result>(
  state: WorldState,
  module: KernelModule<WorldKernels>,
  call: Call<Result>,
  out: object | undefined,
): Result {
  return state.engine.run(module, (workspace) => {
    return runCall(workspace, call, out, () => bindWorld(workspace, state.walls.arrays));
  });
}
