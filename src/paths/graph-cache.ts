import { BLUR } from "../../assembly/geometry/tolerances.ts";
import {
  emptyLog,
  fileEntries,
  LOG_BUCKETS,
  LOG_DROPPED,
  LOG_START,
  LOG_WASTED,
} from "../../assembly/paths/graph/cache.ts";
import { boxOfEdit, KEPT_EDITS } from "../../assembly/paths/graph/edits.ts";
import { STOPS_AGENTS } from "../../assembly/world/walls/kinds.ts";
import { Resident } from "../runtime/backend/resident.ts";
import type { WallStore } from "../world/walls/store.ts";
import type { Planner } from "./planner.ts";

/** The kernels count edits in an i32. */
const MOST_EDITS = 2 ** 30;
const NUMBERS_PER_BUCKET = 16;

/** A new log has 8 kB and 512 bytes a wall, up to 8 MB. */
function firstCapacity(walls: number): number {
  return Math.min(1024 + 64 * walls, 1048576);
}

/** It grows to 8 MB and 4 kB a wall, up to 128 MB. */
function mostCapacity(walls: number): number {
  return Math.min(1048576 + 512 * walls, 16777216);
}

const radiusBits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

function saltOf(radius: number): number {
  radiusBits.setFloat64(0, radius);
  return Math.imul(radiusBits.getInt32(0) ^ radiusBits.getInt32(4), 0x9e3779b1) >>> 8;
}

/**
 * What searches have worked out about a store's walls, kept between calls: see assembly/paths/graph/cache.ts.
 * @internal
 */
export class GraphCache {
  /** The ring of assembly/paths/graph/edits.ts, from the first edit on. */
  edits: Resident<Float64Array> = new Resident(new Float64Array(4));
  editCount = 0;
  private readonly store: WallStore;
  private revision: number;
  private log!: Resident<Float64Array>;
  private buckets!: Resident<Int32Array>;
  /** The workspace whose copies were last written to. Any other's are stale. Held weakly: its memory is large. */
  private writer = new WeakSet<Planner>();

  constructor(store: WallStore) {
    this.store = store;
    this.revision = store.revision;
    this.renewLog(firstCapacity(store.count), Float64Array.of(LOG_START));
  }

  /** Notes where the store has been edited. False if that is no longer known. */
  follow(): boolean {
    const { store } = this;
    if (this.revision === store.revision) return true;
    const edits = store.editsSince(this.revision);
    if (edits === undefined || this.editCount > MOST_EDITS) return false;
    if (this.editCount === 0) this.edits = new Resident(new Float64Array(4 * KEPT_EDITS));
    const { segments, stops } = store.arrays;
    const first = this.editCount;
    for (const edit of edits) {
      if (edit.stops & STOPS_AGENTS) this.note(edit.ends, 0, first);
      if (stops.array[edit.wall] & STOPS_AGENTS) this.note(segments.array, 4 * edit.wall, first);
    }
    this.revision = store.revision;
    return true;
  }

  /** Runs `plan` with the cache, for a radius, and keeps what it adds. */
  lend<Result>(planner: Planner, radius: number, plan: () => Result): Result {
    if (!this.writer.has(planner)) {
      this.log.touch();
      this.buckets.touch();
      this.writer = new WeakSet([planner]);
    }
    const log = planner.resident(this.log);
    const used = log[0];
    planner.kernels.usePlanningCache(radius, saltOf(radius), log, planner.resident(this.buckets));
    const result = plan();
    const kept = this.log.array;
    const dropped = log[LOG_DROPPED];
    log[LOG_DROPPED] = 0;
    if (log !== kept && (dropped > 0 || log[0] > used)) {
      if (dropped > 0) emptyLog(kept, this.buckets.array);
      const from = kept[0];
      kept.set(log.subarray(from, log[0]), from);
      kept[0] = log[0];
      fileEntries(kept, this.buckets.array, from);
    }
    const wanted = Math.min(2 * (kept[0] + dropped), mostCapacity(this.store.count));
    if (dropped > 0 && wanted > kept.length) this.renewLog(Math.ceil(wanted), kept.subarray(0, kept[0]));
    return result;
  }

  private renewLog(capacity: number, contents: Float64Array): void {
    const log = new Float64Array(capacity);
    const buckets = new Int32Array(1 << (32 - Math.clz32(capacity / NUMBERS_PER_BUCKET)));
    log.set(contents);
    log[1] = capacity;
    log[LOG_WASTED] = 0;
    log[LOG_BUCKETS] = buckets.length;
    fileEntries(log, buckets, LOG_START);
    this.log = new Resident(log);
    this.buckets = new Resident(buckets);
  }

  /** Adds the box of the wall at `ends[at]`. One that mostly lies in the last, from edit `first` on, joins that. */
  private note(ends: Float64Array, at: number, first: number): void {
    const [x1, y1, x2, y2] = [ends[at], ends[at + 1], ends[at + 2], ends[at + 3]];
    const blur = BLUR * (Math.abs(x1) + Math.abs(y1) + Math.abs(x2) + Math.abs(y2));
    let box = [Math.min(x1, x2) - blur, Math.min(y1, y2) - blur, Math.max(x1, x2) + blur, Math.max(y1, y2) + blur];
    const boxes = this.edits.array;
    if (this.editCount > first) {
      const last = boxOfEdit(this.editCount - 1);
      const joined = box.map((value, k) => (k < 2 ? Math.min : Math.max)(value, boxes[last + k]));
      if (spanOf(joined, 0) <= spanOf(box, 0) + spanOf(boxes, last)) {
        box = joined;
        this.editCount--;
      }
    }
    const slot = boxOfEdit(this.editCount++);
    boxes.set(box, slot);
    this.edits.touch(slot, slot + 4);
  }
}

/** Half the way round a box. */
function spanOf(boxes: ArrayLike<number>, at: number): number {
  return boxes[at + 2] - boxes[at] + boxes[at + 3] - boxes[at + 1];
}
