// What fields of one radius know of an arena's walls. They share it, so a new order costs no more than a new goal.
import { bearsOn, STALE, WAY } from "../../assembly/flow/chart/atlas.ts";
import { SIZE } from "../../assembly/flow/chart/view.ts";
import type * as kernels from "../../assembly/modules/flow.ts";
import { FIRST } from "../../assembly/primitives/list.ts";
import { STOPS_AGENTS } from "../../assembly/world/walls/kinds.ts";
import type { Workspace } from "../runtime/backend/workspace.ts";
import type { WallEdit, WallStore } from "../world/walls/store.ts";
import { KeptList } from "./kept-list.ts";

export type FlowWorkspace = Workspace<typeof kernels>;

/** So many radii are kept for fields that are yet to be made. A field holds on to its own besides. */
const MOST_RADII = 4;
/** Past this many walls at once, starting afresh is quicker than finding the views that each bears on. */
const MOST_EDITS = 256;

const atlases = /* @__PURE__ */ new WeakMap<WallStore, Map<number, Atlas>>();

/** The ends of each wall that has begun or ceased to stop agents there. An edit that has been undone counts for nothing. */
function changedWalls(store: WallStore, edits: readonly WallEdit[]): Float64Array[] {
  const { segments, stops } = store.arrays;
  const seen = new Set<number>();
  const changed: Float64Array[] = [];
  for (const { wall, ends, stops: stopped } of edits) {
    if (seen.has(wall)) continue;
    seen.add(wall);
    const now = segments.array.subarray(4 * wall, 4 * wall + 4);
    const [did, does] = [stopped & STOPS_AGENTS, stops.array[wall] & STOPS_AGENTS];
    if (stopped === stops.array[wall] && now.every((value, k) => value === ends[k])) continue;
    if (did) changed.push(ends);
    if (does) changed.push(now);
  }
  return changed;
}

export class Atlas {
  readonly views = new KeptList();
  /** Rises whenever the walls that stop agents have changed. */
  edition = 0;
  /** The radius and grace of the kernels' gauge. */
  private readonly gauge = new Float64Array(2);
  /** That of the store, when the views last followed it. */
  private revision = -1;
  readonly store: WallStore;
  private readonly radius: number;

  private constructor(store: WallStore, radius: number) {
    this.store = store;
    this.radius = radius;
  }

  static of(store: WallStore, radius: number): Atlas {
    const recent = atlases.get(store) ?? new Map<number, Atlas>();
    const atlas = recent.get(radius) ?? new Atlas(store, radius);
    recent.delete(radius);
    if (recent.size === MOST_RADII) recent.delete(recent.keys().next().value as number);
    atlases.set(store, recent.set(radius, atlas));
    return atlas;
  }

  /** Catches up with the walls, which the workspace is bound to, and sets the kernels' gauge. */
  bind(workspace: FlowWorkspace): void {
    if (this.revision !== this.store.revision) this.follow(workspace);
    workspace.kernels.useGauge(this.gauge[0], this.gauge[1]);
  }

  private follow(workspace: FlowWorkspace): void {
    const { store } = this;
    const edits = this.revision < 0 ? undefined : store.editsSince(this.revision);
    const changed = edits && changedWalls(store, edits);
    if (changed?.length !== 0) {
      const gauge = workspace.f64(2);
      workspace.kernels.fitGauge(this.radius, gauge);
      const isSameGauge = gauge.every((value, k) => value === this.gauge[k]);
      if (changed && changed.length <= MOST_EDITS && isSameGauge) this.forget(changed);
      else this.views.write(FIRST, []);
      this.gauge.set(gauge);
      this.edition++;
    }
    this.revision = store.revision;
  }

  /** Marks the views that some walls bear on as stale, and drops the stale ones once they are the greater part. */
  private forget(walls: readonly Float64Array[]): void {
    const { resident, end } = this.views;
    const views = resident.array;
    for (const [x1, y1, x2, y2] of walls) {
      const [minX, minY, maxX, maxY] = [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
      for (let view = FIRST; view < end; view += views[view + SIZE]) {
        if (views[view + WAY] === STALE || !bearsOn(views, view, minX, minY, maxX, maxY, this.gauge[0])) continue;
        views[view + WAY] = STALE;
        resident.touch(view + WAY, view + WAY + 1);
      }
    }
    let stale = 0;
    for (let view = FIRST; view < end; view += views[view + SIZE])
      if (views[view + WAY] === STALE) stale += views[view + SIZE];
    if (2 * stale > end) this.compact();
  }

  private compact(): void {
    const { resident, end } = this.views;
    const views = resident.array;
    let kept = FIRST;
    for (let view = FIRST, size = 0; view < end; view += size) {
      size = views[view + SIZE];
      if (views[view + WAY] === STALE) continue;
      views.copyWithin(kept, view, view + size);
      kept += size;
    }
    views[0] = kept;
    resident.touch(0, kept);
  }
}
