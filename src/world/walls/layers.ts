// Keeps the wall grid up with edits, at a cost in line with them. A grid is packed for speed and never altered: walls
// that are new or have moved get a small layer on top, and layers are merged as the upper ones grow.
import { buildLayer, type GridArrays, type Offsets } from "../../../assembly/world/walls/grid/build.ts";
import { GRID_NEXT_LAYER } from "../../../assembly/world/walls/grid/layout.ts";
import { HEADER_EXTENT } from "../../../assembly/world/walls/header.ts";
import { Resident } from "../../runtime/backend/resident.ts";
import type { WorldArrays } from "./bind.ts";
import { grown, grownResident } from "./grow.ts";

/** A layer has this many times the walls of all above it. So there are few, and a wall is seldom indexed again. */
const RATIO = 8;
/** So few walls are quicker to index again than to search apart. */
const FEW = 32;
/** Arrays that have become this many times too long are given up. */
const ROOMIEST = 4;
/** A wall is vast if it reaches this many times as far as the median of a few. */
const VAST = 1e6;
const POLLED = 9;
/** Vector loads may run this far past the last cell or sketch. */
const OVERRUN = 4;

// A wall's home is one of these, or `FIRST_LAYER` plus the number of the layer that lists it where it is now.
const NOWHERE = 0;
const WAITING = 1;
const FIRST_LAYER = 2;

interface Layer {
  /** Those that it was built for, and how many of them are still at home in it. */
  readonly walls: Int32Array;
  living: number;
  readonly start: Offsets;
  readonly end: Offsets;
  /** The largest coordinate in it or below it. */
  readonly extent: number;
}

/** A wall's largest coordinate. */
function extentOf(ends: Float64Array, wall: number): number {
  const at = 4 * wall;
  return Math.max(Math.abs(ends[at]), Math.abs(ends[at + 1]), Math.abs(ends[at + 2]), Math.abs(ends[at + 3]));
}

export class GridLayers {
  private readonly arrays: WorldArrays;
  private readonly layers: Layer[] = [];
  private homes: Uint8Array;
  private readonly waiting: number[] = [];
  private isStale = true;

  /** It keeps the grid's part of `arrays`, and indexes the first `count` walls. */
  constructor(arrays: WorldArrays, count: number) {
    this.arrays = arrays;
    this.homes = new Uint8Array(count);
    this.add(new Int32Array(count).map((_, wall) => wall));
  }

  get isEmpty(): boolean {
    return this.layers.length === 0;
  }

  /** Notes a wall that is new or has moved. */
  place(wall: number): void {
    this.homes = grown(this.homes, wall + 1);
    if (this.homes[wall] === WAITING) return;
    this.leaveLayer(wall);
    this.homes[wall] = WAITING;
    this.waiting.push(wall);
    this.isStale = true;
  }

  /** Notes a wall that is removed. */
  drop(wall: number): void {
    this.leaveLayer(wall);
    this.homes[wall] = NOWHERE;
    this.isStale = true;
  }

  /** Indexes what has been noted. A door notes nothing. */
  update(): void {
    if (!this.isStale) return;
    this.isStale = false;
    const fresh = this.takeHome(this.waiting.splice(0), WAITING, []);
    const kept = this.layersToKeep(fresh.length);
    const settled: number[] = [];
    for (const [k, { walls }] of this.layers.splice(kept).entries())
      this.takeHome(walls, FIRST_LAYER + kept + k, settled);
    // Walls that move will mostly move again, and leave a layer of their own empty and free to drop.
    const groups = settled.length > fresh.length + FEW ? [settled, fresh] : [settled.concat(fresh)];
    if (kept > 0) this.link(0);
    for (const walls of groups) this.add(new Int32Array(walls));
    this.arrays.header.array[HEADER_EXTENT] = this.layers.at(-1)?.extent ?? 0;
  }

  private leaveLayer(wall: number): void {
    if (this.homes[wall] >= FIRST_LAYER) this.layers[this.homes[wall] - FIRST_LAYER].living--;
  }

  /** Moves those of `walls` that live at `home` into a list. */
  private takeHome(walls: ArrayLike<number>, home: number, into: number[]): number[] {
    for (let k = 0; k < walls.length; k++) {
      if (this.homes[walls[k]] !== home) continue;
      this.homes[walls[k]] = NOWHERE;
      into.push(walls[k]);
    }
    return into;
  }

  /** How many layers lie below the lowest that is mostly stale, or is small beside those above it or the fresh walls. */
  private layersToKeep(fresh: number): number {
    let kept = this.layers.length;
    for (let k = kept - 1, above = 0; k >= 0; above += this.layers[k--].living) {
      const { walls, living } = this.layers[k];
      if (2 * living < walls.length || living <= Math.max(RATIO * above, fresh + FEW)) kept = k;
    }
    return kept;
  }

  /** Points the top layer at the offset of the next. */
  private link(next: number): void {
    const { grids } = this.arrays;
    const at = this.layers[this.layers.length - 1].start.grids + GRID_NEXT_LAYER;
    grids.array[at] = next;
    grids.touch(at, at + 1);
  }

  /** Vast walls get a layer apart, since their rounding would blur a grid that is fine enough for the rest. */
  private add(walls: Int32Array): void {
    if (walls.length === 0) return;
    const segments = this.arrays.segments.array;
    const polled = Float64Array.from({ length: POLLED }, (_, k) => {
      return extentOf(segments, walls[Math.floor(((k + 0.5) * walls.length) / POLLED)]);
    });
    const limit = VAST * polled.sort()[POLLED >> 1];
    const isVast = (wall: number): boolean => extentOf(segments, wall) > limit;
    if (!walls.some(isVast)) this.push(walls);
    else for (const vast of [false, true]) this.push(walls.filter((wall) => isVast(wall) === vast));
  }

  private push(walls: Int32Array): void {
    const segments = this.arrays.segments.array;
    const below = this.layers.at(-1);
    const start = below?.end ?? { grids: 0, cells: 0, items: 0 };
    const built = buildLayer(segments, walls, start);
    if (below) this.link(start.grids);
    else if (this.arrays.cells.array.length > ROOMIEST * built.cells.length) Object.assign(this.arrays, emptyGrid());
    const end = {
      grids: this.write("grids", built, start.grids),
      cells: this.write("cells", built, start.cells),
      items: this.write("items", built, start.items),
    };
    this.write("sketches", built, start.items);
    let extent = below?.extent ?? 0;
    for (let i = 0; i < walls.length; i++) {
      const wall = walls[i];
      this.homes[wall] = FIRST_LAYER + this.layers.length;
      extent = Math.max(extent, extentOf(segments, wall));
    }
    this.layers.push({ walls, living: walls.length, start, end, extent });
  }

  /** Copies one of a layer's arrays in, and returns where it ends. */
  private write(name: keyof GridArrays, built: GridArrays, at: number): number {
    const arrays: Record<keyof GridArrays, Resident> = this.arrays;
    const end = at + built[name].length;
    arrays[name] = grownResident(arrays[name], end + OVERRUN);
    arrays[name].array.set(built[name], at);
    arrays[name].touch(at, end);
    return end;
  }
}

export function emptyGrid(): Pick<WorldArrays, keyof GridArrays> {
  const words = (): Resident<Int32Array> => new Resident(new Int32Array(0));
  return { grids: new Resident(new Float64Array(0)), cells: words(), items: words(), sketches: words() };
}
