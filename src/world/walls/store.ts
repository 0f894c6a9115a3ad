import { endOf, FIRST, pop, push } from "../../../assembly/primitives/list.ts";
import { HEADER_FIELDS, HEADER_WALLS } from "../../../assembly/world/walls/header.ts";
import { SOLID, STOPS_AGENTS } from "../../../assembly/world/walls/kinds.ts";
import { Resident } from "../../runtime/backend/resident.ts";
import type { WorldArrays } from "./bind.ts";
import { grown, grownResident } from "./grow.ts";
import { emptyGrid, GridLayers } from "./layers.ts";
import { WindingTable } from "./windings.ts";

/** The log keeps at least this many edits. A view that is further behind does as well to start afresh. */
const LOGGED_EDITS = 1024;
/** In place of the kind of a wall that has been removed. */
const REMOVED = 255;

/** A wall that has changed, and what it was before. What it is now is in the store. */
export interface WallEdit {
  readonly wall: number;
  /** x1, y1, x2, y2. They mean nothing for a wall that is new. */
  readonly ends: Float64Array;
  /** 0 for a wall that is new or was disabled. */
  readonly stops: number;
}

/** What kernels see of an enabled wall: only one that stops agents can be solid. */
function stopsOf(kind: number): number {
  return kind & STOPS_AGENTS ? kind : kind & ~SOLID;
}

/**
 * The one copy of an arena's walls. An index means the same wall to every feature, and views of the walls catch up
 * from the log of edits. `setWalls` makes a new store, so a view can be keyed on it. What it is given is known to be sound.
 */
export class WallStore {
  /** One more than the highest index that it has used. */
  count: number;
  /** How many edits it has had. */
  revision = 0;
  private readonly world: WorldArrays;
  private readonly grid: GridLayers;
  private readonly windings: WindingTable;
  /** The revision that the grid and the windings have followed. */
  private indexed = 0;
  /** What each wall stops while it is enabled. */
  private kinds: Uint8Array;
  /** A heap of the indices that have been removed. */
  private vacant: Float64Array = Float64Array.of(FIRST, FIRST);
  private readonly log: WallEdit[] = [];

  /** It keeps `segments` and `kinds`. */
  constructor(segments: Float64Array, kinds: Uint8Array, bounds: readonly number[]) {
    this.count = kinds.length;
    this.kinds = kinds;
    this.world = {
      header: new Resident(grown(Float64Array.from(bounds), HEADER_FIELDS)),
      segments: new Resident(segments),
      stops: new Resident(kinds.map(stopsOf)),
      windings: new Resident(new Int32Array(0)),
      ...emptyGrid(),
    };
    this.grid = new GridLayers(this.world, this.count);
    this.windings = new WindingTable(this.world);
    for (let wall = 0; wall < this.count; wall++) this.windings.count(wall, 1);
    this.index();
  }

  /** Up to date: a frame's edits are indexed together, when first asked for. An edit may replace any of them. */
  get arrays(): WorldArrays {
    if (this.indexed !== this.revision) this.index();
    return this.world;
  }

  /** How many walls there are, enabled or not. */
  get size(): number {
    return this.count - (endOf(this.vacant) - FIRST) / 2;
  }

  has(wall: unknown): wall is number {
    return (
      typeof wall === "number" &&
      Number.isInteger(wall) &&
      wall >= 0 &&
      wall < this.count &&
      this.kinds[wall] !== REMOVED
    );
  }

  /** Returns the new walls' indices, which are the lowest that were free. */
  add(segments: Float64Array, kinds: Uint8Array): Int32Array {
    const { world } = this;
    const count = Math.max(this.count, this.size + kinds.length);
    world.segments = grownResident(world.segments, 4 * count);
    world.stops = grownResident(world.stops, count);
    this.kinds = grown(this.kinds, count);
    return Int32Array.from(kinds, (kind, k) => {
      const wall = endOf(this.vacant) > FIRST ? pop(this.vacant) : this.count++;
      this.kinds[wall] = kind;
      this.change(wall, stopsOf(kind), segments, 4 * k);
      return wall;
    });
  }

  /** Puts a wall at the x1, y1, x2, y2 that start at `ends[at]`. */
  move(wall: number, ends: Float64Array, at: number): void {
    const { segments, stops } = this.world;
    let same = 0;
    while (same < 4 && Object.is(ends[at + same], segments.array[4 * wall + same])) same++;
    if (same < 4) this.change(wall, stops.array[wall], ends, at);
  }

  remove(wall: number): void {
    if (this.kinds[wall] === REMOVED) return;
    this.kinds[wall] = REMOVED;
    this.change(wall, 0);
    this.grid.drop(wall);
    // A heap that is short of room would grow into the kernels' scratch.
    this.vacant = grown(this.vacant, endOf(this.vacant) + 2);
    this.vacant[1] = this.vacant.length;
    push(this.vacant, wall, wall);
  }

  setEnabled(wall: number, enabled: boolean): void {
    const stops = enabled ? stopsOf(this.kinds[wall]) : 0;
    if (stops !== this.world.stops.array[wall]) this.change(wall, stops);
  }

  /** The edits since `revision`, oldest first, or undefined if the log no longer reaches back so far. */
  editsSince(revision: number): WallEdit[] | undefined {
    const start = this.log.length - (this.revision - revision);
    return start >= 0 ? this.log.slice(start) : undefined;
  }

  /** Logs a wall as it is, and then sets what it stops and perhaps where it lies. */
  private change(wall: number, newStops: number, ends?: Float64Array, at: number = 0): void {
    const { segments, stops } = this.world;
    const edit = { wall, ends: segments.array.slice(4 * wall, 4 * wall + 4), stops: stops.array[wall] };
    if (this.log.push(edit) > 2 * LOGGED_EDITS) this.log.splice(0, LOGGED_EDITS);
    this.revision++;
    this.windings.count(wall, -1);
    if (newStops !== edit.stops) {
      stops.array[wall] = newStops;
      stops.touch(wall, wall + 1);
    }
    if (ends !== undefined) {
      for (let k = 0; k < 4; k++) segments.array[4 * wall + k] = ends[at + k];
      segments.touch(4 * wall, 4 * wall + 4);
      this.grid.place(wall);
    }
    this.windings.count(wall, 1);
  }

  private index(): void {
    this.grid.update();
    this.windings.update(this.count);
    this.world.header.array[HEADER_WALLS] = this.grid.isEmpty ? 0 : this.count;
    this.world.header.touch();
    this.indexed = this.revision;
  }
}
