import * as js from "../../assembly/modules/paths.ts";
import hex from "../../build/wasm/paths.ts";
import type { KernelModule, Workspace } from "../runtime/backend/workspace.ts";
import type { WallStore } from "../world/walls/store.ts";
import { bindWorldWithTree } from "../world/walls/tree.ts";
import { GraphCache } from "./graph-cache.ts";

/** @internal */
export type Planner = Workspace<typeof js>;
/** @internal */
export const pathsModule: KernelModule<typeof js> = { js, hex };

const caches = /* @__PURE__ */ new WeakMap<WallStore, GraphCache>();

/**
 * Points the kernels at an arena's walls. Call it after reading the caller's tables, whose getters may plan too.
 * @internal
 */
export function bindPlanner(planner: Planner, store: WallStore): GraphCache {
  let cache = caches.get(store);
  if (!cache?.follow()) {
    cache = new GraphCache(store);
    caches.set(store, cache);
  }
  bindWorldWithTree(planner, store);
  planner.kernels.beginPlanning(planner.resident(cache.edits), cache.editCount);
  return cache;
}
