// Checks of the walls, kinds and bounds that callers give.
import { SOLID, STOPS_ALL } from "../../assembly/world/walls/kinds.ts";
import {
  checkArrayLike,
  checkNumber,
  checkWhole,
  describe,
  FINITE,
  inRange,
  isArrayLike,
  refusal,
} from "../runtime/input/values.ts";
import type { WallStore } from "./walls/store.ts";

export const MOST_WALLS = 4_000_000;

/** minX, minY, maxX, maxY; infinite where the arena has none. */
export type Box = readonly [number, number, number, number];

/** The least coordinate on each of the `axes`, then the greatest; infinite where there are no bounds. */
export function readBox(path: string, bounds: unknown, axes: "XY" | "XYZ"): number[] {
  const { length } = axes;
  const open = Array.from(axes + axes, (_, k) => (k < length ? -Infinity : Infinity));
  if (bounds === undefined) return open;
  const wanted = (): string =>
    `${path} must be ${open.map((end, k) => (end < 0 ? "min" : "max") + axes[k % length]).join(", ")}`;
  checkArrayLike(path, bounds);
  if (bounds.length !== open.length) throw new RangeError(`${wanted()}, not ${bounds.length} numbers`);
  const box = open.map((end, k) => (bounds[k] === end ? end : checkNumber(`${path}[${k}]`, bounds[k], FINITE)));
  if (box.some((least, k) => k < length && least > box[k + length])) {
    throw new RangeError(`${wanted()}, but [${box}] is inside out`);
  }
  return box;
}

export function readBounds(path: string, bounds: unknown): Box {
  const [minX, minY, maxX, maxY] = readBox(path, bounds, "XY");
  return [minX, minY, maxX, maxY];
}

/** A copy of a caller's walls. */
export function readWalls(path: string, walls: unknown): Float64Array {
  checkArrayLike(path, walls);
  const count = walls.length / 4;
  if (count > MOST_WALLS) throw new RangeError(`${path} has ${count} walls; the limit is ${MOST_WALLS}`);
  if (!Number.isInteger(count)) {
    throw new RangeError(`${path} must be x1, y1, x2, y2 per wall, but its length is ${walls.length}`);
  }
  const segments = new Float64Array(4 * count);
  for (let k = 0; k < segments.length; k++) {
    const value = walls[k];
    if (!inRange(value, FINITE)) {
      throw refusal(`${path}[${k}] (${"xy"[k & 1]}${k & 2 ? 2 : 1} of wall ${k >> 2})`, value, FINITE);
    }
    segments[k] = value;
  }
  return segments;
}

export function checkBlocks(path: string, blocks: unknown): number {
  return checkWhole(path, blocks, 0, STOPS_ALL + SOLID);
}

/** What each of `count` walls does, from a list or from one number for all. */
export function readBlocks(path: string, blocks: unknown, count: number): Uint8Array {
  const kinds = new Uint8Array(count);
  if (blocks === undefined) return kinds.fill(STOPS_ALL);
  if (!isArrayLike(blocks)) return kinds.fill(checkBlocks(path, blocks));
  if (blocks.length !== count) {
    throw new RangeError(`${path} must be one number, or have one for each of ${count} walls, not ${blocks.length}`);
  }
  for (let wall = 0; wall < count; wall++) {
    const kind = blocks[wall];
    const known = typeof kind === "number" && (kind & (STOPS_ALL + SOLID)) === kind;
    kinds[wall] = known ? kind : checkBlocks(`${path}[${wall}]`, kind);
  }
  return kinds;
}

export function checkWall(path: string, wall: unknown, walls: WallStore): number {
  if (walls.has(wall)) return wall;
  if (walls.count === 0) throw new RangeError(`${path} ${describe(wall)} does not exist: the arena has no walls`);
  checkWhole(path, wall, 0, walls.count - 1);
  throw new RangeError(`${path} is ${wall}, a wall that has been removed`);
}

/** A copy of some walls' indices. */
export function readIndices(path: string, indices: unknown, walls: WallStore): Int32Array {
  checkArrayLike(path, indices);
  if (indices.length > MOST_WALLS) {
    throw new RangeError(`${path} has ${indices.length} walls; the limit is ${MOST_WALLS}`);
  }
  const copy = new Int32Array(indices.length);
  for (let k = 0; k < copy.length; k++) {
    const wall = indices[k];
    copy[k] = walls.has(wall) ? wall : checkWall(`${path}[${k}]`, wall, walls);
  }
  return copy;
}
