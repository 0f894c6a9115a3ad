import { buildIndex } from "../../../assembly/world/walls/grid/build.ts";
import { STOPS_ALL } from "../../../assembly/world/walls/kinds.ts";
import { Resident } from "../../runtime/backend/resident.ts";
import type { WorldArrays } from "./bind.ts";

/** The log keeps at least this many edits. A view that is further behind does as well to start afresh. */
const LOGGED_EDITS = 1024;

/** A wall that has changed, and what it was before. What it is now is in the store. */
export interface WallEdit {
  readonly wall: number;
  /** x1, y1, x2, y2. */
  readonly ends: Float64Array;
  readonly stops: number;
}

/**
 * The one copy of an arena's walls. An index means the same wall to every feature, and views of the walls catch up
 * from the log of edits. `setWalls` makes a new store, so a view can be keyed on it.
 */
export class WallStore {
  readonly count: number;
  readonly arrays: WorldArrays;
  /** How many edits it has had. */
  revision = 0;
  /** What each wall stops while it is enabled. */
  private readonly kinds: Uint8Array;
  private readonly log: WallEdit[] = [];

  /** It keeps `segments`, which are known to be sound. */
  constructor(segments: Float64Array, bounds: readonly number[]) {
    const { grids, cells, items, sketches } = buildIndex(segments);
    this.count = segments.length / 4;
    this.kinds = new Uint8Array(this.count).fill(STOPS_ALL);
    this.arrays = {
      header: new Resident(Float64Array.of(...bounds, this.count)),
      segments: new Resident(segments),
      stops: new Resident(this.kinds.slice()),
      grids: new Resident(grids),
      cells: new Resident(cells),
      items: new Resident(items),
      sketches: new Resident(sketches),
    };
  }

  setEnabled(wall: number, enabled: boolean): void {
    const { stops } = this.arrays;
    const kind = enabled ? this.kinds[wall] : 0;
    if (stops.array[wall] === kind) return;
    this.record(wall);
    stops.array[wall] = kind;
    stops.touch(wall, wall + 1);
  }

  /** The edits since `revision`, oldest first, or undefined if the log no longer reaches back so far. */
  editsSince(revision: number): WallEdit[] | undefined {
    const start = this.log.length - (this.revision - revision);
    return start >= 0 ? this.log.slice(start) : undefined;
  }

  /** Logs a wall that is about to change. */
  private record(wall: number): void {
    const { segments, stops } = this.arrays;
    const edit = { wall, ends: segments.array.slice(4 * wall, 4 * wall + 4), stops: stops.array[wall] };
    if (this.log.push(edit) > 2 * LOGGED_EDITS) this.log.splice(0, LOGGED_EDITS);
    this.revision++;
  }
}
