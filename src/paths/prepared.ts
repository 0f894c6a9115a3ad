// What is kept between calls for an arena's walls: a cache for each of the last few radii.
import * as js from "../../assembly/modules/paths.ts";
import { DROPPED, LOG_START, SLOTS_PER_END } from "../../assembly/paths/cache.ts";
import { FIRST } from "../../assembly/primitives/list.ts";
import hex from "../../build/wasm/paths.ts";
import { Resident } from "../runtime/backend/resident.ts";
import type { KernelModule, Workspace } from "../runtime/backend/workspace.ts";
import type { WorldState } from "../world/state.ts";
import type { WallStore } from "../world/walls/store.ts";
import { bindWorldWithTree } from "../world/walls/tree.ts";

/** @internal */
export type Planner = Workspace<typeof js>;
/** @internal */
export const pathsModule: KernelModule<typeof js> = { js, hex };

const MOST_RADII = 8;
/** Past this many doors at once, starting afresh is quicker than finding what each one bears on. */
const MOST_DOORS = 64;

/** @internal */
export interface RadiusCache {
  log: Resident<Float64Array>;
  readonly slots: Resident<Int32Array>;
  /** The workspace whose copies were last written to. Any other's are stale. Held weakly: its memory is large. */
  writer: WeakSet<Planner>;
}

/** @internal */
export interface Prepared {
  readonly store: WallStore;
  /** That of the store, when the caches last followed it. */
  revision: number;
  /** Covers the kernels' slack, and the tiny radius that they give a point. */
  readonly blur: number;
  /** The last used comes last. */
  readonly caches: Map<number, RadiusCache>;
}

const preparedFor = /* @__PURE__ */ new WeakMap<WallStore, Prepared>();

/** Drops what a wall can bear on: the sectors of ends within two radii of it, and the links of corners that may see those. */
function forget({ log, slots }: RadiusCache, walls: Float64Array, wall: number, reach: number): void {
  const [x1, y1, x2, y2] = walls.subarray(4 * wall, 4 * wall + 4);
  const minX = Math.min(x1, x2) - reach;
  const minY = Math.min(y1, y2) - reach;
  const maxX = Math.max(x1, x2) + reach;
  const maxY = Math.max(y1, y2) + reach;
  // An end's two slots have the same indices as its two coordinates.
  for (let k = 0; k < walls.length; k += SLOTS_PER_END) {
    if (walls[k] >= minX && walls[k] <= maxX && walls[k + 1] >= minY && walls[k + 1] <= maxY) slots.array[k] = 0;
    const box = slots.array[k + 1] + FIRST;
    if (box === FIRST || log.array[box] > maxX || log.array[box + 1] > maxY) continue;
    if (log.array[box + 2] >= minX && log.array[box + 3] >= minY) slots.array[k + 1] = 0;
  }
  slots.touch();
}

function followEdits(prepared: Prepared): void {
  const { store, caches } = prepared;
  const edits = store.editsSince(prepared.revision);
  prepared.revision = store.revision;
  if (!edits || edits.length > MOST_DOORS) caches.clear();
  for (const { wall } of edits ?? []) {
    for (const [radius, cache] of caches) forget(cache, store.arrays.segments.array, wall, 2 * radius + prepared.blur);
  }
}

/**
 * Points the kernels at an arena's walls. Call it after reading the caller's tables, whose getters may plan too.
 * @internal
 */
export function bindLevel(planner: Planner, { walls: store }: WorldState): Prepared {
  const prepared = preparedFor.get(store) ?? {
    store,
    revision: store.revision,
    blur: 1e-12 * store.arrays.segments.array.reduce((most, value) => Math.max(most, Math.abs(value)), 0),
    caches: new Map(),
  };
  preparedFor.set(store, prepared);
  if (prepared.revision !== store.revision) followEdits(prepared);
  bindWorldWithTree(planner, store);
  planner.kernels.beginPlanning();
  return prepared;
}

/** The largest log: 4 MB and 2 kB a wall, up to 128 MB. */
function mostNumbers(walls: number): number {
  return Math.min(524288 + 256 * walls, 16777216);
}

function newLog(walls: number, capacity: number, contents: ArrayLike<number>): Resident<Float64Array> {
  const log = new Float64Array(Math.min(capacity, mostNumbers(walls)));
  log.set(contents);
  log[1] = log.length;
  return new Resident(log);
}

function cacheFor({ caches, store: { count: length } }: Prepared, radius: number): RadiusCache {
  const cache = caches.get(radius) ?? {
    log: newLog(length, 1024 + 32 * length, [LOG_START]),
    slots: new Resident(new Int32Array(2 * SLOTS_PER_END * length)),
    writer: new WeakSet(),
  };
  caches.delete(radius);
  if (caches.size === MOST_RADII) caches.delete(caches.keys().next().value as number);
  caches.set(radius, cache);
  return cache;
}

/**
 * Runs `plan` with the cache for a radius, and keeps what it adds.
 * @internal
 */
export function withCache(planner: Planner, prepared: Prepared, radius: number, plan: () => number): number {
  const cache = cacheFor(prepared, radius);
  if (!cache.writer.has(planner)) {
    cache.log.touch();
    cache.slots.touch();
    cache.writer = new WeakSet([planner]);
  }
  const log = planner.resident(cache.log);
  const slots = planner.resident(cache.slots);
  const used = log[0];
  planner.kernels.usePlanningCache(radius, log, slots);
  const result = plan();
  const kept = cache.log.array;
  const dropped = log[DROPPED];
  const from = dropped > 0 ? LOG_START : used;
  log[DROPPED] = 0;
  if (log !== kept && log[0] > from) {
    kept.set(log.subarray(from, log[0]), from);
    kept[0] = log[0];
    cache.slots.array.set(slots);
  }
  const walls = prepared.store.count;
  if (dropped > 0 && kept.length < mostNumbers(walls))
    cache.log = newLog(walls, 2 * (kept[0] + dropped), kept.subarray(0, kept[0]));
  return result;
}
